"""Writing edits into a Word document as tracked changes, with comments."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import accumulate, count
from typing import Any

from lxml import etree

from motjuste.documents.package import Package
from motjuste.documents.rewriting import changes
from motjuste.documents.word import attribute, contents, local, paragraphs
from motjuste.errors import UsageError
from motjuste.text.edits import Edit

AUTHOR = "motjuste"
_UNWRITABLE = re.compile("[\x00-\x08\n-\x1f\ud800-\udfff]")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def track(
    package: Package, source: str, edits: Sequence[Edit], remarks: Mapping[Edit, str]
) -> None:
    """Change a package whose text is `source`. The edits are in order."""
    tracker, lines = _Tracker(package), paragraphs(package.body)
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    for edit in reversed(edits):
        old, number = source[edit.start : edit.end], bisect_right(starts, edit.start) - 1
        if (
            "\n" in old
            or old.count("\ufffc") != edit.text.count("\ufffc")
            or _UNWRITABLE.search(edit.text)
        ):
            raise UsageError(f"{edit} is not within one paragraph's words. Make it smaller.")
        shift, marked = edit.start - starts[number], list[Any]()
        for (start, end), new in reversed(list(changes(old, edit.text))):
            piece = Edit(shift + start, shift + end, edit.text[slice(*new)])
            marked[:0] = tracker.replace(lines[number], piece)
        if marked and edit in remarks:
            tracker.remark(marked[0], marked[-1], remarks[edit])


class _Tracker:
    def __init__(self, package: Package) -> None:
        self._package, self._w = package, package.body.tag.removesuffix("document")
        self._comments = package.related("comments")
        roots = [package.body, *([] if self._comments is None else [self._comments])]
        taken = (element.get(f"{self._w}id", "") for root in roots for element in root.iter("*"))
        self._ids = count(max(map(int, filter(str.isdecimal, taken)), default=0) + 1)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def replace(self, paragraph: Any, edit: Edit) -> list[Any]:
        """Make one change, and give the elements that mark it. New words look like the old."""
        for offset in (edit.start, edit.end):
            self._cut(paragraph, offset)
        pieces = [(element, text) for element, text in contents(paragraph) if text]
        ends = list(accumulate(len(text) for _, text in pieces))
        first, stop = bisect_right(ends, edit.start), bisect_right(ends, edit.end)
        runs = [self._alone(element) for element, _ in pieces[first:stop]]
        if not pieces:
            paragraph.append(run := self._made("r"))
        else:
            run = runs[0] if runs else self._alone(pieces[max(first - 1, 0)][0])
        marked = [*map(self._deleted, runs)]
        if edit.text:
            added, words = self._revision("ins"), self._made("r")
            words.extend(self._look_of(run))
            words.append(self._text(edit.text))
            added.append(words)
            self._beside(marked[-1] if marked else run, added, after=bool(marked or first))
            marked.append(added)
        return marked

    def remark(self, first: Any, last: Any, text: str) -> None:
        """Comment on a stretch."""
        if self._comments is None:
            self._comments = etree.Element(f"{self._w}comments", nsmap={"w": self._w[1:-1]})
            self._package.add("comments", self._comments)
        comment = self._revision("comment")
        paragraph = etree.SubElement(comment, f"{self._w}p")
        etree.SubElement(paragraph, f"{self._w}r").append(self._text(text))
        self._comments.append(comment)
        number, reference = attribute(comment, "id"), self._made("r")
        reference.append(self._made("commentReference", id=number))
        first.addprevious(self._made("commentRangeStart", id=number))
        self._beside(last, reference, after=True)
        reference.addprevious(self._made("commentRangeEnd", id=number))

    def _cut(self, paragraph: Any, offset: int) -> None:
        """Have a piece of text end at an offset."""
        for element, text in contents(paragraph):
            if 0 < offset < len(text):
                element.addnext(self._text(element.text[offset:]))
                element.text = element.text[:offset]
                element.set(_SPACE, "preserve")
                return
            offset -= len(text)

    def _alone(self, element: Any) -> Any:
        """The element's run, once all else in it has moved to runs like it on either side."""
        run = element.getparent()
        before = [x for x in element.itersiblings(preceding=True) if local(x) != "rPr"][::-1]
        for others, add in ((before, run.addprevious), (list(element.itersiblings()), run.addnext)):
            if others:
                twin = etree.Element(run.tag, run.attrib)
                twin.extend([*map(deepcopy, run.findall("{*}rPr")), *others])
                self._renumber(twin.findall("{*}rPr/{*}rPrChange"))
                add(twin)
        return run

    def _deleted(self, run: Any) -> Any:
        run.addprevious(deletion := self._revision("del"))
        deletion.append(run)
        for text in run.findall("{*}t"):
            text.tag = f"{self._w}delText"
        return deletion

    def _beside(self, element: Any, new: Any, after: bool) -> None:
        """Nothing of ours may be within someone's insertion, so that is split around it."""
        if local(outer := element.getparent()) == "ins":
            if after and (rest := list(element.itersiblings())):
                outer.addnext(twin := etree.Element(outer.tag, outer.attrib))
                twin.extend(rest)
                self._renumber([twin])
            element = outer
        (element.addnext if after else element.addprevious)(new)

    def _look_of(self, run: Any) -> list[Any]:
        looks = [*map(deepcopy, run.findall("{*}rPr"))]
        for look in looks:
            etree.strip_elements(look, "{*}rPrChange", "{*}ins", "{*}del")
        return looks

    def _renumber(self, elements: Sequence[Any]) -> None:
        for element in elements:
            element.set(f"{self._w}id", str(next(self._ids)))

    def _revision(self, name: str) -> Any:
        return self._made(name, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def _text(self, text: str) -> Any:
        element = etree.Element(f"{self._w}t", {_SPACE: "preserve"})
        element.text = text
        return element

    def _made(self, name: str, **values: str) -> Any:
        return etree.Element(self._w + name, {self._w + key: x for key, x in values.items()})
