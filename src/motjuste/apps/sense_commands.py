"""`compare` and `senses`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from motjuste.apps import options as shared
from motjuste.apps.output import print_json, printable, progress_bar, warn

if TYPE_CHECKING:
    from collections.abc import Iterator

    from motjuste.senses.senses import Senses

_KEYWORDS = ("lang", "model", "engine", "device", "precision", "index", "prompt")
_AROUND = 70


def compare(
    context: typer.Context,
    first: Annotated[str, Argument(help="A text with a word in brackets.", show_default=False)],
    second: Annotated[str, Argument(help="Another.", show_default=False)],
    word: Annotated[str | None, Option(help="The target in both, in place of brackets.")] = None,
    threshold: Annotated[
        float | None, Option(min=-1, max=1, help="Your own, in place of the model's.")
    ] = None,
    as_json: shared.Json = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    model: shared.Model = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
) -> None:
    """Say whether a word has the same sense in two texts."""
    from motjuste.text.spans import find_target

    for text in (first, second):
        find_target(text, word=word)  # report a slip before the model loads
    found = _load(context.params).compare(first, second, word=word, threshold=threshold)
    if as_json:
        print_json(found.to_dict())
        return
    verdict = "The same sense" if found.same else "Different senses"
    print(f"{verdict}: similarity {found.similarity:.2f}, threshold {found.threshold:.2f}")


def senses(
    context: typer.Context,
    word: Annotated[str, Argument(help="A word or phrase.", show_default=False)],
    corpus: Annotated[
        list[Path], Option(help="Text files (plain, gz, xz) or folders; - for standard input.")
    ],
    more: Annotated[list[Path] | None, Argument(help="More of the corpus.", metavar="FILE")] = None,
    groups: Annotated[int | None, Option(min=1, help="How many. Default: chosen.")] = None,
    examples: Annotated[int, Option(min=0, help="Typical sentences to show for each.")] = 3,
    sample: Annotated[int, Option(min=1, max=2000, help="The most uses to read.")] = 200,
    encoding: shared.Encoding = None,
    seed: shared.Seed = 0,
    as_json: shared.Json = False,
    lang: shared.Lang = None,
    index: shared.IndexFile = None,
    model: shared.Model = None,
    engine: shared.Engine = None,
    device: shared.Device = "cpu",
    precision: shared.Precision = None,
    prompt: shared.Prompt = None,
) -> None:
    """Group a word's uses in your own text by sense."""
    from motjuste.index.building import corpus_files
    from motjuste.text.files import STDIN
    from motjuste.text.sentences import read_sentences

    named = [*corpus, *(more or ())]
    files = corpus_files(path for path in named if path != STDIN) + [STDIN] * (STDIN in named)
    tool = _load(context.params)
    with progress_bar() as progress:

        def sentences() -> "Iterator[str]":
            for done, path in enumerate(files):
                progress("Reading files", done, len(files))
                yield from read_sentences(path, tool.lang, encoding)
            progress("Reading files", len(files), len(files))

        found = tool.group(word, sentences(), groups=groups, sample=sample, seed=seed)
    total = sum(len(group.uses) for group in found)
    if not found:
        warn(f'The corpus has no "{word}". Check the spelling and the files.')
    elif total == sample:
        warn(f"These are {sample:,} of its uses. --sample reads more.")
    if as_json:
        print_json({"word": word, "count": total, "groups": [group.to_dict() for group in found]})
        return
    for number, group in enumerate(found, 1):
        count = f"{len(group.uses)} use{'s' * (len(group.uses) > 1)}"
        print("\n" * (number > 1) + f"{number}. {', '.join(group.substitutes) or word} ({count})")
        for use in group.uses[:examples]:
            left, right = use.text[: use.start], use.text[use.end :]
            left = left if len(left) <= _AROUND else f"…{left[-_AROUND:].split(' ', 1)[-1]}"
            right = right if len(right) <= _AROUND else f"{right[:_AROUND].rsplit(' ', 1)[0]}…"
            print(f"   {printable(f'{left}[{use.text[use.start : use.end]}]{right}')}")


def _load(params: dict[str, Any]) -> "Senses":
    from motjuste.senses.senses import Senses

    return Senses.load(**{name: params[name] for name in _KEYWORDS})
