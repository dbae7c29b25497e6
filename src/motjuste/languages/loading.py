"""From a language's code to what the package knows of it."""

from functools import cache
from importlib import import_module
from pathlib import Path

from motjuste.languages.plain import Plain
from motjuste.languages.protocol import Grammar, Language
from motjuste.storage.files import SHIPPED

_FOLDERS = {"en": "english", "it": "italian"}


@cache
def load_language(code: str) -> Language:
    """Its `Grammar`, with the data that ships, or else a plain language."""
    return load_grammar(code, SHIPPED) if code in _FOLDERS else Plain(code)


def load_grammar(code: str, data: Path) -> Grammar:
    """The class in the language's folder that is named after it, with the data in another."""
    module = import_module(f"motjuste.languages.{_FOLDERS[code]}.language")
    grammar: Grammar = getattr(module, _FOLDERS[code].capitalize())(data)
    return grammar
