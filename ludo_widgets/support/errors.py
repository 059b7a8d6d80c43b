"""The one kind of error that users meet, and the checks that word it."""

import operator
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from .wording import listed


class LudoError(ValueError):
    """Something was not allowed. The message says what, and nothing has changed.

    >>> import ludo_widgets as lw
    >>> try:
    ...     lw.Game("clasic")
    ... except lw.LudoError as error:
    ...     print(str(error).split(" The")[0])
    There is no preset called 'clasic'. Did you mean 'classic'?
    """


def shown(value: object) -> str:
    """A value as it is quoted in a message, cut short if someone pasted a lot."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write out thousands of digits
        text = "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(
    kind: str, given: object, valid: Iterable[str], advice: str = "", also: Mapping[str, str] | None = None
) -> LudoError:
    """The error for a name that is not one of `valid`, with the nearest one. `also` maps other words to names."""
    names = list(valid)
    meant = {**(also or {}), **{name: name for name in names}}
    nearest = get_close_matches(str(given)[:100].lower(), meant, n=1, cutoff=0.4)
    hint = f"Did you mean {meant[nearest[0]]!r}?" if nearest else ""
    sentences = f"There is no {kind} called {shown(given)}.", hint, advice, f"The choices are {listed(names)}."
    return LudoError(" ".join(filter(None, sentences)))


def whole_number(name: str, value: Any, low: int, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; True and 2.5 do not."""
    span = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    problem = f"{name} must be a whole number {span}, not {shown(value)}."
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        raise LudoError(f"{problem} Write it without the point, as {value:.0f}.")
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise LudoError(problem)
    number = operator.index(value)
    nearest = max(low, number if high is None else min(number, high))
    if nearest != number:
        raise LudoError(f"{problem} The nearest is {nearest:,}.")
    return number
