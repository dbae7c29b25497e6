"""Targets that are contractions, possessives or misspellings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from motjuste.languages.english import closed
from motjuste.languages.english.lexicon import Lexicon
from motjuste.languages.english.neighbours import Neighbours
from motjuste.text.spans import Target
from motjuste.text.windows import lookup_form

_CONTRACTION = re.compile(r"(?<![^\W_])([A-Za-z]+?)(n['’]t|['’](?:s|re|ve|ll|d|m))(?![^\W_])", re.I)
_PREFIXED = re.compile(r"(?:re|un|de|pre|non|sub|over|under|mis|anti|co)([a-z]{5,})")
_WHOLE = {"can't": "cannot", "won't": "will not", "shan't": "shall not", "let's": "let us"}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}


@dataclass(frozen=True)
class Oddity:
    """A target that is not simply a word: what to replace, what to say, and its spelling."""

    target: Target
    note: str | None = None
    spelled: str | None = None


def contraction(lexicon: Lexicon, target: Target) -> Oddity | None:
    """A contraction is one target, whichever part is marked. Of a possessive, the noun is."""
    if re.fullmatch(r"[^'’‘]+[sS]['’]", target.word):
        return Oddity(Target(target.text, target.start, target.end - 1))
    around = _CONTRACTION.finditer(target.text, max(target.start - 30, 0), target.end + 30)
    match = next((m for m in around if m.start() <= target.start and target.end <= m.end()), None)
    if match is None:
        return None
    base, ending = lookup_form(match[1]), lookup_form(match[2])
    if ending != "n't" and base not in closed.FUNCTION_WORDS | {"there", "here", "let"}:
        return Oddity(Target(target.text, *match.span(1)))
    whole = Target(target.text, *match.span())
    near = Neighbours(whole)
    passed = closed.LIGHT_ADVERBS | closed.NEGATIONS
    word = next(token.word for token in near.after if token.word not in passed)
    following = {tag.name for _, tag in lexicon.readings(word)}
    perfect = word in ("been", "got", "better") or following == {"PARTICIPLE"}
    unsure = "PARTICIPLE" in following and not perfect  # "it's finished", "he'd put"
    unsure |= base.endswith(("body", "one")) and not following.isdisjoint(("SINGULAR", "PLURAL"))
    guessed = {"'s": "has" if perfect else "is", "'d": "had" if perfect else "would"}
    spelled = _WHOLE.get(base + ending)
    if spelled is None and base != "ai" and not (unsure and ending in guessed):
        spelled = f"{'I' if base == 'i' else base} {(_ENDINGS | guessed)[ending]}"
    if ending == "n't" and near.next in closed.SUBJECTS | {"you", "it", "there"}:
        spelled = None  # a question would need another word order
    return Oddity(whole, f'"{whole.word}" is a contraction, and has no synonyms.', spelled)


def misspelling(lexicon: Lexicon, common: Sequence[str], target: Target) -> Oddity | None:
    """For a word that the lexicon lacks, the commonest of the closest `common` words."""
    word = lookup_form(target.word)
    named = target.word[0].isupper() and not Neighbours(target).starts_sentence()
    if named or len(word) < 3 or not word.isalpha() or lexicon.number(word) >= 0:
        return None
    if (derived := _PREFIXED.fullmatch(word)) and derived[1] in common:
        return None
    reach = 1 if len(word) < 8 else 2
    near = process.extract(word, common, scorer=OSA.distance, score_cutoff=reach, limit=None)
    # People seldom get the first letter wrong, and a capital may start a name.
    near = [
        hit for hit in near if hit[0][0] == word[0] and (target.word.islower() or len(word) > 6)
    ]
    if not near:
        return None
    best, *_ = min(
        near, key=lambda hit: (hit[1], -int(lexicon.string_zipf[lexicon.number(hit[0])]))
    )
    return Oddity(target, f'Did you mean "{best}"?', best)
