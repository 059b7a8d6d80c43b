"""Moves traced on the board, each with a label: for hints, mistakes and odds."""

import math
from collections.abc import Sequence

from ..engine.move import Move
from ..engine.position import Position
from .colour import SOOT, WHITE, writing_on
from .figures import around, between, box, disc, line, pen, text_width
from .scene import SIZE, Ink, Layer, Point, Shape, Text
from .stage import Stage

BEST, WORSE = "#0b6b3a", "#a3261c"


def traced(stage: Stage, position: Position, tags: Sequence[tuple[Move, str, str]]) -> tuple[Layer, Layer]:
    """For under the tokens, each move's way in its colour; for over them, its label, clear of the other ends."""
    seat = position.seats[position.to_move]
    ways = [[stage.spot(seat, at, move.tokens[0]) for at in (move.source, *move.path)] for move, _, _ in tags]
    taken = [point for way in ways for point in (way[0], way[-1])]
    under, over = list[Shape](), list[Shape]()

    def room(at: Point) -> float:
        return min(*(1.4 * min(each, SIZE - each) for each in at), *(math.dist(at, other) for other in taken))

    for way, (_, label, colour) in zip(ways, tags, strict=True):
        at = max((around(*way[-1], 50, angle) for angle in range(270, 630, 30)), key=room)
        taken.append(at)
        under[:0] = [line(way, pen(WHITE, 9)), line(way, pen(colour, 5))]
        under += [disc(*way[-1], stage.size_at(way[-1]) * 0.5, ink) for ink in (pen(WHITE, 8), pen(colour, 4))]
        stalk = (between(way[-1], at, 0.36), at)
        over[:0] = [line(stalk, pen(WHITE, 5)), line(stalk, pen(SOOT, 2))]
        over += [box(*at, text_width(label, 17) + 14, 26, Ink(colour, WHITE, 2), 13)]
        over += [Text(*at, label, 17, writing_on(colour), bold=True)]
    return tuple(under), tuple(over)
