"""A quick upper bound on the chance of a capture, where a throw is one number. It lets a search skip most of a turn.

It pretends that each token is alone, is never blocked or forced, and may sit out any roll. That tells which throws
could hit on the next roll, on the one after, and so on, and which could earn another roll. Those sets are packed
into one number, a field for each roll, so that the tokens' sets are joined by a single `|`. A token is in one
place at a time and a roll moves one token, which limits how many of those throws can be on offer at once.
Any lucky throw is called a 6 here, and a move is called lucky if it earns a roll other than by being a 6.
A move that earns extra steps is taken for a hit.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple

from ..kernel.board import holds, is_in, is_open
from ..kernel.hand import numbers
from ..kernel.records import MOVE, START, YARD, State
from ..kernel.turn import bonus_for, is_third_six, one_more_six, six_earns_a_roll
from .free_moves import FreeMoves, Interval, moves_in_pairs, setting_out_from

LAST = 8  # this roll stands for all later ones too


class Outlook(NamedTuple):
    """How a turn could go on from a position, whatever the target."""

    throws: int  # that could earn another roll, roll by roll
    lucky: int  # the weight of those that now earn one other than by being a 6
    after_six: int  # the most that a move with a 6 could add to that
    after_luck: int  # and the most that a lucky move could
    sixes: int  # in a row so far


class Aim(NamedTuple):
    """What one token could do to one target."""

    throws: int  # that could hit, roll by roll
    at_once: int  # the greatest weight of those that hit from one place


class _Prospects(NamedTuple):
    """Of one token."""

    rolls: dict[int, int]  # the fewest to each place, with the turn still going
    throws: int
    after_six: int
    after_luck: int
    to_luck: int  # rolls before its first lucky move
    steps: Aim  # at extra steps


class Bounds:
    """For one attacker. `prizes` is the set of its places where a capture would earn something."""

    def __init__(self, free: FreeMoves, prizes: int) -> None:
        r = self._rulebook = free.rulebook
        self._free, self._sums, self._has_steps = free, _sums_for(free), r.capture_steps or r.home_steps
        self._bonus_moves: dict[int, list[tuple[int, int, bool]]] = {}
        self._lucky, self._earning_steps = dict[int, int](), dict[int, int]()
        for place, moves in self._sums.moves.items():
            marked = [(throw, to, self._is_lucky(throw, number, place, to, prizes)) for throw, number, to in moves]
            self._bonus_moves[place] = [
                move for move in marked if move[2] or r.bank_sixes or (holds(free.sixes, move[0]) and r.bonus_on_six)
            ]
            self._lucky[place] = free.weigh(sum({1 << throw for throw, _, lucky in marked if lucky}))
            if self._has_steps:
                self._earning_steps[place] = sum({1 << n for n, _, to in moves if free.earns_steps(place, to, prizes)})
        self._prospects = lru_cache(maxsize=None)(self._look_ahead)
        self._aims = lru_cache(maxsize=None)(self._aim)

    def _is_lucky(self, throw: int, number: int, place: int, target: int, prizes: int) -> bool:
        r = self._rulebook
        if self._free.sixes >> throw & 1 and self._sums.six_always_earns and not r.bank_sixes:
            return False
        return bool(bonus_for(r, number, place, target, holds(prizes, target)))

    def _look_ahead(self, start: int) -> _Prospects:
        rolls, queue, throws, to_luck = {start: 0}, [start], 0, LAST
        gains = {False: 0, True: -self._free.total}
        for place in queue:
            for throw, target, lucky in self._bonus_moves[place]:
                throws |= self._sums.from_roll[rolls[place]] << throw
                gain = self._lucky[target] - self._lucky[place]
                if holds(self._free.sixes, throw):
                    gains[False] = max(gains[False], gain)
                if lucky:
                    gains[True], to_luck = max(gains[True], gain), min(to_luck, rolls[place])
                if target not in rolls:
                    rolls[target] = min(rolls[place] + 1, LAST)
                    queue.append(target)
        steps = self._by_way_of(self._earning_steps, rolls)
        return _Prospects(rolls, throws, gains[False], gains[True], to_luck, steps)

    def _by_way_of(self, sources: dict[int, int], rolls: dict[int, int]) -> Aim:
        """Given the throws that would do it from each place."""
        throws = at_once = 0
        for source, hits in sources.items():
            if source in rolls:
                throws |= hits * self._sums.from_roll[rolls[source]]
                at_once = max(at_once, self._free.weigh(hits))
        return Aim(throws, at_once)

    def _aim(self, place: int, target: int) -> Aim:
        prospects = self._prospects(place)
        aim = self._by_way_of(self._sums.ways_onto.get(target, {}), prospects.rolls)
        return Aim(aim.throws | prospects.steps.throws, aim.at_once + prospects.steps.at_once)

    def _outlook(self, places: list[int], sixes: int) -> Outlook:
        r, from_roll = self._rulebook, self._sums.from_roll
        rolls, each, after_six, after_luck, _, _ = zip(*map(self._prospects, places), strict=True)
        throws, lucky = from_roll[0] * self._free.sixes * r.bonus_on_six, sum(map(self._lucky.__getitem__, places))
        for more in each:
            throws |= more
        pair = 1 + moves_in_pairs(r)  # a pair moves two tokens with one roll
        if r.entry_tries > 1 and YARD in places:  # once the track is empty, any unused roll may be tried again
            to_get_in = (_to_get_in(some) for place, some in zip(places, rolls, strict=True) if is_open(place))
            if (empty := 0 if r.huffing else sum(to_get_in) / pair) < inf:
                any_throw = self._sums.any_throw * from_roll[int(min(empty, LAST))]
                return Outlook(throws | any_throw, self._free.total, 0, 0, 0)
        return Outlook(throws, lucky, pair * max(after_six), max(max(after_luck), pair * max(after_luck)), sixes)

    def of(self, s: State) -> Callable[[int], Interval]:
        """For a target: no way of playing on from `s` captures there more often than the second number."""
        places = setting_out_from(s, self._rulebook)
        return partial(self._between, s, places, None if self._rulebook.bank_sixes else self._outlook(places, s.sixes))

    def _between(self, s: State, places: list[int], outlook: Outlook | None, target: int) -> Interval:
        if self._has_steps and not self._free.may_reach(places, target):
            return 0, 0
        if self._has_steps and s.hand:
            return 0, self._free.one
        throws = at_once = 0
        for place in places:
            more, weight = self._aims(place, target)
            throws, at_once = throws | more, at_once + weight
        if outlook is None:
            return 0, self._with_bank(throws, places, s)
        return 0, self._free.one if s.hand else throws and self._sums.bound(throws, at_once, *outlook, LAST)

    def _with_bank(self, throws: int, places: list[int], s: State) -> int:
        """A bank plays its numbers in any order, so this only tells what its few moves cannot reach."""
        moves = len(numbers(s.hand)) if s.phase == MOVE else 3
        goes_on = s.bonus or self._rulebook.entry_tries > 1 or any(self._prospects(p).to_luck < moves for p in places)
        return self._free.one if throws & (-1 if goes_on else (1 << self._sums.field * moves) - 1) else 0


class _Sums:
    """Adds a bound up, roll by roll. It depends on the rules alone, so positions share what it remembers."""

    def __init__(self, free: FreeMoves) -> None:
        r = self._rulebook = free.rulebook
        self._free, self.field = free, len(free.weights)
        self.any_throw, self.six_always_earns = (1 << self.field) - 1, bool(r.bonus_on_six and not r.max_six_bonuses)
        self.from_roll = [sum(1 << self.field * later for later in range(roll, LAST + 1)) for roll in range(LAST + 1)]
        self.moves = {place: sorted(free.moves(place)) for place in free.targets}
        #: For each target, the places that it can be hit from, each with its set of throws.
        self.ways_onto: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for place, moves in self.moves.items():
            for throw, _, target in moves:
                self.ways_onto[target][place] |= 1 << throw
        if r.free_entry_after:
            self.ways_onto[START][YARD] = self.any_throw
        self.bound = lru_cache(maxsize=50_000)(self._bound)

    def _bound(
        self, hitting: int, at_once: int, going: int, lucky: int, by_six: int, by_luck: int, sixes: int, rolls: int
    ) -> int:
        """The bound with so many rolls still told apart; the lowest field of each set is the next roll."""
        r, free, hits, goes = self._rulebook, self._free, hitting & self.any_throw, going & self.any_throw
        if not rolls:
            return hits and -(-free.weigh(hits) * free.one // (free.total - free.weigh(goes & ~hits)))
        if is_third_six(r, run := one_more_six(r, sixes)):
            hits, goes = hits & ~free.sixes, goes & ~free.sixes
        if free.weigh(hits) <= at_once:
            goes &= ~hits
        total, later = min(free.weigh(hits), at_once) * free.one, (hitting >> self.field, at_once, going >> self.field)
        if goes & free.sixes and six_earns_a_roll(r, run):
            total += free.weigh(goes & free.sixes) * self.bound(*later, lucky + by_six, by_six, by_luck, run, rolls - 1)
            goes &= ~free.sixes
        if others := min(free.weigh(goes), lucky):
            total += others * self.bound(*later, max(0, lucky + by_luck), by_six, by_luck, 0, rolls - 1)
        return min(-(-total // free.total), free.one)


def _to_get_in(rolls: dict[int, int]) -> float:
    return min((count for place, count in rolls.items() if is_in(place)), default=inf)


_sums_for = lru_cache(maxsize=4)(_Sums)
bounds_for = lru_cache(maxsize=8)(Bounds)
