"""The indefinite article before a target."""

import re
from collections.abc import Callable

from motjuste.languages.english.tags import Tag
from motjuste.text.blocks import block_around
from motjuste.text.spans import Span, Target

_REACH = 60
# Quotes, brackets, emphasis marks and a tag such as <em> may come between.
_ARTICLE = re.compile(
    r"(?<![^\W_])(?<!\w[&./'’-])(an?)[*_]*\s+(?:[\"'“‘«(\[{*_~`]|<\w+>|\\\w+\{|\s)*\Z",
    re.IGNORECASE,
)
_FINITE = (Tag.VERB, Tag.THIRD_PERSON, Tag.PAST)


def article_before(target: Target, tag: Tag | None, is_noun: Callable[[str], bool]) -> Span | None:
    """Where the target's "a" or "an" is, if it has one. The "A" of "Plan A" is no article."""
    match = _ARTICLE.search(target.text, block_around(target, _REACH)[0], target.start)
    if match is None or (tag in _FINITE and match[1].lower() == "a"):
        return None
    if match[1] == "A":
        lead = target.text[max(match.start() - _REACH, 0) : match.start()]
        previous = re.search(r"(\w+)[ \t]+\Z", lead)
        in_a_title = target.word[0].isupper()
        shouts = previous and (previous[1] + target.word).isupper()
        if previous and not shouts and (not in_a_title or is_noun(previous[1].lower())):
            return None
    return match.span(1)


def agreeing(article: str, vowel: bool, shouting: bool) -> str:
    """The article for a first sound, in the letter case of the old one."""
    if not vowel:
        return article[0]
    return article if len(article) == 2 else article + ("N" if shouting and article == "A" else "n")
