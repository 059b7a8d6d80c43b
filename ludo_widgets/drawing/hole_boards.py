"""The two boards whose places are sunk into a raised field: Rundlauf's hollows and the peg board's holes."""

from collections.abc import Callable, Iterator

from .colour import BLACK, SOOT, WHITE, darker, faint, lighter, luminance, mix, writing_on
from .figures import between, box, burst, disc, line, pen, polygon, rounded, text_width, turned
from .geometry import USUAL_SIZE
from .icons import arrow, chevron, emblem, safe_sign
from .marks import is_marked, marks, turning_in
from .materials import cross, hole, hollow, mottling, ring, slab
from .scene import SIZE, Group, Ink, Shape, Text
from .stage import SEATS, Stage

_SKIP = "#6f4aa8"


def rundlauf_board(stage: Stage) -> Iterator[Shape]:
    palette, geometry = stage.palette, stage.geometry
    yield from slab(palette)
    yield from ring(stage) if geometry.form == "ring" else cross(stage)
    if palette.grain and geometry.form != "ring":
        yield from mottling(stage, 1.36, geometry.quarter[0].y / stage.cell + 0.3)
    road = stage.all_round(geometry.field) if geometry.form == "ring" else stage.track
    yield polygon(road, pen(faint(palette.line, 1 if palette.stark else 0.55), 2.2))
    for place, point in enumerate(stage.track):
        if place not in stage.layout.starts:
            yield from hollow(palette, *point, 0.38 * geometry.size, palette.square)
    for seat in SEATS:
        yield from _corner(stage, seat)
        yield from _slots(stage, seat)
        yield from _start(stage, seat)
        for token in range(4):
            (x, y), colour = stage.spot(seat, "yard", token), stage.colours[seat]
            yield from hollow(palette, x, y, geometry.yard.dish, darker(palette.ground, 0.12))
            inlay = Ink(mix(colour, palette.ground, 0.62), lighter(colour, 0.1), 1.8)
            yield disc(x + 0.3, y + 1, geometry.yard.dish - 5.5, inlay)
    yield burst(
        *geometry.middle, 0.34 * stage.cell, 0.12 * stage.cell, 4, Ink(faint(palette.line, 0.35), palette.line, 1)
    )
    yield disc(*geometry.middle, 3, Ink(palette.field))
    yield from marks(stage, lambda square: _safe(stage, *square.at, 0.3 * square.size), zoom=0.78)


def _slots(stage: Stage, seat: int) -> Iterator[Shape]:
    palette, colour, slots = stage.palette, stage.colours[seat], [stage.square(seat, place) for place in stage.lanes]
    yield line((slots[0].at, slots[-1].at), pen(colour, 5))
    yield from turning_in(stage, seat, 0.16 * USUAL_SIZE, colour)
    for slot in slots:
        floor = colour if palette.stark else mix(colour, palette.field, 0.22)
        yield from hollow(palette, *slot.at, 0.36 * slot.size, floor)
        yield emblem(stage.emblems[seat], slot.x, slot.y + 1, 0.12 * slot.size, Ink(faint(writing_on(colour), 0.5)))


def _start(stage: Stage, seat: int) -> Iterator[Shape]:
    colour, start, first = stage.colours[seat], stage.square(seat, 0), stage.square(seat, 1)
    (x, y), size = start.at, start.size
    yield disc(x, y, 0.46 * size, pen(colour, 1.8))
    yield from hollow(stage.palette, x, y, 0.39 * size, colour)
    yield emblem(stage.emblems[seat], x, y + 1, 0.17 * size, Ink(writing_on(colour)))
    if not is_marked(stage, 1) and stage.layout.entrance % stage.layout.quarter != 1:
        yield arrow(*first.at, 0.14 * size, first.heading, faint(stage.palette.line, 0.6))
    if stage.rules.safe_squares:
        across, down = turned((-0.33 * size, 0.33 * size), stage.turn(seat))
        yield _safe(stage, x + across, y + down, 0.19 * size)


def peg_board(stage: Stage) -> Iterator[Shape]:
    palette = stage.palette
    yield from slab(palette, tuple(cross(stage)))
    if not palette.stark:
        yield polygon(stage.track, pen(faint(palette.line, 0.1), 26))
    yield polygon(stage.track, pen(faint(palette.line, 1 if palette.stark else 0.5), 1.5))
    yield from _shortcuts(stage)
    holes = list(stage.track)
    for seat in SEATS:
        colour = stage.colours[seat]
        yield from _corner(stage, seat)
        ends = (stage.spot(seat, stage.lanes[0]), stage.spot(seat, stage.lanes[-1]))
        yield line(ends, pen(BLACK if palette.stark else darker(colour, 0.3), 30))
        yield line(ends, pen(colour, 28))
        yield line(ends, pen(lighter(colour, 0.28), 22))
        yield chevron(*stage.at(seat, 0, 6.52), 4.5, stage.turn(seat), pen(palette.line, 2.2))
        yield chevron(*stage.at(seat, -2, 6.36), 4.5, stage.turn(seat), pen(palette.line, 2.2))
        yield _diamond(*stage.spot(seat, 0), 20, colour)
        yield emblem(
            stage.emblems[seat],
            *stage.at(seat, -1, 5.4 if stage.rules.safe_squares else 6),
            6.5,
            Ink(colour, darker(colour, 0.4), 1),
        )
        if stage.rules.safe_squares:
            yield _safe(stage, *stage.at(seat, -1.35, 6.35), 9.5)
        rests = [stage.spot(seat, "yard", token) for token in range(4)]
        yield from (disc(*rest, 20, Ink(mix(lighter(colour, 0.4), palette.field, 0.5), colour, 3)) for rest in rests)
        holes += [*rests, *(stage.spot(seat, place) for place in stage.lanes)]
    for point in holes + [stage.geometry.middle] * stage.rules.centre:
        yield from hole(palette, *point)
    yield _legend(stage)


def _corner(stage: Stage, seat: int) -> Iterator[Shape]:
    """A tray let into the table, with a line of the seat's colour inlaid round it."""
    palette, colour = stage.palette, stage.colours[seat]
    floor = faint(WHITE, 0.45) if luminance(palette.ground) > 0.5 else faint(darker(palette.ground, 0.5), 0.16)
    edge = WHITE if palette.stark else faint(lighter(colour, 0.15), 0.9)
    yield stage.corner_shape(seat, Ink(floor, faint(BLACK, 0.14), 4.5))
    yield stage.corner_shape(seat, pen(edge, 2.4))
    for ink in (pen(faint(BLACK, 0.35), 4.4), Ink(faint(colour, 0.55), lighter(colour, 0.45), 1.8)):
        yield emblem(stage.emblems[seat], *stage.yard(seat), 13, ink)
    x, y = stage.plate(seat)
    for step in (-1, 0, 1):
        yield emblem(stage.emblems[seat], x + 22 * step, y, 5.5 - 1.5 * abs(step), Ink(edge))


def _safe(stage: Stage, x: float, y: float, size: float) -> Shape:
    return safe_sign(stage.words.star, x, y, size, Ink(WHITE, SOOT, 1.3))


def _diamond(x: float, y: float, size: float, colour: str) -> Shape:
    corners = ((x, y - size), (x + size, y), (x, y + size), (x - size, y))
    return rounded(corners, size / 6, Ink(colour, darker(colour, 0.45), 1.4))


def _skip_point(x: float, y: float, size: float) -> Shape:
    return burst(x, y, size, size * 0.7, 8, Ink(_SKIP, lighter(_SKIP, 0.5), 1))


def _centre(x: float, y: float, size: float) -> Shape:
    rings = (disc(0, 0, size, Ink(_SKIP, lighter(_SKIP, 0.5), 1)), disc(0, 0, size * 0.7, pen(WHITE, size / 10)))
    return Group(rings, x, y)


def _shortcuts(stage: Stage) -> Iterator[Shape]:
    points = [stage.track[square] for square in stage.layout.points]
    ink = stage.palette.line
    if stage.rules.centre:
        yield from (line((point, stage.geometry.middle), pen(faint(ink, 0.7), 2.2, 0.1, 6)) for point in points)
        yield _centre(*stage.geometry.middle, 22)
    if stage.rules.skip_points:
        hop = mix(_SKIP, ink, 0.35)
        for seat in SEATS:
            ends = points[seat], points[(seat + 1) % 4]
            yield line(ends, pen(faint(hop, 0.7), 1.6, 5, 5))
            for share in (0.33, 0.67):
                yield chevron(*between(*ends, share), 5, stage.turn(seat), pen(hop, 2.4))
        yield from (_skip_point(*point, 19) for point in points)


def _legend(stage: Stage) -> Shape:
    """One line along the bottom edge, naming only what the rules use."""
    rules, words, neutral = stage.rules, stage.words, "#f4efe4"
    entries: list[tuple[bool, str, Callable[[float], Shape]]] = [
        (True, words.start, lambda x: _diamond(x, 0, 8.5, neutral)),
        (rules.skip_points, "Skip Point", lambda x: _skip_point(x, 0, 8.5)),
        (rules.centre, "Centre", lambda x: _centre(x, 0, 7)),
        (True, words.lane, lambda x: box(x, 0, 18, 10, Ink(neutral, darker(neutral, 0.45), 1.4), 5)),
        (rules.safe_squares, "Safe", lambda x: _safe(stage, x, 0, 8)),
    ]
    shapes: list[Shape] = []
    x = 0.0
    for used, label, sign in entries:
        if used:
            shapes += [sign(x + 9), Text(x + 23, 0.5, label, 13, writing_on(stage.palette.ground), True, "start")]
            x += 42 + text_width(label, 13)
    return Group(tuple(shapes), (SIZE - x + 22) / 2, SIZE - 17)
