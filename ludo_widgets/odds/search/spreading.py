"""Following chance through a turn in which every choice is fixed."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

from ...engine.interface import Keys, Option, Referee, State
from ...support.cancellation import Cancelled, never
from .budget import Budget, OverBudget

NEGLIGIBLE = Fraction(1, 10**18)  # a position less likely than this is not followed
MOST_STEPS = 5_000

End = TypeVar("End", bound=Hashable)


def turn_ends(
    start: State,
    referee: Referee,
    choose: Callable[[State, list[Option]], Option],
    read: Callable[[State], End],
    cancelled: Cancelled = never,
    is_decided: Callable[[State], bool] = lambda s: False,
) -> tuple[dict[End, Fraction], Fraction]:
    """What `read` finds when the turn is over, with its chance; and the chance of the ways that were not followed,
    or that never end.

    The likeliest position is always taken next, and rolls that change nothing are left out of the count.
    A turn is followed no further once `is_decided` says that the rest cannot matter.
    """
    ends: dict[End, Fraction] = defaultdict(Fraction)
    budget, order, key_of = Budget(MOST_STEPS, cancelled), count(), Keys(referee.rulebook)
    waiting = {key_of(start): (start, Fraction(1))}
    queue = [(-1.0, next(order), key_of(start))]
    while queue:
        key = heappop(queue)[2]
        if key not in waiting or waiting[key][1] < NEGLIGIBLE:
            continue
        try:
            budget.spend(1)
        except OverBudget:
            break
        s, chance = waiting.pop(key)
        options = referee.options(s)
        if options:
            ways = [(1, referee.play(s, choose(s, options)))]
        else:
            ways = [(weight, referee.roll(s, throw)) for throw, weight in referee.throws(s.to_move)]
        onward = [
            (n, to.state, key_of(to.state) if to.turn_goes_on and not is_decided(to.state) else None) for n, to in ways
        ]
        total = sum(weight for weight, _, there in onward if there != key)
        for weight, to, there in onward:
            if there is None:
                ends[read(to)] += chance * weight / total
            elif there != key:
                waiting[there] = to, chance * weight / total + (waiting[there][1] if there in waiting else 0)
                heappush(queue, (-float(waiting[there][1]), next(order), there))
    return dict(ends), 1 - sum(ends.values(), Fraction(0))
