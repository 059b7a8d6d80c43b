"""The Ludo board: four yards, a cross or a ring of tiles, and a home in four colours."""

from collections.abc import Iterator

from .colour import BLACK, GOLD, WHITE, darker, faint, lighter, mix, writing_on
from .figures import between, box, disc, pen, polygon
from .geometry import PLATE_BAND, Square
from .icons import arrow, emblem, safe_sign
from .marks import marks, turning_in
from .materials import hollow, slab
from .scene import Ink, Shape
from .stage import SEATS, Stage


def ludo_board(stage: Stage) -> Iterator[Shape]:
    palette = stage.palette
    yield from slab(palette, tuple(_paintwork(stage)))
    ink = Ink(BLACK) if palette.stark else Ink(mix(palette.square, palette.line, 0.3), palette.line, 1.6)
    yield from marks(stage, lambda square: safe_sign(stage.words.star, *square.at, 13.5 * square.zoom, ink))
    yield stud(stage)


def stud(stage: Stage) -> Shape:
    return disc(*stage.geometry.middle, 5, Ink(GOLD, darker(GOLD, 0.5), 1.2))


def _paintwork(stage: Stage) -> Iterator[Shape]:
    yield from field(stage)
    for place in range(stage.layout.track):
        if place not in stage.layout.starts:
            yield from tile(stage, stage.square(0, place), stage.palette.square)
    for seat in SEATS:
        yield from _yard(stage, seat)
        yield from _start(stage, seat)
        yield from turning_in(stage, seat, 10, BLACK if stage.palette.stark else stage.colours[seat])
        yield from column(stage, seat)
        yield from home(stage, seat)


def field(stage: Stage) -> Iterator[Shape]:
    """What shows between the tiles."""
    geometry, colour = stage.geometry, stage.palette.field
    if geometry.form == "ring":
        yield polygon(stage.all_round(geometry.field), pen(colour, geometry.quarter[0].height + 1))
        side, tip = geometry.lane[0].width / 2, geometry.quarter[0].y
    else:
        side, tip = geometry.field[0]
    for width, height in ((side, tip), (tip, side)):
        yield box(*geometry.middle, 2 * width + 1, 2 * height + 1, Ink(colour), 6)


def paint_of(stage: Stage, seat: int) -> str:
    return mix(stage.colours[seat], stage.palette.ground, stage.palette.dusk)


def tile(stage: Stage, square: Square, colour: str) -> Iterator[Shape]:
    if stage.palette.stark:
        yield square.shape(Ink(colour), 3)
    else:
        yield square.shape(Ink(darker(colour, 0.13)))
        yield square.shape(Ink(colour), lift=1.8)


def _yard(stage: Stage, seat: int) -> Iterator[Shape]:
    palette, colour, paint = stage.palette, stage.colours[seat], paint_of(stage, seat)
    side = 2 * stage.geometry.yard.half
    x, y = stage.corner(seat)
    yield stage.corner_shape(seat, Ink(darker(paint, 0.25), WHITE if palette.stark else None, 1.5))
    yield box(x, y - 1.5, side - 1, side - 4, Ink(paint), 14)
    yield box(x, y - 1.5, side - 5, side - 8, pen(lighter(colour, 0.25), 1.4), 12)
    yield from frieze(stage, seat)
    yield from _rests(stage, seat)


def frieze(stage: Stage, seat: int) -> Iterator[Shape]:
    """A row of emblems, where a name plate may come to lie."""
    x, y = stage.plate(seat)
    for step in range(-2, 3):
        yield emblem(stage.emblems[seat], x + 26 * step, y, 7.5 - 1.5 * abs(step), print_on(stage, seat))


def print_on(stage: Stage, seat: int) -> Ink:
    """For emblems on a seat's own colour."""
    if stage.palette.stark:
        return Ink(writing_on(stage.colours[seat]))
    return Ink(stage.colours[seat] if stage.palette.dusk else faint(WHITE, 0.6))


def _rests(stage: Stage, seat: int) -> Iterator[Shape]:
    """The sunken floor of a yard, with its four dishes."""
    paint, (x, y) = paint_of(stage, seat), stage.yard(seat)
    side = 2 * stage.geometry.yard.half
    width, height, floor = side - 24, side - PLATE_BAND - 18, floor_of(stage, seat)
    yield box(x, y + 1, width + 2, height + 2, Ink(lighter(paint, 0.3)), 21)
    yield box(x, y, width, height, Ink(darker(floor, 0.22), darker(paint, 0.3), 1.5), 20)
    yield box(x, y + 1.3, width - 2, height - 4, Ink(floor), 19)
    yield from dishes(stage, seat)


def floor_of(stage: Stage, seat: int) -> str:
    palette = stage.palette
    return mix(mix(palette.square, palette.ground, palette.dusk), stage.colours[seat], 0 if palette.stark else 0.06)


def dishes(stage: Stage, seat: int) -> Iterator[Shape]:
    palette, colour, dish = stage.palette, stage.colours[seat], stage.geometry.yard.dish
    sign = Ink(colour, BLACK, 2) if palette.stark else Ink(faint(colour, 0.3), colour, 1.5)
    yield emblem(stage.emblems[seat], *stage.yard(seat), 17 * dish / 28, sign)
    for token in range(4):
        x, y = stage.spot(seat, "yard", token)
        yield disc(x, y, dish, Ink(colour))
        yield from hollow(palette, x, y, dish * 0.875, mix(floor_of(stage, seat), colour, 0.25))


def _start(stage: Stage, seat: int) -> Iterator[Shape]:
    colour, square = stage.colours[seat], stage.square(seat, 0)
    (x, y), zoom = square.at, square.zoom
    yield from tile(stage, square, colour)
    if stage.rules.safe_squares:
        yield safe_sign(stage.words.star, x, y - 0.5, 16 * zoom, Ink(WHITE, darker(colour, 0.3), 1))
        yield arrow(x, y, 6 * zoom, square.heading, darker(colour, 0.35))
    else:
        yield arrow(x, y, 11 * zoom, square.heading, writing_on(colour))


def column(stage: Stage, seat: int) -> Iterator[Shape]:
    for place in stage.lanes:
        square = stage.square(seat, place)
        yield from tile(stage, square, paint_of(stage, seat))
        yield emblem(stage.emblems[seat], *square.at, 6 * square.zoom, print_on(stage, seat))


def home(stage: Stage, seat: int) -> Iterator[Shape]:
    """Paler within its border, so that the tokens that arrive stand out."""
    colour, outline = stage.colours[seat], stage.geometry.home
    depth = max(y for _, y in outline)
    corners = [stage.point(seat, (x * 0.98, y * 0.98)) for x, y in outline]
    yield polygon(corners, Ink(colour, stage.palette.field, 2))
    inner = [between(corner, stage.point(seat, (0, 0.58 * depth)), 0.24) for corner in corners]
    yield polygon(inner, Ink(mix(colour, stage.palette.square, 0.62), darker(colour, 0.2), 1))
    yield emblem(stage.emblems[seat], *stage.point(seat, (0, 0.6 * depth)), 7 * depth / 57, Ink(colour))
