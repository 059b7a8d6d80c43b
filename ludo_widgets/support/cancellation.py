"""Calling off long work whose answer nobody wants any more."""

from collections.abc import Callable

#: Asked often while work goes on; true means stop.
Cancelled = Callable[[], bool]


class CalledOff(Exception):
    """The `Cancelled` function turned true."""


def never() -> bool:
    return False


def check(cancelled: Cancelled) -> None:
    if cancelled():
        raise CalledOff
