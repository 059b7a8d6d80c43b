"""What one token could do if nothing held it back. The bounds on a capture are built from this."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from math import lcm

from ...rules import Rules
from ..codes import places_of, throw_code
from ..encode import encode
from ..kernel import board
from ..kernel.dice import first_die, is_lucky, second_die
from ..kernel.moves import add_moves
from ..kernel.records import (
    BLOCKADE,
    CENTRE,
    EACH,
    NEVER,
    NO_PAIRS,
    SHARE,
    SPLIT,
    STACK,
    START,
    WALL,
    YARD,
    Moves,
    Rulebook,
    State,
)
from ..kernel.turn import begin, gets_home
from ..position import Throw

#: The least and the most that a chance can be, as whole numbers out of `certainty`.
Interval = tuple[int, int]


def certainty(rules: Rules) -> int:
    """The whole number that stands for a chance of 1. It has factors enough that the search divides it exactly."""
    counts = {len(die) ** (1 if rules.two_dice == "no" else 2) for die in rules.player_dice or [rules.die]}
    return int(lcm(*counts) ** 64 * lcm(*range(1, min(max(counts), 100) + 1)) ** 8)


class FreeMoves:
    """For a player with these `throws`, whom only `walls` on these places stop. Throw i is bit i of a set."""

    def __init__(self, rules: Rules, throws: tuple[tuple[Throw, int], ...], walls: tuple[int, ...] = ()) -> None:
        r = self.rulebook = encode(rules, 1)
        self.one, self.weights = certainty(rules), [weight for _, weight in throws]
        self.total, codes = sum(self.weights), [throw_code(throw) for throw, _ in throws]
        self.sixes = sum(is_lucky(r, code) << i for i, code in enumerate(codes))
        self.numbers = [_numbers(r, code) for code in codes]
        every = {r.capture_steps, r.home_steps}.union(*self.numbers) - {0}
        #: For each place and number, every target that the kernel could ever allow.
        self.targets = {place: _targets(r, place, every, walls) for place in {*places_of(r), CENTRE}}
        self.weigh = lru_cache(maxsize=50_000)(self._weigh)

    def _weigh(self, throws: int) -> int:
        return sum(weight for i, weight in enumerate(self.weights) if throws >> i & 1)

    def moves(self, place: int) -> Iterator[tuple[int, int, int]]:
        """Each throw, with a number that it may give and a target of that number."""
        for throw, numbers in enumerate(self.numbers):
            yield from ((throw, number, to) for number in numbers for to in self.targets[place].get(number, ()))

    def earns_steps(self, source: int, target: int, prizes: int) -> bool:
        """`prizes` is the set of places where there is something to capture."""
        r = self.rulebook
        return bool((r.capture_steps and prizes >> target & 1) or (r.home_steps and gets_home(r, source, target)))

    def may_reach(self, places: list[int], target: int) -> bool:
        free_piece = target == START and self.rulebook.free_entry_after != 0
        return free_piece or any(self.reach[place] >> target & 1 for place in places)

    @cached_property
    def reach(self) -> dict[int, int]:
        """For each place, the set of those that any number of moves could lead to."""
        onward = {place: set[int]().union(*by_number.values()) for place, by_number in self.targets.items()}
        reach, grew = {place: sum(1 << to for to in some) for place, some in onward.items()}, True
        while grew:
            before = dict(reach)
            for place in sorted(onward, reverse=True):
                for to in onward[place]:
                    reach[place] |= reach[to]
            grew = reach != before
        return reach


def setting_out_from(s: State, r: Rulebook) -> list[int]:
    """The places of the mover's tokens; and the yard once more for each that may be huffed."""
    places = s.place[EACH * s.to_move : EACH * s.to_move + r.tokens]
    return places + [YARD] * sum(map(board.is_open, places)) if r.huffing else places


def _numbers(r: Rulebook, throw: int) -> tuple[int, ...]:
    """Both of split dice; otherwise each that the throw may count as."""
    if r.two_dice == SPLIT:
        return first_die(throw), second_die(throw)
    return first_die(throw) + second_die(throw), *[r.lucky_steps] * bool(r.lucky_steps and is_lucky(r, throw))


def moves_in_pairs(r: Rulebook) -> bool:
    return r.pairs in (BLOCKADE, STACK)


def _targets(r: Rulebook, place: int, numbers: set[int], walls: tuple[int, ...]) -> dict[int, set[int]]:
    free = replace(
        r,
        tokens=1 + moves_in_pairs(r),
        pairs=WALL if walls else BLOCKADE if moves_in_pairs(r) else NO_PAIRS,
        players=2,
        rivals=[board.tokens_of(1)],
        own_tokens=SHARE,
        lane_jumping=1,
        clear_start=NEVER,
    )
    s, m = State(advantage=int(r.skip_points and board.is_point(r, place))), Moves()
    begin(s, free)
    board.put(s, free, (1 << free.tokens) - 1, place)
    for wall in walls:
        s.paired = 0b11 << EACH
        s.on[wall] |= s.paired
    found = {number: set[int]() for number in numbers}
    for s.has_captured in range(1 + r.capture_to_finish):
        for number, targets in found.items():
            m.count = 0
            add_moves(s, free, m, number)
            targets.update(m.target[: m.count])
    return found


free_moves = lru_cache(maxsize=32)(FreeMoves)
