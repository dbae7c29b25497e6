"""The last touches to an edit: letter case, "a" or "an", and a plural's possessive."""

from motjuste.languages.english.articles import agreeing, article_before
from motjuste.languages.english.dictionary import Dictionary
from motjuste.languages.english.neighbours import Neighbours
from motjuste.languages.english.tags import Tag
from motjuste.languages.protocol import Candidate
from motjuste.languages.words import is_in_single_quotes
from motjuste.text.edits import Edit, match_case
from motjuste.text.spans import Target

_INITIALS, _SELDOM = 5, 50  # the most letters, and the percentage of uses in lower case


class Finisher:
    """Makes the candidates for one stretch of a text."""

    def __init__(self, dictionary: Dictionary, target: Target, tag: Tag | None) -> None:
        self._dictionary, self._target, self._tag = dictionary, target, tag
        self._model = self._case_model()
        self._article = article_before(target, tag, self._is_noun)

    def candidate(
        self, word: str, text: str, lemma: str, form: str, informal: bool = False
    ) -> Candidate:
        """`text`, which starts with `word`, in the stretch's place."""
        word, text = match_case(word, self._model), match_case(text, self._model)
        edit, start = self._edit(text)
        return Candidate(word, form, lemma, edit, (start, start + len(word)), informal)

    def _edit(self, text: str) -> tuple[Edit, int]:
        """The edit takes in the article only if that changes. With it, where `text` then starts."""
        target, whole = self._target, self._target.text
        edit = Edit(*target.span, text)
        if self._tag == Tag.PLURAL and (mark := whole[target.end : target.end + 1]) in ("'", "’"):
            edit = _plural_possessive(target, text, mark)
        if span := self._article:
            old, vowel = whole[slice(*span)], self._dictionary.starts_with_vowel(text)
            if (new := agreeing(old, vowel, shouting=self._model.isupper())) != old:
                lead = new + whole[span[1] : target.start]
                return Edit(span[0], edit.end, lead + edit.text), span[0] + len(lead)
        return edit, target.start

    def _case_model(self) -> str:
        """Initials such as "TV" have their capitals whether the text shouts or not."""
        target, lexicon = self._target, self._dictionary.lexicon
        if not target.word.isupper() or len(target.word) > _INITIALS:
            return target.word
        near, number = Neighbours(target), lexicon.number(target.word.lower())
        quiet = any(
            not target.text[t.start : t.end].isupper() for t in near.around() if t.word.isalpha()
        )
        if not quiet or (number >= 0 and lexicon.lower_case[number] >= _SELDOM):
            return target.word
        return target.word.capitalize() if near.starts_sentence() else target.word.lower()

    def _is_noun(self, word: str) -> bool:
        readings = self._dictionary.lexicon.readings(word)
        return bool(readings) and readings[0][1] == Tag.SINGULAR


def _plural_possessive(target: Target, word: str, mark: str) -> Edit:
    """Of "the boys' room" and "the children's room", each plural takes its own ending."""
    text, end = target.text, target.end
    has_s = text[end + 1 : end + 2] in ("s", "S") and not text[end + 2 : end + 3].isalpha()
    ends_in_s = word[-1] in "sS"
    if has_s and ends_in_s:
        return Edit(target.start, end + 2, word + mark)
    quoted = is_in_single_quotes(target)
    if not has_s and not ends_in_s and not quoted and text[end + 1 : end + 2].isspace():
        return Edit(target.start, end + 1, word + mark + ("S" if word.isupper() else "s"))
    return Edit(target.start, end, word)
