"""The share of top-five suggestions whose form and article are right, by independent judges.

spaCy's tagger reads the form before and after each edit, and espeak-ng says the first sound.
Neither is used to make a suggestion. See docs/results.md for the set-up.
"""

import argparse
import json
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import spacy

from motjuste import Suggester, Suggestion
from motjuste.index.building import corpus_files
from motjuste.text.sentences import read_sentences

TOP = 5
_VOWELS = "aeiouæɐɑɒɔəɚɛɜɪʊʌᵻ"
_INFLECTED = ("NNS", "VBZ", "VBD", "VBN", "VBG")
_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
# Tags that no English word spells differently, but for "be".
_SAME = {"VBP": "VB", "JJR": "R", "RBR": "R", "JJS": "S", "RBS": "S"}
# The tagger often trips on a rare word in a long sentence, so it also reads it in a plain one.
_FRAMES = {
    "NN": "We talked about the {} of it.",
    "NNS": "We talked about the {} of it.",
    "VB": "They {} it every day.",
    "VBZ": "She {} it every day.",
    "VBD": "She {} it yesterday.",
    "VBN": "She has {} it.",
    "VBG": "She is {} it.",
    "JJ": "It was a very {} thing.",
    "RB": "She did it {}.",
    "R": "It is {} than that.",
    "S": "It is the {} one of all.",
}


def targets(tagger: Any, corpus: list[Path], count: int, seed: int) -> Iterator[Any]:
    """One random content word from each of `count` sentences, drawn evenly from the files."""
    rng = random.Random(seed)
    sentences = [
        s for path in corpus_files(corpus) for s in islice(read_sentences(path, "en"), 2000)
    ]
    rng.shuffle(sentences)
    for doc in tagger.pipe(sentences[: 2 * count]):
        words = [
            token
            for token in doc
            if token.pos_ in _CONTENT and token.is_alpha and not token.is_stop and _is_whole(token)
        ]
        if words and count:
            count -= 1
            yield rng.choice(words)


def _is_whole(token: Any) -> bool:
    text, end = token.doc.text, token.idx + len(token)
    return (
        "-" not in (text[token.idx - 1 : token.idx], text[end : end + 1])
        and not text[end : end + 1].isalpha()
    )


@cache
def starts_with_vowel(word: str) -> bool:
    """By espeak-ng's American voice."""
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", "--stdin"]
    spoken = subprocess.run(command, input=word.lower(), capture_output=True, text=True, check=True)
    return spoken.stdout.strip().lstrip("ˈˌ")[0] in _VOWELS


def form_of(tokens: list[Any], pos: str) -> str:
    """The tag of a word, or of a phrase's head."""
    tags = [token.tag_ for token in tokens if token.is_alpha] or ["none"]
    if len(tags) > 1 and tokens[0].lower_ in ("more", "most"):
        return _SAME.get(tags[0], tags[0])
    if len(tags) > 1 and pos in ("ADJ", "ADV"):
        # "in part" and "well-off" have no tag as a whole, but their head has a role.
        head = next(token for token in tokens if token.head not in tokens or token.dep_ == "ROOT")
        roles = {"amod": "JJ", "acomp": "JJ", "advmod": "RB", "npadvmod": "RB"}
        roles["prep"] = "JJ" if pos == "ADJ" else "RB"
        return roles.get(head.dep_, head.tag_)
    nouns = [token.tag_ for token in tokens if token.head not in tokens and token.is_alpha]
    head_tag = tags[0] if pos == "VERB" else (nouns or tags)[-1]
    return _SAME.get(head_tag, head_tag)


def judge(tagger: Any, token: Any, suggestion: Suggestion) -> dict[str, Any]:
    """Whether one suggestion's form and article are right."""
    edit = suggestion.edit
    doc = tagger(edit.apply(token.doc.text))
    shown = suggestion.word if suggestion.word in edit.text else edit.text  # "picked it up"
    start = edit.start + edit.text.rindex(shown)
    tokens = list(doc.char_span(start, start + len(shown), alignment_mode="expand"))
    wanted = _SAME.get(token.tag_, token.tag_)
    before = token.doc[token.i - 1] if token.i else token
    if before.lower_ in ("more", "most") and edit.start <= before.idx:
        wanted = _SAME.get(before.tag_, before.tag_)  # the edit took in "more"
    article = [own for own in doc[: tokens[0].i] if not own.is_quote][-1:]
    article_right = None
    if article and article[0].lower_ in ("a", "an") and article[0].tag_ == "DT":
        article_right = (article[0].lower_ == "an") == starts_with_vowel(suggestion.word)
    frame = _FRAMES.get(wanted, "{}")
    at, word = frame.index("{"), suggestion.word.lower()
    framed = tagger(frame.format(word)).char_span(at, at + len(word), alignment_mode="expand")
    found = {"found": form_of(tokens, token.pos_), "framed": form_of(list(framed), token.pos_)}
    return {"word": suggestion.word, "wanted": wanted, **found, "article": article_right}


def as_lemma(suggestion: Suggestion) -> Suggestion:
    """The suggestion without its inflection: a control that the judge should fail."""
    edit = suggestion.edit
    text = edit.text.replace(suggestion.word, suggestion.lemma)
    return replace(suggestion, word=suggestion.lemma, edit=replace(edit, text=text))


def main() -> None:
    """Print the figures, and write every list with its verdicts if asked."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--tagger", default="en_core_web_sm", help="a spaCy model's name or folder")
    parser.add_argument("--targets", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--method", default="fluent")
    parser.add_argument("--lists", type=Path, help="write each list here, as JSON Lines")
    options = parser.parse_args()
    tagger = spacy.load(options.tagger, exclude=["ner", "lemmatizer"])
    suggester = Suggester.load(method=options.method)
    counts: Counter[str] = Counter()
    lists = []
    for token in targets(tagger, options.corpus, options.targets, options.seed):
        span = (token.idx, token.idx + len(token))
        found = suggester.suggest(token.doc.text, TOP, span=span).suggestions
        verdicts = [judge(tagger, token, suggestion) for suggestion in found]
        lists.append({"text": token.doc.text, "span": span, "suggestions": verdicts})
        counts.update(targets=1, empty_lists=not found)
        for own in verdicts:
            article = own["article"] is not False
            counts.update(suggestions=1, in_sentence=article and own["found"] == own["wanted"])
            counts.update(in_either=article and own["wanted"] in (own["found"], own["framed"]))
            counts.update(articles=own["article"] is not None, article_right=own["article"] is True)
        if token.tag_ in _INFLECTED:
            control = [
                judge(tagger, token, as_lemma(own))
                for own in found
                if own.word.lower() != own.lemma
            ]
            counts.update(controls=len(control))
            counts.update(
                controls_passed=sum(c["wanted"] in (c["found"], c["framed"]) for c in control)
            )
    if options.lists:
        options.lists.write_text("".join(json.dumps(entry) + "\n" for entry in lists))
    shares = {
        f"% {key}": 100 * counts[key] / counts["suggestions"]
        for key in ("in_sentence", "in_either")
    }
    print(json.dumps(shares | counts))


if __name__ == "__main__":
    main()
