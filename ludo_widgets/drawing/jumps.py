"""Jumps as arrows: a ladder leads forwards and a snake back. Badges mark the colours for which one is different."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from ..engine.interface import Referee, spelled
from ..rules import Board, Place, Rules
from .colour import BLACK, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import around, bearing, between, disc, line, pen, polygon
from .geometry import Square, geometry_of
from .scene import SIZE, Ellipse, Group, Ink, Point, Shape
from .stage import SEATS, Stage

_RAIL, _SNAKE, _BELLY = "#f2b45a", "#b5309a", "#ffd9f4"
_SAMPLES = 24
_BENDS = ((12, 0.25), (35, 0.2), (52, 0.03), (66, 0.03), (90, 0.1))
_HOUSE = ((0, -5.2), (5.4, 0), (3.6, 0), (3.6, 4.2), (-3.6, 4.2), (-3.6, 0), (-5.4, 0))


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


@dataclass(frozen=True)
class Jump:
    """Its ends are counted as seat 0 counts."""

    near: int
    far: int
    forwards: bool
    way: Way
    ends: tuple[Place, ...]  # by seat, as it counts: where a move to the near end really ends


@lru_cache(maxsize=128)
def jumps_of(stage: Stage) -> dict[int, Jump]:
    """By near end."""
    board, found = stage.layout, {}
    for near, length in board.jump_lengths.items():
        seat, first = divmod(near, board.quarter)
        way = Way([stage.point(seat, point) for point in _arcs(board)[first]])
        ends = tuple(_end(stage.rules, board.square(-seat % 4, near)) for seat in SEATS)
        found[near] = Jump(near, (near + length) % board.track, length > 0, way, ends)
    return found


def way_of_jump(stage: Stage, seat: int, near: int, end: Point) -> Way:
    """From one of a seat's places to where its token lands: along the arrow, or else straight home."""
    jump = jumps_of(stage)[stage.layout.square(seat, near)]
    return jump.way if end == stage.track[jump.far] else Way([stage.track[jump.near], end])


def _end(rules: Rules, near: int) -> Place:
    return spelled(Referee(rules, 1).rulebook.far_end[near])


def exceptions(board: Board, jump: Jump) -> dict[int, bool]:
    """The seats that the jump does not bring to its far end; and for each, whether it brings them home instead."""
    ends = dict(enumerate(jump.ends))
    return {seat: end == "home" for seat, end in ends.items() if end != board.square(-seat % 4, jump.far)}


@lru_cache(maxsize=128)
def _arcs(board: Board) -> dict[int, list[Point]]:
    """For the first quarter's jumps, from the middle of the board. Each bends to where it hides least."""
    geometry = geometry_of(board)
    loop, lanes = (
        [square.turned_to((0, 0), 90 * seat) for seat in SEATS for square in squares]
        for squares in (geometry.quarter, geometry.lane)
    )
    yard, arcs = geometry.yard, dict[int, list[Point]]()

    def hidden(arc: list[Point]) -> float:
        """Crossing a square costs most, as the arrow may seem to end there."""
        if max(abs(each) for point in arc for each in point) > SIZE / 2 - 14:
            return math.inf
        cost = 0.0
        for x, y in arc[1::2]:
            cost += 0.6 + max(_covering(square, x, y) for square in loop if square.at not in (arc[0], arc[-1]))
            cost += 0.4 * max(_covering(square, x, y) for square in lanes) + 0.4 * (math.hypot(x, y) < 70)
            cost += 0.35 * (max(abs(abs(x) - yard.middle), abs(abs(y) - yard.middle)) < yard.half)
            cost += 0.3 * any(math.dist((x, y), point) < 14 for other in arcs.values() for point in other)
        return cost * Way(arc).length

    for near, length in board.jump_lengths.items():
        if near < board.quarter:
            a, b = (loop[(place - board.entrance) % board.track].at for place in (near, near + length))
            least = max(0.0, 2.2 * geometry.size - math.dist(a, b))  # a short jump needs a loop to be seen
            bends = [(side * (least + rise), lean) for rise, lean in _BENDS for side in (1, -1)]
            arcs[near] = min((_arc(a, b, *bend) for bend in bends), key=hidden)
    return arcs


def _covering(square: Square, x: float, y: float) -> float:
    """2 for a point on the square, falling to 0 a little way off."""
    width, height = square.sides
    return min(2.0, max(0.0, 2 - max(abs(x - square.x) - width / 2, abs(y - square.y) - height / 2) / 5))


def _arc(a: Point, b: Point, rise: float, lean: float) -> list[Point]:
    """A cubic curve. Its handles `lean` inwards by a share of the straight line, and `rise` to the right of it."""
    handles = [around(*between(a, b, share), rise, bearing(a, b) + 90) for share in (lean, 1 - lean)]

    def point(share: float) -> Point:
        points = [a, *handles, b]
        while len(points) > 1:
            points = [between(*pair, share) for pair in pairwise(points)]
        return points[0]

    return [point(i / _SAMPLES) for i in range(_SAMPLES + 1)]


def jump_arrows(stage: Stage) -> Iterator[Shape]:
    jumps = jumps_of(stage).values()
    # They are slimmer on small squares, and when there are many.
    zoom = min(max(stage.geometry.size / 38, 0.8), 1.15) * min(1.0, (12 / max(len(jumps), 1)) ** 0.3)
    for jump in jumps:
        shapes = (_ladder if jump.forwards else _snake)(stage, jump.way, zoom)
        yield Group(tuple(shapes), key=f"{'ladder' if jump.forwards else 'snake'}:{jump.near}")
    for jump in jumps:
        unusual = exceptions(stage.layout, jump)
        for i, (seat, goes_home) in enumerate(unusual.items()):
            along = jump.way.length * min(0.5, 0.2 + 20 / jump.way.length) + (i - (len(unusual) - 1) / 2) * 17 * zoom
            yield Group(_badge(stage.colours[seat], goes_home), *jump.way.point(along), zoom)


def _head(way: Way, neck: float, zoom: float, ink: Ink) -> Shape:
    """An arrow's, from `neck` towards the far end."""
    corners = ((0, -12), (9.5, 2), (-9.5, 2))
    shapes = (polygon(corners, pen(faint(WHITE, 0.9), 4)), polygon(corners, ink))
    return Group(shapes, *way.point(neck), zoom, bearing(way.point(neck), way.point(way.length)))


def _ladder(stage: Stage, way: Way, zoom: float) -> Iterator[Shape]:
    wood, edge = (WHITE, BLACK) if stage.palette.stark else (_RAIL, darker(_RAIL, 0.7))
    foot, neck = 3 * zoom, way.length - 15 * zoom
    rails = [[way.point(along, side * 5 * zoom) for along in way.stops(foot, neck, 9)] for side in (-1, 1)]
    rungs = [[way.point(along, side * 5 * zoom) for side in (-1, 1)] for along in way.stops(foot + 4, neck, 9.5 * zoom)]
    yield disc(*way.point(0), 9 * zoom, Ink(faint(wood, 0.6), edge, 1.2))
    for colour, width in ((edge, 4.2), (wood, 2)):
        yield from (line(bar, pen(colour, width * zoom)) for bar in (*rungs[:-1], *rails))
    yield _head(way, neck, zoom, Ink(wood, edge, 1.3))


def _snake(stage: Stage, way: Way, zoom: float) -> Iterator[Shape]:
    """Its head lies on the near end, as on any board of snakes, and its tail is the arrow's point."""
    skin, edge = _SNAKE, BLACK if stage.palette.stark else darker(_SNAKE, 0.55)
    neck = way.length - 15 * zoom
    waves = max(1, round(neck / (20 * zoom)))
    sway = [(along, math.sin(math.pi * waves * along / neck)) for along in way.stops(0, neck, 4)]
    body = [way.point(along, 4 * zoom * side * min(1, (neck - along) / 14, along / 14)) for along, side in sway]
    for ink in (pen(faint(WHITE, 0.9), 9.6 * zoom), pen(edge, 7.6 * zoom), pen(skin, 5.4 * zoom)):
        yield line(body, ink)
    yield line(body, pen(_BELLY, 2.2 * zoom, 0.1, 6.5 * zoom))
    yield _head(way, neck, zoom, Ink(skin, edge, 1.3))
    eyes = (shape for x in (-3, 3) for shape in (disc(x, 1.6, 2.2, Ink(WHITE)), disc(x, 2.2, 1.1, Ink(SOOT))))
    tongue = line(((-2, 13), (0, 10.5), (0, 7), (0, 10.5), (2, 13)), pen(lighter("#d62f39", 0.1), 1.2))
    yield Group((tongue, Ellipse(0, 0, 6.4, 8, Ink(skin, edge, 1.2)), *eyes), *way.point(2), zoom, way.heading(6))


def _badge(colour: str, goes_home: bool) -> tuple[Shape, ...]:
    """A house, or a cross for a jump that is not taken."""
    ink = writing_on(colour)
    cross = [line(((-3.3, y), (3.3, -y)), pen(ink, 2.2)) for y in (-3.3, 3.3)]
    rounds = disc(0, 0, 9.4, Ink(SOOT)), disc(0, 0, 8, Ink(colour, WHITE, 1.3))
    return (*rounds, *([polygon(_HOUSE, Ink(ink))] if goes_home else cross))
