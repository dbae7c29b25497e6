"""Finding a Word-in-Context data set's splits, and running both methods on them."""

import random
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from motjuste.datasets.wic import Pair, find_split, read_pairs
from motjuste.encoders.prompting import PROMPTS
from motjuste.encoders.protocol import Encoder
from motjuste.errors import MotjusteError, UsageError
from motjuste.evaluation import wic
from motjuste.jobs.progress import Progress
from motjuste.maths.arrays import Array
from motjuste.senses.senses import Senses
from motjuste.senses.vectors import ShardCache


def labelled_pairs(data: Path, split: str, graded: bool) -> list[Pair]:
    """A file's, or those of a split in a folder."""
    path = data if data.is_file() else find_split(data, split, graded)
    if path is None:
        raise MotjusteError(
            f"{data} has no {split}.data.txt or {split}.jsonl"
            f"{' in a folder named ranking' * graded}. Check the path and --split."
        )
    pairs = read_pairs(path)
    labels = {pair.gold for pair in pairs}
    if None in labels:
        raise MotjusteError(
            f"{path} has no labels. Put its *.gold.txt beside it, or score --split dev."
        )
    if not graded and not labels <= {0, 1}:
        raise UsageError(f"{path} has ratings, and not labels. Add --task rank.")
    return pairs


def tuning_pairs(
    data: Path, split: str, asked: str | None, sample: int | None, seed: int
) -> list[Pair] | None:
    """The pairs on which to choose thresholds, if the folder has another split."""
    if asked in (split, "test"):
        raise UsageError("Choose thresholds on a split that is not scored: train or dev.")
    if asked and data.is_file():
        raise UsageError("--tune-on needs the folder with every split. Give that as DATA.")
    others = (name for name in ("dev", "train") if name != split and find_split(data, name))
    chosen = asked or (None if data.is_file() else next(others, None))
    if not chosen:
        return None
    pairs = labelled_pairs(data, chosen, graded=False)
    size = min(sample or len(pairs), len(pairs))
    return pairs if size == len(pairs) else random.Random(seed).sample(pairs, size)


def threshold_tables(
    encoder: Encoder,
    tuning: list[Pair],
    pairs: list[Pair],
    prompt: str | None,
    cache: ShardCache,
    seed: int,
) -> dict[str, Any]:
    """The paper's results for one prompt, or for each."""
    tables = {}
    for name in [prompt] if prompt else ["none", *PROMPTS]:
        on_tuning, cosines = (wic.pair_cosines(encoder, x, name, cache) for x in (tuning, pairs))
        tables[name] = asdict(wic.threshold_results(tuning, on_tuning, pairs, cosines, seed))
    return tables


def compared(senses: Senses, pairs: list[Pair], graded: bool, progress: Progress) -> Array:
    """What `compare` says of each pair, or for the graded task its similarity."""
    said = []
    for done, pair in enumerate(pairs, 1):
        spans = (pair.first.span, pair.second.span)
        said.append(senses.compare(pair.first.text, pair.second.text, spans=spans))
        progress("compare", done, len(pairs))
    return np.array([answer.similarity if graded else answer.same for answer in said])
