"""LaTeX. Nothing is expanded: a command is known by its name, or by how its argument reads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.macrospec import LatexContextDb

from motjuste.documents.segments import FREE, QUOTED, THING, Builder, Segment, comment
from motjuste.errors import UsageError
from motjuste.storage.lists import read_lists

_LISTS = read_lists(__file__, "latex")
_NEVER = re.compile("|".join(sorted(_LISTS["never"])))
_GROUP = r"\{(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"  # four deep
_DEFINITION = (
    r"\\(?:(?:re)?newcommand\*?|providecommand|[gex]?def)\s*\{?\\(?P<macro>[A-Za-z@]+)\}?"
    rf"[^{{}}\n]{{0,40}}(?P<meaning>{_GROUP})"
)
# What the parser must not look into, since a %, a brace or a \begin means nothing there.
_VERBATIM = re.compile(
    rf"(?P<hidden>\\begin\{{(?P<name>(?:{'|'.join(sorted(_LISTS['verbatim']))})\*?)\}}"
    r".*?(?:\\end\{(?P=name)\}|\Z)|\\iffalse\b(?:\\if(?!f\b).{0,2000}?\\fi\b|.)*?(?:\\fi\b|\Z)"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?|mintinline\{[^}\n]*\}|url|path)"
    rf"(?:{_GROUP}|(?P<mark>[^\w\s{{])[^\n]*?(?P=mark))"
    rf"|(?=\{{\\tt(?:family)?\b){_GROUP}|{_DEFINITION}|\\(?:re)?newenvironment{_GROUP}[^{{\n]*{_GROUP}\s*{_GROUP})"
    r"|(?<=\\href\{)(?P<address>[^}\n]*)|\\href(?=\{)|\\.|%[^\r\n]*",
    re.S,
)
_HIDDEN = "\0"
_PIECE = re.compile(
    r"(?P<end>&|(?:\r\n?+|\n)[ \t]*+[\r\n]\s*)|(?P<hidden>\0+)|(?P<tie>~)|(?P<mark>``|''|`)"
)
_MARKS = {"``": "“", "''": "”", "`": "‘"}
_OPTION = re.compile(r"\*?(?:\[[^\]\n]{0,200}\]){0,2}(?:[ \t]*+\r?\n?[ \t]*+(?=\{(?!\\)))?")
_READS_AS_PROSE = re.compile(r"(?:[^\W\d_]+[,;:.]?\s+){3}[^\W\d_]")
_ACCENTS = "'`^\"~=."


def read_latex(source: str) -> Iterator[Segment]:
    """The segments of the document's body, or of a whole file that is only part of one."""
    visible = _visible(source)
    body = re.search(r"^[^%\r\n]*?\\begin\{document\}", visible, re.M)
    start = body.end() if body else 0
    end = visible.rfind("\\end{document}", start)
    parser = latexwalker.LatexWalker(visible[: end if end >= 0 else None], LatexContextDb())
    reader = _Reader(source, visible)
    preamble = re.compile(r"(?<!\\)%(.*)").finditer(visible, 0, start)
    try:
        reader.read(parser.get_latex_nodes(start)[0], FREE)
    except RecursionError:
        raise UsageError("The LaTeX is nested too deeply. Close its open braces.") from None
    yield from (comment(match[1], match.start()) for match in preamble)
    yield from sorted(reader.finish(), key=lambda segment: segment.starts[0])


def _visible(source: str) -> str:
    """Without code, definitions, and maths between a writer's own names for \\begin and \\end."""

    def hide(match: re.Match[str]) -> str:
        return _HIDDEN * len(match[0]) if match["hidden"] or match["address"] else match[0]

    def hidden(match: re.Match[str]) -> str:
        return _HIDDEN * len(match[0])

    visible, names = _VERBATIM.sub(hide, source), defaultdict[str, dict[str, str]](dict)
    for match in re.finditer(_DEFINITION, source):
        if edge := re.fullmatch(r"\{\s*\\(begin|end)\{(\w+)\*?\}\s*\}", match["meaning"]):
            names[edge[2]][edge[1]] = match["macro"]
    for pair in (
        pair for name, pair in names.items() if name in _LISTS["opaque"] and len(pair) == 2
    ):
        visible = re.sub(rf"(?s)\\{pair['begin']}\b.*?(?:\\{pair['end']}\b|\Z)", hidden, visible)
    return visible


class _Reader:
    def __init__(self, source: str, visible: str) -> None:
        self._source, self._visible = source, visible
        self._builder, self._segments = Builder(source), list[Segment]()

    def finish(self, kind: str = "paragraph") -> list[Segment]:
        """End the segment in hand, and give all so far."""
        self._segments += self._builder.finish(kind)
        return self._segments

    def read(self, nodes: Sequence[Any], guard: int, done: int = 0) -> None:
        """Take in the nodes, but for their source before `done`."""
        for place, node in enumerate(nodes):
            start, end = max(node.pos, done), node.pos + node.len
            if end <= done:
                continue
            if isinstance(node, latexwalker.LatexCharsNode):
                self._characters(start, end, guard)
            elif isinstance(node, latexwalker.LatexMacroNode):
                done = self._command(node, nodes[place + 1 : place + 12], guard)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self.read(node.nodelist, guard)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(node, guard)
            elif isinstance(node, latexwalker.LatexCommentNode):
                self._segments.append(comment(node.comment, start))
            else:
                self._builder.atom(start, end)

    def _characters(self, start: int, end: int, guard: int) -> None:
        for piece in _PIECE.finditer(self._visible, start, end):
            self._builder.prose(start, piece.start(), guard)
            if piece["end"]:
                self.finish()
            elif piece["tie"]:
                self._builder.space(*piece.span())
            else:
                self._builder.atom(*piece.span(), _MARKS.get(piece[0], THING))
            start = piece.end()
        self._builder.prose(start, end, guard)

    def _environment(self, node: Any, guard: int) -> None:
        name = node.environmentname.rstrip("*")
        self.finish()
        if name not in _LISTS["opaque"] and node.nodelist:
            _, done = self._arguments(node.nodelist[0].pos, node.nodelist[:12])
            self.read(node.nodelist, QUOTED if name in _LISTS["quoting"] else guard, done)
            self.finish()

    def _command(self, node: Any, following: Sequence[Any], guard: int) -> int:
        """Read a command with its arguments, and say where they end."""
        name, start, after = node.macroname, node.pos, node.pos + node.len
        if not name.isalpha() and name not in _LISTS["breaks"] | _LISTS["silent"]:
            self._builder.atom(start, after, "x" if name in _ACCENTS else name.strip(",;:!") or " ")
            return int(after)
        groups, end = self._arguments(after, following)
        last = groups[-1] if groups else None
        if name in _LISTS["breaks"]:
            self.finish()
            return int(groups[0].pos if groups else end)
        if last and name in _LISTS["headings"] | _LISTS["asides"]:
            outer, self._builder = self._builder, Builder(self._source)
            self.read(last.nodelist, guard)
            self.finish("heading" if name in _LISTS["headings"] else "paragraph")
            self._builder = outer
            if name in _LISTS["asides"]:  # so that no edit reaches across it
                outer.atom(start, end, "[1]")
        elif last and (name in _LISTS["inline"] or self._has_prose(name, last)):
            self.read(last.nodelist, guard)
        elif name not in _LISTS["silent"]:
            if name.endswith("ref"):  # "Table" is part of the reference
                self._builder.lock_last_word()
            self._builder.atom(start, end, "[1]" if "cite" in name else THING)
            if end == after and node.macro_post_space:
                self._builder.atom(end, end, " ")
        return end

    def _arguments(self, start: int, nodes: Sequence[Any]) -> tuple[list[Any], int]:
        """The groups that follow an offset with only options between, and where they all end."""
        groups = {node.pos: node for node in nodes if isinstance(node, latexwalker.LatexGroupNode)}
        found = []
        while (option := _OPTION.match(self._visible, start)) and (start := option.end()) in groups:
            found.append(groups[start])
            start += groups[start].len
        return found, start

    def _has_prose(self, name: str, group: Any) -> bool:
        words = _READS_AS_PROSE.search(self._visible, group.pos, group.pos + min(group.len, 500))
        return bool(words) and name not in _LISTS["silent"] and not _NEVER.fullmatch(name.lower())
