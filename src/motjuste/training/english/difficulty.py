"""How hard each entry is for a reader, fitted on CompLex with learners' levels as evidence."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge

from motjuste.languages.english.lexicon import ZIPF_STEP, Lexicon
from motjuste.languages.protocol import LEVELS
from motjuste.maths.arrays import Array
from motjuste.text.files import read_lines

_PARTS = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}


def fit_difficulty(
    lexicon: Lexicon, levels: Sequence[Path], fitting: Path, held_out: Path
) -> tuple[Array, dict[str, float]]:
    """Each entry's difficulty from 0 to 255, and the correlations with some held-out ratings."""
    features = _features(lexicon, levels)
    (entries, ratings), (others, truth) = _ratings(lexicon, fitting), _ratings(lexicon, held_out)
    predicted = Ridge().fit(features[entries], ratings).predict(features)
    figures = {
        "correlation": float(np.corrcoef(predicted[others], truth)[0, 1]),
        "frequency alone": float(np.corrcoef(-features[others, 0], truth)[0, 1]),
    }
    return np.rint(255 * predicted.clip(0, 1)).astype(np.uint8), figures


def fit_levels(lexicon: Lexicon, lists: Sequence[Path]) -> Array:
    """Each entry's level. One that no list has is a level above the listed words like it."""
    features = _features(lexicon, lists)
    levels, shapes = features[:, 2], features[:, [0, 4, 5]]
    listed = levels < len(LEVELS)
    guessed = Ridge().fit(shapes[listed], levels[listed]).predict(shapes) + 1
    return np.where(listed, levels, np.rint(guessed).clip(1, len(LEVELS))).astype(np.uint8)


def _features(lexicon: Lexicon, levels: Sequence[Path]) -> Array:
    """(entries, features), the frequency first. A phrase has the level of its hardest word."""
    listed: dict[tuple[str, str | None], int] = {}
    for row in (row for path in levels for row in csv.DictReader(read_lines(path))):
        for word in row["headword"].lower().split("/"):
            for key in ((word, _PARTS.get(row["pos"])), (word, None)):
                listed[key] = min(LEVELS.index(row["CEFR"]), listed.get(key, len(LEVELS)))
    rows = []
    for entry in range(len(lexicon.lemmas)):
        lemma, zipf = lexicon.lemma(entry), float(lexicon.zipf[entry]) * ZIPF_STEP
        parts = [listed.get((word, None), len(LEVELS)) for word in lemma.split()]
        level = listed.get((lemma, lexicon.pos(entry)), min(max(parts) + 1, len(LEVELS)))
        syllables = len(re.findall("[aeiouy]+", lemma.removesuffix("e")))
        rows.append([zipf, min(zipf, 3.5), level, level == len(LEVELS), len(lemma), syllables])
    return np.array(rows, float)


def _ratings(lexicon: Lexicon, path: Path) -> tuple[list[int], list[float]]:
    rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)
    known = [
        (found[0][0], row) for row in rows if (found := lexicon.readings(row["token"].lower()))
    ]
    return [entry for entry, _ in known], [float(row["complexity"]) for _, row in known]
