"""The prose of a Markdown or LaTeX document, with every offset as it was, and edits back in it."""

import re
from itertools import accumulate

from motjuste.text.edits import Edit
from motjuste.text.markup import ADDRESS

_SPACE = "\u205f"  # stands for markup: white space to the suggester, but none that people type
_THING = "X"  # code or a formula in a sentence reads as a name

_DOLLARS = r"(?<!\\)\$\$.{0,5000}?\$\$|(?<![\\\w])\$(?=\S)[^$\n]{1,500}?(?<=[^\s\\])\$(?!\d)"
_MARKDOWN = re.compile(
    rf"(?P<thing>(?<!`)(?P<ticks>`++).{{1,1000}}?(?P=ticks)|<[a-z]+:[^\s>]+>|{ADDRESS}|{_DOLLARS}"
    r"|<(?P<element>code|pre|script|style)\b.*?</(?P=element)>)"
    r"|\A(?:---|\+\+\+)[ \t]*\r?\n.*?^(?:---|\+\+\+|\.\.\.)[ \t\r]*$"
    r"|<!--.*?-->|</?[A-Za-z][^<>]{0,1000}>|&#?\w{1,20};"
    r"|^[ \t]*\[[^\]^\n]+\]:[^\n]*|\[\^[^\]\n]*\]:?|\]\([^)\n]*\)|\]\[[^\]\n]*\]|\{[#.][^}\n]*\}"
    r"|^[ \t]*(?:(?:#{1,6}|[-+*]|\d+[.)]|\[[ xX]\])[ \t]+|>[ \t]*)+"
    r"|!?\[|[\]*~|\\]|(?<![^\W_])_+|_+(?![^\W_])",
    re.M | re.S,
)
_OPAQUE = (
    r"verbatim|Verbatim|lstlisting|minted|comment|equation|align|alignat|gather|multline|eqnarray"
    r"|math|displaymath|tikzpicture|algorithmic"
)
_REFERENCES = r"\w*cite\w*|\w*ref|url|texttt|lstinline|mintinline|path|ensuremath|gls\w*"
_SETTINGS = (
    r"begin|end|label|input|include\w*|usepackage|documentclass|bibliography\w*|href|[vh]space"
    r"|\w*color|(?:re)?newcommand|setlength|setcounter|index|pagestyle"
)
_ARGUMENT = r"\*?(?:\[[^\]]{0,200}\]){0,2}\{[^{}]{0,500}\}"
_LATEX = re.compile(
    r"\A.*?\\begin\{document\}|(?<!\\)%[^\n]*"
    rf"|(?P<thing>\\begin\{{(?P<name>(?:{_OPAQUE})\*?)\}}.*?(?:\\end\{{(?P=name)\}}|\Z)"
    rf"|\\verb\*?(?P<mark>[^\w\s])[^\n]*?(?P=mark)|\\\(.*?\\\)|(?<!\\)\\\[.*?\\\]"
    rf"|(?<!\\)\$\$.{{0,5000}}?\$\$|(?<!\\)\$[^$]{{1,1000}}\$|\\(?:{_REFERENCES}){_ARGUMENT}|{ADDRESS}"
    r"""|\b\w*\\['`^"~=.-](?:\{\w\}|\w)\w*)"""
    rf"|\\begin\{{tabular\w*\}}\{{[^\n]*\}}|\\(?:{_SETTINGS}){_ARGUMENT}(?:\[[^\]\n]*\])?"
    r"|\\[A-Za-z@]+\*?(?:\[[^\]\n]{0,80}\])?|\\[^%$&]?|[{}~&]",
    re.S,
)


def prose_of(text: str, kind: str) -> str:
    """`text` with white space for its markup. `kind` is markdown, latex, or anything for plain."""
    if kind == "markdown":
        return _MARKDOWN.sub(_blank, _without_code_blocks(text))
    return _LATEX.sub(_blank, text) if kind == "latex" else text


def around_markup(edit: Edit, prose: str, text: str) -> list[Edit]:
    """An edit of the `prose` as edits of the `text` that leave its markup alone. Empty if none do.

    In "a **quick** fix" the article and the word change apart.
    """
    old = prose[edit.start : edit.end]
    if old == text[edit.start : edit.end]:
        return [edit]
    spans = [match.span() for match in re.finditer(f"[^{_SPACE}]+", old)]
    parts = [part for part in edit.text.split(_SPACE) if part]
    edits = []
    for place, (start, end) in enumerate(spans):
        stretch = slice(edit.start + start, edit.start + end)
        # What the edit takes in may go only if the markup closed before it: "**looked** after".
        dropped = place >= len(parts)
        if prose[stretch] != text[stretch] or (dropped and not old[start].isspace()):
            return []
        edits.append(Edit(stretch.start, stretch.stop, "" if dropped else parts[place]))
    return (
        [own for own in edits if own.text != text[own.start : own.end]]
        if len(parts) <= len(spans)
        else []
    )


def _blank(match: re.Match[str]) -> str:
    lead = _THING if match["thing"] else ""
    return lead.ljust(len(match[0]), _SPACE)


def _without_code_blocks(text: str) -> str:
    from markdown_it import MarkdownIt

    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)
    starts = [0, *accumulate(map(len, lines))]
    pieces, done = [], 0
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        if token.type in ("fence", "code_block") and token.map:
            start, end = (starts[line] for line in token.map)
            pieces += [text[done:start], _SPACE * (end - start - 1), "\n"]
            done = end
    return "".join([*pieces, text[done:]])
