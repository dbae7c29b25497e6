"""The last step: from scores and the user's controls to a result."""

from motjuste.languages.protocol import Language
from motjuste.substitute.method import Found, Request, Scored
from motjuste.substitute.results import WEAK, Result, Suggestion
from motjuste.substitute.style import overlaps
from motjuste.text.spans import Span, Target

_SAME_MEANING = 0.55  # from this score on, under one edit in ten is wrong


def select(
    target: Target, found: Found, request: Request, kept: list[Span], language: Language
) -> Result:
    """The best that reach the minimum, are not excluded, and leave the `kept` stretches alone."""
    suggestions: list[Suggestion] = []
    for scored in sorted(found.scored, key=lambda scored: -scored.score):
        if len(suggestions) == request.n or scored.score < request.min_score:
            break
        new = suggestion(target, scored, language)
        allowed = request.exclude.isdisjoint((new.word.lower(), new.lemma))
        if allowed and not overlaps((new.edit.start, new.edit.end), kept):
            suggestions.append(new)
    return Result(
        target.text,
        target.start,
        target.end,
        target.word,
        suggestions,
        found.note,
        list(found.senses),
    )


def suggestion(target: Target, scored: Scored, language: Language) -> Suggestion:
    """A scored word as the user gets it."""
    made = scored.candidate or language.insert(target, scored.word)
    marks = made.informal, made.caution, scored.sense
    return Suggestion(made.word, made.lemma, scored.score, made.edit, scored.explanation, *marks)


def honest(
    scored: list[Scored], target: Target, request: Request
) -> tuple[list[Scored], str | None]:
    """Calibrated scores, best first, and a note if none is likely to fit.

    A simpler word is no gain if it means something else, so only likely ones are kept then.
    """
    least = _SAME_MEANING if request.simpler else WEAK
    likely = [entry for entry in scored if entry.score >= least]
    if request.simpler:
        return (
            likely,
            None if likely else f'"{target.word}" is already plain: no simpler word fits.',
        )
    return scored, None if likely else f'Nothing is likely to fit in place of "{target.word}" here.'
