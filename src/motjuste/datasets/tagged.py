"""Sense-tagged text: SemCor, and the XML with keys of XL-WSD and the WSD Evaluation Framework."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from motjuste.datasets.semcor import read_semcor
from motjuste.datasets.spacing import detokenise
from motjuste.datasets.wordnet import WordNet
from motjuste.errors import MotjusteError
from motjuste.text.files import read_lines
from motjuste.text.spans import Target

_POS = {"N": "noun", "NOUN": "noun", "V": "verb", "VERB": "verb", "J": "adj", "ADJ": "adj"}
_POS |= {"A": "adj", "R": "adv", "ADV": "adv"}


@dataclass(frozen=True)
class Use:
    """A word in a sentence, with its sense.

    `position` counts tokens from 1, and `length` is the sentence's. Synonyms share a `sense`.
    `topic` is WordNet's coarse class of the sense, where the data has WordNet's keys.
    """

    document: str
    target: Target
    position: int
    length: int
    lemma: str
    pos: str
    sense: str
    topic: str | None = None


def read_tagged(paths: Sequence[Path]) -> list[Use]:
    """The uses in some files or folders, of either format. A sentence's word counts once."""
    uses: dict[Target, Use] = {}
    for path in paths:
        if not path.exists():
            raise MotjusteError(f"{path} does not exist. Check the path.")
        named = sorted(path.rglob("*.xml*")) if path.is_dir() else [path]
        xml = [file for file in named if ".xml" in file.suffixes]
        found = [use for file in xml for use in _from_xml(file)] if xml else _from_semcor(path)
        if not found:
            raise MotjusteError(
                f"{path} has no word with a sense. Give SemCor's folder, or a *.data.xml file "
                "with its *.gold.key.txt beside it."
            )
        uses |= {use.target: use for use in found}
    return list(uses.values())


@cache
def _wordnet() -> WordNet:
    return WordNet()


def _sense(key: str) -> tuple[str, str | None]:
    """The synset and topic of a WordNet sense key. Other keys, as BabelNet's, name a synset."""
    if "%" not in key:
        return key, None
    # SemCor keeps an adjective's syntactic marker, as in "single(a)", and WordNet does not.
    synset = _wordnet().sense_keys.get(re.sub(r"\(\w+\)", "", key.lower()))
    topic = key.partition("%")[2][2:4]
    return (f"{synset[1]:08}-{synset[0]}" if synset else key), topic


def _from_semcor(path: Path) -> list[Use]:
    """Names are left out: their tag is a class, such as "person", and not the word's sense."""
    if path.is_dir() and not any(path.rglob("br-*")):
        return []
    uses = []
    for sentence in read_semcor(path):
        for token in sentence.tokens:
            given = token.attributes
            pos = _POS.get(given.get("pos", "")[:1])
            if pos and "lexsn" in given and "lemma" in given and "pn" not in given:
                key = f"{given['lemma']}%{given['lexsn'].split(';')[0]}"
                place = (Target(sentence.text, *token.span), token.position, sentence.length)
                uses.append(Use(sentence.document, *place, given["lemma"], pos, *_sense(key)))
    return uses


def _from_xml(path: Path) -> Iterator[Use]:
    keys = _keys(path)
    parser: Any = ElementTree.XMLPullParser(["start", "end"])
    document = path.name
    try:
        for line in read_lines(path):
            parser.feed(line)
            for event, element in parser.read_events():
                if (event, element.tag) == ("start", "text"):
                    document = f"{path.name} {element.get('id')}"
                elif (event, element.tag) == ("end", "sentence"):
                    yield from _sentence(element, document, keys)
                    element.clear()
        parser.close()
    except ElementTree.ParseError as error:
        raise MotjusteError(f"{path} is not well-formed XML ({error}). Copy it again.") from error


def _sentence(element: ElementTree.Element, document: str, keys: dict[str, str]) -> Iterator[Use]:
    text, spans = detokenise((token.text or "").strip() for token in element)
    for position, (token, span) in enumerate(zip(element, spans, strict=True), 1):
        key, pos = keys.get(token.get("id", "")), _POS.get(token.get("pos", "").upper())
        if key and pos and span[0] < span[1]:
            target = Target(text, *span)
            lemma = token.get("lemma", target.word).lower()
            yield Use(document, target, position, len(spans), lemma, pos, *_sense(key))


def _keys(data: Path) -> dict[str, str]:
    """Each instance's first sense."""
    stem = re.sub(r"(\.data)?\.xml.*", "", data.name)
    beside = sorted(data.parent.iterdir())
    path = next((p for p in beside if re.match(rf"{re.escape(stem)}(\.gold)?\.key", p.name)), None)
    if path is None:
        raise MotjusteError(f"{data} has no keys. Put {stem}.gold.key.txt beside it.")
    keys = {}
    for count, fields in enumerate(map(str.split, read_lines(path)), 1):
        if len(fields) == 1:
            raise MotjusteError(f"{path}, line {count}: expected an instance's id and its sense.")
        if fields:
            keys[fields[0]] = fields[1]
    return keys
