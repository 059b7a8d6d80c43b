"""A limit on the work that one answer may take.

Work is counted in looks at a position, not in seconds, so that an answer is the same on every computer.
"""

from ...support.cancellation import Cancelled, check, never

QUICK = 30_000  # for a whole board at a glance: a second or two
THOROUGH = 300_000  # for one chance: up to half a minute
OVERDRAFT = 3  # times the limit, for searches with no shortcuts
PATIENCE = 4_000  # after this, a glance stops as soon as what is left could not show on the board
UNSEEN = 2e-4
NEW_POSITION = 5  # the looks that it costs to make one
HALFWAY = 2  # and to pass through one between two dice
WAYS_IN_A_LOOK = 32  # a position with more ways on takes more looks


class OverBudget(Exception):
    """The limit was reached. What is known so far still holds."""


class Budget:
    """With `rough`, as in any glance, an answer is wanted however little is known of it at the limit."""

    def __init__(self, limit: int, cancelled: Cancelled = never, *, glance: bool = False, rough: bool = False) -> None:
        self._limit, self._cancelled, self._glance, self._spent = limit, cancelled, glance, 0
        self.may_be_rough = rough or glance
        self.overdrawn = False  # while set, the limit is stretched: the answer would otherwise say too little

    def spend(self, looks: int) -> None:
        check(self._cancelled)
        self._spent += looks
        if self._spent > (min(OVERDRAFT * self._limit, THOROUGH) if self.overdrawn else self._limit):
            raise OverBudget

    def cut_to(self, limit: int) -> None:
        self._limit = min(self._limit, limit)

    def is_worth_narrowing(self, gap: float) -> bool:
        return not self._glance or self._spent < PATIENCE or gap > UNSEEN


def a_glance(cancelled: Cancelled = never) -> Budget:
    """For a live board, where an answer is wanted now and is written with two digits."""
    return Budget(QUICK, cancelled, glance=True)
