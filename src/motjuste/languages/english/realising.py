"""Putting a lemma in an English site: its form, its frame, and the object within it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from motjuste.languages.english import closed
from motjuste.languages.english.expressions import Expression
from motjuste.languages.english.forms import DEGREE_WORDS, inflect, is_a_degree
from motjuste.languages.english.frames import Change, Sequel
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.nouns import NounPlace
from motjuste.languages.english.tags import FORMS, Tag
from motjuste.languages.protocol import Frame, Lemma, Term
from motjuste.text.edits import Edit, apply_all
from motjuste.text.spans import Span, Target

FACTS = (
    *("changes what follows", "assumes its frame", "has no frame", "changes the number"),
    *("lacks its object", "has an object too many", "lacks its preposition"),
    *(
        "keeps the target's preposition",
        "has a new preposition after it",
        "is a mass noun, counted",
    ),
    *("is a phrase before a noun", "drops the article"),
)


@dataclass(frozen=True)
class Inflected:
    """A word in its form. `text` goes in place of `span`: the word, and whatever had to move."""

    word: str
    span: Span
    text: str
    facts: Mapping[str, bool] = field(default_factory=dict)


class Realiser:
    """A site's place in its sentence. `tag` is None for one that does not inflect."""

    def __init__(self, lexicon: Lexicon, found: Expression, tag: Tag | None, lemma: Lemma) -> None:
        self._lexicon, self._found, self._tag, self._text = lexicon, found, tag, found.target.text
        self.near = near = Neighbours(Target(self._text, found.target.start, found.end))
        self._is_verb = found.pos == "verb"
        self.passive = tag == Tag.PARTICIPLE and not near.is_perfect()
        self.sequel = Sequel(lexicon, near, self._is_verb, self.passive or bool(found.tail))
        is_noun = tag in FORMS["noun"]
        self._noun = NounPlace(lexicon, near, tag, lemma) if tag is not None and is_noun else None

    @cached_property
    def degree(self) -> int:
        """The slot of a "more" or "most" that grades the target, and counts no noun after it."""
        near = self.near
        before_noun = near.next.isalpha() and near.next not in closed.FUNCTION_WORDS
        grades = near.before[1].word in closed.DETERMINERS or not before_noun
        slots = [slot for slot, word in DEGREE_WORDS.items() if near.previous == word]
        joined = not self._text[near.before[0].end : self._found.target.start].strip(" \xa0")
        return slots[0] if slots and grades and joined and self._found.pos in ("adj", "adv") else 0

    def realise(self, lemma: Lemma) -> Inflected | None:
        """A lemma as it goes there, unless it cannot."""
        term = lemma.term or self._guessed_term(lemma)
        start, words = self._found.target.start, self._personal(lemma.text)
        words = words and self._linked(words)
        if words is None or not self._has_room(term):
            return None
        tag = self._noun.form_for(lemma, term) if self._noun else self._tag
        if self._noun and tag is None:
            return None
        if tag is not None and self.degree and not tag.slot:
            graded = inflect(self._lexicon, words, Tag(tag + self.degree))
            if graded and not graded.startswith(tuple(f"{w} " for w in DEGREE_WORDS.values())):
                if self._shares_its_degree():
                    return None
                # "more substantial" becomes "bigger", not "more big".
                tag, start = Tag(tag + self.degree), self.near.before[0].start
        change = self._change(lemma, term)
        lead = self._compound_lead(lemma)
        word = self._inflected(words.removeprefix(lead), tag, lemma.listed)
        is_plural = tag == Tag.PLURAL and "plural" in term.labels
        word = lead + word if word else words if is_plural else None
        placed = word and change and self._with_the_rest(word, term, change)
        if not (word and change and placed):
            return None
        facts = self._facts(lemma, term, change)
        facts["changes the number"] = bool(self._noun) and tag != self._tag
        return Inflected(word, (start, placed[1]), placed[0], facts)

    def _facts(self, lemma: Lemma, term: Term, change: Change) -> dict[str, bool]:
        """What may be wrong with an edit. The judge has learned how much each matters."""
        sequel, following, frame = self.sequel, self.near.next, term.frame
        moved, old = bool(change.marker or change.edits), (lemma.replaces or term).frame
        is_known_verb = self._is_verb and lemma.term is not None and not moved
        has_object, is_bare = (
            sequel.has_object or sequel.had_object,
            not (frame.markers or frame.form),
        )
        strange = not moved and following in closed.PREPOSITIONS and following not in frame.markers
        is_mass = lemma.exact and bool(self._lexicon.has(lemma.entry, Mark.MASS))
        firsts = [words.partition(" ")[0] for words in (self._found.headword, term.words)]
        return {
            "changes what follows": moved,
            "assumes its frame": change.assumed,
            "has no frame": lemma.term is None,
            "lacks its object": is_known_verb and is_bare and not has_object,
            "has an object too many": is_known_verb and frame.form == "-" and has_object,
            "lacks its preposition": bool(frame.markers)
            and not (moved or frame.optional or sequel.find(frame)),
            "keeps the target's preposition": strange and following in old.markers,
            "has a new preposition after it": strange and " " in self._found.headword,
            "is a mass noun, counted": bool(self._noun and self._noun.is_counted and is_mass),
            "is a phrase before a noun": " " in term.words
            and self._found.pos == "adj"
            and sequel.has_object,
            "drops the article": firsts[0] in ("a", "an", "the")
            and firsts[1] not in closed.DETERMINERS,
        }

    def _linked(self, words: str) -> str | None:
        """In place of an expression whose last word, "of" or "to", governs what follows."""
        link, near = self._found.headword.split()[1:][-1:], self.near
        *_, previous, last = ["", *words.split()]
        if link == ["to"] and last != "to":  # "able to swim and to run"
            following = pairwise(token.word for token in near.after)
            return None if {("and", "to"), ("or", "to")} & {*following} else words
        if link != ["of"] or self._found.pos != "phrase":
            return words
        is_definite = near.next in (closed.DETERMINERS | closed.OBJECTS) - {"a", "an"}
        if is_definite and last != "of":
            return f"{words} of" if last in closed.PARTITIVES else None
        is_idle = not is_definite and last == "of" and previous in closed.PARTITIVES
        return words.removesuffix(" of") if is_idle else words

    def _shares_its_degree(self) -> bool:
        """As in "more and more difficult", or "more difficult and costly"."""
        before, after = ([x.word for x in side[:3]] for side in (self.near.before, self.near.after))
        is_plain = self._lexicon.entry(after[1], "adj") >= 0 and after[1] != before[0]
        return before[1:] == ["and", before[0]] or (after[0] in ("and", "or") and is_plain)

    def _compound_lead(self, lemma: Lemma) -> str:
        """The words before the last of a verb that only the user knows: "allow listed"."""
        lead, space, last = lemma.text.rpartition(" ")
        is_new = self._is_verb and lemma.listed and not (lemma.exact or lemma.term)
        is_plain = is_new and (closed.FUNCTION_WORDS | closed.PARTICLES).isdisjoint(
            lemma.text.split()
        )
        return lead + space if is_plain and self._lexicon.entry(last, "verb") >= 0 else ""

    def _guessed_term(self, lemma: Lemma) -> Term:
        particle = lemma.exact and self._lexicon.has(lemma.entry, Mark.PARTICLE)
        return Term(lemma.text, gap=int(bool(particle) and not lemma.text.endswith((" on", " in"))))

    def _personal(self, words: str) -> str | None:
        """With the text's own possessive or reflexive for "one's" or "oneself"."""
        if "one's" not in words and "oneself" not in words:
            return words
        person = self._found.person
        tables = closed.POSSESSIVE_OF, closed.REFLEXIVE_OF
        subjects = [subject for table in tables for subject in table if table[subject] == person]
        subject = next(iter(subjects), None) or (None if self.passive else self.near.subject())
        if subject is None:
            return (
                words.replace("one's", person) if "'" in person and "oneself" not in words else None
            )
        return words.replace("one's", tables[0][subject]).replace("oneself", tables[1][subject])

    def _has_room(self, term: Term) -> bool:
        """Whether the words on either side allow a term of this shape."""
        first, *rest = term.words.split()
        near, pos, end = self.near, self._found.pos, self._found.end
        if rest and pos != "noun" and self._text[end : end + 1] in ("'", "’", "-"):
            return False
        after_a_determiner = near.governor in closed.DETERMINERS - {"that", "this", "her"}
        if (
            first in closed.DETERMINERS
            and rest
            and (after_a_determiner or (self._noun and self._noun.is_led))
        ):
            return False
        if pos not in ("adj", "phrase"):
            return not (self.passive and first in ("be", "get", "become"))
        nominal = any(tag.pos == "noun" for _, tag in self._lexicon.readings(near.next)[:1])
        before_noun = after_a_determiner or (nominal and near.governor not in closed.BE)
        predicative = "pred" in term.labels or (rest and first in closed.PREPOSITIONS)
        return not (predicative and (before_noun or (rest and self.degree)))

    def _inflected(self, words: str, tag: Tag | None, listed: bool) -> str | None:
        if tag is None:
            return words
        if tag.pos == "adj" and not listed and is_a_degree(self._lexicon, words):
            return None
        first, space, rest = words.partition(" ")
        near = self.near
        finite = tag == Tag.PAST or (tag == Tag.VERB and not near.is_infinitive())
        if first != "be" or not self._is_verb:
            return inflect(self._lexicon, words, tag)
        if near.governor in closed.DO or (tag == Tag.GERUND and near.governor in closed.BE):
            return None
        if not finite or (
            tag == Tag.VERB and (near.starts_sentence() or near.previous == "please")
        ):
            return "be" + space + rest if tag == Tag.VERB else inflect(self._lexicon, words, tag)
        forms = closed.PAST_OF_BE if tag == Tag.PAST else closed.PRESENT_OF_BE
        subject = near.subject() or self._noun_subject()
        return forms[subject] + space + rest if subject else None

    def _noun_subject(self) -> str | None:
        """The pronoun for a subject that is the one noun of its clause so far."""
        words = [token.word for token in self.near.before]
        phrase = words[: next(n for n, word in enumerate(words) if not word[:1].isalnum())]
        if not phrase or not (closed.FUNCTION_WORDS - closed.DETERMINERS).isdisjoint(phrase):
            return None
        tags = [tag for _, tag in self._lexicon.readings(phrase[0]) if tag.pos == "noun"]
        return "they" if tags[:1] == [Tag.PLURAL] else "it" if tags else None

    def _change(self, lemma: Lemma, term: Term) -> Change | None:
        if lemma.replaces is not None and lemma.term is not None:
            old = lemma.replaces.frame
            if term.frame.form == "-" and old == Frame() and _has_its_object(lemma.replaces):
                old = term.frame
            change = self.sequel.change(old, term.frame, lemma.listed)
        else:
            change = Change()
        last = term.words.rpartition(" ")[2]
        if change and not change.edits and " " in term.words and last == self.near.next:
            token = self.near.after[0]  # "result in" for "[lead] in": the preposition is there
            frames = term.frame, (lemma.replaces or term).frame
            is_its_own = lemma.listed and all(frame.form != "-" for frame in frames)
            return Change(edits=[Edit(token.start - 1, token.end, "")]) if is_its_own else None
        needs_object = (
            last in closed.PREPOSITIONS - closed.PARTICLES and self._is_verb and " " in term.words
        )
        if (
            change
            and needs_object
            and not (lemma.listed or self.sequel.has_object or self.sequel.had_object)
        ):
            return (
                self.sequel.change(lemma.replaces.frame, Frame(), False)
                if lemma.replaces and lemma.replaces.frame.markers
                else None
            )
        return change

    def _with_the_rest(self, word: str, term: Term, change: Change) -> tuple[str, int] | None:
        """The text to put in, and where the stretch that it replaces ends."""
        found, text, end = self._found, self._text, self._found.end
        parts = word.split(" ")
        head, tail = (
            " ".join(parts[: term.gap or None]),
            " ".join(parts[term.gap :] if term.gap else ()),
        )
        inner = text[found.target.end : found.tail[0]].strip() if found.tail else ""
        must_split = bool(tail) and tail.split()[0] not in closed.PARTICLES | closed.PREPOSITIONS
        if tail and not inner and not self.passive and not change.marker:
            dropped = sum(edit.text == "" and edit.start == end for edit in change.edits)
            size = 0 if dropped else self.sequel.simple_object()
            following = self.near.after[dropped].word
            is_a_pronoun = following in closed.OBJECTS and (size == 1 or following != "her")
            if size and (must_split or is_a_pronoun):
                if not text[end : self.near.after[0].start].isspace():
                    return None
                inner, end = (
                    text[self.near.after[0].start : self.near.after[size - 1].end],
                    self.near.after[size - 1].end,
                )
            elif must_split or following in closed.OBJECTS - {"her"}:
                return None
        pieces = [head, inner, tail] if tail and not change.marker else [word, change.marker, inner]
        last = max([end, *(edit.end for edit in change.edits)])
        edits = [Edit(edit.start - end, edit.end - end, edit.text) for edit in change.edits]
        if any(
            edit.start < 0 or (not edit.text and not text[end + edit.start].isspace())
            for edit in edits
        ):
            return None
        return " ".join(filter(None, pieces)) + apply_all(text[end:last], edits), last


def _has_its_object(verb: Term) -> bool:
    """As "hit it off" has, so that what follows it is none."""
    _, *rest = verb.words.split()
    is_open = verb.gap or not rest or rest[-1] in closed.PARTICLES | closed.PREPOSITIONS
    return "it" in rest or not is_open
