"""The forms of English lemmas. A form is kept only if people write it."""

import re
from collections import defaultdict
from functools import cache

from lemminflect import getAllInflections
from wordfreq import get_frequency_dict, zipf_frequency

from motjuste.datasets.wordnet import WordNet
from motjuste.languages.english.forms import head_of, with_s, with_suffix
from motjuste.maths.arrays import Array
from motjuste.training.english.counts import Counts

_PENN = {
    "noun": ("NOUN", ["NNS"]),
    "verb": ("VERB", ["VBZ", "VBD", "VBN", "VBG"]),
    "adj": ("ADJ", ["JJR", "JJS"]),
    "adv": ("ADV", ["RBR", "RBS"]),
}
# How much rarer than its lemma a form may be, on the Zipf scale. "informations" is not within it.
_PLURAL_GAP = 1.9
_DEGREE_GAP = 2.5


@cache
def zipf(word: str) -> float:
    """A single word's Zipf frequency. `wordfreq` would guess a compound's from its parts."""
    return float(zipf_frequency(word, "en")) if word in get_frequency_dict("en", "best") else 0.0


class Inflector:
    """Gives each lemma's spellings in each slot after the first, the one to offer first."""

    def __init__(self, wordnet: WordNet, counts: Counts, spelled: set[str], british: set[str]):
        self._counts, self._spelled, self._british = counts, spelled, british
        self._irregular: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for pos, exceptions in wordnet.exceptions.items():
            for form, lemmas in exceptions.items():
                for lemma in lemmas:
                    self._irregular[lemma, pos].append(form)
        self._as_plural = counts.between(["the", "these", "those"], ["are", "were"])
        self._as_singular = counts.between(["the", "this", "a"], ["is", "was"])
        self._after_have = counts.between(["have", "has", "had"], None)
        self._after_subject = counts.between(["he", "she"], None)
        self._after_many = counts.between(["many", "several", "these", "few"], [".", ",", "are"])

    def spellings(self, lemma: str, pos: str) -> list[list[str]]:
        """All that a reader may meet, for each slot. An empty string first means: offer none."""
        parts = re.split("([ -])", lemma)
        if len(parts) == 1 or pos in ("adj", "adv"):
            return self._of_word(lemma, pos)
        head = head_of(parts, pos)
        before, after = "".join(parts[:head]), "".join(parts[head + 1 :])
        slots = self._of_word(parts[head], pos)
        return [[form and before + form + after for form in forms] for forms in slots]

    def is_plural(self, lemma: str) -> bool:
        """Whether a noun lemma takes a plural verb as it is: people, police, goods."""
        word = lemma.split()[-1]
        number = self._counts.number(word)
        plural, singular = self._as_plural[number], self._as_singular[number]
        looks_plural = re.search(r"(?<![su])s$", word) and word[:-1] in self._spelled
        if plural + singular >= 8:
            return bool(plural > (singular / 3 if looks_plural else 4 * singular))
        return bool(looks_plural) and not word.endswith(("ics", "is"))

    def _of_word(self, lemma: str, pos: str) -> list[list[str]]:
        universal, tags = _PENN[pos]
        listed = getAllInflections(lemma, universal)
        known = [list(listed.get(tag, ())) for tag in tags]
        if pos == "noun":
            return [self._plurals(lemma, known[0])]
        if pos == "verb":
            return self._verb_forms(lemma, known)
        floor = max(zipf(lemma) - _DEGREE_GAP, 1.5)
        used = all(forms and max(map(zipf, forms)) >= floor for forms in known)
        return [sorted(forms, key=zipf, reverse=True) if used else ["", *forms] for forms in known]

    def _plurals(self, lemma: str, listed: list[str]) -> list[str]:
        guessed = [with_s(lemma), *self._irregular[lemma, "noun"], re.sub("man$", "men", lemma)]
        forms = [form for form in dict.fromkeys(listed or guessed) if form != lemma]
        forms.sort(key=lambda form: (-zipf(form), form))
        number = self._counts.number(lemma)
        counted = self._after_many[number] > max(self._counts.totals[number] / 300, 3)
        unchanged = counted and (not forms or zipf(forms[0]) < zipf(lemma) - 1)
        if self.is_plural(lemma) or unchanged:
            return [lemma, *forms]
        common = forms and zipf(forms[0]) >= max(zipf(lemma) - _PLURAL_GAP, 1.2)
        return forms if common else ["", *forms]

    def _verb_forms(self, lemma: str, listed: list[list[str]]) -> list[list[str]]:
        third, past, participle, gerund = listed
        irregular = [
            form for form in self._irregular[lemma, "verb"] if not form.endswith(("ing", "s"))
        ]
        if past:
            # The dictionary lists rival forms in no useful order: born and borne, waked and woken.
            past = self._by_use(past, [], self._after_subject)
            participle = self._by_use(participle or past, irregular, self._after_have)
        else:
            past = sorted([*irregular, *with_suffix(lemma, "ed")], key=zipf, reverse=True)[:1]
        gerund = gerund or sorted(with_suffix(lemma, "ing"), key=zipf, reverse=True)[:1]
        slots = []
        for forms in (third or [with_s(lemma)], past, participle or past, gerund):
            forms = sorted(forms, key=self._british.__contains__)
            real = [form for form in forms if form in self._spelled or zipf(form) >= 2]
            slots.append([*(real or [""]), *(form for form in forms if form not in real)])
        # A rival past such as "learnt" is a participle too.
        slots[2] += [form for form in slots[1][1:] if form.endswith(("t", "ed"))]
        return slots

    def _by_use(self, listed: list[str], others: list[str], uses: Array) -> list[str]:
        """The forms by their count in a context. `others` need to lead it to be let in."""
        count = {form: int(uses[self._counts.number(form)]) for form in (*listed, *others)}
        floor = max(count[form] for form in listed)
        forms = [*listed, *(form for form in others if count[form] > floor)]
        return sorted(forms, key=lambda form: -count[form])
