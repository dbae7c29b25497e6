"""From a language's code to what the package knows of it."""

from functools import cache
from importlib import import_module

from motjuste.languages.plain import Plain
from motjuste.languages.protocol import Language

_FOLDERS = {"en": "english", "it": "italian"}


@cache
def load_language(code: str) -> Language:
    """The class in the language's folder that is named after it, or else a plain language."""
    if code not in _FOLDERS:
        return Plain(code)
    module = import_module(f"motjuste.languages.{_FOLDERS[code]}.language")
    language: Language = getattr(module, _FOLDERS[code].capitalize())()
    return language
