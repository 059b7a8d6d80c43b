"""The Ludo board: four yards, a cross of tiles and the home triangles."""

from collections.abc import Iterator

from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, mix, writing_on
from .figures import between, box, burst, disc, line, pen, polygon
from .icons import arrow, emblem, safe_sign
from .materials import hollow, slab
from .scene import Ink, Point, Shape, Text
from .stage import HOME_CORNERS, PLATE_BAND, SEATS, Stage


def ludo_board(stage: Stage) -> Iterator[Shape]:
    yield from slab(stage.palette)
    for width, height in ((3, 15), (15, 3)):
        yield box(*stage.plan.middle, width * stage.cell + 1, height * stage.cell + 1, Ink(stage.palette.field), 6)
    for square, point in enumerate(stage.track):
        if square not in stage.layout.starts:
            yield from _tile(stage, point, stage.palette.square)
    for seat in SEATS:
        yield from _yard(stage, seat)
        yield from _start(stage, seat)
        yield from _column(stage, seat)
        yield from _home(stage, seat)
    yield from _marks(stage)
    yield disc(*stage.plan.middle, 6, Ink(GOLD, darker(GOLD, 0.5), 1.2))


def _tile(stage: Stage, point: Point, colour: str) -> Iterator[Shape]:
    (x, y), side = point, stage.cell - 2
    if stage.palette.stark:
        yield box(x, y, side, side, Ink(colour), 3)
        return
    yield box(x, y, side, side, Ink(darker(colour, 0.13)), 4)
    if stage.palette.grain:
        colour = darker(colour, (x * 7 + y * 13) % 5 / 70)
    yield box(x, y - 0.9, side, side - 1.8, Ink(colour), 4)
    if stage.palette.grain:
        for fibre in range(3):
            level = y - 15 + fibre * 10 + (x * 3 + y * 5 + fibre * 4) % 7
            yield line(((x - 16, level), (x + 16, level + 1.5)), pen(faint(darker(colour, 0.6), 0.11), 0.8))


def _yard(stage: Stage, seat: int) -> Iterator[Shape]:
    palette, colour, sign = stage.palette, stage.colours[seat], stage.emblems[seat]
    side = 2 * stage.plan.half
    x, y = stage.corner(seat)
    yield stage.corner_shape(seat, Ink(darker(colour, 0.25), WHITE if palette.stark else None, 1.5))
    yield box(x, y - 1.5, side - 1, side - 4, Ink(colour), 14)
    yield box(x, y - 1.5, side - 5, side - 8, pen(faint(WHITE, 0.25), 1.2), 12)
    x, y = stage.plate(seat)
    for step in range(-2, 3):
        yield emblem(sign, x + 26 * step, y, 7.5 - 1.5 * abs(step), Ink(faint(writing_on(colour), 0.45)))
    x, y = stage.yard(seat)
    width, height = side - 24, side - PLATE_BAND - 18
    floor = palette.square if palette.stark else mix(palette.square, colour, 0.07)
    yield box(x, y + 1, width + 2, height + 2, Ink(lighter(colour, 0.35)), 21)
    yield box(x, y, width, height, Ink(darker(floor, 0.22), darker(colour, 0.3), 1.5), 20)
    yield box(x, y + 1.3, width - 2, height - 4, Ink(floor), 19)
    yield emblem(sign, x, y, 17, Ink(colour, BLACK, 2) if palette.stark else Ink(faint(colour, 0.3), colour, 1.5))
    for token in range(4):
        x, y = stage.spot(seat, "yard", token)
        yield disc(x, y, 27.5, Ink(colour))
        yield from hollow(palette, x, y, 23.5, mix(palette.square, colour, 0.3))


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
        yield from _tile(stage, (x, y), colour)
        yield emblem(stage.emblems[seat], x, y, 6, Ink(writing_on(colour) if stark else faint(WHITE, 0.5)))


def _home(stage: Stage, seat: int) -> Iterator[Shape]:
    colour = stage.colours[seat]
    corners = [stage.at(seat, x * 0.98, y * 0.98) for x, y in HOME_CORNERS]
    yield polygon(corners, Ink(colour, stage.palette.field, 2))
    inner = [between(corner, stage.at(seat, 0, 0.9), 0.24) for corner in corners]
    yield polygon(inner, Ink(faint(WHITE, 0.14), faint(WHITE, 0.35), 1))
    yield emblem(stage.emblems[seat], *stage.at(seat, 0, 0.92), 8, Ink(faint(writing_on(colour), 0.6)))


def _marks(stage: Stage) -> Iterator[Shape]:
    palette = stage.palette
    for square in stage.layout.stars if stage.rules.safe_squares else ():
        ink = Ink(BLACK) if palette.stark else Ink(mix(palette.square, palette.line, 0.3), palette.line, 1.6)
        yield safe_sign(stage.words.star, *stage.track[square], 13.5, ink)
    for square in stage.layout.zones if stage.rules.bonus_squares else ():
        x, y = stage.track[square]
        yield burst(x, y - 0.5, 15.5, 12.5, 12, Ink(SOOT if palette.stark else "#7a4fc0"))
        yield Text(x, y, "+1", 13, WHITE, bold=True)
