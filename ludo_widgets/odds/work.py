"""A limit on the work that one answer may take, and a way to call it off.

Work is counted in looks at a position, not in seconds, so that an answer is the same on every computer.
"""

from collections.abc import Callable

QUICK = 30_000  # for a whole board at a glance: a second or two
THOROUGH = 500_000  # for one chance: up to half a minute
NEW_POSITION = 5  # the looks that it costs to make one

#: Asked often while work goes on; true means that nobody wants the answer any more.
Cancelled = Callable[[], bool]


class CalledOff(Exception):
    """The `Cancelled` function turned true."""


class OutOfWork(Exception):
    """The limit was reached. What is known so far still holds."""


def never() -> bool:
    return False


class Work:
    def __init__(self, limit: int, cancelled: Cancelled = never) -> None:
        self._left, self._cancelled = limit, cancelled

    def spend(self, looks: int) -> None:
        if self._cancelled():
            raise CalledOff
        self._left -= looks
        if self._left < 0:
            raise OutOfWork
