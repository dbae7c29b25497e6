"""From a user's options to a method that is ready to run."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from motjuste.encoders.loading import choose_rerank, load_encoder
from motjuste.encoders.masked import Corruption
from motjuste.encoders.prompting import with_prompt
from motjuste.encoders.protocol import Encoder
from motjuste.errors import UsageError, require
from motjuste.index.format import Index, load_index, shipped_index
from motjuste.languages.loading import load_language
from motjuste.languages.protocol import Grammar
from motjuste.substitute.checks import check_choice, check_range
from motjuste.substitute.method import Method
from motjuste.substitute.paper import PaperMethod, PaperSettings
from motjuste.thesaurus.book import read_users_lines

BASELINES = ("kept", "masked", "dropout", "concat")
METHODS = ("fluent", "paper", *BASELINES)
RERANKS = ("frozen", "exact", "none")
BASELINE_MODEL = "google-bert/bert-base-uncased"
MULTILINGUAL_BASELINE_MODEL = "google-bert/bert-base-multilingual-cased"
MAX_POOL = 5000


@dataclass(frozen=True)
class Options:
    """The keywords of `Suggester.load`, where they are described."""

    lang: str | None
    index: str | os.PathLike[str] | None
    method: str | None
    rerank: str | None
    engine: str | None
    device: str
    encoder: Encoder | None
    model: str | None
    precision: str | None
    nli: str | None
    prompt: str | None
    paper: PaperSettings
    thesaurus: str | os.PathLike[str] | None
    fast: bool


def load_method(options: Options) -> tuple[Method, str]:
    """The method, and the language that it works in."""
    check_choice("The method", options.method, METHODS)
    check_choice("Reranking", options.rerank, RERANKS)
    check_choice("The engine", options.engine, ("onnx", "torch"))
    check_range("Lambda (context_weight)", options.paper.context_weight, 0, 1)
    check_range("The edit distance threshold", options.paper.min_distance, 0, 1)
    check_range("The pool", options.paper.pool, 1, MAX_POOL, whole=True)
    if options.nli and options.method != "concat":
        raise UsageError("An NLI model reranks only for --method concat. Add that, or drop --nli.")
    if options.fast:
        if options.method not in (None, "fluent") or options.rerank not in (None, "none"):
            raise UsageError("--fast is `fluent` with no reranking. Drop --method and --rerank.")
        options = replace(options, rerank="none")
    if options.thesaurus:
        if options.method not in (None, "fluent"):
            raise UsageError("A thesaurus serves only `fluent`. Drop --method or --thesaurus.")
        read_users_lines(Path(options.thesaurus))  # a bad line fails before a model loads
    if options.method in BASELINES:
        return _baseline(options), options.lang or "en"

    index = load_index(
        Path(options.index) if options.index else shipped_index(options.lang or "en")
    )
    if options.lang not in (None, index.lang):
        raise UsageError(
            f"The index is for the language {index.lang!r}, not {options.lang!r}. Drop --lang."
        )
    language = load_language(index.lang)
    name = options.method or (
        "fluent" if isinstance(language, Grammar) or options.thesaurus else "paper"
    )
    if name == "fluent" and options.paper != PaperSettings():
        raise UsageError(
            "Lambda, the pool, the layers and the edit distance belong to the paper's method. "
            "Add --method paper."
        )
    encoder, rerank = _encoder(options, index)
    if name == "paper":
        return PaperMethod(encoder, index, rerank, options.paper), index.lang
    if not isinstance(language, Grammar):
        raise UsageError(f"`fluent` has no grammar for {index.lang!r}. Use --method paper.")
    from motjuste.substitute.fluent.assembly import assemble

    users = Path(options.thesaurus) if options.thesaurus else None
    return assemble(encoder, index, language, rerank, users, fast=options.fast), index.lang


def _encoder(options: Options, index: Index) -> tuple[Encoder, str]:
    """The encoder, and the way of reranking that it will use."""
    encoder = options.encoder or load_encoder(
        options.model or index.model, options.engine, options.device, options.precision
    )
    # Another model can still rank beside the shipped index, which it then leaves unused.
    if options.index or not (options.encoder or options.model):
        index.check_encoder(encoder.info)
    return with_prompt(encoder, options.prompt), choose_rerank(encoder, options.rerank)


def _baseline(options: Options) -> Method:
    wrong = options.engine == "onnx" or options.rerank == "frozen" or options.precision == "int8"
    if wrong or options.index or options.encoder or options.prompt:
        raise UsageError(
            f"`{options.method}` runs a masked --model on the torch engine, in fp32, with no "
            "index or prompt, and with --rerank exact or none. Drop the options that say otherwise."
        )
    require("torch", f"The method `{options.method}`", "torch", "transformers")
    from motjuste.encoders.torch_masked import TorchEntailmentModel, TorchMaskedModel
    from motjuste.substitute.baselines import Baseline

    default = BASELINE_MODEL if options.lang in (None, "en") else MULTILINGUAL_BASELINE_MODEL
    return Baseline(
        TorchMaskedModel(options.model or default, options.device),
        cast(Corruption, options.method),
        rerank=options.rerank != "none",
        pool=options.paper.pool,
        judge=TorchEntailmentModel(options.nli, options.device) if options.nli else None,
    )
