"""Marks that lie under tokens: the glow of one that can move, a blockade's wall, the advantage."""

from collections.abc import Iterator, Mapping

from ..engine.position import Position, Token
from .colour import GOLD, SOOT, WHITE, darker, faint, lighter, mix
from .figures import box, burst, disc, line, pen
from .icons import chevron
from .scene import Group, Ink, Layer, Shape
from .stage import Stage
from .stands import Stand

_MORTAR = (
    ((-21, -7), (21, -7)),
    ((-21, 7), (21, 7)),
    *(((x, y), (x, y + 14)) for x, y in ((-9, -21), (9, -21), (-16, -7), (0, -7), (16, -7), (-9, 7), (9, 7))),
)


def walls(stage: Stage, position: Position, shown: Mapping[Token, Stand]) -> Iterator[Shape]:
    """A blockade stands on brickwork, once two of its tokens have landed."""
    for player, place in position.blockades:
        seat = position.seats[player]
        if sum(at == place and (player, t) in shown for t, at in enumerate(position.tokens[player])) > 1:
            brick = mix(stage.colours[seat], "#4a4650", 0.72)
            mortar = (line(ends, pen(lighter(brick, 0.65), 1.3)) for ends in _MORTAR)
            shapes: Layer = (box(0, 0, 45, 45, Ink(brick, WHITE, 4), 4), *mortar, box(0, 0, 44, 44, pen(SOOT, 2), 4))
            yield Group(shapes, *stage.spot(seat, place), key="blockade")


def glow(stage: Stage, stand: Stand, picked: bool, dimmed: bool) -> Iterator[Shape]:
    """The pool of light round a token that can move."""
    x, y, radius = stand.x, stand.y, 21.5 * stage.plan.piece * stand.scale
    if dimmed:
        yield disc(x, y, radius, Ink(faint(GOLD, 0.3), darker(GOLD, 0.3), 1.2))
        return
    yield disc(x, y, radius + 4.5, Ink(faint(GOLD, 0.45), faint(GOLD, 0.22), 7))
    yield disc(x, y, radius + picked, Ink(lighter(GOLD, 0.25), darker(GOLD, 0.6), 2.6 if picked else 1.4))
    yield disc(x, y, radius * 0.76, Ink(lighter(GOLD, 0.8), lighter(GOLD, 0.55), radius * 0.2))


def advantage(stage: Stage, stand: Stand) -> Shape:
    """A badge of two quick chevrons: this peg may hop."""
    quick = (chevron(x, 0, 3.4, 90, pen(SOOT, 1.9)) for x in (-2.2, 2.6))
    badge = (burst(0, 0, 11, 8.6, 8, Ink(GOLD, SOOT, 1.1)), *quick)
    return Group(badge, stand.x + stage.cell * 0.42, stand.y - stage.cell * 0.48, key="advantage")
