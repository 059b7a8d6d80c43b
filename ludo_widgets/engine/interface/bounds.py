"""A quick upper bound on the chance of a capture, which lets a search skip most of a turn under foreseen rules.

It pretends that each token is alone, is never blocked or forced, and may sit out any roll. That tells which faces
could hit on the next roll, on the one after, and so on, and which could earn another roll. Those sets are packed
into one number, a field for each roll, so that the tokens' sets are joined by a single `|`. A token is in one
place at a time and a roll moves one token, which limits how many of those faces can be on offer at once.
A move is called lucky if it earns a roll other than by being a 6.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from math import inf, lcm
from typing import NamedTuple

from ...rules import Rules
from ..codes import places_of
from ..encode import encode
from ..kernel.board import holds, is_in, is_open, is_point, put
from ..kernel.hand import numbers
from ..kernel.moves import add_moves
from ..kernel.records import (
    BLOCKADE,
    CENTRE,
    EACH,
    MOVE,
    NEVER,
    NO_PAIRS,
    SHARE,
    SIX,
    START,
    YARD,
    Moves,
    State,
)
from ..kernel.turn import begin, bonus_for, is_third_six, one_more_six, six_earns_a_roll

FIELD = 21  # bits: one for each number that a die may show
ANY_FACE = (1 << FIELD) - 1
LAST = 8  # this roll stands for all later ones too
FROM_ROLL = [sum(1 << FIELD * later for later in range(roll, LAST + 1)) for roll in range(LAST + 1)]


def certainty(rules: Rules) -> int:
    """The whole number that stands for a chance of 1. It has factors enough that the search divides it exactly."""
    counts = {len(die) ** (1 if rules.two_dice == "no" else 2) for die in rules.player_dice or [rules.die]}
    return int(lcm(*counts) ** 64 * lcm(*range(1, min(max(counts), 100) + 1)) ** 8)


@lru_cache(maxsize=32)
def free_moves(rules: Rules) -> dict[int, list[tuple[int, int]]]:
    """For each place, every (number, target) that the kernel could ever allow from it."""
    r = encode(rules, 1)
    paired = r.pairs != NO_PAIRS
    free = replace(
        r,
        tokens=1 + paired,
        pairs=BLOCKADE if paired else NO_PAIRS,
        go_round=r.go_round or r.capture_to_finish,
        capture_to_finish=0,
        own_tokens=SHARE,
        lane_jumping=1,
        clear_start=NEVER,
    )
    moves, m = {}, Moves()
    for place in {*places_of(r), CENTRE}:
        s = State(advantage=int(r.skip_points and is_point(r, place)))
        begin(s, free)
        put(s, free, (1 << free.tokens) - 1, place)
        found = set()
        for face in set(rules.die) - {0}:
            m.count = 0
            add_moves(s, free, m, face)
            found |= {(face, target) for target in m.target[: m.count]}
        moves[place] = sorted(found)
    return moves


@lru_cache(maxsize=32)
def _ways_onto(rules: Rules) -> dict[int, list[tuple[int, int]]]:
    """For each target, the places that it can be hit from, each with its set of faces."""
    faces: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for place, moves in free_moves(rules).items():
        for face, target in moves:
            faces[target][place] |= 1 << face
    if rules.free_entry_after:
        faces[START][YARD] = ANY_FACE
    return {target: list(sources.items()) for target, sources in faces.items()}


class Outlook(NamedTuple):
    """How a turn could go on from a position, whatever the target."""

    faces: int  # that could earn another roll, roll by roll
    lucky: int  # how many faces now earn one other than by being a 6
    after_six: int  # the most that a move with a 6 could add to that count
    after_luck: int  # and the most that a lucky move could
    sixes: int  # in a row so far


class Aim(NamedTuple):
    """What one token could do to one target."""

    faces: int  # that could hit, roll by roll
    at_once: int  # the most faces that hit from one place


class _Prospects(NamedTuple):
    """Of one token."""

    rolls: dict[int, int]  # the fewest to each place, with the turn still going
    faces: int
    after_six: int
    after_luck: int
    to_luck: int  # rolls before its first lucky move


class Bounds:
    """For one attacker. `prizes` is the set of its places where it could capture."""

    def __init__(self, rules: Rules, prizes: int) -> None:
        r = self._rulebook = encode(rules, 1)
        self._one, self._sums, self._ways_onto = certainty(rules), _sums_for(rules), _ways_onto(rules)
        self._bonus_moves: dict[int, list[tuple[int, int, bool]]] = {}
        for place, moves in free_moves(rules).items():
            marked = [(face, target, self._is_lucky(face, place, target, prizes)) for face, target in moves]
            self._bonus_moves[place] = [
                move for move in marked if move[2] or r.bank_sixes or (move[0] == SIX and r.bonus_on_six)
            ]
        self._lucky = {
            place: self._sums.count(sum({1 << face for face, _, lucky in moves if lucky}))
            for place, moves in self._bonus_moves.items()
        }
        self._prospects = lru_cache(maxsize=None)(self._look_ahead)
        self._aims = lru_cache(maxsize=None)(self._aim)

    def _is_lucky(self, face: int, place: int, target: int, prizes: int) -> bool:
        r = self._rulebook
        if face == SIX and self._sums.six_always_earns and not r.bank_sixes:
            return False
        return bool(bonus_for(r, face, place, target, holds(prizes, target)))

    def _look_ahead(self, start: int) -> _Prospects:
        rolls, queue, faces, to_luck = {start: 0}, [start], 0, LAST
        gains = {False: 0, True: -self._rulebook.faces[0]}
        for place in queue:
            for face, target, lucky in self._bonus_moves[place]:
                faces |= FROM_ROLL[rolls[place]] << face
                gain = self._lucky[target] - self._lucky[place]
                if face == SIX:
                    gains[False] = max(gains[False], gain)
                if lucky:
                    gains[True], to_luck = max(gains[True], gain), min(to_luck, rolls[place])
                if target not in rolls:
                    rolls[target] = min(rolls[place] + 1, LAST)
                    queue.append(target)
        return _Prospects(rolls, faces, gains[False], gains[True], to_luck)

    def _aim(self, place: int, target: int) -> Aim:
        rolls, faces, at_once = self._prospects(place).rolls, 0, 0
        for source, hits in self._ways_onto.get(target, ()):
            if source in rolls:
                faces |= hits * FROM_ROLL[rolls[source]]
                at_once = max(at_once, self._sums.count(hits))
        return Aim(faces, at_once)

    def _outlook(self, places: list[int], sixes: int) -> Outlook:
        r = self._rulebook
        rolls, each, after_six, after_luck, _ = zip(*map(self._prospects, places), strict=True)
        faces, lucky = FROM_ROLL[0] << SIX if r.bonus_on_six else 0, sum(map(self._lucky.__getitem__, places))
        for more in each:
            faces |= more
        if r.entry_tries > 1 and YARD in places:  # once the track is empty, any unused roll may be tried again
            to_get_in = (_to_get_in(some) for place, some in zip(places, rolls, strict=True) if is_open(place))
            if (empty := sum(to_get_in)) < inf:
                return Outlook(faces | ANY_FACE * FROM_ROLL[int(min(empty, LAST))], r.faces[0], 0, 0, 0)
        pair = 1 + (r.pairs != NO_PAIRS)  # a pair moves two tokens with one roll
        return Outlook(faces, lucky, pair * max(after_six), max(max(after_luck), pair * max(after_luck)), sixes)

    def of(self, s: State) -> Callable[[int], int]:
        """For a target: no way of playing on from `s` captures there more often than this, out of `certainty`."""
        r, places = self._rulebook, s.place[EACH * s.to_move :][: self._rulebook.tokens]
        return partial(self._at_most, s, places, None if r.bank_sixes else self._outlook(places, s.sixes))

    def _at_most(self, s: State, places: list[int], outlook: Outlook | None, target: int) -> int:
        faces = at_once = 0
        for place in places:
            more, count = self._aims(place, target)
            faces, at_once = faces | more, at_once + count
        if outlook is None:
            return self._with_bank(faces, places, s)
        return self._one if s.hand else faces and self._sums.bound(faces, at_once, *outlook, LAST)

    def _with_bank(self, faces: int, places: list[int], s: State) -> int:
        """A bank plays its numbers in any order, so this only tells what its few moves cannot reach."""
        moves = len(numbers(s.hand)) if s.phase == MOVE else 3
        goes_on = s.bonus or self._rulebook.entry_tries > 1 or any(self._prospects(p).to_luck < moves for p in places)
        return self._one if faces & (-1 if goes_on else (1 << FIELD * moves) - 1) else 0


class _Sums:
    """Adds a bound up, roll by roll. It depends on the rules alone, so positions share what it remembers."""

    def __init__(self, rules: Rules) -> None:
        r = self._rulebook = encode(rules, 1)
        self._one, self._counts = certainty(rules), Counter(rules.die)
        self.six_always_earns = bool(r.bonus_on_six and not r.max_six_bonuses)
        self.count = lru_cache(maxsize=4096)(self._count_faces)
        self.bound = lru_cache(maxsize=50_000)(self._bound)

    def _bound(
        self, hitting: int, at_once: int, going: int, lucky: int, by_six: int, by_luck: int, sixes: int, rolls: int
    ) -> int:
        """The bound with so many rolls still told apart; the lowest field of each set is the next roll."""
        r, hits, goes = self._rulebook, hitting & ANY_FACE, going & ANY_FACE
        if not rolls:
            return -(-self.count(hits) * self._one // (r.faces[0] - self.count(goes & ~hits)))
        if is_third_six(r, run := one_more_six(r, sixes)):
            hits, goes = hits & ~(1 << SIX), goes & ~(1 << SIX)
        if self.count(hits) <= at_once:
            goes &= ~hits
        total, later = min(self.count(hits), at_once) * self._one, (hitting >> FIELD, at_once, going >> FIELD)
        if holds(goes, SIX) and six_earns_a_roll(r, run):
            goes &= ~(1 << SIX)
            total += self.count(1 << SIX) * self.bound(*later, lucky + by_six, by_six, by_luck, run, rolls - 1)
        if others := min(self.count(goes), lucky):
            total += others * self.bound(*later, max(0, lucky + by_luck), by_six, by_luck, 0, rolls - 1)
        return min(-(-total // r.faces[0]), self._one)

    def _count_faces(self, numbers: int) -> int:
        return sum(count for face, count in self._counts.items() if holds(numbers, face))


def _to_get_in(rolls: dict[int, int]) -> float:
    return min((count for place, count in rolls.items() if is_in(place)), default=inf)


_sums_for = lru_cache(maxsize=4)(_Sums)
bounds_for = lru_cache(maxsize=8)(Bounds)
