"""How the tokens get from one picture to the next."""

import math
from dataclasses import dataclass

from ..engine.move import Move
from ..engine.position import Position, Token
from .figures import between
from .scene import Point
from .stage import stage_for
from .stands import Stand, stands
from .view import Look

_SQUARE_SECONDS = 0.11
_LONGEST_WALK = 1.0
_LEAP_SECONDS = 0.3  # out of the yard, into the centre, from point to point
_RETURN_SECONDS = 0.45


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
        progress = (t - self.start) / self.seconds * hops
        hop = min(int(progress), hops - 1)
        share = progress - hop
        here, there = self.points[hop : hop + 2]
        x, y = between(here, there, (share + share * share * (3 - 2 * share)) / 2)
        leaving, landing = self.scales[0] if hop == 0 else 1.0, self.scales[1] if hop == hops - 1 else 1.0
        height = min(math.dist(here, there) * 0.15, 20) * math.sin(math.pi * share)
        return x, y - height, (leaving + (landing - leaving) * share) * (1 + height / 70)


def flights(before: Position, after: Position, look: Look, player: int, move: Move | None) -> tuple[Flight, ...]:
    """The movers go square by square; then every other token whose place has changed flies straight there."""
    stage = stage_for(after.rules, look)
    old, new = stands(stage_for(before.rules, look), before), stands(stage, after)
    found = []
    if move:
        for token in move.tokens:
            way = [stage.spot(after.seats[player], place, token) for place in move.path[:-1]]
            # A pair walks side by side.
            aside = (move.tokens.index(token) - (len(move.tokens) - 1) / 2) * stage.cell * 0.5
            points = _through(old[player, token], [(x + aside, y) for x, y in way], new[player, token])
            found.append(((player, token), points))
    walk = max((_walk_seconds(points, stage.cell) for _, points in found), default=0.0)
    walks = [Flight(token, points, 0.0, walk, (old[token].scale, new[token].scale)) for token, points in found]
    movers = {flight.token for flight in walks}
    others = [
        Flight((p, t), _through(old[p, t], [], new[p, t]), walk, _RETURN_SECONDS, (old[p, t].scale, new[p, t].scale))
        for p, t in sorted(old.keys() & new.keys() - movers)
        if before.tokens[p][t] != after.tokens[p][t]
    ]
    return (*walks, *others)


def _through(first: Stand, way: list[Point], last: Stand) -> tuple[Point, ...]:
    return ((first.x, first.y), *way, (last.x, last.y))


def _walk_seconds(points: tuple[Point, ...], cell: float) -> float:
    lengths = map(math.dist, points, points[1:])
    return min(_LONGEST_WALK, sum(_LEAP_SECONDS if length > 2 * cell else _SQUARE_SECONDS for length in lengths))
