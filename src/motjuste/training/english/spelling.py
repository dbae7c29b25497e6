"""Which spellings exist, which are of the same word, and how they start when spoken."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.languages.english.sounds import starts_with_vowel

_LARGEST_LIST = 70  # SCOWL's larger lists hold words that only a dictionary uses
_ALIKE = [
    (r"[- .']", ""),
    (r"ough", "ow"),
    (r"ou", "o"),
    (r"(?<=[iy])s(?=[eai])", "z"),
    (r"(?<=[^aeiou])r(?:e(?=[sd]?$)|(?=ing$))", "er"),
    (r"ered$", "erd"),
    (r"[ao]e", "e"),
    (r"gu(?:e|(?=ing))", "g"),
    (r"ged$", "gd"),
    (r"(?<=en)c(?=e)|(?<=act.)c(?=[ei])", "s"),
    (r"mme(?=s?$)", "m"),
    (r"que|ck|k", "c"),
    (r"ph", "f"),
    (r"(?<=gr)e(?=y)", "a"),
    (r"y", "i"),
    (r"e(?=ment|able|ing)", ""),
    (r"^e(?=[nm])", "i"),
    (r"(.)\1", r"\1"),
]


def skeleton(word: str) -> str:
    """A form that a word's variant spellings share. Unrelated words may share it too."""
    for pattern, replacement in _ALIKE:
        word = re.sub(pattern, replacement, word)
    return word


@dataclass(frozen=True)
class Spellings:
    """SCOWL's word lists: all words, and those that only one side of the Atlantic writes."""

    every: set[str]
    american: set[str]
    british: set[str]

    def british_of(self) -> dict[str, str]:
        """Each American spelling's British one."""
        theirs = {skeleton(word): word for word in sorted(self.british)}
        return {word: theirs[key] for word in self.american if (key := skeleton(word)) in theirs}


def read_scowl(folder: Path) -> Spellings:
    """Read Debian's `scowl`."""
    lists: dict[str, set[str]] = {"english": set(), "american": set(), "british": set()}
    for name, words in lists.items():
        for path in folder.glob(f"{name}-words.*"):
            if int(path.suffix[1:]) <= _LARGEST_LIST:
                words.update(path.read_text("utf-8", "replace").split())
    shared, american, british = lists.values()
    if not shared:
        raise MotjusteError(f"{folder} has no SCOWL word lists. Install Debian's scowl.")
    every = shared | american | british
    return Spellings(every, american - british - shared, british - american - shared)


def vowel_sounds(words: Iterable[str], cmudict: Path) -> list[bool]:
    """Whether each word starts with a vowel sound, by CMUdict where it has the word."""
    if not cmudict.is_file():
        raise MotjusteError(f"{cmudict} is missing. Install Debian's pocketsphinx-en-us.")
    lines = cmudict.read_text("utf-8").splitlines()
    spoken = {word: first[0] in "AEIOU" for word, first, *_ in map(str.split, lines)}

    def sound(word: str) -> bool:
        first = re.split("[ -]", word)[0]
        return spoken.get(word, spoken.get(first, starts_with_vowel(word)))

    return [sound(word) for word in words]
