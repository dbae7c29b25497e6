"""Finding what a frame names after an Italian word, and rewriting it for another frame."""

from dataclasses import dataclass

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.lexicon import ItalianLexicon
from motjuste.languages.protocol import Frame
from motjuste.languages.words import Token
from motjuste.text.edits import Edit

_LONGEST_OBJECT = 6


@dataclass(frozen=True)
class Change:
    """An `edit` of what follows, if one is needed. `assumed` says that the new word may not fit."""

    edit: Edit | None = None
    assumed: bool = False


class Sequel:
    """The `tokens` after a site. `had_object` says that a verb's object stands before it."""

    def __init__(
        self, lexicon: ItalianLexicon, tokens: list[Token], is_verb: bool, had_object: bool
    ) -> None:
        self._lexicon, self._is_verb, self.had_object = lexicon, is_verb, had_object
        adverbs = (t.word in closed.LIGHT_ADVERBS or t.word.endswith("mente") for t in tokens)
        self._tokens = [*tokens[[*adverbs, False].index(False) :], *[Token("", 0, 0)] * 2]
        word = self._tokens[0].word
        reading = None if word in closed.FUNCTION_WORDS else lexicon.likeliest(word)
        opens = word in determiners.DETERMINERS and word not in determiners.JOINED
        counts = word.isdecimal() or word in closed.NUMBERS | closed.INVARIANT_DETERMINERS
        self.has_object = opens or counts or bool(reading and reading.cell.pos in ("noun", "adj"))
        self.preposition = determiners.split(word)[0] if is_a_preposition(word) else ""

    def find(self, frame: Frame) -> int | None:
        """The place of a frame's preposition or infinitive, if the text has it."""
        reach = _LONGEST_OBJECT if frame.object else 1
        for place, token in enumerate(self._tokens[:-1][:reach]):
            if not token.word[:1].isalnum():
                break
            marked = determiners.split(token.word)[0] in frame.markers
            if marked and self._is_infinitive(place + 1) == (frame.form == "do"):
                return place
            if not frame.markers and frame.form == "do" and self._is_infinitive(place):
                return place
        return None

    def change(self, old: Frame, new: Frame) -> Change | None:
        """What has to change for a word with the `new` frame, or nothing if it cannot be done."""
        if (old.object, old.markers, old.form) == (new.object, new.markers, new.form):
            is_missing = bool(old.markers) and not old.optional and self.find(old) is None
            return Change(assumed=is_missing and bool(self.preposition))
        place = None if _is_bare(old) else self.find(old)
        if place is None:
            return self._from_bare(old, new)
        token = self._tokens[place]
        marker, article = determiners.split(token.word) if old.markers else ("", "")
        if _is_bare(new):
            takes_it = self._is_verb and new.form != "-" and not (old.object or old.form)
            if not takes_it or marker == "che" or self.had_object:
                return None if self._is_verb and old.form == "do" else Change(assumed=True)
            return Change(self._marked(place, "", article))
        if (old.object, old.form, marker == "che") != (new.object, new.form, "che" in new.markers):
            return None
        wanted = marker if marker in new.markers else "".join(new.markers[:1])
        if not old.markers:
            return Change(Edit(token.start, token.start, f"{wanted} "))
        return Change(self._marked(place, wanted, article) if wanted != marker else None)

    def _from_bare(self, old: Frame, new: Frame) -> Change | None:
        if not self._is_verb or new.optional or (not _is_bare(new) and self.find(new) is not None):
            return Change()
        takes_object = _is_bare(old) and old.form != "-" and (self.has_object or self.had_object)
        if not takes_object:
            return Change(assumed=True)
        if self.had_object or new.form or new.object or "che" in new.markers:
            return None
        token = self._tokens[0]
        if (article := determiners.split(token.word)[1]) and new.markers:
            return Change(self._marked(0, new.markers[0], article))
        return Change(Edit(token.start, token.start, f"{new.markers[0]} ") if new.markers else None)

    def _marked(self, place: int, marker: str, article: str) -> Edit:
        """The edit that puts a preposition and an article for a token, up to the next word."""
        first, last = self._tokens[place], place
        if not article and (article := determiners.split(self._tokens[place + 1].word)[1]):
            last += 1  # "con la"
        token, following = self._tokens[last], self._tokens[min(last + 1, len(self._tokens) - 1)]
        end = max(min(following.start, token.end + (not token.word.endswith("'"))), token.end)
        return Edit(first.start, end, spaced(determiners.join(marker, article)))

    def _is_infinitive(self, place: int) -> bool:
        words = (token.word for token in self._tokens[place:])
        word = next((word for word in words if word not in closed.LIGHT_ADVERBS), "")
        readings = self._lexicon.paradigms.readings(word)
        return word.startswith("esser") or any(r.cell.form == "infinitive" for r in readings)


def spaced(words: str) -> str:
    """With the space that comes before the next word, unless they end in an elision."""
    return words if not words or words.endswith("'") else f"{words} "


def is_a_preposition(word: str) -> bool:
    """Plain, or joined to an article."""
    return word in closed.PREPOSITIONS or word in determiners.JOINED


def _is_bare(frame: Frame) -> bool:
    return not frame.markers and frame.form in ("", "-")
