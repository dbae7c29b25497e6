"""Frozen suggestions, as text. `python tests/snapshot.py` writes them again: read the diff.

A line at the margin is a target. Under it are its note, and its first suggestions as
`score  what goes -> what comes`.
"""

from pathlib import Path

from motjuste import Suggester

FOLDER = Path(__file__).parent / "snapshots"
KEPT = 5


def read(lang):
    """Each target's lines."""
    lists = {}
    for line in (FOLDER / f"{lang}.txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            lists[next(reversed(lists))].append(line.strip())
        elif line:
            lists[line] = []
    return lists


def lines(suggester, text, n=KEPT):
    result = suggester.suggest(text)
    edits = ((found.score, found.edit) for found in result.suggestions[:n])
    return [f"note: {result.note}"] * bool(result.note) + [
        f"{score:.2f}  {result.text[edit.start : edit.end]} -> {edit.text}" for score, edit in edits
    ]


if __name__ == "__main__":
    for path in sorted(FOLDER.glob("*.txt")):
        tool = Suggester.load(lang=path.stem)
        blocks = ("\n    ".join([text, *lines(tool, text)]) for text in read(path.stem))
        path.write_text("\n".join(blocks) + "\n", "utf-8")
