"""Calling off long work whose answer nobody wants any more."""

from collections.abc import Callable

from .errors import LudoError, shown

#: Asked often while work goes on; true means stop.
Cancelled = Callable[[], bool]


class CalledOff(Exception):
    """The `Cancelled` function turned true."""


def never() -> bool:
    return False


def check(cancelled: Cancelled) -> None:
    if not callable(cancelled):
        raise LudoError(f"cancelled must be a function that says whether to stop, not {shown(cancelled)}.")
    if cancelled():
        raise CalledOff
