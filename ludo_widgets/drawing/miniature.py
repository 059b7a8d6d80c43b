"""A board so small that only where the tokens stand can be told, which is all that it draws."""

from ..engine.position import Position
from .colour import SOOT, faint
from .figures import box, disc, line, pen, polygon
from .scene import SIZE, Ink, Scene, Shape
from .stage import Look, stage_for

_TOKEN = 27


def miniature(position: Position, look: Look) -> Scene:
    stage = stage_for(position.rules, look)
    slab = box(SIZE / 2, SIZE / 2, SIZE, SIZE, Ink("#f4f1e8"), 50)
    shapes: list[Shape] = [slab, polygon(stage.track, pen("#d9d3c3", stage.geometry.size * 0.8))]
    for seat in position.seats:
        wash, lane = faint(stage.colours[seat], 0.3), [stage.spot(seat, place) for place in stage.lanes]
        shapes += [stage.corner_shape(seat, Ink(wash), -8), line(lane, pen(wash, stage.geometry.size * 0.7))]
    for seat, places in zip(position.seats, position.tokens, strict=True):
        ink = Ink(stage.colours[seat], SOOT, 5)
        for token, place in enumerate(places):
            radius = min(_TOKEN, stage.geometry.yard.rests[1]) if place == "yard" else _TOKEN
            shapes.append(disc(*stage.spot(seat, place, token), radius, ink))
    return Scene((tuple(shapes),))
