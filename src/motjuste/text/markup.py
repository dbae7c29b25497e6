"""Telling prose from code, addresses and markup. Blanking keeps every offset as it was."""

import re

_FENCE = r"^[ \t>]*(?P<fence>`{3,}+|~{3,}+).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t\r]*$|\Z)"
_INLINE_CODE = r"``[^\n]{1,1000}?``|`[^`\n]{1,1000}`"
ADDRESS = r"\b(?:[a-z][a-z0-9+.-]{1,20}://|www\.|mailto:)[^\s<>)\]}]+"
_TAG = r"</?[A-Za-z][^<>]{0,1000}>|&#?\w{1,20};"
_CODE_LIKE = (
    r"(?<!\w)[@#$%\\/]\w+|(?<!\S)--?\w+"  # handles, variables, paths, flags
    r"|\{[^{}\n]{0,200}\}|\b\w+\([^()\n]{0,200}\)|\b\w+(?:(?:==?|::|\\)[^\s]+)"
)
NOT_PROSE = re.compile("|".join((_FENCE, _INLINE_CODE, ADDRESS, _TAG, _CODE_LIKE)), re.M | re.S)


def blank_out(text: str, pattern: re.Pattern[str]) -> str:
    """The text with spaces in place of all that `pattern` matches."""
    return pattern.sub(lambda match: " " * len(match[0]), text)
