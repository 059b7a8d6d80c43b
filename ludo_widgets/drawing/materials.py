"""Wood, stone and the holes drilled in them. The light comes from the top left."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

from .colour import BLACK, WHITE, darker, faint, lighter, luminance
from .figures import box, curve_through, disc, line, moved, pen, polygon, rounded
from .scene import SIZE, Curve, Ellipse, Ink, Layer, Point, Shape
from .stage import SEATS, Stage
from .themes import Palette

_MIDDLE = SIZE / 2
_KNOTS = ((120, 150, 30), (470, 440, -36), (500, 90, 16), (90, 500, -18))


@lru_cache(maxsize=16)
def slab(palette: Palette, inlay: Layer = ()) -> Layer:
    """The whole board, with a bevelled edge that shows on white pages and on dark ones.

    The grain runs on through `inlay`, which makes it look cut from the same plank.
    """
    ground = palette.ground
    rim = WHITE if palette.stark else lighter(ground, 0.22)
    return (
        box(_MIDDLE, _MIDDLE, SIZE, SIZE, Ink(darker(ground, 0.35)), 22),
        box(_MIDDLE, _MIDDLE - 1, SIZE - 4, SIZE - 6, Ink(ground), 20),
        *inlay,
        *(_grain(ground, palette.grain) if palette.grain else ()),
        box(_MIDDLE, _MIDDLE - 1, SIZE - 9, SIZE - 11, pen(faint(darker(ground, 0.5), 0.16), 5), 18),
        box(_MIDDLE, _MIDDLE - 1, SIZE - 4, SIZE - 6, pen(rim, 1.4), 20),
    )


def _fibre(level: float) -> list[Point]:
    """One line of the grain. All bend round the same knots, so they never cross."""
    inset = 4 + max(0.0, abs(level - _MIDDLE) - 272) * 0.5
    points: list[Point] = []
    for step in range(11):
        x = inset + (SIZE - 2 * inset) * step / 10
        sway = 5 * math.sin(x / 95 + level / 70) + 2 * math.sin(x / 41 - level / 33)
        sway += sum(pull * math.exp(-(((x - kx) / 105) ** 2) - ((level - ky) / 60) ** 2) for kx, ky, pull in _KNOTS)
        points.append((round(x), level + sway * min(1.0, (_MIDDLE - abs(level - _MIDDLE)) / 70)))
    return points


def _grain(wood: str, strength: float) -> Iterator[Shape]:
    chance = random.Random(7)
    dark, light = darker(wood, 0.5), lighter(wood, 0.25)
    for level in range(22, SIZE - 20, 24):
        points = _fibre(level + chance.uniform(-5, 5))
        ink = pen(faint(chance.choice((dark, light)), strength * chance.uniform(0.05, 0.13)), chance.uniform(5, 8))
        yield Curve(points[0], curve_through(points), ink)
    for level in range(9, SIZE - 9, 5):
        points = _fibre(level + chance.uniform(-2, 2))
        tone = faint(light if chance.random() < 0.25 else dark, strength * chance.uniform(0.1, 0.3))
        breaks = [chance.randint(*span) for span in ((30, 260), (4, 40), (60, 300), (8, 70))]
        yield Curve(points[0], curve_through(points), pen(tone, chance.uniform(0.4, 1.3), *breaks))


def cross(stage: Stage) -> Iterator[Shape]:
    """The raised cross that carries the track."""
    outline = stage.all_round(stage.geometry.field)
    for drop, ink in _raised(stage.palette):
        yield rounded([(x + drop / 3, y + drop) for x, y in outline], 20, ink)


def ring(stage: Stage) -> Iterator[Shape]:
    """The raised ring that carries the track, with a spoke for each lane."""
    geometry = stage.geometry
    road, entrances = stage.all_round(geometry.field), stage.all_round([geometry.quarter[0].at])
    ways = [(polygon(road, Ink()), geometry.quarter[0].height)]
    ways += [(line(entrances[seat::2], Ink()), geometry.lane[0].width - 2) for seat in (0, 1)]
    for drop, ink in _raised(stage.palette):
        for colour, grow in ((ink.stroke, ink.width), (ink.fill, -1.2)):
            if colour:
                yield from (moved(way, drop / 3, drop, 1, pen(colour, width + grow)) for way, width in ways)


def _raised(palette: Palette) -> list[tuple[float, Ink]]:
    """From the shadow up: how far each layer lies below the top, and its ink."""
    shadow = [(3.0, pen(faint(BLACK, 0.09), blur)) for blur in (10, 6, 3)]
    return [*shadow, (2.5, Ink(darker(palette.field, 0.3))), (0, Ink(palette.field, lighter(palette.field, 0.3), 1.2))]


def mottling(stage: Stage, arm: float, reach: float) -> Iterator[Shape]:
    """The clouds, flecks and veins of stone, within a cross."""
    chance, vein = random.Random(11), stage.palette.line
    cloud = faint(lighter(stage.palette.field, 0.3), 0.12)
    for seat in SEATS:
        for _ in range(9):
            x, y = stage.at(seat, chance.uniform(-arm + 0.5, arm - 0.5), chance.uniform(0, reach - 0.5))
            yield Ellipse(x, y, chance.uniform(12, 24), chance.uniform(12, 24), Ink(cloud))
        for _ in range(26):
            x, y = stage.at(seat, chance.uniform(-arm, arm), chance.uniform(0, reach))
            yield disc(x, y, chance.uniform(0.4, 1), Ink(faint(vein, 0.22)))
        for _ in range(3):
            level = chance.uniform(1, reach - 1.2)
            points = [stage.at(seat, arm * i / 3, level + i * 0.22 + chance.uniform(-0.3, 0.3)) for i in range(-3, 4)]
            yield Curve(points[0], curve_through(points), pen(faint(vein, 0.13), chance.uniform(0.5, 1.1)))


def hollow(palette: Palette, x: float, y: float, radius: float, floor: str) -> Sequence[Shape]:
    """A shallow dish: shaded under its top edge, with light on its lower lip."""
    if palette.stark:
        return (disc(x, y, radius + 1.8, Ink(WHITE)), disc(x, y, radius - 0.5, Ink(floor, BLACK, 2.4)))
    return (
        disc(x + 0.3, y + 1, radius + 0.6, Ink(faint(WHITE, 0.55 if luminance(floor) > 0.12 else 0.2))),
        disc(x, y, radius, Ink(darker(floor, 0.3))),
        disc(x + 0.3, y + 0.7, radius - 1, Ink(darker(floor, 0.12))),
        disc(x + 0.7, y + 1.7, radius - 2.6, Ink(floor)),
    )


def hole(palette: Palette, x: float, y: float, radius: float = 7.5) -> Sequence[Shape]:
    """A drilled hole with a countersunk mouth."""
    if palette.stark:
        return (disc(x, y, radius, Ink(BLACK, WHITE, 1.5)),)
    return (
        disc(x + 0.3, y + 0.9, radius + 2, Ink(faint(WHITE, 0.42 if luminance(palette.field) > 0.3 else 0.16))),
        disc(x, y, radius + 1.7, Ink(darker(palette.field, 0.27))),
        disc(x, y, radius, Ink(darker(palette.square, 0.45))),
        Ellipse(x + 0.6, y + 2, radius - 1.7, radius - 2.3, Ink(palette.square)),
    )
