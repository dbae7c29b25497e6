"""Finding in a text what a frame names, and rewriting it for another frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from motjuste.languages.english import closed
from motjuste.languages.english.complements import Kind, kind_of
from motjuste.languages.english.forms import inflect
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Frame
from motjuste.languages.words import Token
from motjuste.text.edits import Edit

_LONGEST_OBJECT = 8
_OFTEN_A_VERB = 30  # percent of a lemma's uses
_NOMINAL = (Kind.DETERMINER, Kind.PRONOUN, Kind.NOUN, Kind.EITHER, Kind.GERUND)


@dataclass(frozen=True)
class Complement:
    """What a frame takes up after a word: so many `object` tokens, a `marker`, and a `verb`."""

    object: int = 0
    marker: Sequence[Token] = ()
    verb: Token | None = None


@dataclass(frozen=True)
class Change:
    """A `marker` to put straight after the word, and `edits` further on.

    `assumed` says that the new word has not been seen to take what follows it.
    """

    marker: str = ""
    edits: Sequence[Edit] = ()
    assumed: bool = False


class Sequel:
    """What follows a site. `had_object` says that a verb's object stands before, or within it."""

    def __init__(self, lexicon: Lexicon, near: Neighbours, is_verb: bool, had_object: bool) -> None:
        self._lexicon, self._is_verb, self.had_object = lexicon, is_verb, had_object
        self.tokens = near.after
        self._found: dict[Frame, Complement | None] = {}

    @cached_property
    def has_object(self) -> bool:
        """Whether something like a noun phrase comes next."""
        first, second = (kind_of(self._lexicon, token.word) for token in self.tokens[:2])
        modifier = first in (Kind.OTHER, Kind.VERB, Kind.THAT) and second in _NOMINAL[2:]
        return first in _NOMINAL or (modifier and self.tokens[0].word not in closed.FUNCTION_WORDS)

    def simple_object(self) -> int:
        """The length of a next pronoun, or of a short noun phrase whose end is plain; or 0."""
        words = [token.word for token in self.tokens[:6]]
        kinds = [kind_of(self._lexicon, word) for word in words]
        parts = {tag.pos for _, tag in self._lexicon.readings(words[1])}
        is_owned = kinds[1] in _NOMINAL[2:] or (kinds[1] == Kind.VERB and "noun" in parts)
        if words[0] in closed.OBJECTS and not (words[0] == "her" and is_owned):
            return 1 + (words[1] in ("all", "both") and kinds[2] not in _NOMINAL)
        size = next((n for n, kind in enumerate(kinds) if kind not in _NOMINAL[:4]), 0)
        ended = kinds[size] in (Kind.STOP, Kind.ADVERB) or words[size] in ("about", "that", "if")
        return size if ended and words[size] not in ("and", "or", ",") else 0

    def find(self, frame: Frame) -> Complement | None:
        """Where a frame is, if the text has it."""
        if frame not in self._found:
            self._found[frame] = self._find(frame)
        return self._found[frame]

    def change(self, old: Frame, new: Frame, listed: bool) -> Change | None:
        """What has to change for a word with the `new` frame, or nothing if it cannot be done."""
        found = self.find(old)
        if _is_bare(old) or (found is None and (old.optional or not self._is_verb)):
            return self._from_bare(old, new, listed)
        if found is None:
            same = (old.object, old.markers[:1]) == (new.object, new.markers[:1])
            return Change(assumed=not same) if same or _is_bare(new) else None
        marker = " ".join(token.word for token in found.marker)
        shared = marker in new.markers if marker else old.markers[:1] == new.markers[:1]
        if shared and (old.object, old.form) == (new.object, new.form):
            return Change()
        if _is_bare(new):
            return self._to_bare(old, new, found, listed)
        return (
            self._between(old, new, found, marker)
            if listed or not found.verb
            else Change(assumed=True)
        )

    def _from_bare(self, old: Frame, new: Frame, listed: bool) -> Change | None:
        if (
            not self._is_verb
            or old.optional
            or new.optional
            or self.find(new) not in (None, Complement())
        ):
            return Change()
        takes_object = old.form != "-" and (self.has_object or self.had_object)
        if _is_bare(new):
            differs = takes_object if new.form == "-" else old.form == "-" and not listed
            return None if differs and takes_object and listed else Change(assumed=differs)
        is_preposition = bool(new.markers) and not (new.object or new.form or "that" in new.markers)
        if (
            old.form != "-"
            and is_preposition
            and (listed or (takes_object and "to" not in new.markers))
        ):
            return Change(new.markers[0])
        return None if listed and old.form == "-" else Change(assumed=True)

    def _to_bare(self, old: Frame, new: Frame, found: Complement, listed: bool) -> Change | None:
        """A verb that names no frame takes the preposition's object as its own."""
        marker = found.marker
        is_preposition = (
            marker and marker[0].word != "that" and not (found.verb and old.form != "-ing")
        )
        if not (self._is_verb and is_preposition and new.form != "-") or old.object:
            return Change(assumed=True)
        if marker[0] != self.tokens[0]:  # an adverb would part the verb from its object
            return None
        after = self.tokens[len(marker)]
        stranded = not after.word[:1].isalnum()
        edit = Edit(marker[0].start - 1, marker[-1].end, "")
        return Change(edits=[edit], assumed=stranded or not listed)

    def _between(self, old: Frame, new: Frame, found: Complement, marker: str) -> Change | None:
        clauses = ["that" in frame.markers or frame.form in ("wh", "adj") for frame in (old, new)]
        if any(clauses) and (old.form, "that" in old.markers) != (new.form, "that" in new.markers):
            return None if old.object != new.object or all(clauses) else Change(assumed=True)
        if old.object != new.object or (self.had_object and not found.object and new.form == "do"):
            return None
        wanted = marker if marker in new.markers else "".join(new.markers[:1])
        is_verbal = found.verb is not None
        if new.form in ("do", "-ing") and not is_verbal:
            return Change(assumed=True) if wanted == marker else None
        rest = self.tokens[found.object :]
        if found.marker:
            start, end = found.marker[0].start, found.marker[-1].end
            edits = [Edit(start - (not wanted), end, wanted)] * (wanted != marker)
        else:
            edits = [Edit(rest[0].start, rest[0].start, f"{wanted} ")] * bool(wanted)
        if found.verb:
            bare = new.form == "do" or (wanted == "to" and new.form != "-ing")
            lemma = self._lexicon.lemma(self._lexicon.entry(found.verb.word, "verb"))
            if (form := inflect(self._lexicon, lemma, Tag.VERB if bare else Tag.GERUND)) is None:
                return None
            edits += [Edit(found.verb.start, found.verb.end, form)] * (form != found.verb.word)
        return Change(edits=edits)

    def _find(self, frame: Frame) -> Complement | None:
        if _is_bare(frame):
            return Complement()
        tokens = self.tokens
        stop = next(n for n, token in enumerate(tokens) if not token.word[:1].isalnum())
        sizes = (
            range(1, min(stop, _LONGEST_OBJECT) + 1)
            if frame.object and not self.had_object
            else [0]
        )
        if (
            not frame.object
            and frame.markers
            and kind_of(self._lexicon, tokens[0].word) == Kind.ADVERB
        ):
            sizes = [0, 1]
        for size in sizes:
            for marker in (marker.split() for marker in frame.markers):
                if [token.word for token in tokens[size : size + len(marker)]] == marker:
                    after = tokens[size + len(marker)]
                    tag = Tag.VERB if marker == ["to"] and frame.form != "-ing" else Tag.GERUND
                    is_verb = self._is(after, tag) and (tag == Tag.VERB or frame.form == "-ing")
                    return Complement(
                        size * frame.object,
                        tokens[size : size + len(marker)],
                        after if is_verb else None,
                    )
            if not frame.markers and frame.form in ("do", "-ing"):
                tag = Tag.VERB if frame.form == "do" else Tag.GERUND
                if self._is(tokens[size], tag) and (
                    not size or self._ends_a_phrase(tokens[size - 1])
                ):
                    return Complement(size, (), tokens[size])
        return self._unmarked(frame)

    def _unmarked(self, frame: Frame) -> Complement | None:
        """A frame that no small word marks."""
        first, second = (token.word for token in self.tokens[:2])
        word = second if frame.object and first in closed.OBJECTS else first
        if "that" in frame.markers:
            return Complement() if word in closed.SUBJECTS | {"there", "it", "you"} else None
        if frame.form == "wh":
            return Complement() if word in closed.QUESTIONS else None
        if frame.form == "adj" and not frame.markers:
            graded = any(tag.pos in ("adj", "adv") for _, tag in self._lexicon.readings(word))
            return Complement() if graded or frame.object else None
        doubled = frame.form == "sth" and first in closed.OBJECTS and second in closed.DETERMINERS
        return Complement(1) if doubled else None

    def _is(self, token: Token, tag: Tag) -> bool:
        lexicon = self._lexicon
        shares = [
            lexicon.pos_share[entry] for entry, form in lexicon.readings(token.word) if form == tag
        ]
        return max(shares, default=0) >= _OFTEN_A_VERB

    def _ends_a_phrase(self, token: Token) -> bool:
        readings = self._lexicon.readings(token.word)
        leads = token.word in closed.DETERMINERS - {"her", "this", "that"} or token.word == "to"
        return not leads and not any(tag.pos == "adj" for _, tag in readings[:1])


def _is_bare(frame: Frame) -> bool:
    """Whether a frame names nothing, or only a direct object or the lack of one."""
    return not frame.markers and frame.form in ("", "-")
