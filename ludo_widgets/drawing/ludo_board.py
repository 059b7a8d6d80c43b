"""The Ludo board: four yards, a cross of tiles and the home triangles."""

from collections.abc import Iterator

from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, mix, writing_on
from .figures import between, box, burst, disc, pen, polygon
from .icons import arrow, emblem, safe_sign
from .materials import hollow, slab
from .scene import Ink, Point, Shape, Text
from .stage import HOME_CORNERS, PLATE_BAND, SEATS, Stage


def ludo_board(stage: Stage) -> Iterator[Shape]:
    palette = stage.palette
    yield from slab(palette, tuple(_paintwork(stage)))
    for square in stage.layout.stars if stage.rules.safe_squares else ():
        ink = Ink(BLACK) if palette.stark else Ink(mix(palette.square, palette.line, 0.3), palette.line, 1.6)
        yield safe_sign(stage.words.star, *stage.track[square], 13.5, ink)
    for square in stage.layout.zones if stage.rules.bonus_squares else ():
        x, y = stage.track[square]
        yield burst(x, y - 0.5, 15.5, 12.5, 12, Ink(SOOT if palette.stark else "#7a4fc0"))
        yield Text(x, y, "+1", 13, WHITE, bold=True)
    yield disc(*stage.geometry.middle, 5, Ink(GOLD, darker(GOLD, 0.5), 1.2))


def _paintwork(stage: Stage) -> Iterator[Shape]:
    for width, height in ((3, 15), (15, 3)):
        yield box(*stage.geometry.middle, width * stage.cell + 1, height * stage.cell + 1, Ink(stage.palette.field), 6)
    for square, point in enumerate(stage.track):
        if square not in stage.layout.starts:
            yield from _tile(stage, point, stage.palette.square)
    for seat in SEATS:
        yield from _yard(stage, seat)
        yield from _start(stage, seat)
        yield from _column(stage, seat)
        yield from _home(stage, seat)


def _paint(stage: Stage, seat: int) -> str:
    return mix(stage.colours[seat], stage.palette.ground, stage.palette.dusk)


def _tile(stage: Stage, point: Point, colour: str) -> Iterator[Shape]:
    (x, y), side = point, stage.cell - 2
    if stage.palette.stark:
        yield box(x, y, side, side, Ink(colour), 3)
    else:
        yield box(x, y, side, side, Ink(darker(colour, 0.13)), 4)
        yield box(x, y - 0.9, side, side - 1.8, Ink(colour), 4)


def _yard(stage: Stage, seat: int) -> Iterator[Shape]:
    palette, colour, paint = stage.palette, stage.colours[seat], _paint(stage, seat)
    side = 2 * stage.geometry.half
    x, y = stage.corner(seat)
    yield stage.corner_shape(seat, Ink(darker(paint, 0.25), WHITE if palette.stark else None, 1.5))
    yield box(x, y - 1.5, side - 1, side - 4, Ink(paint), 14)
    yield box(x, y - 1.5, side - 5, side - 8, pen(lighter(colour, 0.25), 1.4), 12)
    x, y = stage.plate(seat)
    for step in range(-2, 3):
        yield emblem(stage.emblems[seat], x + 26 * step, y, 7.5 - 1.5 * abs(step), _print_on(stage, seat))
    yield from _rests(stage, seat)


def _print_on(stage: Stage, seat: int) -> Ink:
    """For emblems on a seat's own colour."""
    if stage.palette.stark:
        return Ink(writing_on(stage.colours[seat]))
    return Ink(stage.colours[seat] if stage.palette.dusk else faint(WHITE, 0.6))


def _rests(stage: Stage, seat: int) -> Iterator[Shape]:
    """The sunken floor of a yard, with its four dishes."""
    palette, colour, paint = stage.palette, stage.colours[seat], _paint(stage, seat)
    x, y = stage.yard(seat)
    width, height = 2 * stage.geometry.half - 24, 2 * stage.geometry.half - PLATE_BAND - 18
    floor = mix(mix(palette.square, palette.ground, palette.dusk), colour, 0 if palette.stark else 0.06)
    yield box(x, y + 1, width + 2, height + 2, Ink(lighter(paint, 0.3)), 21)
    yield box(x, y, width, height, Ink(darker(floor, 0.22), darker(paint, 0.3), 1.5), 20)
    yield box(x, y + 1.3, width - 2, height - 4, Ink(floor), 19)
    sign = Ink(colour, BLACK, 2) if palette.stark else Ink(faint(colour, 0.3), colour, 1.5)
    yield emblem(stage.emblems[seat], x, y, 17, sign)
    for token in range(4):
        x, y = stage.spot(seat, "yard", token)
        yield disc(x, y, 28, Ink(colour))
        yield from hollow(palette, x, y, 24.5, mix(floor, colour, 0.25))


def _start(stage: Stage, seat: int) -> Iterator[Shape]:
    colour, (x, y) = stage.colours[seat], stage.spot(seat, 0)
    yield from _tile(stage, (x, y), colour)
    if stage.rules.safe_squares:
        yield safe_sign(stage.words.star, x, y - 0.5, 16, Ink(WHITE, darker(colour, 0.3), 1))
        yield arrow(x, y, 6, stage.turn(seat), darker(colour, 0.35))
    else:
        yield arrow(x, y, 11, stage.turn(seat), writing_on(colour))


def _column(stage: Stage, seat: int) -> Iterator[Shape]:
    colour, stark = stage.colours[seat], stage.palette.stark
    yield arrow(*stage.spot(seat, stage.layout.entrance), 10, stage.turn(seat), BLACK if stark else colour)
    for place in stage.lanes:
        x, y = stage.spot(seat, place)
        yield from _tile(stage, (x, y), _paint(stage, seat))
        yield emblem(stage.emblems[seat], x, y, 6, _print_on(stage, seat))


def _home(stage: Stage, seat: int) -> Iterator[Shape]:
    """Paler within its border, so that the tokens that arrive stand out."""
    colour = stage.colours[seat]
    corners = [stage.at(seat, x * 0.98, y * 0.98) for x, y in HOME_CORNERS]
    yield polygon(corners, Ink(colour, stage.palette.field, 2))
    inner = [between(corner, stage.at(seat, 0, 0.87), 0.24) for corner in corners]
    yield polygon(inner, Ink(mix(colour, stage.palette.square, 0.62), darker(colour, 0.2), 1))
    yield emblem(stage.emblems[seat], *stage.at(seat, 0, 0.9), 7, Ink(colour))
