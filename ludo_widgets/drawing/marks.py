"""The signs on track squares. One square may be a start, an entrance, a star and a zone at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .colour import SOOT, WHITE
from .figures import around, burst
from .geometry import Square
from .icons import arrow
from .scene import Ink, Shape, Text
from .stage import Stage


def stars(stage: Stage) -> tuple[int, ...]:
    """Those in force, less the start squares, which have a sign of their own."""
    return tuple(place for place in stage.layout.stars if stage.rules.safe_squares and place not in stage.layout.starts)


def zones(stage: Stage) -> tuple[int, ...]:
    return stage.layout.zones if stage.rules.bonus_squares else ()


def is_marked(stage: Stage, place: int) -> bool:
    return place in stage.layout.starts + stars(stage) + zones(stage)


def marks(stage: Stage, star: Callable[[Square], Shape], zoom: float = 1.0) -> Iterator[Shape]:
    """A zone on a square that has another sign steps back, and is smaller."""
    yield from (star(stage.square(0, place)) for place in stars(stage))
    for place in zones(stage):
        square = stage.square(0, place)
        if place in stars(stage) + stage.layout.starts:
            x, y = around(*square.at, 0.4 * square.room, square.heading - 120)
            square = replace(square, x=x, y=y, size=0.62 * square.size)
        (x, y), size = square.at, square.zoom * zoom
        yield burst(x, y - 0.5, 15.5 * size, 12.5 * size, 12, Ink(SOOT if stage.palette.stark else "#7a4fc0"))
        yield Text(x, y, "+1", 13 * size, WHITE, bold=True)


def turning_in(stage: Stage, seat: int, size: float, colour: str) -> Iterator[Shape]:
    """The arrow on a seat's entrance, unless that has another sign."""
    if not is_marked(stage, stage.layout.entrance):
        entrance = stage.square(seat, stage.layout.entrance)
        yield arrow(*entrance.at, size * entrance.zoom, stage.turn(seat), colour)
