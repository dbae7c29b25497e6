"""Putting a pipeline together from the files that there are for a language."""

from dataclasses import replace
from pathlib import Path

from motjuste.encoders.loading import encoder_identity
from motjuste.encoders.protocol import Encoder
from motjuste.index.format import Index
from motjuste.languages.protocol import Grammar
from motjuste.storage.files import SHIPPED
from motjuste.substitute.fluent.fitted import FittedScorer
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.pipeline import Pipeline
from motjuste.substitute.fluent.pool import Source
from motjuste.substitute.fluent.probe import Probe
from motjuste.substitute.fluent.ranker import Ranker
from motjuste.substitute.fluent.sight import Reader
from motjuste.substitute.fluent.sources import IndexSource, LexiconSource, MemorySource
from motjuste.substitute.fluent.unfitted import PaperScorer, WeightedScorer, Weights


def all_sources(memory: Memory) -> list[Source]:
    """Those whose lemmas a ranker is fitted on."""
    return [IndexSource(100), LexiconSource(), MemorySource(memory)]


def unfitted_pipeline(
    encoder: Encoder, index: Index, grammar: Grammar, rerank: str, folder: Path = SHIPPED
) -> Pipeline:
    """One that scores by similarity. A probe serves only the encoder that it was fitted for."""
    reader, reranks = Reader(encoder, index, grammar, rerank == "frozen"), rerank != "none"
    if not reranks:
        index.check_encoder(encoder.info)
    probe, weights = (folder / f"{grammar.code}.{kind}" for kind in ("probe", "weights.toml"))
    identity = encoder_identity(encoder.info.fingerprint, reader.layers)
    if probe.exists() and identity in (fitted := Probe.load(probe)).fitted_for:
        reader.probe = fitted
    plain = PaperScorer(reranks)
    scorer = WeightedScorer(Weights.load(weights), reranks) if weights.exists() else plain
    sources: list[Source] = [IndexSource(scorer.shortlist), LexiconSource(synonyms_only=True)]
    return Pipeline(reader, index, sources, scorer, plain)


def assemble(
    encoder: Encoder, index: Index, grammar: Grammar, rerank: str, folder: Path = SHIPPED
) -> Pipeline:
    """The best that `folder` allows. A ranker serves only the index that it was fitted with."""
    pipeline = unfitted_pipeline(encoder, index, grammar, rerank, folder)
    path = folder / f"{grammar.code}.ranker"
    ranker = Ranker.load(path) if pipeline.reader.index and path.exists() else None
    if ranker is None or index.identity not in ranker.fitted_for:
        return pipeline
    scorer = FittedScorer(ranker, rerank != "none")
    return replace(pipeline, sources=all_sources(ranker.memory), scorer=scorer)
