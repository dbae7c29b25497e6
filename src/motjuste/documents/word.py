"""Reading a Word document's body, as it stands with its tracked changes accepted."""

import re
from collections.abc import Iterator
from typing import Any

from motjuste.documents.package import Package
from motjuste.documents.segments import FREE, LOCKED, QUOTED, Builder, Segment, comment

_PASSED_OVER = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "p")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_CHARACTERS |= {"softHyphen": "\xad"} | dict.fromkeys(("sym", "oMath", "oMathPara"), "\ufffc")
_CODE = re.compile("code|verbatim|source|html|macro|toc|biblio|courier|consolas|mono", re.I)


def local(element: Any) -> str:
    """An element's name, without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Any, name: str) -> str:
    """One in the element's own namespace."""
    return (
        ""
        if element is None
        else str(element.get(element.tag.removesuffix(local(element)) + name, ""))
    )


def paragraphs(root: Any) -> list[Any]:
    """Those of the body and its tables, but not of text boxes."""
    return [
        p
        for p in root.iter(root.tag.removesuffix(local(root)) + "p")
        if not any(local(a) == "r" for a in p.iterancestors())
    ]


def contents(element: Any) -> Iterator[tuple[Any, str]]:
    """What the runs of a paragraph hold, each with its text."""
    for child in element:
        name = local(child)
        if name in _PASSED_OVER:
            continue
        if name == "t":
            yield child, re.sub("[\r\n]", " ", child.text or "")
        elif name in _CHARACTERS or local(element) == "r":
            yield child, _CHARACTERS.get(name, "")
        else:
            yield from contents(child)


def text_of(package: Package) -> str:
    """One line a paragraph."""
    return "\n".join("".join(text for _, text in contents(p)) for p in paragraphs(package.body))


def read_word(package: Package, source: str) -> Iterator[Segment]:
    """The segments of `source`, which is the package's text. Fields and code are locked."""
    styles, remarks = package.related("styles"), package.related("comments")
    names = {
        attribute(style, "styleId"): attribute(style.find("{*}name"), "val")
        for style in (() if styles is None else styles.iter("{*}style"))
    }
    said = {attribute(c, "id"): "".join(c.itertext()) for c in (() if remarks is None else remarks)}
    builder, offset, fields = Builder(source), 0, 0
    for paragraph in paragraphs(package.body):
        style = attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        style = names.get(style, style).lower()
        least = LOCKED if _CODE.search(style) else QUOTED if "quot" in style else FREE
        for reference in paragraph.iter("{*}commentReference"):
            yield comment(said.get(attribute(reference, "id"), ""), offset)
        for element, text in contents(paragraph):
            if local(element) == "fldChar":
                fields += {"begin": 1, "end": -1}.get(attribute(element, "fldCharType"), 0)
            elif local(element) == "t":
                locked = fields > 0 or _is_locked(element.getparent(), names)
                builder.prose(offset, offset + len(text), LOCKED if locked else least)
            elif text:
                builder.atom(offset, offset + 1, text.replace("\ufffc", "X"))
            offset += len(text)
        yield from builder.finish(
            "heading" if style.startswith(("heading", "title")) else "paragraph"
        )
        offset += 1


def _is_locked(run: Any, names: dict[str, str]) -> bool:
    style = attribute(run.find("{*}rPr/{*}rStyle"), "val")
    looks = f"{names.get(style, style)} {attribute(run.find('{*}rPr/{*}rFonts'), 'ascii')}"
    if _CODE.search(looks) or run.find("{*}rPr/{*}vanish") is not None:
        return True
    return any(
        local(outer) in ("fldSimple", "moveTo")
        or any(
            outer.find(f"{{*}}sdtPr/{{*}}{name}") is not None
            for name in ("dataBinding", "showingPlcHdr")
        )
        for outer in run.iterancestors("{*}fldSimple", "{*}moveTo", "{*}sdt")
    )
