"""Where lemmas come from."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from motjuste.languages.protocol import Lemma
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.pool import Pool
from motjuste.substitute.method import Request

_SIMPLER_BY = 0.01
_SPARE = 4  # for those that cannot be realised


def is_wanted(lemma: Lemma, target: Lemma, request: Request) -> bool:
    """Whether the user's controls allow a lemma."""
    return not (
        (lemma.offensive and not request.offensive)
        or (lemma.informal and request.formal)
        or (request.simpler and lemma.difficulty > target.difficulty - _SIMPLER_BY)
    )


def thesaurus_source(pool: Pool, request: Request) -> Iterable[Lemma]:
    """A `Source`: what the target's senses list, and the headwords that list the target."""
    return pool.listed.lemmas


@dataclass(frozen=True)
class IndexSource:
    """The lemmas that fit best by Eq. 2: `spare` more than the user wants."""

    spare: int

    def __call__(self, pool: Pool, request: Request) -> Iterable[Lemma]:
        """See `Source`."""
        site = pool.site
        wanted = (lemma for lemma in site.nearest() if is_wanted(lemma, site.lemma, request))
        return islice(wanted, self.spare + request.n)


def filling_source(pool: Pool, request: Request) -> Iterable[Lemma]:
    """A `Source`: the index's best, only where the thesaurus has too few. In bulk, none."""
    listed = (is_wanted(lemma, pool.site.lemma, request) for lemma in pool.listed.lemmas)
    enough = request.in_bulk or (pool.listed.senses and sum(listed) >= request.n + _SPARE)
    return () if enough else IndexSource(_SPARE)(pool, request)


@dataclass(frozen=True)
class LexiconSource:
    """What the language's lexicon relates to the target."""

    synonyms_only: bool = False

    def __call__(self, pool: Pool, request: Request) -> Iterable[Lemma]:
        """See `Source`."""
        return pool.site.relatives(self.synonyms_only)


@dataclass(frozen=True)
class MemorySource:
    """What people accepted for the target's lemma."""

    memory: Memory

    def __call__(self, pool: Pool, request: Request) -> Iterable[Lemma]:
        """See `Source`."""
        site = pool.site
        return map(site.look_up, self.memory.substitutes(site.lemma.text, site.pos))
