"""The ways in which an English target may be read: as a word, an expression, or a slip."""

import math
import re
from dataclasses import replace

from motjuste.languages.english import closed
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.expressions import Expression, find_expressions, hyphenated
from motjuste.languages.english.finishing import Finisher
from motjuste.languages.english.forms import lemmas_of
from motjuste.languages.english.neighbours import tokens_in
from motjuste.languages.english.oddities import Oddity, contraction, misspelling
from motjuste.languages.english.site import EnglishSite, Setting
from motjuste.languages.english.tagging import read_tags
from motjuste.languages.english.tags import FORMS, Tag
from motjuste.languages.protocol import Analysis, Headwords, Look, Site, Wishes
from motjuste.languages.words import Token
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_WHY_NONE = {Tag.NAME: "is read as a name", Tag.FUNCTION_WORD: "is not a content word"}
_LONGEST_PHRASE = 4
_POSSIBLE = 0.002  # the least probability of a part of speech whose senses are weighed
_LIKELY_PART = 0.1  # the least probability of a correction's part of speech in the sentence


class Analyser:
    """Reads one target."""

    def __init__(self, dictionary: Dictionary, target: Target, look: Look, wishes: Wishes) -> None:
        self._dictionary, self._lexicon = dictionary, dictionary.lexicon
        self._target, self._look, self._wishes = target, look, wishes
        self._read: dict[object, list[tuple[Tag, float]]] = {}
        auto = wishes.spelling == "auto"
        self._spelling = dictionary.spelling_of(target) if auto else wishes.spelling

    def analyse(self, headwords: Headwords) -> Analysis:
        """See `Grammar`."""
        target = self._target
        if oddity := contraction(self._lexicon, target):
            if oddity.note:
                return self._spelled(oddity, Analysis())
            target = oddity.target
        if target is self._target and (oddity := self._misspelling(headwords)):
            corrected = target.replaced(str(oddity.spelled))
            return self._spelled(oddity, Analysis(self._sites(corrected, headwords)))
        if sites := self._sites(target, headwords):
            return Analysis(sites)
        note = f'"{target.word}" is no expression that is known'
        if (head := self._head()) is None:
            return Analysis(note=f"{note}. Choose one word of it.")
        return Analysis(self._sites(head, headwords), f'{note}, so these are for "{head.word}".')

    def site(self, target: Target) -> EnglishSite:
        """The likeliest reading of a stretch, by the lexicon alone."""
        word = lookup_form(target.word)
        (tag, chance), *_ = self._tags(word, target, self._wishes)
        readings = self._lexicon.readings(word)
        entries = [entry for entry, form in readings if form == tag]
        entries = entries or [entry for entry, form in readings if form.pos == tag.pos]
        usual = [self._lexicon.entry(self._lexicon.root(entry), tag.pos) for entry in entries]
        lemma = self._lexicon.lemma(usual[0]) if usual and usual[0] >= 0 else word
        note = f'"{target.word}" {_WHY_NONE[tag]}.' if tag in _WHY_NONE else None
        return self._site(_plain(lemma, tag.pos or "", target), tag, chance, note)

    def _sites(self, target: Target, headwords: Headwords) -> list[Site]:
        """Every headword that takes in the whole target, with its frame if need be."""
        compound, spelled = hyphenated(target), lookup_form(hyphenated(target).word)
        known = (headwords.parts(lemma) for lemma in lemmas_of(self._lexicon, spelled))
        if compound != target and (self._lexicon.readings(spelled) or any(known)):
            target = compound
        first, *rest = tokens_in(target.text, *target.span) or [Token("", *target.span)]
        found = [
            expression
            for expression in find_expressions(self._lexicon, headwords, target)
            if self._wishes.pos in (None, expression.pos) and _only_frame(rest, expression.end)
        ]
        sites = [site for expression in found if (site := self._of_an_expression(expression))]
        if rest and _only_frame(rest, first.end) and not any(x.end >= target.end for x in found):
            word = Target(target.text, first.start, first.end)
            framed = [
                site for site in self._of_a_word(word, headwords) if site.pos not in (None, "link")
            ]
            if framed and first.word not in closed.FUNCTION_WORDS:
                return [*sites, *framed]
        if rest and (sites or not self._is_a_unit(lookup_form(target.word))):
            return [*sites]
        words = self._of_a_word(target, headwords)
        return (
            [*words]
            if words[0].tag == Tag.NAME and not self._has_small_letters(found)
            else [*sites, *words]
        )

    def _of_a_word(self, target: Target, headwords: Headwords) -> list[EnglishSite]:
        """Its headwords in each part of speech; and its likeliest reading, if that has no entry."""
        word, likeliest = lookup_form(target.word), self.site(target)
        sites = []
        for tag, chance in self._tags(word, target, self._wishes):
            readings = [
                entry for entry, form in self._lexicon.readings(word) if form.pos == tag.pos
            ]
            lemmas = {self._lexicon.lemma(entry) for entry in readings}
            lemmas |= {self._lexicon.lemma(self._lexicon.entry(lemma, tag.pos)) for lemma in lemmas}
            for lemma in lemmas_of(self._lexicon, word) if chance >= _POSSIBLE else ():
                is_a_form = lemma in lemmas or not readings or lemma == word
                if is_a_form and tag.pos in headwords.parts(lemma):
                    sites.append(self._site(_plain(lemma, tag.pos or "", target), tag, chance))
        if not any(site.pos == likeliest.pos for site in sites):
            sites.insert(0, likeliest)
        if likeliest.tag == Tag.NAME or self._wishes.pos:
            return sites
        # The thesaurus knows parts of speech that the lexicon does not, as of "ballpark figure".
        lexical = {tag.pos for _, tag in self._lexicon.readings(word)} or {
            site.pos for site in sites
        }
        for pos in sorted(set(headwords.parts(word)) - lexical):
            if (pos in ("link", "phrase") or likeliest.pos) and (
                site := self._of_an_expression(_plain(word, pos, target))
            ):
                sites.append(site)
        return sites

    def _of_an_expression(self, found: Expression) -> EnglishSite | None:
        """A verb or a noun is in the form of its head, if the head can be one here."""
        head = Target(found.target.text, found.head.start, found.head.end)
        if found.pos not in ("verb", "noun"):
            tag = FORMS[found.pos][0] if found.pos in FORMS else Tag.ADVERB
            traits = self._look(found.target).traits
            chance = sum(math.exp(traits.get(form.trait, 0)) for form in FORMS.get(found.pos, ()))
            return self._site(found, tag, min(chance, 1) if " " not in found.headword else 1)
        is_known = self._lexicon.entry(found.head.word, found.pos) >= 0
        if found.head.word in closed.BE and found.pos == "verb":
            return self._site(found, _form_of_be(found.head.word), 1)
        tags = self._tags(found.head.word, head, Wishes(None if is_known else found.pos))
        if not is_known and " " not in found.headword:
            trait = self._look(head).traits.get(tags[0][0].trait, 0)
            return self._site(found, tags[0][0], math.exp(trait))
        return next((self._site(found, tag, p) for tag, p in tags if tag.pos == found.pos), None)

    def _site(
        self, found: Expression, tag: Tag, chance: float, note: str | None = None
    ) -> EnglishSite:
        if found.pos == "verb":  # "fell" is no present of "fall"
            readings, words = self._lexicon.readings(found.head.word), found.headword.split()
            forms = [
                form
                for entry, form in readings
                if form.pos == tag.pos and self._lexicon.lemma(entry) in words
            ]
            tag = forms[0] if forms and tag not in forms else tag
        shift = len(self._target.text) - len(found.target.text)
        setting = Setting(self._dictionary, self._spelling, shift, self._target.end - shift)
        return EnglishSite(setting, found, tag, self._look(found.target), chance, note)

    def _tags(self, word: str, target: Target, wishes: Wishes) -> list[tuple[Tag, float]]:
        if (key := (word, target, wishes.pos, bool(wishes.candidates))) not in self._read:
            self._read[key] = read_tags(self._lexicon, word, target, self._look(target), wishes)
        return self._read[key]

    @staticmethod
    def _has_small_letters(found: list[Expression]) -> bool:
        return any(not x.target.word.istitle() for x in found)

    def _spelled(self, oddity: Oddity, synonyms: Analysis) -> Analysis:
        if not (form := oddity.spelled):
            return Analysis(note=oddity.note)
        word, readings = (
            self._dictionary.respell(form, self._spelling),
            self._lexicon.readings(form),
        )
        lemma = self._lexicon.root(readings[0][0]) if readings else form
        spelled = Finisher(self._dictionary, oddity.target, None).candidate(word, word, lemma, form)
        return replace(synonyms, note=oddity.note, spelled=spelled)

    def _misspelling(self, headwords: Headwords) -> Oddity | None:
        """A correction, unless the word is known as it is, or the sentence resists it."""
        target, lexicon = self._target, self._lexicon
        if lexicon.number(word := lookup_form(target.word)) >= 0:
            return None
        if any(map(headwords.parts, lemmas_of(lexicon, word))):
            return None
        found, clues = misspelling(lexicon, self._dictionary.common, target), self._look(target)
        if found is None or word in clues.vocabulary.rows:
            return None
        parts = {tag.pos for _, tag in lexicon.readings(str(found.spelled))}
        traits = self._look(target.replaced(str(found.spelled))).traits
        chance = sum(math.exp(traits.get(tag.trait, 0)) for tag in Tag if tag.pos in parts)
        return found if clues.alone or not parts or chance >= _LIKELY_PART else None

    def _is_a_unit(self, phrase: str) -> bool:
        """Whether one word could stand for it all, as for "very big" and not for "big bottle"."""
        first, *rest = phrase.split() or [""]
        if not rest or self._lexicon.readings(phrase):
            return True
        parts, last = ({tag.pos for _, tag in self._lexicon.readings(w)} for w in (first, rest[-1]))
        graded = len(rest) == 1 and "adv" in parts and bool(last & {"adj", "adv"})
        return graded or ("verb" in parts and set(rest) <= closed.PARTICLES | closed.PREPOSITIONS)

    def _head(self) -> Target | None:
        """The word that a short phrase turns on: a verb that opens it, or else its last."""
        target = self._target
        spans = [m.span() for m in re.compile(r"\S+").finditer(target.text, *target.span)]
        if len(spans) > _LONGEST_PHRASE or re.search(r"[.,;:!?]", target.word):
            return None
        words = [Target(target.text, *span) for span in spans]
        words = [word for word in words if lookup_form(word.word) not in closed.FUNCTION_WORDS]
        return (words[0] if self.site(words[0]).pos == "verb" else words[-1]) if words else None


def _form_of_be(word: str) -> Tag:
    forms = {"is": Tag.THIRD_PERSON, "been": Tag.PARTICIPLE, "being": Tag.GERUND}
    return Tag.PAST if word in closed.PAST_OF_BE.values() else forms.get(word, Tag.VERB)


def _plain(headword: str, pos: str, target: Target) -> Expression:
    return Expression(headword, pos, target, Token(lookup_form(target.word), *target.span))


def _only_frame(tokens: list[Token], end: int) -> bool:
    """Whether the marked tokens after `end`, if any, are no more than a frame's small word."""
    after = [token.word for token in tokens if token.end > end]
    return len(after) < 2 and set(after) <= closed.PREPOSITIONS | {"that"}
