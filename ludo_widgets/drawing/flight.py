"""How the tokens get from one picture to the next."""

import math
from dataclasses import dataclass
from functools import cached_property

from ..engine.move import Move
from ..engine.position import Position, Token
from .figures import between
from .scene import Point
from .stage import Look, Stage, stage_for
from .stands import stands

_SQUARE_SECONDS = 0.11
_LONGEST_WALK = 1.0
_LEAP_SECONDS = 0.3  # out of the yard, into the centre, from point to point
_RETURN_SECONDS = 0.45
_FRAMES_A_HOP = 4


@dataclass(frozen=True)
class Flight:
    """One token's way through `points`, a hop from each to the next, from `start` for `seconds`.

    `scales` are its sizes where it leaves and lands, since tokens are drawn smaller on a shared square.
    """

    token: Token
    points: tuple[Point, ...]
    start: float
    seconds: float
    scales: tuple[float, float] = (1.0, 1.0)

    def at(self, t: float) -> tuple[float, float, float]:
        """Its x, y and scale, `t` seconds after the step began."""
        if t >= self.start + self.seconds:
            return (*self.points[-1], self.scales[1])
        if t <= self.start:
            return (*self.points[0], self.scales[0])
        hops = len(self.points) - 1
        hop, share, rise, swell = self._arc((t - self.start) / self.seconds * hops)
        x, y = between(self.points[hop], self.points[hop + 1], share)
        leaving, landing = self.scales[0] if hop == 0 else 1.0, self.scales[1] if hop == hops - 1 else 1.0
        return x, y - rise, (leaving + (landing - leaving) * share) * swell

    @cached_property
    def keyframes(self) -> list[list[float]]:
        """Its arc at even intervals, for a browser to play. They hold however the board is turned."""
        frames = range(_FRAMES_A_HOP * (len(self.points) - 1) + 1)
        return [[round(each, 2) for each in self._arc(frame / _FRAMES_A_HOP)] for frame in frames]

    def _arc(self, hops_flown: float) -> tuple[int, float, float, float]:
        """Which hop it is on, the share of that hop's way behind it, how high it is, and how much larger it looks."""
        hop = min(int(hops_flown), len(self.points) - 2)
        time = hops_flown - hop
        rise = min(math.dist(*self.points[hop : hop + 2]) * 0.15, 20) * math.sin(math.pi * time)
        return hop, (time + time * time * (3 - 2 * time)) / 2, rise, 1 + rise / 70


def flights(before: Position, after: Position, look: Look, player: int, move: Move | None) -> tuple[Flight, ...]:
    """The movers go square by square; then every other token whose place has changed flies straight there.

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

    def points(token: Token) -> tuple[Point, ...]:
        return ((old[token].x, old[token].y), *ways.get(token, ()), (new[token].x, new[token].y))

    def flight(token: Token, start: float, seconds: float) -> Flight:
        return Flight(token, points(token), start, seconds, (old[token].scale, new[token].scale))

    walk = max((_walk_seconds(points(token), stage.cell) for token in ways), default=0.0)
    others = [
        (p, t) for p, t in sorted(old.keys() & new.keys() - ways.keys()) if before.tokens[p][t] != after.tokens[p][t]
    ]
    return (*(flight(token, 0.0, walk) for token in ways), *(flight(token, walk, _RETURN_SECONDS) for token in others))


def _way(stage: Stage, seat: int, move: Move, token: int) -> list[Point]:
    """The squares passed before the target. A pair walks side by side."""
    aside = (move.tokens.index(token) - (len(move.tokens) - 1) / 2) * stage.cell * 0.5
    return [(x + aside, y) for x, y in (stage.spot(seat, place, token) for place in move.path[:-1])]


def _walk_seconds(points: tuple[Point, ...], cell: float) -> float:
    lengths = map(math.dist, points, points[1:])
    return min(_LONGEST_WALK, sum(_LEAP_SECONDS if length > 2 * cell else _SQUARE_SECONDS for length in lengths))
