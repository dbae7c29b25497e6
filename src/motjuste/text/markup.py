"""What may stand in any text, and is not prose: code, addresses, slots, citations and keys."""

import re
from collections.abc import Iterator

from motjuste.text.spans import Span

_FENCE = r"^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+(?P=fence)[`~]*[ \t\r]*$|\Z)"
_CODE = r"``[^\n]{1,1000}?``|`[^`\n]{1,1000}`|</?[A-Za-z][^<>]{0,1000}>|&#?\w{1,20};"
_ADDRESS = (
    r"\b(?:[a-z][a-z0-9+.-]{1,20}://|www\.|mailto:)[^\s<>)\]}]+|(?<![\w.+-])[\w.+-]++@[\w.-]+"
)
_TEMPLATE = r"\{[{%].{0,500}?[%}]\}|\{[^{}\n]{0,200}\}|(?<![\w:]):[\w+-]{1,40}:|:::[ ]?\w+"
_BRACKETED = r"\[[^\[\]\n]{0,200}\](?![(\[])"  # a slot or a citation, but no link's text
_NAME = (
    r"(?<!\w)[@#$%\\/]\w+|(?<!\S)--?\w+"  # handles, variables, paths, flags
    r"|\b\w++(?:\([^()\n]{0,200}\)|(?:==?|::|\\)\S+)"
)
_NOT_PROSE = re.compile(
    "|".join((_FENCE, _CODE, _ADDRESS, _TEMPLATE, _BRACKETED, _NAME)), re.M | re.S
)


def not_prose(text: str) -> Iterator[Span]:
    """Those stretches of a text."""
    return (match.span() for match in _NOT_PROSE.finditer(text))


def prose_only(text: str) -> str:
    """The text with spaces in their place, so that every offset is as it was."""
    return _NOT_PROSE.sub(lambda match: " " * len(match[0]), text)
