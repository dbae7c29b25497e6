"""Checks on what a caller passes, with messages that say what is wanted."""

from collections.abc import Iterable

from motjuste.errors import UsageError

MAX_CANDIDATES = 5000
MAX_CANDIDATE_LENGTH = 500


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuse a value that is neither None nor one of `choices`."""
    if value is not None and value not in choices:
        raise UsageError(f"{name} is one of {', '.join(choices)}, not {value!r}.")


def check_range(name: str, value: object, low: float, high: float, whole: bool = False) -> None:
    """Refuse a value that is no number from `low` to `high`."""
    kinds = int if whole else (int, float)
    if isinstance(value, bool) or not isinstance(value, kinds) or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise UsageError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}.")


def checked_words(name: str, words: Iterable[str]) -> list[str]:
    """A list of strings. One string alone is refused, since it would be read letter by letter."""
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise UsageError(f'{name} must be a list of strings, such as ["fine", "big"].')
    return listed


def checked_candidates(candidates: Iterable[str]) -> list[str]:
    """Each of a user's candidates, once."""
    given = checked_words("candidates", candidates)
    if not 0 < len(given) <= MAX_CANDIDATES:
        raise UsageError(f"There are {len(given):,} candidates. Give 1 to {MAX_CANDIDATES:,}.")
    for candidate in given:
        if not 0 < len(candidate.strip()) <= MAX_CANDIDATE_LENGTH:
            raise UsageError(
                f"The candidate {candidate[:20]!r} has {len(candidate.strip()):,} characters. "
                f"Give words or phrases of 1 to {MAX_CANDIDATE_LENGTH}."
            )
    return list(dict.fromkeys(given))
