"""A spaCy component: `nlp.add_pipe("motjuste")` gives tokens and spans `._.suggestions`."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from motjuste.errors import UsageError
from motjuste.substitute.results import Suggestion
from motjuste.suggesting.suggester import Suggester


@Language.factory("motjuste", default_config={"n": 10, "load": {}, "controls": {}})
def make_component(
    nlp: Language, name: str, n: int, load: dict[str, Any], controls: dict[str, Any]
) -> Callable[[Doc], Doc]:
    """`load` has keywords of `Suggester.load`, and `controls` those of `suggest`."""
    keywords = json.dumps({"lang": nlp.lang} | load, sort_keys=True)
    _suggester(keywords)  # a wrong option fails now
    return _Marker({"load": keywords, "controls": {"n": n} | controls})


class _Marker:
    """Notes its settings in a document. Nothing is computed until it is asked for."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data["motjuste"] = self._settings
        return doc


def _suggestions(words: Token | Span) -> list[Suggestion]:
    """Their edits count in `doc.text`."""
    settings = words.doc.user_data.get("motjuste")
    if settings is None:
        raise UsageError('This document has not been through nlp.add_pipe("motjuste").')
    start = words.idx if isinstance(words, Token) else words.start_char
    if not any(map(str.isalpha, words.text)):
        return []
    span, suggester = (start, start + len(words.text)), _suggester(settings["load"])
    return suggester.suggest(words.doc.text, span=span, **settings["controls"]).suggestions


@cache
def _suggester(keywords: str) -> Suggester:
    return Suggester.load(**json.loads(keywords))


for _kind in (Token, Span):
    _kind.set_extension("suggestions", getter=_suggestions, force=True)
