"""Jumps as arrows: a ladder leads forwards and a snake back. Badges mark the colours for which one is different."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..rules import Board, Place
from ..rules.boards import end_of_jump
from .colour import BLACK, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import bearing, disc, line, pen, polygon
from .routes import Way, routes
from .scene import Ellipse, Group, Ink, Layer, Point, Shape
from .stage import SEATS, Stage

_RAIL, _SNAKE, _BELLY = "#f59e2c", "#b5309a", "#ffd9f4"
_HOUSE = ((0, -5.2), (5.4, 0), (3.6, 0), (3.6, 4.2), (-3.6, 4.2), (-3.6, 0), (-5.4, 0))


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
        way = Way([stage.point(seat, point) for point in routes(board)[first]])
        ends = tuple(end_of_jump(board, board.square(-seat % 4, near)) for seat in SEATS)
        found[near] = Jump(near, (near + length) % board.track, length > 0, way, ends)
    return found


def way_of_jump(stage: Stage, seat: int, near: int, end: Point) -> Way:
    """From one of a seat's places to where its token lands: along the arrow, or else straight home."""
    jump = jumps_of(stage)[stage.layout.square(seat, near)]
    return jump.way if end == stage.track[jump.far] else Way([stage.track[jump.near], end])


def exceptions(board: Board, jump: Jump) -> dict[int, bool]:
    """The seats that the jump does not bring to its far end; and for each, whether it brings them home instead."""
    ends = dict(enumerate(jump.ends))
    return {seat: end == "home" for seat, end in ends.items() if end != board.square(-seat % 4, jump.far)}


@lru_cache(maxsize=128)
def jump_arrows(stage: Stage) -> Layer:
    return tuple(_arrows(stage))


def _arrows(stage: Stage) -> Iterator[Shape]:
    jumps = jumps_of(stage).values()
    # They are slimmer on small squares, and when there are many.
    zoom = min(max(stage.geometry.size / 42, 0.75), 1.0) * min(1.0, (8 / max(len(jumps), 1)) ** 0.22)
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
    corners = ((0, -13), (11, 3), (-11, 3))
    shapes = (polygon(corners, pen(faint(WHITE, 0.9), 4)), polygon(corners, ink))
    return Group(shapes, *way.point(neck), zoom, bearing(way.point(neck), way.point(way.length)))


def _ladder(stage: Stage, way: Way, zoom: float) -> Iterator[Shape]:
    wood, edge = (WHITE, BLACK) if stage.palette.stark else (_RAIL, darker(_RAIL, 0.8))
    foot, neck = 3 * zoom, way.length - 15 * zoom
    rails = [[way.point(along, side * 4.6 * zoom) for along in way.stops(foot, neck, 12)] for side in (-1, 1)]
    # One line draws all the rungs, going up a rail from each to the next.
    steps = enumerate(way.stops(foot + 4, neck, 10.5 * zoom)[:-1])
    rungs = [way.point(along, side * (-1) ** i * 4.6 * zoom) for i, along in steps for side in (-1, 1)]
    yield disc(*way.point(0), 8 * zoom, Ink(wood, edge, 1.2))
    for colour, width in ((edge, 4), (wood, 2)):
        yield from (line(bars, pen(colour, width * zoom)) for bars in (rungs, *rails))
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
