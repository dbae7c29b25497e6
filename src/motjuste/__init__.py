"""motjuste: a thesaurus that reads the sentence."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from motjuste.documents.document import Document
    from motjuste.encoders.protocol import Encoder, EncoderInfo, Encoding
    from motjuste.errors import MotjusteError
    from motjuste.review.findings import Finding
    from motjuste.senses.results import Comparison, Example, SenseGroup
    from motjuste.senses.senses import Senses
    from motjuste.substitute.results import Result, Sense, Suggestion, TaggedVariant, Variant
    from motjuste.suggesting.suggester import Suggester
    from motjuste.text.edits import Edit

# Both libraries read these once, when they are imported, and would otherwise report on their use.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__version__ = "0.2.0"
__all__ = [
    "Comparison",
    "Document",
    "Edit",
    "Encoder",
    "EncoderInfo",
    "Encoding",
    "Example",
    "Finding",
    "MotjusteError",
    "Result",
    "Sense",
    "SenseGroup",
    "Senses",
    "Suggester",
    "Suggestion",
    "TaggedVariant",
    "Variant",
]
_HOMES = {
    "Comparison": "senses.results",
    "Document": "documents.document",
    "Edit": "text.edits",
    "Encoder": "encoders.protocol",
    "EncoderInfo": "encoders.protocol",
    "Encoding": "encoders.protocol",
    "Example": "senses.results",
    "Finding": "review.findings",
    "MotjusteError": "errors",
    "Result": "substitute.results",
    "Sense": "substitute.results",
    "SenseGroup": "senses.results",
    "Senses": "senses.senses",
    "Suggester": "suggesting.suggester",
    "Suggestion": "substitute.results",
    "TaggedVariant": "substitute.results",
    "Variant": "substitute.results",
}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that the command line starts quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module 'motjuste' has no attribute {name!r}")
    return getattr(import_module(f"motjuste.{_HOMES[name]}"), name)
