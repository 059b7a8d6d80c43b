"""Where each token is drawn, when it has a square to itself and when it shares one."""

import math
from dataclasses import dataclass
from functools import lru_cache

from ..engine.position import Position, Token
from ..rules import Place
from .figures import around, on_picture
from .geometry import SMALLEST_PAWN, Square
from .scene import Point
from .stage import Stage

_CLOSEST = 12.2  # counters any closer would be too small to read
_STACK_RISE = 0.47  # in squares: enough to leave the lower token's number in sight
_PAWN_HEIGHT = 0.74  # in squares, from its middle
#: For up to four pieces on a square: their scale, and their offsets in squares.
_HUDDLES = {
    1: (1.0, ((0.0, 0.0),)),
    2: (0.76, ((-0.25, 0.02), (0.25, 0.06))),
    3: (0.66, ((-0.29, -0.14), (0.29, -0.14), (0.0, 0.25))),
    4: (0.6, ((-0.35, -0.24), (0.12, -0.24), (-0.12, 0.3), (0.35, 0.3))),
}


@dataclass(frozen=True, slots=True)
class Stand:
    x: float
    y: float
    scale: float = 1.0
    flat: bool = False

    @property
    def at(self) -> Point:
        return self.x, self.y


_spot = lru_cache(maxsize=32_768)(Stage.spot)


def occupants(stage: Stage, position: Position) -> dict[Point, list[Token]]:
    """The tokens on each square or rest that has any, by its middle."""
    squares: dict[Point, list[Token]] = {}
    for player, places in enumerate(position.tokens):
        for token, place in enumerate(places):
            squares.setdefault(_spot(stage, position.seats[player], place, token), []).append((player, token))
    return squares


def stands(stage: Stage, position: Position) -> dict[Token, Stand]:
    """Every token's stand, in the order of painting: from the back of the board to the front."""
    found: dict[Token, Stand] = {}
    for spot, tokens in sorted(occupants(stage, position).items(), key=lambda square: square[0][::-1]):
        player, token = tokens[0]
        found |= _square(stage, spot, position.tokens[player][token], tuple(tokens), position.stacks)
    return found


@lru_cache(maxsize=32_768)
def _square(
    stage: Stage, spot: Point, place: Place, tokens: tuple[Token, ...], stacks: tuple[tuple[Token, Token], ...]
) -> dict[Token, Stand]:
    (x, y), geometry = spot, stage.geometry
    flat = stage.size_at(spot) < SMALLEST_PAWN
    if place == "home":
        return {tokens[0]: Stand(x, y + 2, geometry.at_home / stage.piece, flat)}
    if place == "yard":
        return {tokens[0]: Stand(x, y, geometry.yard.piece / stage.piece, flat)}
    square, riders = stage.squares[spot], dict(stacks)
    fits = len(tokens) in _HUDDLES and (not flat or len(tokens) <= 2 or not riders.keys().isdisjoint(tokens))
    found = _huddle(square, [*tokens], riders) if fits else _crowd(square, [*tokens])
    zoom = square.size / geometry.size
    return {token: Stand(at.x, at.y, at.scale * zoom, at.flat or flat) for token, at in found.items()}


def _huddle(square: Square, tokens: list[Token], riders: dict[Token, Token]) -> dict[Token, Stand]:
    """A stack takes the room of one piece, with one token riding on the other."""
    standing, size = [token for token in tokens if token not in riders.values()], square.size
    scale, offsets = _abreast(square) if len(standing) == 2 and square.is_oblong else _HUDDLES[len(standing)]
    found = {}
    for token, (across, down) in zip(standing, offsets, strict=True):
        x, y = square.x + across * size, square.y + down * size
        if token in riders:
            y = max(y, (_STACK_RISE + _PAWN_HEIGHT) * size * scale)  # on the top row, the rider's head must fit
        found[token] = Stand(x, y, scale)
        if token in riders:
            found[riders[token]] = Stand(x, y - _STACK_RISE * size * scale, scale * 0.92)
    return found


def _lengthways(square: Square, along: float, across: float = 0) -> Point:
    """An offset from the middle, given along its longer side and across it."""
    return around(*around(0, 0, along, square.lengthways + 90), across, square.lengthways + 180)


def _abreast(square: Square) -> tuple[float, tuple[Point, ...]]:
    gap = min(max(square.sides) / 2 / square.size, 1.05)
    return min(1.0, 1.08 * gap), (_lengthways(square, -gap / 2), _lengthways(square, gap / 2))


def _crowd(square: Square, tokens: list[Token]) -> dict[Token, Stand]:
    """Rows of flat counters, which spill a little over the square's edge so that they stay readable."""
    count, long, short = len(tokens), max(square.sides), min(square.sides)
    if square.is_oblong:
        gap, columns = max((min(1.1 * long / n, 1.1 * short / math.ceil(count / n)), n) for n in range(1, count + 1))
    else:
        columns = math.ceil(math.sqrt(count))
        gap = square.size * {2: 0.52, 3: 0.39, 4: 0.33}[columns]
    gap = min(max(gap, _CLOSEST), 0.8 * square.size)
    rows = [tokens[first : first + columns] for first in range(0, count, columns)]
    offsets = [
        ((i - (len(row) - 1) / 2) * gap, (j - (len(rows) - 1) / 2) * gap)
        for j, row in enumerate(rows)
        for i in range(len(row))
    ]
    offsets = [_lengthways(square, *offset) for offset in offsets] if square.is_oblong else offsets
    points = on_picture([(square.x + across, square.y + down) for across, down in offsets], gap / 2)
    return {token: Stand(*point, 1.15 * gap / square.size, True) for token, point in zip(tokens, points, strict=True)}
