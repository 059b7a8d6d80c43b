"""Where each token is drawn, when it has a square to itself and when it shares one."""

import math
from dataclasses import dataclass
from functools import lru_cache

from ..engine.position import Position, Token
from ..rules import Place
from .scene import Point
from .stage import Stage

_AT_HOME = 0.66
_STACK_RISE = 0.47  # in squares: enough to leave the lower token's number in sight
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
    x, y = spot
    if place in ("home", "yard"):
        return {tokens[0]: Stand(x, y + 2, _AT_HOME) if place == "home" else Stand(x, y, stage.geometry.in_yard)}
    if len(tokens) in _HUDDLES:
        return _huddle(x, y, stage.cell, [*tokens], dict(stacks))
    return _crowd(x, y, stage.cell, [*tokens])


def _huddle(x: float, y: float, cell: float, tokens: list[Token], riders: dict[Token, Token]) -> dict[Token, Stand]:
    """A stack takes the room of one piece, with one token riding on the other."""
    standing = [token for token in tokens if token not in riders.values()]
    scale, offsets = _HUDDLES[len(standing)]
    found = {}
    for token, (across, down) in zip(standing, offsets, strict=True):
        found[token] = Stand(x + across * cell, y + down * cell, scale)
        if token in riders:
            found[riders[token]] = Stand(found[token].x, found[token].y - _STACK_RISE * cell * scale, scale * 0.92)
    return found


def _crowd(x: float, y: float, cell: float, tokens: list[Token]) -> dict[Token, Stand]:
    """Rows of flat counters, which spill a little over the square's edge so that they stay readable."""
    columns = math.ceil(math.sqrt(len(tokens)))
    rows = [tokens[first : first + columns] for first in range(0, len(tokens), columns)]
    gap = cell * (0.39 if columns == 3 else 0.33)
    return {
        token: Stand(x + (i - (len(row) - 1) / 2) * gap, y + (j - (len(rows) - 1) / 2) * gap, 1.15 * gap / cell, True)
        for j, row in enumerate(rows)
        for i, token in enumerate(row)
    }
