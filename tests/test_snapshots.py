"""The suggestions are those in tests/snapshots, up to what int8 does on another processor."""

import pytest
import snapshot

TOLERANCE = 0.05  # of a score
MOVED = 0.03  # the share of targets that may fall on the other side of some threshold


def scores(lines):
    return {x.split("  ", 1)[1]: float(x.split()[0]) for x in lines if not x.startswith("note")}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_nothing_has_moved(lang, fluent, italian):
    frozen, moved = snapshot.read(lang), {}
    for text, before in frozen.items():
        after = snapshot.lines({"en": fluent, "it": italian}[lang], text, 10)
        notes = [[line for line in lines if line.startswith("note")] for lines in (before, after)]
        found = scores(after)
        gaps = [abs(found.get(edit, 0) - score) for edit, score in scores(before).items()]
        if notes[0] != notes[1] or bool(gaps) != bool(found) or max(gaps, default=0) > TOLERANCE:
            moved[text] = (before, after)
    assert len(moved) <= MOVED * len(frozen), moved
