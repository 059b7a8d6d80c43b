"""The cross of Parchís: numbered oblong squares, a round on each safe one, and a big round in each corner."""

from collections.abc import Iterator

from .colour import BLACK, WHITE, darker, faint, mix, writing_on
from .figures import around, burst, disc, pen
from .geometry import Square
from .icons import arrow, safe_sign
from .ludo_board import column, dishes, field, floor_of, home, paint_of, stud, tile
from .marks import marks, stars, turning_in
from .materials import slab
from .scene import Group, Ink, Shape, Text
from .stage import SEATS, Stage


def parchis_board(stage: Stage) -> Iterator[Shape]:
    yield from slab(stage.palette, tuple(_paintwork(stage)))
    yield from marks(stage, lambda square: _safe(stage, square), zoom=0.95)
    yield stud(stage)


def _paintwork(stage: Stage) -> Iterator[Shape]:
    palette = stage.palette
    yield from field(stage)
    paints = dict.fromkeys(stars(stage), mix(palette.square, palette.line, 0.3))
    paints |= dict(zip(stage.layout.starts, stage.colours, strict=True))
    for place in range(stage.layout.track):
        square, paint = stage.square(0, place), paints.get(place, palette.square)
        yield from tile(stage, square, paint)
        yield _number(stage, square, place, writing_on(paint) if place in paints else palette.line)
    for seat in SEATS:
        yield from _yard(stage, seat)
        yield from _start(stage, seat)
        yield from column(stage, seat)
        yield from turning_in(stage, seat, 10, BLACK if palette.stark else stage.colours[seat])
        yield from home(stage, seat)


def _number(stage: Stage, square: Square, place: int, colour: str) -> Shape:
    """As `Board` counts it, at the end of the square that lies away from the lane."""
    (width, height), (x, y) = square.sides, stage.geometry.middle
    reach = square.width / 2 - 11
    if width > height:
        return Text(square.x + (reach if square.x > x else -reach), square.y, str(place), 11, colour, bold=True)
    return Text(square.x, square.y + (reach if square.y > y else -reach), str(place), 11, colour, bold=True)


def _safe(stage: Stage, square: Square) -> Shape:
    line = stage.palette.line
    rim = disc(0, 0, 12.5, Ink(stage.palette.square, line, 1.6))
    return Group((rim, safe_sign(stage.words.star, 0, 0, 8.5, Ink(line))), *square.at, square.zoom)


def _start(stage: Stage, seat: int) -> Iterator[Shape]:
    colour, square = stage.colours[seat], stage.square(seat, 0)
    if stage.rules.safe_squares:
        yield disc(*square.at, 12.5 * square.zoom, Ink(WHITE, darker(colour, 0.35), 1.3))
    ink = darker(colour, 0.25) if stage.rules.safe_squares else writing_on(colour)
    yield arrow(*square.at, 8.5 * square.zoom, square.heading, ink)


def _yard(stage: Stage, seat: int) -> Iterator[Shape]:
    """Rounds within rounds, on a pale corner."""
    palette, colour, paint = stage.palette, stage.colours[seat], paint_of(stage, seat)
    (x, y), half, floor = stage.corner(seat), stage.geometry.yard.half, floor_of(stage, seat)
    yield stage.corner_shape(seat, Ink(mix(floor, colour, 0 if palette.stark else 0.1), darker(paint, 0.25), 1.5))
    for angle in range(45, 360, 90):
        yield disc(*around(x, y, half * 1.17, angle), 7, Ink(floor, colour, 3))
    yield disc(x, y + 1, half - 4, Ink(darker(paint, 0.25), BLACK if palette.stark else None, 2))
    yield disc(x, y - 0.5, half - 5, Ink(paint))
    yield disc(x, y, half - 10, pen(faint(WHITE, 0.75), 2.6, 0.1, 7.2))
    yield disc(x, y, half - 16, Ink(floor, darker(paint, 0.25), 1.2))
    yield burst(x, y, half - 19, half * 0.36, 4, Ink(mix(floor, colour, 0.3)))
    yield disc(x, y, 24, Ink(floor, colour, 2))
    yield from dishes(stage, seat)
