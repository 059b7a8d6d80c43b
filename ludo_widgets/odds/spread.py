"""Following chance through a turn in which every choice is fixed."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

from ..engine.kernel.event_flags import TURN_ENDED
from ..engine.kernel.records import UNDO, Rulebook, State
from ..support.cancellation import Cancelled, never
from .budget import Budget, OverBudget
from .steps import Option, Stepper, in_full

NEGLIGIBLE = Fraction(1, 10**18)  # a position less likely than this is not followed
MOST_STEPS = 5_000

End = TypeVar("End", bound=Hashable)


def turn_key(s: State, r: Rulebook) -> tuple[int, ...]:
    """Equal for two states of one turn if they end alike, even when three 6s are undone."""
    undoable = (*s.old_place, s.old_misses) if r.three_sixes == UNDO and s.sixes else ()
    return *in_full(s, s.sixes), *undoable


def turn_ends(
    start: State,
    stepper: Stepper,
    choose: Callable[[State, list[Option]], Option],
    read: Callable[[State], End],
    cancelled: Cancelled = never,
) -> tuple[dict[End, Fraction], Fraction]:
    """What `read` finds when the turn is over, with its chance; and the chance of the ways that were not followed.

    The likeliest position is always taken next, and rolls that change nothing are left out of the count.
    """
    ends: dict[End, Fraction] = defaultdict(Fraction)
    work, order, r = Budget(MOST_STEPS, cancelled), count(), stepper.rulebook
    waiting = {turn_key(start, r): (start, Fraction(1))}
    queue = [(-1.0, next(order), turn_key(start, r))]
    while queue:
        key = heappop(queue)[2]
        if key not in waiting or waiting[key][1] < NEGLIGIBLE:
            continue
        try:
            work.spend(1)
        except OverBudget:
            break
        s, chance = waiting.pop(key)
        options = stepper.options(s)
        if options:
            ways = [(1, stepper.play(s, choose(s, options)))]
        else:
            ways = [(faces, stepper.roll(s, face)) for face, faces in stepper.faces]
        onward = [(n, to, None if flags & TURN_ENDED else turn_key(to, r)) for n, (to, flags, _) in ways]
        total = sum(faces for faces, _, there in onward if there != key)
        for faces, to, there in onward:
            if there is None:
                ends[read(to)] += chance * faces / total
            elif there != key:
                waiting[there] = to, chance * faces / total + (waiting[there][1] if there in waiting else 0)
                heappush(queue, (-float(waiting[there][1]), next(order), there))
    return dict(ends), sum((chance for _, chance in waiting.values()), Fraction(0))
