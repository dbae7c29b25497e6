"""Running the checks over a document, and turning their leads into findings."""

import heapq
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from motjuste.documents.document import Document, add_remark, place_of, segments_of
from motjuste.documents.rewriting import source_edit
from motjuste.documents.segments import FREE
from motjuste.errors import UsageError
from motjuste.jobs.progress import Progress, silent
from motjuste.jobs.stopping import checkpoint
from motjuste.languages.protocol import LEVELS, Language
from motjuste.review.findings import CHECKS, DEFAULT_CHECKS, Finding
from motjuste.review.leads import Check, Lead, Weights
from motjuste.review.passages import Passage, obey
from motjuste.review.phrases import Avoided, Weak, Wordy
from motjuste.review.readers import Better, Hard
from motjuste.review.repeated import NEARBY, Repeated
from motjuste.storage.files import SHIPPED
from motjuste.substitute.checks import check_choice, checked_words
from motjuste.substitute.results import WEAK, Result, Suggestion
from motjuste.substitute.style import Style, overlaps
from motjuste.text.spans import Span, Target
from motjuste.thesaurus.book import Thesaurus

OFFERED = 3
_PRECEDENCE = ("avoid", "wordy", "weak", "hard", "repeated", "better")  # where leads overlap
_CONTEXT = 100  # characters on each side
_RECENT = 12  # findings whose edits a new one may reach


@dataclass(frozen=True)
class Wanted:
    """What a user asks of a review."""

    checks: tuple[str, ...] = DEFAULT_CHECKS
    level: str = "B1"
    keep: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls, checks: Iterable[str] | None, level: str, keep: Iterable[str] = ()
    ) -> "Wanted":
        """The same from a user's values."""
        names = DEFAULT_CHECKS if checks is None else checked_words("checks", checks)
        for name in names:
            check_choice("A check", name, CHECKS)
        check_choice("The level", str(level).upper(), LEVELS)
        return cls(tuple(names), level.upper(), tuple(checked_words("keep", keep)))


@dataclass(frozen=True)
class Reviewer:
    """`suggest` answers for a target in a spelling, and `put` inflects one term for it."""

    language: Language
    thesaurus: Thesaurus
    style: Style
    suggest: Callable[[Target, str], Result]
    put: Callable[[Target, str], Suggestion | None]

    def findings(
        self,
        document: Document,
        wanted: Wanted,
        within: Span | None = None,
        progress: Progress = silent,
    ) -> Iterator[Finding]:
        """Those of the segments that start `within` a stretch, in order, and not yet numbered.

        When `progress` is told of an offset, every finding before it has been given.
        """
        prose, terms = obey(document.text, segments_of(document))
        keep = [*self.style.keep, *wanted.keep, *terms]

        def passages() -> Iterator[Passage]:
            return (Passage(segment, self.language, off, keep) for segment, off in prose)

        checks = {
            name: self._check(name, wanted, passages)
            for name in _PRECEDENCE
            if name in wanted.checks
        }
        spelling = self.style.spelling
        spelling = self.language.spelling(document.text) if spelling == "auto" else spelling
        first, last = within or (0, len(document.text))
        waiting: list[tuple[int, Finding]] = []
        for passage in (p for p in passages() if first <= p.segment.starts[0] < last):
            checkpoint()
            while waiting and waiting[0][0] < passage.segment.starts[0]:
                yield heapq.heappop(waiting)[1]
            if not waiting:
                progress(document.name, passage.segment.starts[0] - first, last - first)
            # A footnote's segment comes after the paragraph that has it, and its findings may not.
            has_notes = document.kind == "latex"
            for finding in self._in_passage(document, passage, checks, spelling):
                if has_notes:
                    heapq.heappush(waiting, (finding.start, finding))
                else:
                    yield finding
        yield from (finding for _, finding in sorted(waiting))
        progress(document.name, last - first, last - first)

    def _check(self, name: str, wanted: Wanted, passages: Callable[[], Iterator[Passage]]) -> Check:
        language = self.language
        if name in ("weak", "wordy"):
            return (Weak if name == "weak" else Wordy)(self.thesaurus.labelled(name), language)
        if name == "avoid":
            return Avoided(self.style, language, self.thesaurus)
        if name == "repeated":
            return Repeated(passages(), review_weights()["repeated"])
        if language.describe("").level is None:
            raise UsageError(f"The check {name} has no data for {language.code!r}. Leave it out.")
        weights = review_weights()
        return (
            Hard(wanted.level)
            if name == "hard"
            else Better(weights["better"], weights["better word"])
        )

    def _in_passage(
        self, document: Document, passage: Passage, checks: dict[str, Check], spelling: str
    ) -> Iterator[Finding]:
        leads = [
            (name, lead)
            for name, check in checks.items()
            for lead in (() if name in passage.silenced else check.leads(passage))
            if passage.is_open(*lead.span)
        ]
        leads.sort(key=lambda pair: (pair[1].span[0], -pair[1].span[1]))
        taken: list[Span] = []
        offered: list[tuple[int, str]] = []
        for name, lead in leads:
            recent = taken[-_RECENT:]
            is_mended = lead.echoed and all(overlaps(span, recent) for span in lead.echoed)
            if is_mended or overlaps(lead.span, recent):
                continue
            target = Target(passage.text, *lead.span)
            lately = {lemma for end, lemma in offered[-_RECENT:] if target.start - end < 6 * NEARBY}
            echoes = lately | passage.lemmas_near(lead.span, NEARBY) if lead.avoids_echoes else ()
            if (chosen := self._chosen(lead, target, spelling, echoes)) is None:
                continue
            placed = [*_placed(document, passage, chosen, recent, lead)][:OFFERED]
            if placed or name == "avoid":
                spans = [lead.span, *(span for span, _ in placed)]
                # A line break may move to the space on either side of an edit.
                more = 1 + any(s.edit.text[-1:].isspace() for _, s in placed)
                taken.append((min(s for s, _ in spans), max(e for _, e in spans) + more))
                offered += [(target.end, suggestion.lemma) for _, suggestion in placed[:1]]
                yield _finding(document, passage, name, lead, [s for _, s in placed])

    def _chosen(
        self, lead: Lead, target: Target, spelling: str, echoes: Collection[str]
    ) -> list[Suggestion] | None:
        if isinstance(lead.choose, Suggestion):
            return [lead.choose]
        result = self.suggest(Target(target.text, *(lead.head or lead.span)), spelling)
        usable = [s for s in result.suggestions if s.lemma not in echoes and not s.caution]
        chosen = lead.choose(replace(result, suggestions=usable))
        if chosen is None or not lead.preferred:
            return chosen
        return [*filter(None, [self.put(target, lead.preferred)])]


def numbered(document: Document, findings: Iterable[Finding]) -> Iterator[Finding]:
    """With ids from 1. A Word file learns what to say beside each edit."""
    for number, finding in enumerate(findings, 1):
        for suggestion in finding.suggestions:
            others = ", ".join(s.word for s in finding.suggestions if s is not suggestion)
            remark = f"{finding.check}: {finding.message}" + f" Or: {others}." * bool(others)
            add_remark(document, suggestion.edit, remark)
        yield replace(finding, id=number)


@cache
def review_weights() -> dict[str, Weights]:
    """The fitted models of the checks. Their cues are the same in any language."""
    return tomllib.loads((SHIPPED / "review.toml").read_text("utf-8"))


def _placed(
    document: Document,
    passage: Passage,
    chosen: Sequence[Suggestion],
    taken: list[Span],
    lead: Lead,
) -> Iterator[tuple[Span, Suggestion]]:
    """Each suggestion's span in the passage, and itself with an edit of the source."""
    for number, suggestion in enumerate(chosen):
        span = suggestion.edit.start, suggestion.edit.end
        edit = source_edit(passage.segment, document.text, suggestion.edit, FREE)
        if edit and not overlaps(span, taken) and not passage.keeps(*span):
            if suggestion.score >= WEAK or lead.preferred:
                yield span, replace(suggestion, edit=edit)
        elif not number and not lead.preferred:  # the check vouched only for the first
            return


def _finding(
    document: Document, passage: Passage, check: str, lead: Lead, suggestions: list[Suggestion]
) -> Finding:
    (first, last), text = passage.sentence(lead.span[0]), passage.text
    start, end = passage.segment.source_span(*lead.span)
    before, after = (
        text[max(first, lead.span[0] - _CONTEXT) : lead.span[0]],
        text[lead.span[1] : min(last, lead.span[1] + _CONTEXT)],
    )
    if lead.span[0] - first > _CONTEXT:
        before = "…" + before.partition(" ")[2]
    if last - lead.span[1] > _CONTEXT:
        after = after.rpartition(" ")[0] + "…"
    context = before, text[slice(*lead.span)], after.rstrip()
    place, words = place_of(document, start), document.text[start:end]
    return Finding(
        document.name, 0, *place, start, end, words, check, lead.message, suggestions, context
    )
