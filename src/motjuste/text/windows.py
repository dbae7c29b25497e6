"""The part of a text that the encoder reads. Its cost does not depend on the text's length."""

import re
import unicodedata

from motjuste.text.blocks import WORD_BREAK
from motjuste.text.sentences import SURROGATE, sentence_ends
from motjuste.text.spans import Target

REACH = 400
_SHORT_SENTENCE = 60
_WORD_BREAK = re.compile(WORD_BREAK)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def clean(text: str) -> str:
    """NFC, whole words and single spaces, so that how a text was typed changes no vector."""
    text = _WORD_BREAK.sub("", SURROGATE.sub("\ufffd", text)).translate(_LIGATURES)
    return unicodedata.normalize("NFC", re.sub(r"\s+", " ", text))


def lookup_form(word: str) -> str:
    """A word as word lists spell it: clean, in lower case, with a straight apostrophe."""
    if word.isascii() and word.isalpha():  # as nearly all are
        return word.lower()
    return clean(word).strip().lower().replace("’", "'")


def window_around(target: Target, reach: int = REACH) -> Target:
    """The target with up to `reach` characters on each side, cut between words."""
    text, start, end = target.text, target.start, target.end
    left, right = text[max(start - reach, 0) : start], text[end : end + reach]
    if start > reach:
        left = re.sub(r"^\S*\s", "", left)
    if end + reach < len(text):
        right = re.sub(r"\s\S*\Z", "", right)
    left, word, right = clean(left).lstrip(), clean(target.word), clean(right).rstrip()
    return Target(left + word + right, len(left), len(left) + len(word))


def sentence_around(target: Target, lang: str) -> Target:
    """The target's sentence. A short one says too little, so it gets its neighbours too."""
    window = window_around(target)
    cuts = [0, *sentence_ends(window.text, lang), len(window.text)]
    before = [cut for cut in cuts if cut <= window.start]
    after = [cut for cut in cuts if cut >= window.end]
    if after[0] - before[-1] < _SHORT_SENTENCE and len(before) > 1:
        before.pop()
    if after[0] - before[-1] < _SHORT_SENTENCE and len(after) > 1:
        after.pop(0)
    start = before[-1]
    return Target(window.text[start : after[0]].rstrip(), window.start - start, window.end - start)
