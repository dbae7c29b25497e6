"""An edit of a segment's prose as an edit of the source, whose markup and line breaks stay."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from motjuste.documents.segments import LOCKED, Segment
from motjuste.text.edits import Edit
from motjuste.text.spans import Span

_TOKEN = re.compile(r"[^\W_]+['’]?|\S")
_MARKS = frozenset("*_~[]{}<>")
_HARMLESS = re.compile(r"(?:[^\W_]|[ '’,./-])*")  # means the same in every kind of document


@dataclass
class _Slot:
    """An old token: the source before it, in three parts, and what is to stand in its place."""

    closing: str
    space: str
    opening: str
    text: str
    wants_space: bool
    opens: bool = False  # whether markup touches it on the left, and on the right
    closes: bool = False


def changes(old: str, new: str) -> Iterator[tuple[Span, Span]]:
    """The stretches of whole words in which two texts differ, as pairs of spans."""
    cuts = [[0, *(m.end() for m in re.finditer(r"[^\W_]+|.", text, re.S))] for text in (old, new)]
    one, two = ([t[a:b] for a, b in pairwise(c)] for t, c in zip((old, new), cuts, strict=True))
    runs: list[list[int]] = []
    for tag, *run in SequenceMatcher(None, one, two).get_opcodes():
        if tag != "equal" and runs and not "".join(one[runs[-1][1] : run[0]]).strip():
            runs[-1][1::2] = run[1::2]
        elif tag != "equal":
            runs.append(run)
    return (((cuts[0][a], cuts[0][b]), (cuts[1][c], cuts[1][d])) for a, b, c, d in runs)


def source_edit(segment: Segment, source: str, edit: Edit, most: int = LOCKED - 1) -> Edit | None:
    """None if it would change what has a stricter guard than `most`, or would empty some markup."""
    start, end = segment.source_span(edit.start, edit.end)
    old = segment.text[edit.start : edit.end]
    for (first, last), changed in changes(old, edit.text):
        if segment.guard(edit.start + first, edit.start + last) > most:
            return None
        if not _HARMLESS.fullmatch(edit.text, *changed):
            return None
    if source[start:end] == old:
        return Edit(start, end, edit.text)
    spans = [match.span() for match in _TOKEN.finditer(segment.text, edit.start, edit.end)]
    slots = [_slot(segment, source, spans[n - 1][1] if n else s[0], s) for n, s in enumerate(spans)]
    for slot, span in zip(slots, spans, strict=True):
        first, last = segment.source_span(*span)
        slot.opens = bool(slot.opening) or source[first - 1 : first] in _MARKS
        slot.closes = source[last : last + 1] in _MARKS
    if not _fill(slots, [segment.text[slice(*span)] for span in spans], edit.text):
        return None
    text, line_break = _joined(slots)
    if line_break and re.compile(r" [^\W\d_]").match(source, end):
        return Edit(start, end + 1, text + line_break)
    joint = source[max(start - 2, 0) : start] + text[:1]
    if line_break and re.fullmatch(r"[\w,.;:] [^\W\d_]", joint):
        return Edit(start - 1, end, line_break + text)
    return Edit(start, end, text)


def _slot(segment: Segment, source: str, after: int, span: Span) -> _Slot:
    start, end = segment.source_span(*span)
    if after == span[0]:
        opening = source[segment.ends[after - 1] : start] if after else ""
        return _Slot("", "", opening, source[start:end], False)
    first, last = segment.source_span(after, span[0])
    closing, opening = source[segment.ends[after - 1] : first], source[last:start]
    if re.search(r"[^\s>~\\]", source[first:last]):  # there is markup between two spaces
        return _Slot(closing + source[first:last], "", opening, source[start:end], False)
    return _Slot(closing, source[first:last], opening, source[start:end], True)


def _fill(slots: list[_Slot], words: list[str], new: str) -> bool:
    """Share the new tokens out, so that whatever stands alone within markup gets one."""
    slots[0].opening = ""
    tokens = list(_TOKEN.finditer(new))
    opcodes = SequenceMatcher(None, words, [t[0] for t in tokens], autojunk=False).get_opcodes()
    for tag, first, stop, begin, end in opcodes:
        if tag == "equal":
            continue
        if tag == "insert":
            added = new[tokens[begin].start() : tokens[end - 1].end()]
            slot = slots[max(first - 1, 0)]
            slot.text = f"{slot.text} {added}" if first else f"{added} {slot.text}"
            continue
        places = range(first, stop)
        if any(slots[place].text != words[place] for place in places):  # markup within a word
            return False
        needed = [place for place in places if _drop_side(slots, place) is None]
        if len(needed) > end - begin:
            return False
        kept = sorted([*needed, *(place for place in places if place not in needed)][: end - begin])
        for place in places:
            slots[place].text = ""
        for number, place in enumerate(kept, begin):
            last = end - 1 if place == kept[-1] else number
            slots[place].text = new[tokens[number].start() : tokens[last].end()]
            slots[place].wants_space = new[: tokens[number].start()].endswith(" ")
        if any(_drop_side(slots, place) is None for place in places if place not in kept):
            return False
        if kept and stop < len(slots) and end < len(tokens):
            slots[stop].wants_space = new[: tokens[end].start()].endswith(" ")
    return True


def _drop_side(slots: list[_Slot], place: int) -> int | None:
    """The slot whose space goes with a token that is deleted: its own, or the next.

    None if markup would then touch a space on its inner side, or other markup.
    """
    slot, following = slots[place], next(iter(slots[place + 1 :]), None)
    if any(x.text for x in slots[:place]) and not (slot.opens or (slot.closes and slot.closing)):
        return place
    if following and following.space and not (slot.closes or (slot.opens and following.opening)):
        return place + 1
    return None


def _joined(slots: list[_Slot]) -> tuple[str, str]:
    """The source, and a line break that has lost its place in it."""
    dropped = {_drop_side(slots, place) for place, slot in enumerate(slots) if not slot.text}
    pieces, line_break = [], ""
    for place, slot in enumerate(slots):
        space, text = slot.space or " " * (not slot.closing.endswith(" ")), slot.text
        if place in dropped or not place or not slot.wants_space:
            line_break, space = space if re.search("[\r\n]", space) else line_break, ""
        if line_break and text.find(" ") > 0:
            text, line_break = text.replace(" ", line_break, 1), ""
        pieces += [slot.closing, space, slot.opening, text]
    return "".join(pieces), line_break
