"""Putting a lemma in an Italian site: its form, its pronouns and auxiliary, and its preposition."""

from dataclasses import replace

from motjuste.languages.italian import closed, determiners
from motjuste.languages.italian.agreement import Agreement
from motjuste.languages.italian.cells import Cell, gender_of
from motjuste.languages.italian.expressions import Expression
from motjuste.languages.italian.frames import Change, Sequel, spaced
from motjuste.languages.italian.lexicon import ItalianLexicon, Mark, Reading
from motjuste.languages.italian.neighbours import TOKEN, Neighbours
from motjuste.languages.italian.verbs import Rewritten, VerbGroup, kind_of
from motjuste.languages.protocol import Candidate, Frame, Lemma, Term
from motjuste.languages.words import is_unbroken
from motjuste.text.edits import Edit, match_case
from motjuste.text.spans import Target

FACTS = (
    *("changes what follows", "assumes its frame", "has no frame", "changes the gender"),
    *("changes the pronouns", "lacks its object", "has a caution", "changes a person's sex"),
    *("is a phrase before a noun", "has an adjective that may not agree"),
)
_GOVERNING = {*closed.PREPOSITIONS, *determiners.JOINED, "da", "fuori"}
_OF_THE_SUBJECT = closed.COPULAS | {"essere", "stare", "andare"}


class Realiser:
    """A site's place in its sentence, where it has a `reading`."""

    def __init__(self, lexicon: ItalianLexicon, found: Expression, reading: Reading) -> None:
        self._lexicon, self._paradigms, self._found = lexicon, lexicon.paradigms, found
        self._reading, self._cell, self._near = reading, reading.cell, Neighbours.of(found.target)
        self._is_a_person = reading.entry >= 0 and lexicon.has(reading.entry, Mark.PERSON)
        self.agreement = Agreement(lexicon, found.target, reading.cell)
        self._is_verb, self._inflects = found.pos == "verb", found.pos == reading.cell.pos
        self.group = (
            VerbGroup(lexicon, Neighbours.of(found.head), reading) if self._is_verb else None
        )
        kind = kind_of(found.headword.partition(" ")[0])
        pronoun = bool(self.group and self.group.has_others(kind))
        self.sequel = Sequel(lexicon, self._near.after, self._is_verb, pronoun)

    def realise(self, lemma: Lemma) -> Candidate | None:
        """A lemma as it goes there, unless it cannot."""
        term = lemma.term or Term(lemma.text)
        old = lemma.replaces or Term(self._found.headword)
        cell, rewritten = self.cell_for(lemma.entry, lemma.term), None
        if self.group:
            if (rewritten := self._regrouped(self.group, old, term)) is None:
                return None
            cell, target = rewritten.cell, self._found.target
            start = target.start if rewritten.start is None else rewritten.start
            if not is_unbroken(target.text[start : target.start]):
                return None
        change = self.sequel.change(old.frame, term.frame) if lemma.replaces else Change()
        form = self._form(lemma, cell, rewritten.enclitic if rewritten else "")
        if change is None or form is None:
            return None
        made = self.placed(form, lemma, cell.gender, rewritten, change.edit)
        unsure = self.agreement.phrase.unsure if cell.gender != self._cell.gender else None
        caution = (
            f'check "{self._found.target.text[unsure.start : unsure.end]}"' if unsure else None
        )
        if rewritten and rewritten.guesses_gender:
            caution = "check the gender"
        elif self._is_verb and self._near.previous == "l'" and made.edit.start < made.span[0]:
            caution = "check lo or la"
        regendered = self._cell.pos == "noun" and cell.gender != self._cell.gender
        is_bare, has_object = (
            term.frame == Frame(),
            self.sequel.has_object or self.sequel.had_object,
        )
        facts = (
            *(bool(change.edit), change.assumed, lemma.term is None, regendered),
            bool(rewritten and (rewritten.start is not None or rewritten.lead)),
            self._is_verb
            and lemma.term is not None
            and is_bare
            and not (has_object or change.edit),
            bool(caution),
            regendered and self._is_a_person,
            " " in form and self._cell.pos == "adj" and self._is_before_noun(),
            self._is_verb and self._has_a_complement(lemma) and form[-1] in "oi",
        )
        return replace(made, caution=caution, facts=dict(zip(FACTS, facts, strict=True)))

    def cell_for(self, entry: int, term: Term | None = None) -> Cell:
        """The target's own cell, but a noun keeps its gender."""
        if self._cell.pos != "noun" or entry < 0:
            return self._cell
        has, labels = self._lexicon.has, term.labels if term else ()
        either = has(entry, Mark.MASCULINE) and has(entry, Mark.FEMININE)
        if either and term and not self._is_a_person:  # as "il fine" and "la fine"
            either, labels = False, frozenset([gender_of(term)])
        masculine = self._cell.gender == "m" if either else has(entry, Mark.MASCULINE)
        masculine = masculine if either else "m" in labels or (masculine and "f" not in labels)
        cell = self._cell._replace(gender="m" if masculine else "f")
        missing = self._paradigms.form(entry, cell) is None  # as is the plural "uovi"
        return cell._replace(gender="f") if missing and masculine else cell

    def placed(
        self,
        form: str,
        lemma: Lemma,
        gender: str,
        rewritten: Rewritten | None = None,
        sequel: Edit | None = None,
    ) -> Candidate:
        """Words that are in their form, with the edit that puts them and all else right."""
        target, text = self._found.target, self._found.target.text
        if rewritten and (rewritten.start is not None or rewritten.lead):
            start = target.start if rewritten.start is None else rewritten.start
            words = match_case(rewritten.lead + form, text[start : target.end])
            for token in Neighbours.of(Target(text, start, target.end)).before[:1]:
                if (full := determiners.unelided(token.word, words)) != token.word:  # "dov'è"
                    words = f"{match_case(full, text[token.start : token.end])} {words}"
                    start = token.start
            edit = Edit(start, target.end, words)
            span = start + len(words) - len(form), start + len(words)
        else:
            edit, span = self.agreement.rewrite(form, gender)
        word = edit.text[span[0] - edit.start : span[1] - edit.start]
        if sequel and sequel.start >= edit.end:
            added = self._typed(sequel.text)
            edit = Edit(edit.start, sequel.end, edit.text + text[edit.end : sequel.start] + added)
        elif edit.end == target.end:
            edit = self._joined(edit, form.rpartition(" ")[2])
        if edit.end == target.end and self._cell.pos == "adj":
            edit = _spaced_from_its_noun(edit, text)
        while edit.text.endswith(" ") and text[edit.end - 1] == " ":
            edit = Edit(edit.start, edit.end - 1, edit.text[:-1])
        return Candidate(
            word, form, lemma.text, edit, span, lemma.informal, None, dict.fromkeys(FACTS, 0)
        )

    def _regrouped(self, group: VerbGroup, old: Term, new: Term) -> Rewritten | None:
        """Another's pronoun fits only the same frame, and a passive only a verb with an object."""
        kinds = [kind_of(t.words.partition(" ")[0], "essere" in t.labels) for t in (old, new)]
        if group.auxiliary and group.auxiliary.word in closed.AVERE:
            kinds[0] = kinds[0]._replace(essere=False)
        differs = (old.frame.object, old.frame.markers) != (new.frame.object, new.frame.markers)
        takes_none = (
            new.frame.form == "-"
            or (new.frame.markers and not new.frame.object)
            or " " in new.words
        )
        if group.has_others(kinds[0]) and not old.frame.object and differs:
            return None
        if takes_none and group.is_passive(kinds[0]) and " " not in old.words:
            return None
        return group.rewritten(*kinds)

    def _form(self, lemma: Lemma, cell: Cell, enclitic: str) -> str | None:
        """A phrase inflects at its first word, and a noun's adjective agrees with it."""
        first, *rest = lemma.text.split()
        is_governed = TOKEN.findall(first)[0] in _GOVERNING
        if not self._inflects or cell.pos == "adv" or (cell.pos == "adj" and is_governed):
            return lemma.text
        if lemma.entry < 0:
            return self._agreeing(lemma.text, cell) if cell.pos == "adj" else None
        form = self._paradigms.form(lemma.entry, cell, enclitic)
        if form is None and cell.pos == "noun" and lemma.term and "f" in lemma.term.labels:
            form = self._paradigms.form(lemma.entry, cell._replace(gender="m"))  # a loan word
        if form is None:
            return None
        if cell.pos == "adj" and not rest and self._is_before_noun():
            form = determiners.before_noun(first, form, cell.agreement, self._near.next)
        if cell.pos == "noun" and cell.number == "p" and len(rest) == 1:
            rest = [self._agreeing(rest[0], cell._replace(pos="adj")) or rest[0]]
        if self.group and first in _OF_THE_SUBJECT and self._has_a_complement(lemma):
            agreeing = Cell("adj", "", cell.gender or "m", self.group.person[1])
            rest = [self._agreeing(rest[0], agreeing) or rest[0]]
        return " ".join([form, *rest])

    def _has_a_complement(self, verb: Lemma) -> bool:
        """Whether it is two words, and the second an adjective, as "essere capace"."""
        rest = verb.text.split()[1:]
        reading = self._lexicon.likeliest(rest[0]) if len(rest) == 1 else None
        return bool(reading and reading.cell.agrees)

    def _agreeing(self, words: str, cell: Cell) -> str | None:
        """Words whose last is an adjective, as "poco chiaro"."""
        *lead, last = words.split()
        entries = (r.entry for r in self._paradigms.readings(last) if r.cell.pos == "adj")
        form = next(filter(None, (self._paradigms.form(entry, cell) for entry in entries)), None)
        return form and " ".join([*lead, form])

    def _joined(self, edit: Edit, last: str) -> Edit:
        """An edit whose words end in a preposition, or stand for some that held an article."""
        after, article = [*self._near.after, None], self._found.article
        if not article and after[0] and last in closed.PREPOSITIONS:
            preposition, article = determiners.split(after[0].word)
            article, after = ("", after) if preposition else (article, after[1:])
        if not article or after[0] is None:
            return edit
        end = len(self._found.target.text[: after[0].start].rstrip('"“«*_‘'))
        joined = self._typed(spaced(determiners.join(last, article)))
        return Edit(
            edit.start,
            end,
            edit.text[: -len(last)]
            + match_case(joined, edit.text[-len(last) :] if len(last) > 1 else edit.text[-1] + "x"),
        )

    def _typed(self, words: str) -> str:
        target = self._found.target
        curly = "’" in target.text[max(target.start - 500, 0) : target.end + 500]
        words = words.upper() if len(target.word) > 1 and target.word.isupper() else words
        return words.replace("'", "’") if curly else words

    def _is_before_noun(self) -> bool:
        following = self._paradigms.readings(self._near.next)
        return self._near.next not in closed.FUNCTION_WORDS and any(
            reading.cell == self._cell._replace(pos="noun") for reading in following
        )


def _spaced_from_its_noun(edit: Edit, text: str) -> Edit:
    """As "bell'albero" and "grande albero"."""
    if edit.text.endswith(("'", "’")):
        return replace(edit, end=edit.end + text.startswith(" ", edit.end))
    is_joined = text[edit.end : edit.end + 1].isalpha() and not edit.text.endswith(" ")
    return replace(edit, text=edit.text + " " * is_joined)
