"""Repairing the words that agree with an Italian noun, and the elisions before any word."""

from dataclasses import dataclass, field

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.cells import Cell
from motjuste.languages.italian.lexicon import ItalianLexicon, Reading
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.words import Token
from motjuste.text.edits import Edit, match_case
from motjuste.text.spans import Span, Target

_MOST_MODIFIERS = 5
_UNCHANGED = closed.NUMBERS | closed.INVARIANT_DETERMINERS | {"più", "meno", "gran", "grand'"}
_SPACES = " \t\xa0"  # other white space may be a line's end, or stand for markup
_JOINING = ("e", "ed", "o", "ma", ",")
# Where a verb stands as easily as an adjective.
_DOUBTFUL_AFTER = {*_JOINING, "non", *closed.REFLEXIVE}


@dataclass
class Phrase:
    """What agrees with a target: `left` and `right` are nearest first, with their readings.

    A determiner has no reading. `unsure` is a word further off that may agree with it too.
    """

    left: list[tuple[Token, Reading | None]] = field(default_factory=list)
    right: list[tuple[Token, Reading]] = field(default_factory=list)
    unsure: Token | None = None


class Agreement:
    """Finds a target's phrase, and rewrites it around another word."""

    def __init__(self, lexicon: ItalianLexicon, target: Target, cell: Cell) -> None:
        self._lexicon, self._target, self._cell = lexicon, target, cell
        self._company, self._word = Neighbours.of(target), Token(target.word.lower(), *target.span)
        self.phrase = Phrase()
        if cell.pos == "noun":
            self._gather_left()
            self._gather_right()
            self._look_further()
        elif cell.pos == "adj" and cell.agreement in determiners.agreements(self._company.previous):
            self.phrase.left.append((self._company.before[0], None))

    def rewrite(self, word: str, gender: str) -> tuple[Edit, Span]:
        """The edit that puts a word of some gender in the target's place, and where the word is."""
        changes, following = {self._word: word}, word
        agreement, paradigms = gender + self._cell.number, self._lexicon.paradigms
        for old, reading in self.phrase.left:
            if old.word in _UNCHANGED or old.word.isdecimal():
                new = determiners.unelided(old.word, following)
            elif reading is None:
                new = determiners.agreeing(old.word, agreement, following)
            else:
                form = self._in_gender(old, reading, gender)
                new = determiners.before_noun(
                    paradigms.lemma(reading.entry), form, agreement, following
                )
            changes[old] = following = new
        for old in self._company.before[len(self.phrase.left) :][:1]:
            changes[old] = determiners.unelided(old.word, following)
        changes |= {
            old: self._in_gender(old, reading, gender) for old, reading in self.phrase.right
        }
        return self._edit({old: new for old, new in changes.items() if new != old.word}, word)

    def _in_gender(self, word: Token, reading: Reading, gender: str) -> str:
        if gender == self._cell.gender:
            return word.word
        cell = reading.cell._replace(gender=gender)
        return self._lexicon.paradigms.form(reading.entry, cell, reading.enclitic) or word.word

    def _edit(self, changes: dict[Token, str], word: str) -> tuple[Edit, Span]:
        text = self._target.text
        nearby = text[max(self._target.start - 500, 0) : self._target.end + 500]
        apostrophe = "’" if "’" in nearby else "'"
        shouting = len(self._target.word) > 1 and self._target.word.isupper()
        olds = sorted({*changes, self._word}, key=lambda old: old.start)
        typed, span = "", (0, 0)
        for old, following in zip(olds, [*olds[1:], None], strict=True):
            new = match_case(changes.get(old, word), text[old.start : old.end])
            new = (new.upper() if shouting else new).replace("'", apostrophe)
            gap = text[old.end : following.start] if following else ""
            if old == self._word:
                span = (olds[0].start + len(typed), olds[0].start + len(typed + new))
            elif new.endswith(apostrophe):
                gap = gap.lstrip(_SPACES)
            elif old.word.endswith("'") and not gap.startswith((*_SPACES, "\r", "\n")):
                gap = f" {gap}"
            typed += new + gap
        return Edit(olds[0].start, olds[-1].end, typed), span

    def _reading(self, steps: int) -> Reading | None:
        """The likeliest reading of the word so many steps to the right, or to the left."""
        word = self._company.after[steps - 1] if steps > 0 else self._company.before[-steps - 1]
        if word.word in closed.FUNCTION_WORDS or word.word in closed.ESSERE:
            return None
        return self._lexicon.likeliest(word.word, self._company.moved(steps, self._word).classes)

    def _modifier(self, steps: int, sure: bool = False) -> Reading | None:
        """That word as an adjective or participle that agrees with the target.

        Where a noun or verb could hardly stand, it is `sure` to be one if it can be.
        """
        likeliest = self._reading(steps)
        if likeliest is None or likeliest.cell.pos == "adv" or not (sure or likeliest.cell.agrees):
            return None
        word = self._company.after[steps - 1] if steps > 0 else self._company.before[-steps - 1]
        fitting = [
            reading
            for reading in self._lexicon.paradigms.readings(word.word)
            if reading.cell.agrees and reading.cell.agreement == self._cell.agreement
        ]
        weight = self._lexicon.weight
        best = max(fitting, key=weight, default=None)
        return best if best and weight(best) > weight(likeliest) / 30 else None

    def _gather_left(self) -> None:
        opened = False
        for place, word in enumerate(self._company.before[:_MOST_MODIFIERS], 1):
            determines = self._cell.agreement in determiners.agreements(word.word)
            if opened and not (determines and word.word.startswith(("tutt", "entramb"))):
                break
            if determines or word.word in _UNCHANGED or word.word.isdecimal():
                self.phrase.left.append((word, None))
                opened = word.word in determiners.OPENING
                continue
            further = [token.word for token in self._company.before[place : place + 1]]
            reading = self._modifier(-place, sure=bool(determiners.DETERMINERS & set(further)))
            if reading is None or (reading.cell.pos == "verb" and not further):
                break
            if self._company.moved(-place, self._word).classes[0] in ("avere", "si essere"):
                break
            self.phrase.left.append((word, reading))

    def _gather_right(self) -> None:
        """Adjectives after the noun, and if the noun is a subject, those after its verb."""
        opening = [word.word for word, _ in self.phrase.left]
        opening += [word.word for word in self._company.before[len(opening) :][:1]]
        subject = not any(w in determiners.JOINED or w in closed.PREPOSITIONS for w in opening)
        for place, word in enumerate(self._company.after, 1):
            previous = self._company.after[place - 2].word if place > 1 else ""
            if word.word in closed.LINKING or word.word in closed.REFLEXIVE or word.word == "che":
                if not subject and "che" not in (word.word, previous):
                    break
            elif word.word in closed.LIGHT_ADVERBS or word.word.endswith("mente"):
                continue
            elif word.word == "prima":  # after a noun, it nearly always means "before"
                break
            elif word.word in _JOINING and self.phrase.right:
                subject = False
            elif previous != "che" and (
                reading := self._modifier(place, previous not in _DOUBTFUL_AFTER)
            ):
                self.phrase.right.append((word, reading))
            else:
                break

    def _look_further(self) -> None:
        """The nearest other word in the target's gender and number that no other noun explains."""
        company, agreement = self._company, self._cell.agreement
        taken = {word for word, _ in (*self.phrase.left, *self.phrase.right)}
        for direction, side in ((1, company.after), (-1, company.before)):
            for place, word in enumerate(side, 1):
                steps = direction * place
                reading, near = self._reading(steps), company.moved(steps, self._word)
                if word in taken:
                    continue
                if reading and reading.cell.pos == "noun" and reading.cell.agreement == agreement:
                    break
                if self._points_back(word, near, direction) or (
                    (modifier := self._modifier(steps))
                    and self._in_gender(word, modifier, "m" if agreement[0] == "f" else "f")
                    != word.word
                    and near.classes[0] not in ("avere", "article")
                    and (direction > 0 or "essere" in near.classes[0])
                ):
                    self.phrase.unsure = self.phrase.unsure or word
                    break

    def _points_back(self, word: Token, near: Neighbours, direction: int) -> bool:
        if direction < 0:
            if word.word in closed.DEMONSTRATIVES:
                return near.next in closed.LINKING or near.next == "non"
            return word.word in ("uno", "una") and near.next in determiners.JOINED
        if near.next in ("quale", "quali"):
            return self._cell.agreement in determiners.agreements(word.word)
        following = self._lexicon.likeliest(near.next)
        pronoun = word.word in closed.PRONOUNS[self._cell.agreement]
        article = word.word in determiners.OPENING and not (following and following.cell.person)
        return pronoun and not article
