"""The one exception family, and the check for an optional dependency."""

import importlib.util


class MotjusteError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""


class UsageError(MotjusteError, ValueError):
    """A wrong call: a text without a target, an option out of range."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Name the extra to install if any of `modules` is missing."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MotjusteError(
                f"{purpose} needs {module}, which is not installed. "
                f'Install motjuste with its [{extra}] extra: pip install ".[{extra}]" in a clone.'
            )
