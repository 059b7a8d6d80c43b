"""Where the arrow of a jump runs: of many curves between its two squares, the one that hides least."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product

from ..rules import Board
from .figures import around, bearing, between
from .geometry import PLATE_BAND, Geometry, Square, geometry_of
from .scene import SIZE, Point

_SAMPLES = 24
_GRID = 5  # the side of a cell, in which all points count as one
_BREADTH = range(-12, 13, 3)  # that an arrow keeps to itself
_BENDING = 400
_SETTING_OFF = (0, 20, -20, 45, -45, 75, -75, 105, -105, 130, -130)  # degrees from the straight line
_BERNSTEIN = [
    [math.comb(3, k) * (i / _SAMPLES) ** k * (1 - i / _SAMPLES) ** (3 - k) for k in range(4)]
    for i in range(_SAMPLES + 1)
]
# What a length of arrow costs where it lies, on top of 1 anywhere.
_TRACK, _LANE, _HOME, _YARD, _RESTS, _PLATE, _ARROW = 4.0, 3.0, 3.0, 0.5, 2.0, 8.0, 3.0

_Cell = tuple[int, int]


class Way:
    """A line that can be walked by distance."""

    def __init__(self, points: Sequence[Point]) -> None:
        self._points = points
        self._walked = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(points))]
        self.length = self._walked[-1]

    def _leg(self, along: float) -> int:
        return next((i for i, far in enumerate(self._walked[1:]) if far >= along), len(self._points) - 2)

    @staticmethod
    def stops(begin: float, end: float, gap: float) -> list[float]:
        """Even steps of about `gap`, with both ends."""
        count = max(1, round((end - begin) / gap))
        return [begin + (end - begin) * i / count for i in range(count + 1)]

    def heading(self, along: float) -> float:
        leg = self._leg(along)
        return bearing(*self._points[leg : leg + 2])

    def point(self, along: float, aside: float = 0) -> Point:
        leg = self._leg(along)
        share = (along - self._walked[leg]) / (self._walked[leg + 1] - self._walked[leg])
        return around(*between(self._points[leg], self._points[leg + 1], share), aside, self.heading(along) + 90)


@lru_cache(maxsize=128)
def routes(board: Board) -> dict[int, list[Point]]:
    """For the first quarter's jumps, by near end, and from the middle of the board. The shortest choose first."""
    geometry = geometry_of(board)
    loop = [square.turned_to((0, 0), turn).at for turn in range(0, 360, 90) for square in geometry.quarter]
    ground, taken, found = _ground(geometry), Counter[_Cell](), {}
    firsts = {near: length for near, length in board.jump_lengths.items() if near < board.quarter}
    for place in {0, *board.stars, *board.zones}:  # their signs should stay in sight
        x, y = loop[(place - board.entrance) % board.track]
        taken |= Counter({_cell(complex(x + across, y + down)) for across, down in product(_BREADTH, repeat=2)})
    for near in sorted(firsts, key=lambda near: abs(firsts[near])):
        a, b = (loop[(place - board.entrance) % board.track] for place in (near, near + firsts[near]))
        curves = _curves(complex(*a), complex(*b), geometry.size)
        best = min(curves, key=lambda curve: _cost(curve, ground, taken, geometry.size))
        found[near] = [(point.real, point.imag) for point in best]
        way = Way(found[near])
        covered = product(way.stops(0, way.length, 3), _BREADTH)
        taken.update({_cell(complex(*way.point(along, aside))) for along, aside in covered})
    return found


def _curves(a: complex, b: complex, size: float) -> list[list[complex]]:
    """Cubic ones. Even between neighbours, some loop out far enough to be seen."""
    ahead, apart = (b - a) / abs(b - a), abs(b - a)
    curves = []
    for out, back, reach in product(_SETTING_OFF, _SETTING_OFF, (0.2 * apart + 20, 0.36 * apart + max(size, 36))):
        if min(abs(out), abs(back)) <= 20 or out * back > 0:  # no zigzags
            c, d = a + ahead * cmath.rect(reach, math.radians(out)), b - ahead * cmath.rect(reach, -math.radians(back))
            if ((d - c) / ahead).real > 0.1 * apart:  # nor knots
                curves.append([p * a + q * c + r * d + s * b for p, q, r, s in _BERNSTEIN])
    return curves


def _cost(curve: list[complex], ground: "_Ground", taken: Counter[_Cell], size: float) -> float:
    steps = [b - a for a, b in pairwise(curve)]
    cost = _BENDING * sum(cmath.phase(b / a) ** 2 / abs(b) for a, b in pairwise(steps))
    for point, step in zip(curve, steps, strict=False):
        middle = point + step / 2
        cell, at_an_end = _cell(middle), min(abs(middle - curve[0]), abs(middle - curve[-1])) < size / 2
        cost += abs(step) * (1 + _ARROW * taken[cell] + (0 if at_an_end else ground[cell]))
    too_short = max(0.0, 1.5 * size + 24 - sum(map(abs, steps)))  # it would hide under the tokens at its ends
    return cost + 20 * too_short


def _cell(point: complex) -> _Cell:
    """Turned to the bottom left quarter, so that what holds for an arrow holds for its three twins."""
    x, y = point.real, point.imag
    across, down = int(abs(x) / _GRID), int(abs(y) / _GRID)
    return (across, down) if x * y <= 0 else (down, across)


class _Ground(dict[_Cell, float]):
    """What it costs to cross each cell, worked out when first asked."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._squares = [
            (square.turned_to((0, 0), turn), cost)
            for squares, cost in ((geometry.quarter, _TRACK), (geometry.lane, _LANE))
            for square in squares
            for turn in (0, 90)
        ]

    def __missing__(self, cell: _Cell) -> float:
        across, down = ((each + 0.5) * _GRID for each in cell)
        self[cell] = cost = max(
            math.inf if max(across, down) > SIZE / 2 - 12 else _HOME * (math.hypot(across, down) < 70),
            *(cost * _covered(square, -across, down) for square, cost in self._squares),
            self._in_yard(across, down),
            self._in_yard(down, across),  # yards stay upright as the arrows turn
        )
        return cost

    def _in_yard(self, across: float, down: float) -> float:
        yard = self._geometry.yard
        x, y = abs(across - yard.middle), down - yard.middle
        if max(x, abs(y)) > yard.half + 5:
            return 0.0
        if y > yard.half - PLATE_BAND - 5:
            return _PLATE
        y = abs(y + yard.shift)
        on_rest = math.dist((x, y), yard.rests) < yard.dish + 4
        return _RESTS if on_rest or (x < yard.dish and y < yard.rests[1] + 10) else _YARD


_ground = lru_cache(maxsize=16)(_Ground)


def _covered(square: Square, x: float, y: float) -> float:
    """1 on the middle of a square, where a token stands; half on the rest of it; and 0 a little way off."""
    width, height = square.sides
    outside = max(abs(x - square.x) - width / 2, abs(y - square.y) - height / 2)
    if outside > 6:
        return 0.0
    return 1.0 if math.dist((x, y), square.at) < 0.45 * square.size else 0.6 if outside < 0 else 0.25
