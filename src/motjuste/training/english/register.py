"""Which entries are offensive or informal."""

from collections.abc import Sequence

from motjuste.datasets.wordnet import SynsetId, WordNet
from motjuste.storage.lists import read_lists

# WordNet's usage domains, by the offsets of their noun synsets.
_OFFENSIVE_DOMAINS = {6717170, 6718862, 7124340}  # disparagement, ethnic slur, obscenity
_INFORMAL_DOMAINS = {7075172, 7157273}  # colloquialism, slang
_SAYS_OFFENSIVE = (
    "offensive term",
    "offensive name",
    "obscene term",
    "obscene word",
    "vulgar slang",
    "ethnic slur",
    "derogatory term",
    "disparaging term",
    "derogatory reference",
)
_LISTS = read_lists(__file__, "register")


def in_domain(wordnet: WordNet, lemma: str, sense: SynsetId, domains: set[int]) -> bool:
    """Whether a word in one sense belongs to one of some usage domains."""
    synset = wordnet.synsets[sense]
    return any(
        pointer.symbol == ";u"
        and pointer.synset[1] in domains
        and (not pointer.source or synset.words[pointer.source - 1] == lemma)
        for pointer in synset.pointers
    )


def is_offensive_sense(wordnet: WordNet, lemma: str, sense: SynsetId) -> bool:
    """Whether WordNet calls a word offensive in one sense."""
    definition = wordnet.synsets[sense].definition
    said = any(phrase in definition for phrase in _SAYS_OFFENSIVE)
    return said or in_domain(wordnet, lemma, sense, _OFFENSIVE_DOMAINS)


def is_offensive(wordnet: WordNet, lemma: str, pos: str, senses: Sequence[SynsetId]) -> bool:
    """Whether an entry is a slur or an obscenity: by list, or in most of its senses."""
    words = lemma.replace("-", " ").split()
    listed = {
        "verb": _LISTS["words"] - _LISTS["harmless_as_verb"],
        "noun": _LISTS["words"] | _LISTS["slurs_as_noun"],
    }.get(pos, _LISTS["words"])
    if any(stem in lemma for stem in _LISTS["stems"]) or not listed.isdisjoint(words):
        return True
    return 2 * sum(is_offensive_sense(wordnet, lemma, sense) for sense in senses) > len(senses)


def is_informal(wordnet: WordNet, lemma: str, senses: Sequence[SynsetId]) -> bool:
    """Whether WordNet calls an entry's commonest sense colloquial or slang."""
    return bool(senses) and in_domain(wordnet, lemma, senses[0], _INFORMAL_DOMAINS)
