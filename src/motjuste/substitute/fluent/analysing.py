"""Step one: the ways to read a target, weighed with the thesaurus's senses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from motjuste.errors import UsageError
from motjuste.languages.protocol import Candidate, Site
from motjuste.substitute.fluent.listed import Listed
from motjuste.substitute.fluent.pool import Pool
from motjuste.substitute.fluent.sight import Sight
from motjuste.substitute.results import Sense
from motjuste.text.spans import Target
from motjuste.thesaurus.choosing import Chooser, Option

_RIVAL = 0.2  # a second site gets a pool from this probability on
_SHOWN = 0.02  # and its senses are shown from this one


@dataclass(frozen=True)
class Analysed:
    """A target's likely sites, each as an empty pool; its senses; and what to tell the user."""

    pools: list[Pool]
    senses: list[Sense]
    note: str | None
    spelled: Candidate | None = None


def options_of(
    sites: Sequence[Site], look: Callable[[Target], Sight], chooser: Chooser
) -> list[Option]:
    """Every site in each of its senses."""
    options = []
    for site in sites:
        sight, senses = look(site.target), chooser.senses_of(site)
        listed = sorted({words for s in senses for words in (*s.best, *s.looser) if senses[1:]})
        spelled = [words for words in listed if words in sight.vocabulary.rows]
        rows = np.array([sight.vocabulary.rows[words] for words in spelled], int)
        fits = dict(zip(spelled, sight.fits_of(site.spellings, rows).tolist(), strict=True))
        options += chooser.options(site, sight.contextual, fits)
    return options


def weigh(
    typed: Target,
    sites: Sequence[Site],
    look: Callable[[Target], Sight],
    chooser: Chooser,
    named: str | None,
    brief: bool = False,
) -> Analysed:
    """The pools and senses of some sites. `named` is the id of the sense that the user means."""
    if len(typed.word.split()) == 1:  # who asks about "end" in "end result" means that word
        sites = [s for s in sites if not any(x.is_padding for x in chooser.senses_of(s))] or sites
    options = options_of(sites, look, chooser)
    chances = chooser.chances(options).tolist() if options else []
    ranked = sorted(zip(options, chances, strict=True), key=lambda pair: -pair[1])
    if named is not None:
        ranked = _with_certainty(ranked, named)
    totals = {site: sum(p for option, p in ranked if option.site is site) for site in sites}
    if not sites:
        return Analysed([], [], None)
    first, *others = sorted(sites, key=lambda site: -totals[site])
    if first.pos is None:
        return Analysed([], [], first.note)
    pools = []
    for site in (first, *(site for site in others[:1] if site.pos and totals[site] >= _RIVAL)):
        pairs = [(o.sense, p / totals[site]) for o, p in ranked if o.site is site and o.sense]
        senses, shares, sight = [s for s, _ in pairs], [p for _, p in pairs], look(site.target)
        chance, only = totals[site], bool(named)
        listed = Listed(chooser, site, sight.contextual, senses, shares, chance, only, brief)
        pools.append(Pool(typed, site, sight, listed))
    shown = [
        Sense(sense.id, sense.pos, sense.gloss, chance, list(sense.opposites))
        for option, chance in ranked
        if (sense := option.sense) and (option.site is first or chance >= _SHOWN or named)
    ]
    return Analysed(pools, shown if pools[0].listed.senses else [], first.note)


def _with_certainty(ranked: list[tuple[Option, float]], named: str) -> list[tuple[Option, float]]:
    ids = [option.sense.id if option.sense else None for option, _ in ranked]
    if named not in ids:
        known = ", ".join([*filter(None, ids)][:12])
        remedy = f"Choose one of {known}." if known else "It has none: leave the sense out."
        raise UsageError(f"{named!r} is no sense of this target. {remedy}")
    chosen = ranked[ids.index(named)][0]
    return [(chosen, 1.0), *((option, 0.0) for option, _ in ranked if option is not chosen)]
