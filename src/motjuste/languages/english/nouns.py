"""Count, mass and plural nouns, and the places that each can take."""

from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon, Mark
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Lemma, Term

_SINGULAR_ONLY = frozenset({"much", "less", "little", "this", "that"})
_BARE_LEADS = closed.PREPOSITIONS | {"more", "some", "any", "enough", "further", "no"}
_LEADS = closed.COUNTING | closed.PLURAL_ONLY | _BARE_LEADS | _SINGULAR_ONLY


class NounPlace:
    """What the words around a noun ask of its substitute."""

    def __init__(self, lexicon: Lexicon, near: Neighbours, tag: Tag, target: Lemma) -> None:
        self._lexicon, self._tag, self._target = lexicon, tag, target
        heads = not any(form.pos == "noun" for _, form in lexicon.readings(near.next)[:1])
        lead = next(token.word for token in near.before if not self._is_modifier(token.word))
        is_verb = any(form.pos == "verb" for _, form in lexicon.readings(lead)[:1])
        self.is_led = lead in closed.DETERMINERS or lead != near.previous
        self.is_counted = heads and lead in closed.COUNTING
        self._bare = heads and (is_verb or lead in _BARE_LEADS | {"much", "less", "little"})
        # An object can change its number with no verb to put right.
        takes_verb = near.next in closed.BE | closed.HAVE | closed.DO | {"that", "which"}
        takes_verb |= any(form == Tag.THIRD_PERSON for _, form in lexicon.readings(near.next))
        fixed = lead in _SINGULAR_ONLY | closed.PLURAL_ONLY | closed.BE or lead[:1].isdecimal()
        ends = not near.next[:1].isalnum() and lead not in closed.COUNTING
        self._any_number = (self._bare or ends) and not takes_verb and not fixed

    def form_for(self, lemma: Lemma, term: Term) -> Tag | None:
        """The number that a noun has here, as "details" for "information", or none that fits."""
        lexicon, entry = self._lexicon, lemma.entry if lemma.exact else None
        is_mass = "mass" in term.labels or (not lemma.listed and self._has(entry, Mark.MASS))
        singular, plural = (0, 0) if entry is None else lexicon.forms[entry, :2].tolist()
        only_plural = "plural" in term.labels or singular < 0
        was = lemma.replaces.labels if lemma.replaces else frozenset()
        if only_plural and "plural" in was:
            return Tag.PLURAL
        if self._tag == Tag.PLURAL:
            uncounted = (is_mass and lemma.listed) or plural < 0
            return (
                Tag.PLURAL
                if not uncounted
                else Tag.SINGULAR
                if self._any_number and is_mass
                else None
            )
        if self.is_counted:
            return None if is_mass or only_plural else Tag.SINGULAR
        bare = self._bare and ("mass" in was or self._has(self._target.entry, Mark.MASS))
        only_count = not is_mass and self._has(entry, Mark.COUNT)
        fits = not only_plural and not (bare and only_count)
        commoner = (
            bare and not is_mass and lexicon.string_zipf[plural] > lexicon.string_zipf[singular]
        )
        if self._any_number and plural >= 0 and (only_plural or (bare and not fits) or commoner):
            return Tag.PLURAL
        return Tag.SINGULAR if fits else None

    def _has(self, entry: int | None, mark: Mark) -> bool:
        return entry is not None and entry >= 0 and bool(self._lexicon.has(entry, mark))

    def _is_modifier(self, word: str) -> bool:
        readings = () if word in _LEADS else self._lexicon.readings(word)
        adjective = any(tag.pos == "adj" for _, tag in readings)
        return adjective or any(tag.pos != "verb" for _, tag in readings[:1])
