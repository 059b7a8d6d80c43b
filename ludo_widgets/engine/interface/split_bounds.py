"""Quick bounds on the chance of a capture, where a throw is two numbers. Any lucky throw is called a 6 here.

The upper bound gives each token all the dice to itself, to use or to sit out, and adds up the tokens' chances.
A move that earns a roll or extra steps is taken for a hit. Where the tokens never get in each other's way, a throw
that one of them could hit with does hit, which gives a lower bound too.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from ..codes import members
from ..kernel.board import holds, is_open
from ..kernel.records import NO_PAIRS, SHARE, START, UNDO, WALL, YARD, Rulebook, State
from ..kernel.turn import bonus_for, is_third_six, one_more_six, six_earns_a_roll
from .free_moves import FreeMoves, Interval, setting_out_from

ROUNDS = 4  # of 6s; one more is taken to hit


def _tokens_are_independent(r: Rulebook) -> bool:
    """Whether a free move is always legal, and a landing always captures for good."""
    forced = r.clear_start or r.must_enter or r.must_capture or r.huffing or r.free_entry_after
    changeable = r.capture_to_finish or r.skip_points or r.entry_captures or r.three_sixes == UNDO
    return not forced and not changeable and r.own_tokens == SHARE and r.pairs in (NO_PAIRS, WALL)


def _legs(free: FreeMoves, place: int) -> Iterator[tuple[int, int, int, int, bool]]:
    """Each move that one token could make with a throw: throw, number, source, target, and if it uses up the throw."""
    for throw, number, target in free.moves(place):
        other = sum(free.numbers[throw]) - number
        yield throw, number, place, target, not other
        yield from ((throw, other, target, further, True) for further in free.targets[target].get(other, ()))


class SplitBounds:
    """For one attacker. `prizes` is the set of its places where a capture would earn something."""

    def __init__(self, free: FreeMoves, prizes: int) -> None:
        r = self._rulebook = free.rulebook
        self._free, self._sixes = free, list(members(free.sixes * r.bonus_on_six))
        self._has_lower = _tokens_are_independent(r)
        self._hits = {place: [0] * (YARD + 1) for place in free.targets}  # by place and target, a set of throws
        self._earning = dict.fromkeys(free.targets, 0)  # by place, the throws that may earn a roll or steps
        self._stops = {place: {six: {place} for six in self._sixes} for place in free.targets}
        self._full_stops = {place: dict[int, int]() for place in free.targets}  # on the track, after both numbers
        earn_anyway = free.sixes * (r.bonus_on_six and not r.max_six_bonuses)
        for place in free.targets:
            for throw, number, source, to, is_last in _legs(free, place):
                self._hits[place][to] |= 1 << throw
                rolls = bonus_for(r, number, source, to, holds(prizes, to)) and not earn_anyway >> throw & 1
                self._earning[place] |= (rolls or free.earns_steps(source, to, prizes)) << throw
                if throw in self._sixes:
                    self._stops[place][throw].add(to)
                    if is_last and is_open(to) and not r.capture_steps:
                        self._full_stops[place][throw] = to
        if r.free_entry_after:
            self._hits[YARD][START] = (1 << len(free.weights)) - 1
        self._earners = sum(1 << place for place, throws in self._earning.items() if throws)
        self._alone, self._after_six = cache(self._alone_at_most), cache(self._after_each_six)

    def _alone_at_most(self, place: int, target: int, sixes: int, rounds: int) -> int:
        free, reach = self._free, self._free.reach[place]
        if not (holds(reach, target) or self._hits[place][target] or (reach | 1 << place) & self._earners):
            return 0
        return self._at_most([place], target, sixes, rounds - 1) if rounds else free.one

    def _after_each_six(self, place: int, target: int, sixes: int, rounds: int) -> list[int]:
        by_six = self._stops[place].values()
        return [max([self._alone(stop, target, sixes, rounds) for stop in stops]) for stops in by_six]

    def _at_most(self, places: list[int], target: int, sixes: int, rounds: int) -> int:
        free, run, hits = self._free, one_more_six(self._rulebook, sixes), 0
        for place in places:
            hits |= self._hits[place][target] | self._earning[place]
        if is_third_six(self._rulebook, run):
            return -(-free.weigh(hits & ~free.sixes) * free.one // free.total)
        total = free.weigh(hits) * free.one
        after = zip(self._sixes, *[self._after_six(place, target, run, rounds) for place in places], strict=True)
        for six, *chances in after if six_earns_a_roll(self._rulebook, run) else ():
            if not hits >> six & 1:
                total += free.weights[six] * min(sum(chances), free.one)
        return -(-total // free.total)

    def _at_least(self, places: list[int], target: int, sixes: int) -> int:
        """The throws that hit; and after a 6 that does not, those that hit once some token has played all of it."""
        r, free, run = self._rulebook, self._free, one_more_six(self._rulebook, sixes)
        each, hits, twice = [self._hits[place][target] for place in places], 0, 0
        for some in each:
            twice, hits = twice | hits & some, hits | some
        if is_third_six(r, run):
            return free.weigh(hits & ~free.sixes) * free.one // free.total
        total, played = free.weigh(hits) * free.total, ~(free.sixes * is_third_six(r, one_more_six(r, run)))
        for six in self._sixes if six_earns_a_roll(r, run) else ():
            best = 0
            for place, own in zip(places, each, strict=True) if not hits >> six & 1 else ():
                if (stop := self._full_stops[place].get(six)) is not None:
                    best = max(best, free.weigh((hits & ~own | twice | self._hits[stop][target]) & played))
            total += free.weights[six] * best
        return total * free.one // free.total**2

    def of(self, s: State) -> Callable[[int], Interval]:
        """For a target: the best way of playing on from `s` captures there this often, at least and at most."""
        return partial(self._between, s, setting_out_from(s, self._rulebook))

    def _between(self, s: State, places: list[int], target: int) -> Interval:
        if not self._free.may_reach(places, target):
            return 0, 0
        if s.hand or (self._rulebook.entry_tries > 1 and YARD in places):
            return 0, self._free.one
        high = self._at_most(places, target, s.sixes, ROUNDS)
        return self._has_lower and high and self._at_least(places, target, s.sixes), high


split_bounds_for = lru_cache(maxsize=8)(SplitBounds)
