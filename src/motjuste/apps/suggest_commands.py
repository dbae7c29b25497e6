"""`suggest` and `rank`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_json, print_table, printable, warn
from motjuste.errors import UsageError

if TYPE_CHECKING:
    from motjuste.substitute.results import Result, Suggestion
    from motjuste.substitute.suggester import Suggester

Text = Annotated[
    str | None, Argument(help="A text with its target in brackets.", show_default=False)
]
Input = Annotated[
    Path | None, Option("--input", help="JSON Lines, one record a line; - for standard input.")
]
Word = Annotated[str | None, Option(help="The target, in place of brackets.")]
Nth = Annotated[int | None, Option(help="Which use of --word, from 1.")]
Pos = Annotated[
    str | None, Option(metavar="noun|verb|adj|adv", help="Read the target as this part of speech.")
]
Explain = Annotated[bool, Option("--explain", help="Show what drove each score.")]
Answer = Callable[["Suggester", dict[str, Any], dict[str, Any]], "Result"]
_PREVIEW = 28


def suggest(
    context: typer.Context,
    text: Text = None,
    word: Word = None,
    nth: Nth = None,
    n: Annotated[int, Option("-n", min=1, max=1000, help="How many suggestions.")] = 10,
    source: Input = None,
    as_json: shared.Json = False,
    pos: Pos = None,
    simpler: Annotated[bool, Option("--simpler", help="Only commoner words.")] = False,
    exclude: Annotated[
        list[str] | None, Option(help="Words never to suggest; repeat it, or use commas.")
    ] = None,
    offensive: Annotated[bool, Option("--offensive", help="Allow slurs and obscenities.")] = False,
    min_score: Annotated[float | None, Option(help="Drop what scores less.")] = None,
    explain: Explain = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    nli: shared.Nli = None,
    context_weight: shared.ContextWeight = 0.7,
    pool: shared.Pool = 50,
    min_distance: shared.MinDistance = 0.5,
    layers: shared.Layers = None,
) -> None:
    """Suggest words that fit in place of one in a sentence."""
    barred = [part for given in exclude or () for part in given.split(",")]
    controls: dict[str, Any] = {
        "pos": pos,
        "simpler": simpler,
        "exclude": barred,
        "offensive": offensive,
        "min_score": min_score,
        "explain": explain,
    }
    _run(context.params, lambda tool, _, target: tool.suggest(n=n, **target, **controls))


def rank(
    context: typer.Context,
    text: Text = None,
    candidates: Annotated[list[str] | None, Argument(help="Words or phrases.")] = None,
    word: Word = None,
    nth: Nth = None,
    source: Input = None,
    as_json: shared.Json = False,
    pos: Pos = None,
    explain: Explain = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    method: shared.Method = None,
    rerank: shared.Rerank = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    model: shared.Model = None,
    precision: shared.Precision = None,
    nli: shared.Nli = None,
    layers: shared.Layers = None,
) -> None:
    """Order your own candidates by how well they fit."""
    if text is not None and not candidates:
        raise UsageError('Give candidates after the text: rank "a [great] artist" fine big')

    def answer(tool: "Suggester", record: dict[str, Any], target: dict[str, Any]) -> "Result":
        given = record.get("candidates", candidates)
        return tool.rank(candidates=given, **target, pos=pos, explain=explain)

    _run(context.params, answer)


def _run(params: dict[str, Any], answer: Answer) -> None:
    from motjuste.text.records import read_records
    from motjuste.text.spans import find_target

    text, source = params["text"], params["source"]
    if (text is None) == (source is None):
        raise UsageError('Give either a text, such as "He is a [great] artist.", or --input FILE.')
    chosen = {"word": params["word"], "nth": params["nth"]}
    if source is None:
        find_target(text, **chosen)  # a slip is reported before the model loads
        _show(answer(_load(params), {}, {"text": text, **chosen}), {}, params["as_json"])
        return

    tool, failed = None, False
    for record in read_records(Path(source)):
        tool = tool or _load(params)
        try:
            if record.error:
                raise UsageError(record.error)
            result = answer(tool, record.values, _target_keywords(record.values, chosen))
        except UsageError as error:
            failed = True
            if params["as_json"]:
                print_json(record.values | {"error": f"Line {record.line}: {error}"})
            else:
                warn(f"Line {record.line}: {error}")
        else:
            _show(result, record.values, params["as_json"])
    raise typer.Exit(int(failed))


def _load(params: dict[str, Any]) -> "Suggester":
    from motjuste.substitute.suggester import Suggester

    return Suggester.load(**shared.load_keywords(params))


def _target_keywords(values: dict[str, Any], default: dict[str, Any]) -> dict[str, Any]:
    """How a record names its target: by `start` and `end`, by `word`, or by brackets."""
    if "text" not in values:
        raise UsageError(f'The record has no "text", only {sorted(values)}. Add one.')
    if values.get("start") is not None or values.get("end") is not None:
        return {"text": values["text"], "span": (values.get("start"), values.get("end"))}
    if values.get("word") is not None:
        return {"text": values["text"], "word": values["word"], "nth": values.get("nth")}
    return {"text": values["text"], **default}


def _show(result: "Result", record: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(record | result.to_dict())
        return
    if not result.suggestions:
        print(f'No suggestions for "{printable(result.target)}" here.')
        return
    rows = [[s.word, f"{s.score:.2f}", _preview(result.text, s)] for s in result.suggestions]
    header = [printable(result.target).replace("[", r"\["), "score", "in the sentence"]
    if result.suggestions[0].explanation:
        header.append("why")
        for row, suggestion in zip(rows, result.suggestions, strict=True):
            reasons = sorted((suggestion.explanation or {}).items(), key=lambda pair: -abs(pair[1]))
            row.append(", ".join(f"{name} {value:+.2f}" for name, value in reasons[:3]))
    print_table(header, rows, numeric=[1])
    if record:
        print()


def _preview(text: str, suggestion: "Suggestion") -> Any:
    from rich.text import Text

    edit = suggestion.edit
    left, right = text[max(edit.start - _PREVIEW, 0) : edit.start], text[edit.end :][:_PREVIEW]
    if edit.start > _PREVIEW:
        left = "…" + left.split(" ", 1)[-1]
    if edit.end + _PREVIEW < len(text):
        right = right.rsplit(" ", 1)[0] + "…"
    return Text.assemble(
        (printable(left), "dim"), (printable(edit.text), "bold"), (printable(right), "dim")
    )
