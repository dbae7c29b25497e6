"""Findings on a terminal, and choosing among their suggestions there."""

import sys
from collections import Counter
from typing import TYPE_CHECKING

from motjuste.apps.output import printable

if TYPE_CHECKING:
    from rich.console import Console

    from motjuste.review.findings import Finding

_COLOURS = {"repeated": "yellow", "weak": "magenta", "wordy": "cyan", "avoid": "red"}


def print_finding(console: "Console", finding: "Finding", numbered: bool = False) -> None:
    """The place and the reason, the sentence, and the suggestions."""
    from rich.text import Text

    colour, (before, words, after) = _COLOURS.get(finding.check, "blue"), finding.context
    marked = words if console.is_terminal else f"[{words}]"
    offers = [f"{n}) " * numbered + s.word for n, s in enumerate(finding.suggestions, 1)]
    lines = [
        [
            (f"{finding.file}:{finding.line}:{finding.column}: ", "bold"),
            (finding.check, colour),
            (f": {finding.message}", ""),
            (f" #{finding.id}", "dim"),
        ],
        [(before.lstrip(), "dim"), (marked, f"bold underline {colour}"), (after, "dim")],
        *[[(f"-> {('   ' if numbered else ', ').join(offers)}", "green")]] * bool(offers),
    ]
    for number, line in enumerate(lines):
        pieces = ((printable(text), style) for text, style in line)
        console.print(Text.assemble("    " * bool(number), *pieces), soft_wrap=True)


def ask(console: "Console", finding: "Finding") -> int | None:
    """The number of the suggestion that the user wants; 0 for none, and None to stop."""
    print_finding(console, finding, numbered=True)
    count = len(finding.suggestions)
    answers: dict[str, int | None] = {"": 0, "n": 0, "s": 0, "y": 1, "q": None}
    answers |= {str(number): number for number in range(1, count + 1)}
    while count:
        choice = "1" if count == 1 else f"1-{count}"
        console.print(f"    {choice} accepts, Enter skips, q stops: ", end="", highlight=False)
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            console.print()
        if (answer := line.strip().lower() if line else "q") in answers:
            return answers[answer]
    return 0


def summary(counts: Counter[str], files: int) -> str:
    """How many findings there were, of each kind."""
    total, kinds = counts.total(), ", ".join(f"{n:,} {name}" for name, n in counts.most_common())
    where = f" in {files} files" * (files > 1)
    return (
        f"{total:,} finding{'s' * (total > 1)}{where}: {kinds}."
        if total
        else f"No findings{where}."
    )
