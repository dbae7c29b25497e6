"""The options that several commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from motjuste.errors import UsageError

if TYPE_CHECKING:
    from motjuste.review.reviewing import Wanted

_MODEL, _PAPER = "Model and method", "The paper's method"


Json = Annotated[bool, Option("--json", help="Print JSON.")]
Seed = Annotated[int, Option(min=0, help="The seed of every random choice.")]
Simpler = Annotated[bool, Option("--simpler", help="Only words that readers find easier.")]
Formal = Annotated[bool, Option("--formal", help="No informal words.")]
Spelling = Annotated[
    Literal["us", "uk", "auto"] | None, Option(help="Default: auto, which follows the text.")
]
MinScore = Annotated[float | None, Option(help="Drop what scores less.")]
StyleFile = Annotated[
    Path | None, Option(help="A house style: words to avoid, and terms never to replace.")
]
Encoding = Annotated[
    str | None,
    Option(help="Of the input, such as cp1251. Default: detected.", rich_help_panel="Files"),
]
ThesaurusFile = Annotated[
    Path | None, Option(help="Your own thesaurus entries, which outrank those that ship.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
]
Jobs = Annotated[int | None, Option(min=1, max=256, help="Run in so many processes.")]
Checks = Annotated[
    str | None,
    Option(
        metavar="NAMES",
        help="With commas: repeated, weak, wordy and avoid (the default), hard, better.",
    ),
]
Level = Annotated[
    str | None, Option(metavar="A1..C2", help="The reader's level, for hard. Default: B1.")
]
Fast = Annotated[
    bool,
    Option(
        "--fast", help="One pass a sentence: quicker, a little less sure.", rich_help_panel=_MODEL
    ),
]
Lang = Annotated[str | None, Option(help="The language. Default: en.", rich_help_panel=_MODEL)]
IndexFile = Annotated[
    Path | None, Option(help="An index, in place of the shipped one.", rich_help_panel=_MODEL)
]
Model = Annotated[str | None, Option(help="A hub model or a folder.", rich_help_panel=_MODEL)]
Engine = Annotated[
    str | None, Option(metavar="onnx|torch", help="Default: onnx.", rich_help_panel=_MODEL)
]
Device = Annotated[str, Option(help="A PyTorch device, such as cuda.", rich_help_panel=_MODEL)]
Precision = Annotated[
    str | None, Option(metavar="int8|fp32", help="Default: int8 on onnx.", rich_help_panel=_MODEL)
]
Method = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="fluent (default), paper, or a baseline: kept, masked, dropout, concat.",
        rich_help_panel=_MODEL,
    ),
]
Rerank = Annotated[
    str | None,
    Option(
        metavar="frozen|exact|none",
        help="Default: frozen on onnx, exact on torch.",
        rich_help_panel=_MODEL,
    ),
]
Nli = Annotated[
    str | None, Option(help="An NLI model with which concat reranks.", rich_help_panel=_MODEL)
]
Prompt = Annotated[
    str | None,
    Option(
        help='What the model reads around the text: quotes, said, document, or "Yours : [X]".',
        rich_help_panel=_MODEL,
    ),
]
ContextWeight = Annotated[
    float, Option("--lambda", help="The weight of the context in Eq. 2.", rich_help_panel=_PAPER)
]
Pool = Annotated[int, Option(help="M: how many words to rerank.", rich_help_panel=_PAPER)]
MinDistance = Annotated[
    float, Option(help="Drop words within this normalised edit distance.", rich_help_panel=_PAPER)
]
Layers = Annotated[
    str | None, Option(help="Such as 3-10 or 4,8. Default: 3 to L-2.", rich_help_panel=_PAPER)
]

_LOAD_KEYWORDS = (
    *("lang", "index", "method", "rerank", "engine", "device", "model", "precision", "nli"),
    *("style", "thesaurus", "fast", "prompt", "context_weight", "pool", "min_distance"),
)


def parse_layers(text: str | None) -> list[int] | None:
    """`3-5,8` as [3, 4, 5, 8]."""
    if text is None:
        return None
    runs = [
        re.fullmatch(r"(\d{1,3})(?:(?:-|\.\.)(\d{1,3}))?", run.strip()) for run in text.split(",")
    ]
    layers = [n for run in runs if run for n in range(int(run[1]), int(run[2] or run[1]) + 1)]
    if not all(runs) or not layers:
        raise UsageError(f"--layers takes numbers and ranges, such as 3-10 or 4,8, not {text!r}.")
    return layers


def wanted(checks: str | None, level: str | None) -> "Wanted":
    """What --checks and --level ask for. A level alone adds `hard` to the default checks."""
    from motjuste.review.findings import DEFAULT_CHECKS
    from motjuste.review.reviewing import Wanted

    usual = [*DEFAULT_CHECKS, *["hard"] * bool(level)]
    names = usual if checks is None else checks.lower().replace(",", " ").split()
    return Wanted.checked(names, level or "B1")


def load_keywords(params: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `Suggester.load` among a command's parsed options."""
    keywords = {name: params[name] for name in _LOAD_KEYWORDS if name in params}
    return keywords | {"layers": parse_layers(params.get("layers"))}
