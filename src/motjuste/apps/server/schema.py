"""The API's requests and answers."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from motjuste.substitute.results import TRUSTED
from motjuste.text.spans import MAX_TEXT

MAX_AUGMENT = 20_000
# These choose files and models, which is the server's to do. Ignoring them would mislead.
_SERVER_SIDE = (
    "index",
    "model",
    "encoder",
    "style",
    "engine",
    "device",
    "method",
    "rerank",
    "nli",
    "thesaurus",
)


class Record(BaseModel):
    """One record. Keys that are not listed, such as `id`, come back as they went."""

    model_config = ConfigDict(extra="allow", strict=True, allow_inf_nan=False)

    lang: str | None = Field(None, description="One of the languages that /health lists.")

    @model_validator(mode="after")
    def _names_nothing_to_load(self) -> "Record":
        extra = self.model_extra or {}
        # A data frame's row number is often called "index".
        if named := [key for key in _SERVER_SIDE if isinstance(extra.get(key), str)]:
            raise ValueError(f"{named[0]} is set when the server starts. Leave it out")
        return self

    def split(self, *kept: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The record's values, and apart from those its options: all listed keys but `kept`."""
        given = {key: value for key, value in self if key in self.model_fields_set}
        options = {
            key: given.pop(key)
            for key in type(self).model_fields
            if key in given and key not in kept
        }
        options.pop("lang", None)
        return given, options


class Targeted(Record):
    """The target is in [brackets], or is `word`, or runs from `start` to `end`."""

    text: str = Field(examples=["He is a [great] artist."])
    word: str | None = None
    nth: int | None = Field(None, description="Which use of `word`, from 1.")
    start: int | None = Field(None, description="In Unicode code points.")
    end: int | None = Field(None, description="Exclusive.")
    pos: Literal["noun", "verb", "adj", "adv"] | None = None
    explain: bool = False


class SuggestRequest(Targeted):
    """A target to find substitutes for."""

    n: int = Field(10, ge=1, le=1000)
    sense: str | None = Field(None, description="The id of a sense: only its words are given.")
    simpler: bool = False
    formal: bool = False
    spelling: Literal["us", "uk", "auto"] | None = None
    exclude: list[str] = Field([], max_length=5000)
    offensive: bool = False
    min_score: float | None = None


class RankRequest(Targeted):
    """A target, and candidates to put in order."""

    candidates: list[str] = Field(min_length=1, max_length=5000, examples=[["fine", "big"]])


class AugmentRequest(Record):
    """A `text`, or `tokens` with `ner_tags`, of up to 20,000 characters."""

    text: str | None = Field(None, max_length=MAX_AUGMENT, examples=["He is a great artist."])
    tokens: list[str] | None = None
    ner_tags: list[str | int] | None = None
    protect: list[str | list[int]] = Field(
        [], max_length=5000, description="Words, or [start, end]."
    )
    n: int = Field(3, ge=1, le=100)
    rate: float = Field(0.15, ge=0, le=1)
    seed: int = 0
    min_score: float = TRUSTED

    @model_validator(mode="after")
    def _is_short(self) -> "AugmentRequest":
        if len(" ".join(self.tokens or ())) > MAX_AUGMENT:
            raise ValueError(f"the tokens have over {MAX_AUGMENT:,} characters. Split them")
        return self


class ReviewRequest(Record):
    """A document's text, of up to 1,000,000 characters."""

    text: str = Field(max_length=MAX_TEXT, examples=["We utilize a very big model."])
    format: Literal["text", "markdown", "latex"] = "text"
    checks: list[Literal["repeated", "weak", "wordy", "avoid", "hard", "better"]] | None = None
    level: Literal["A1", "A2", "B1", "B2", "C1", "C2"] = "B1"
    keep: list[str] = Field([], max_length=5000, description="Terms never to report.")


class Edit(BaseModel):
    """Put `text` in place of the code points from `start` up to `end`."""

    start: int
    end: int
    text: str


class Suggestion(BaseModel):
    """A substitute, and the edit that puts it in."""

    word: str
    lemma: str
    score: float
    edit: Edit
    informal: bool = False
    caution: str | None = None
    explanation: dict[str, float] | None = None
    sense: str | None = None


class Sense(BaseModel):
    """One meaning of the target, and the probability that the text has it."""

    id: str
    pos: str
    gloss: str
    probability: float
    opposites: list[str]


class Result(BaseModel):
    """Suggestions, best first. `text` lacks the target's brackets, and offsets count in it."""

    text: str
    start: int
    end: int
    target: str
    suggestions: list[Suggestion]
    note: str | None = None
    senses: list[Sense]


class Finding(BaseModel):
    """Some words that are worth changing. Offsets, in the edits too, count in the text."""

    file: str
    id: int
    line: int
    column: int
    start: int
    end: int
    target: str
    check: str
    message: str
    suggestions: list[Suggestion]


class Findings(BaseModel):
    """The text's findings, in order."""

    findings: list[Finding]


class Variant(BaseModel):
    """A changed text, and its edits, whose offsets count in the original."""

    text: str
    edits: list[Edit]
    tokens: list[str] | None = None
    ner_tags: list[str | int] | None = None


class Variants(BaseModel):
    """The record's variants."""

    variants: list[Variant]


class Health(BaseModel):
    """The server is up. The first language is the default."""

    status: Literal["ok"]
    version: str
    languages: list[str]


class Failure(BaseModel):
    """What was wrong, and what to do."""

    error: str
