"""How the tokens get from one picture to the next."""

import math
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ..engine.move import Move
from ..engine.position import Position, Token
from .figures import between
from .jumps import way_of_jump
from .scene import Point
from .stage import Look, Stage, stage_for
from .stands import stands

_SQUARE_SECONDS = 0.11
_LONGEST_WALK = 1.0
_LEAP_SECONDS = 0.3  # out of the yard, into the centre, from point to point
_RETURN_SECONDS = 0.45
_FRAMES_A_HOP = 4
_PAUSE_SECONDS = 0.2  # on a square that a token must leave again
_RUNGS = 5  # the hops that a jump takes


@dataclass(frozen=True)
class Flight:
    """One token's way through `points`, a hop from each to the next, from `start` for `seconds`.

    `scales` are its sizes where it leaves and lands, since tokens are drawn smaller on a shared square.
    Every hop takes one beat, unless `beats` says how many each takes.
    """

    token: Token
    points: tuple[Point, ...]
    start: float
    seconds: float
    scales: tuple[float, float] = (1.0, 1.0)
    beats: tuple[int, ...] = ()

    @cached_property
    def _landings(self) -> list[int]:
        """The beat on which it is at each point."""
        return [0, *accumulate(self.beats or [1] * (len(self.points) - 1))]

    def at(self, t: float) -> tuple[float, float, float]:
        """Its x, y and scale, `t` seconds after the step began."""
        if t >= self.start + self.seconds:
            return (*self.points[-1], self.scales[1])
        if t <= self.start:
            return (*self.points[0], self.scales[0])
        hops = len(self.points) - 1
        hop, share, rise, swell = self._arc((t - self.start) / self.seconds * self._landings[-1])
        x, y = between(self.points[hop], self.points[hop + 1], share)
        leaving, landing = self.scales[0] if hop == 0 else 1.0, self.scales[1] if hop == hops - 1 else 1.0
        return x, y - rise, (leaving + (landing - leaving) * share) * swell

    @cached_property
    def keyframes(self) -> list[list[float]]:
        """Its arc at even intervals, for a browser to play. They hold however the board is turned."""
        frames = range(_FRAMES_A_HOP * self._landings[-1] + 1)
        return [[round(each, 2) for each in self._arc(frame / _FRAMES_A_HOP)] for frame in frames]

    def _arc(self, beat: float) -> tuple[int, float, float, float]:
        """Which hop it is on, the share of that hop's way behind it, how high it is, and how much larger it looks."""
        hop = min(bisect(self._landings, beat) - 1, len(self.points) - 2)
        time = (beat - self._landings[hop]) / (self._landings[hop + 1] - self._landings[hop])
        rise = min(math.dist(*self.points[hop : hop + 2]) * 0.15, 20) * math.sin(math.pi * time)
        return hop, (time + time * time * (3 - 2 * time)) / 2, rise, 1 + rise / 70


def flights(before: Position, after: Position, look: Look, player: int, move: Move | None) -> tuple[Flight, ...]:
    """The movers go square by square; then every other token whose place has changed flies straight there.

    So does a mover that may not stay on its target, such as one that is huffed.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[27, "yard", "yard", "yard"], [4, "yard", "yard", "yard"]])
    >>> _ = game.roll(3)
    >>> before, move = game.position, game.legal_moves()[0]
    >>> game.move(move)
    >>> [(flight.token, len(flight.points)) for flight in flights(before, game.position, Look(), 0, move)]
    [((0, 0), 4), ((1, 0), 2)]
    """
    stage = stage_for(after.rules, look)
    old, new = stands(stage_for(before.rules, look), before), stands(stage, after)
    ways = {(player, token): _way(stage, after.seats[player], move, token) for token in move.tokens} if move else {}
    stays = {(p, t) for p, t in ways if move and after.tokens[p][t] == move.target}
    for token in stays:
        ways[token][-1] = new[token].at
    walk = max((_walk_seconds(stage, [old[token].at, *way]) for token, way in ways.items()), default=0.0)

    def flight(token: Token) -> Flight:
        points, scales = (old[token].at, *ways.get(token, ())), (old[token].scale, new[token].scale)
        if token in stays:
            return Flight(token, points, 0.0, walk, scales)
        if token not in ways:
            return Flight(token, (*points, new[token].at), walk, _RETURN_SECONDS, scales)
        beat = walk / len(ways[token])
        beats = (*[1] * len(ways[token]), *(math.ceil(each / beat) for each in (_PAUSE_SECONDS, _RETURN_SECONDS)))
        return Flight(token, (*points, points[-1], new[token].at), 0.0, beat * sum(beats), scales, beats)

    others = sorted(old.keys() & new.keys() - ways.keys())
    return tuple(map(flight, [*ways, *((p, t) for p, t in others if before.tokens[p][t] != after.tokens[p][t])]))


def _way(stage: Stage, seat: int, move: Move, token: int) -> list[Point]:
    """The squares passed, and the target. A jump follows its arrow, and a pair walks side by side."""
    way = [stage.spot(seat, place, token) for place in move.path]
    if move.jumps_from is not None:
        arrow = way_of_jump(stage, seat, move.jumps_from, way[-1])
        way[-1:-1] = [arrow.point(rung / _RUNGS * arrow.length) for rung in range(1, _RUNGS)]
    aside = (move.tokens.index(token) - (len(move.tokens) - 1) / 2) * stage.geometry.size * 0.5
    return [(x + aside, y) for x, y in way]


def _walk_seconds(stage: Stage, points: list[Point]) -> float:
    neighbours = 2 * max(stage.geometry.quarter[0].sides)
    lengths = map(math.dist, points, points[1:])
    seconds = sum(_LEAP_SECONDS if length > neighbours else _SQUARE_SECONDS for length in lengths)
    return min(_LONGEST_WALK, seconds)
