"""The cross of Parchís: oblong squares, a round on each safe one, and a big round in each corner.

Its squares bear no numbers, since everywhere else each player counts them from their own start.
"""

import math
from collections.abc import Iterator
from itertools import product

from .colour import BLACK, WHITE, darker, lighter, mix, writing_on
from .figures import burst, disc, pen
from .geometry import Square
from .icons import arrow, safe_sign
from .ludo_board import column, dishes, field, floor_of, frieze, home, paint_of, print_on, stud, tile
from .marks import marks, stars, turning_in
from .materials import slab
from .scene import Group, Ink, Shape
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
        yield from tile(stage, stage.square(0, place), paints.get(place, palette.square))
    for seat in SEATS:
        yield from _yard(stage, seat)
        yield from _start(stage, seat)
        yield from column(stage, seat)
        yield from turning_in(stage, seat, 10, BLACK if palette.stark else stage.colours[seat])
        yield from home(stage, seat)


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
    """A big round with a compass rose, clear of the name plate."""
    palette, colour, paint = stage.palette, stage.colours[seat], paint_of(stage, seat)
    (x, y), floor = stage.yard(seat), floor_of(stage, seat)
    radius = stage.geometry.yard.half - stage.geometry.yard.shift - 4.5
    yield stage.corner_shape(seat, Ink(darker(paint, 0.25), WHITE if palette.stark else None, 1.5))
    yield stage.corner_shape(seat, Ink(paint), -1.5)
    for across, down in product((-1, 1), repeat=2):
        yield burst(x + across * (radius - 2), y + down * (radius - 11), 8, 3, 4, print_on(stage, seat))
    yield from frieze(stage, seat)
    yield disc(x, y + 0.8, radius + 0.8, Ink(lighter(paint, 0.3)))
    yield disc(x, y, radius, Ink(floor, BLACK if palette.stark else darker(paint, 0.3), 1.5))
    yield burst(x, y, radius - 7, radius * 0.3, 4, Ink(mix(floor, colour, 0.24)))
    yield disc(x, y, radius - 4.5, pen(colour, 2.2, 0.1, math.tau * (radius - 4.5) / 72 - 0.1))
    yield from dishes(stage, seat)
