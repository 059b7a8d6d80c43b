"""A board's numbers become lengths: a cross if they fit one, and otherwise a ring.

Only the bottom left seat's quarter is laid out, in scene units from the middle. A `Stage` turns it to the others.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from ..rules import Board
from .figures import around, bearing, box, rounded, turned
from .scene import Ink, Point, Shape

PLATE_BAND = 34  # the strip along a corner's outer edge that carries the name
USUAL_SIZE = 38  # of the square for which tokens and signs are drawn
SMALLEST_PAWN, _LARGEST = 33, 54  # sizes; on less, a pawn would hide the number of the one behind it
_TILED, _DRILLED = 570, 550  # how far a cross reaches, from tip to tip
_OBLONG_FROM = 7  # rows in an arm
_RING_EDGE, _RING_BEND, _ROUND_HOME = 287, 56, 66  # from the middle; and two radii, of the inner edge and of home
_HOME_RESTS = ((-0.72, 1.17), (0.0, 1.2), (0.72, 1.17), (0.0, 0.52))  # in thirds of the side of a square home


@dataclass(frozen=True, slots=True)
class Square:
    """A place on the track or in a lane: a rectangle turned clockwise by `turn`, unless it has an `outline`."""

    x: float
    y: float
    width: float
    height: float
    size: float  # of what stands on it, and of its signs
    heading: float = 0  # the way onwards, clockwise from the top
    turn: float = 0
    outline: tuple[Point, ...] = ()  # round the origin

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def zoom(self) -> float:
        return self.size / USUAL_SIZE

    @property
    def sides(self) -> Point:
        """Across the picture and down it."""
        return (self.height, self.width) if round(self.turn / 90) % 2 else (self.width, self.height)

    @property
    def room(self) -> float:
        """The side of a true square that fits in it."""
        return min(self.width, self.height)

    @property
    def is_oblong(self) -> bool:
        return max(self.width, self.height) > 1.55 * self.size

    @property
    def lengthways(self) -> float:
        """How far its longer side is turned from level: from -45 degrees up to 135."""
        return (self.turn + 90 * (self.height > self.width) + 45) % 180 - 45

    def turned_to(self, middle: Point, turn: int) -> "Square":
        x, y = turned(self.at, turn)
        outline = tuple(turned(point, turn) for point in self.outline)
        heading, turn_ = (self.heading + turn) % 360, self.turn + turn
        return replace(self, x=middle[0] + x, y=middle[1] + y, heading=heading, turn=turn_, outline=outline)

    def shape(self, ink: Ink, radius: float = 4, lift: float = 0) -> Shape:
        """It keeps a little clear of its neighbours. `lift` raises its lower edge."""
        if self.outline:
            return rounded([(self.x + x, self.y + y + (0.5 - lift) * 0.8) for x, y in self.outline], radius, ink)
        width, height = self.sides
        return box(self.x, self.y - lift / 2, width - 2, height - 2 - lift, ink, radius)


@dataclass(frozen=True)
class Yard:
    middle: float  # from the middle of the board, each way
    half: float  # half its side
    rests: Point  # from the die to a rest
    dish: float  # the radius of a rest
    piece: float  # the size of a token on one
    shift: float = PLATE_BAND / 2 - 3  # of the die and the rests, away from the name plate


@dataclass(frozen=True)
class Geometry:
    form: str  # "cross", "parchis" (a cross of oblongs) or "ring"
    cell: float  # the side of a square that fits in each of the track's
    quarter: tuple[Square, ...]  # from the entrance up to the next seat's
    lane: tuple[Square, ...]
    yard: Yard
    field: tuple[Point, ...]  # a quarter of the outline of a cross
    size: float  # of tokens on the track
    home: tuple[Point, ...] = ()  # its outline, from the middle of the board
    home_rests: tuple[Point, ...] = ()
    at_home: float = 0.0  # the size of a token there
    middle: Point = (300, 300)


@lru_cache(maxsize=128)
def geometry_of(board: Board) -> Geometry:
    rows = (board.quarter - 1) // 2  # of an arm that is three squares wide
    if board.points:
        return _peg_cross(board)
    if board.has_home and board.quarter % 2 and board.lane == rows - 1:
        return _tiled_cross(board, rows) if rows < _OBLONG_FROM else _oblong_cross(rows)
    if not board.has_home and rows > 1 and rows - 2 <= board.lane <= rows:
        return _drilled_cross(board, rows)
    return _ring(board)


# Crosses


def _cross(board: Board, cell: int, tip: int, arm: int, size: float, yard: Yard, rim: Point) -> Geometry:
    """`tip` and `arm` count squares from the middle to an arm's end and side. The field goes a `rim` further."""
    side = [(-arm, y) for y in range(tip, arm, -1)]
    half = [*((-x, tip) for x in range(arm)), *side]
    inner = [(-arm, arm)] * (board.quarter % 2 == 0)  # without it, the track cuts the corner
    points = [*half, *inner, *((-y, -x) for x, y in reversed(half))]
    quarter = (Square(a[0] * cell, a[1] * cell, cell, cell, size, bearing(a, b)) for a, b in pairwise(points))
    lane = (Square(0, (tip - step) * cell, cell, cell, size) for step in range(1, board.lane + 1))
    return Geometry(
        "cross", cell, tuple(quarter), tuple(lane), yard, _arm((arm + rim[0]) * cell, (tip + rim[1]) * cell), size
    )


def _arm(side: float, tip: float) -> tuple[Point, ...]:
    return (side, tip), (-side, tip), (-side, side)


def _tiled_cross(board: Board, rows: int) -> Geometry:
    cell = _TILED // (2 * rows + 3)
    yard = _sunken_yard((1.5 + rows / 2) * cell, rows * cell / 2 - 2)
    return _with_square_home(_cross(board, cell, rows + 1, 1, min(cell, _LARGEST), yard, (0.5, 0.5)), cell)


def _drilled_cross(board: Board, rows: int) -> Geometry:
    cell = min(66, _DRILLED // (2 * rows + 3))
    inner, outer = 1.56 * cell + 11, 281
    yard = _tray((outer + inner) / 2, (outer - inner) / 2, cell)
    return _cross(board, cell, rows + 1, 1, cell, yard, (0.56, 0.6))


def _peg_cross(board: Board) -> Geometry:
    """Its arms are five holes wide, and it leaves room below for a legend."""
    return replace(_cross(board, 37, 7, 2, 37, Yard(191, 86, (56, 37), 20, 1.1), (0.55, 0.55)), middle=(300, 292))


def _oblong_cross(rows: int) -> Geometry:
    """The arms take a third of the board each way, and their last rows meet at a mitre."""
    width, tip = 64, _TILED / 2
    side = 1.5 * width
    height = (tip - side) / (rows - 1)
    size = min(1.12 * height, SMALLEST_PAWN - 1)
    middles = [Square(0, tip - (row + 0.5) * height, width, height, size) for row in range(rows)]
    *straight, last = (replace(square, x=-width) for square in middles)
    across, down = (width - height / 2) / 2 - 1, height / 2 - 1
    mitre = ((across, down), (-across - down + 1, down), (-across + down + 1, -down), (across, -down))
    half = [*straight, replace(last, x=last.x + height / 4, width=width - height / 2, outline=mitre)]
    quarter = (replace(middles[0], heading=270), *half, *map(_mirrored, reversed(half)))
    quarter = (*quarter[:-1], replace(quarter[-1], heading=0))
    yard = Yard((tip + side) / 2, (tip - side) / 2 - 2, (44, 24), 17.5, 0.86)
    cross = Geometry("parchis", height, quarter, tuple(middles[1:]), yard, _arm(side, tip), size)
    return _with_square_home(cross, (side - height) / 1.5)


def _mirrored(square: Square) -> Square:
    """Its twin on the next arm."""
    outline = tuple((-y, -x) for x, y in square.outline)
    return replace(square, x=-square.y, y=-square.x, heading=270, turn=90, outline=outline)


def _with_square_home(geometry: Geometry, third: float) -> Geometry:
    home = ((0.0, 0.0), (1.5 * third, 1.5 * third), (-1.5 * third, 1.5 * third))
    rests = tuple((x * third, y * third) for x, y in _HOME_RESTS)
    at_home = (0.56 if geometry.size < SMALLEST_PAWN else 0.66) * (third / USUAL_SIZE)
    return replace(geometry, home=home, home_rests=rests, at_home=at_home)


# Yards


def _sunken_yard(middle: float, half: float) -> Yard:
    zoom = half / 112
    inset = 12 + 28 * zoom + 12 * zoom**4
    return Yard(middle, half, (half - inset, half - 14 - inset), 28 * zoom, 1.28 * zoom)


def _tray(middle: float, half: float, size: float) -> Yard:
    """However much room it has, a token there is not much bigger than one of `size` on the track."""
    zoom = half / 96
    dish = min(zoom, max(size / 34, 0.8))
    return Yard(middle, half, (60 * zoom, 40 * zoom), 26 * dish, 1.2 * dish)


# Rings


def _ring(board: Board) -> Geometry:
    """It runs round the very edge, where there is most room, with the yards inside and a lane from each side."""
    depth = min(max(490 / board.quarter, 40), 56)
    inner = _RING_EDGE - depth
    road = _Road(inner + depth / 2, _RING_BEND + depth / 2)
    pitch = road.length / board.quarter
    size = min(depth * 0.94, 1.1 * pitch, 48)
    quarter = tuple(road.square(i * pitch, pitch, depth, size) for i in range(board.quarter))

    width, end = min(depth, 50), _ROUND_HOME if board.has_home else 30
    step = min((inner - end) / board.lane, math.inf if board.has_home else 56)
    lane = (Square(0, inner - (i + 0.5) * step, width, step, min(size, width, 1.1 * step)) for i in range(board.lane))

    near, far = 48, inner - (32 if board.jumps else 16)  # arrows need a way between the track and the yards
    middle, half = (far + near) / 2, (far - near) / 2
    yard = _sunken_yard(middle, half) if board.has_home else _tray(middle, half, size)
    ring = Geometry("ring", min(pitch, depth), quarter, tuple(lane), yard, road.bend(), size)
    home = ((0.0, 0.0), *(around(0, 0, _ROUND_HOME, angle) for angle in range(135, 226, 5)))
    rests = (*(around(0, 0, 49, angle) for angle in (209, 180, 151)), (0, 23))
    return replace(ring, home=home, home_rests=rests, at_home=0.62) if board.has_home else ring


@dataclass(frozen=True)
class _Road:
    """The middle line of a quarter of the ring: left from the foot of the board, round a bend, and up."""

    reach: float
    radius: float

    @property
    def length(self) -> float:
        return 2 * (self.reach - self.radius) + math.pi / 2 * self.radius

    def turn(self, along: float) -> float:
        return min(max(math.degrees((along - self.reach + self.radius) / self.radius), 0), 90)

    def point(self, along: float, outwards: float = 0) -> Point:
        straight = self.reach - self.radius
        before, after = max(straight - along, 0), max(along - self.length + straight, 0)
        return around(before - straight, straight - after, self.radius + outwards, 180 + self.turn(along))

    def stops(self, begin: float, end: float) -> Iterator[float]:
        """Enough of them for straight lines to look like the bend."""
        bend = (self.reach - self.radius + self.radius * math.radians(angle) for angle in range(0, 91, 6))
        yield from (begin, *(along for along in bend if begin + 4 < along < end - 4), end)

    def bend(self) -> tuple[Point, ...]:
        return tuple(map(self.point, self.stops(0, self.length)))[:-1]

    def square(self, along: float, pitch: float, depth: float, size: float) -> Square:
        (x, y), turn = self.point(along), self.turn(along)
        stops = list(self.stops(along - pitch / 2 + 1, along + pitch / 2 - 1))
        edges = [self.point(s, depth / 2 - 1) for s in stops] + [self.point(s, 1 - depth / 2) for s in stops[::-1]]
        straight = self.turn(stops[0]) == self.turn(stops[-1])
        return Square(x, y, pitch, depth, size, 270 + turn, turn, () if straight else _from((x, y), edges))


def _from(origin: Point, points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple((x - origin[0], y - origin[1]) for x, y in points)
