"""Putting a pipeline together from the files that there are for a language."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from motjuste.encoders import hub
from motjuste.encoders.causal import CausalModel
from motjuste.encoders.loading import encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.errors import MotjusteError
from motjuste.index.format import Index
from motjuste.languages.protocol import Grammar
from motjuste.storage.files import SHIPPED
from motjuste.substitute.fluent.fitted import FittedScorer, QuickScorer
from motjuste.substitute.fluent.fluency import MODEL, Fluency
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.substitute.fluent.pool import Source
from motjuste.substitute.fluent.probe import Probe
from motjuste.substitute.fluent.ranker import Ranker
from motjuste.substitute.fluent.sight import Reader
from motjuste.substitute.fluent.sources import (
    IndexSource,
    LexiconSource,
    MemorySource,
    filling_source,
)
from motjuste.substitute.fluent.unfitted import PaperScorer
from motjuste.thesaurus.book import Thesaurus
from motjuste.thesaurus.choosing import Chooser, read_weights
from motjuste.thesaurus.vectors import SenseVectors, StoredVectors


def all_sources(memory: Memory) -> list[Source]:
    """Those whose lemmas a ranker is fitted on."""
    return [IndexSource(50), LexiconSource(), MemorySource(memory)]


def unfitted_pipeline(
    encoder: Encoder,
    index: Index,
    grammar: Grammar,
    rerank: str,
    users: Path | None = None,
    folder: Path = SHIPPED,
) -> Pipeline:
    """One that scores by similarity. A probe serves only the encoder that it was fitted for."""
    reader, reranks = Reader(encoder, index, grammar, rerank != "exact"), rerank != "none"
    if not reranks:
        index.check_encoder(encoder.info)
    probe = folder / f"{grammar.code}.probe"
    identity = encoder_identity(encoder.info.fingerprint, reader.layers)
    if probe.exists() and identity in (fitted := Probe.load(probe)).fitted_for:
        reader.probe = fitted
    scorer = PaperScorer(reranks)
    sources: list[Source] = [IndexSource(scorer.shortlist), LexiconSource(synonyms_only=True)]
    return Pipeline(
        reader, index, _chooser(reader, identity, users, folder), sources, scorer, scorer
    )


def _chooser(reader: Reader, identity: str, users: Path | None, folder: Path) -> Chooser:
    code = reader.grammar.code
    vectors, weights = folder / f"{code}.examples", folder / f"{code}.choice.toml"
    stored = StoredVectors.load(vectors) if vectors.exists() else None
    return Chooser(
        Thesaurus.load(folder / "thesaurus" / code, users),
        SenseVectors(
            stored if stored and identity in stored.fitted_for else None, reader.directions
        ),
        read_weights(weights if weights.exists() else SHIPPED / "en.choice.toml"),
    )


def assemble(
    encoder: Encoder,
    index: Index,
    grammar: Grammar,
    rerank: str,
    users: Path | None = None,
    folder: Path = SHIPPED,
    fast: bool = False,
) -> Pipeline:
    """The best that `folder` allows. A ranker serves only the index that it was fitted with."""
    pipeline = unfitted_pipeline(encoder, index, grammar, rerank, users, folder)
    path = folder / f"{grammar.code}.ranker"
    ranker = Ranker.load(path) if pipeline.reader.index and path.exists() else None
    if ranker is None or index.identity not in ranker.fitted_for:
        return pipeline
    if fast:
        return replace(pipeline, sources=[filling_source], scorer=QuickScorer(ranker))
    wanted = rerank != "none" and MODEL in ranker.fitted_for
    scorer = FittedScorer(ranker, rerank != "none", _fluency(encoder) if wanted else None)
    return replace(pipeline, sources=all_sources(ranker.memory), scorer=scorer)


def _fluency(encoder: Encoder) -> Fluency | None:
    """Whoever names a folder for the first model is taken to want no download of the second."""
    names = hub.pins()[MODEL]["files"]
    if not Path(encoder.info.name).is_dir() or all(hub.cached_file(MODEL, name) for name in names):
        with suppress(MotjusteError):
            return Fluency(CausalModel(MODEL))
    _say_once(
        f"The second model, {MODEL}, is not here, so the first suggestions are a little less "
        "sure. One run with a connection, and without --model, downloads it."
    )
    return None


_say_once = cache(logging.getLogger(__name__).warning)
