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


def walls(
    stage: Stage, position: Position, shown: Mapping[Token, Stand], glowing: set[Token]
) -> tuple[list[Shape], set[Token]]:
    """The brickwork under each blockade that has landed, and the tokens on it, for which it does the glowing."""
    shapes: list[Shape] = []
    walled: set[Token] = set()
    for player, place in position.blockades:
        tokens = {(player, token) for token, at in enumerate(position.tokens[player]) if at == place} & set(shown)
        if len(tokens) > 1:
            seat = position.seats[player]
            wall = _wall(stage.colours[seat], lit=bool(tokens & glowing))
            shapes.append(Group(wall, *stage.spot(seat, place), key="blockade"))
            walled |= tokens
    return shapes, walled


def _wall(colour: str, lit: bool) -> Layer:
    brick = mix(colour, "#4a4650", 0.72)
    halo = (box(0, 0, 55, 55, Ink(faint(GOLD, 0.5), faint(GOLD, 0.25), 7), 10),) if lit else ()
    return (
        *halo,
        box(0, 0, 49, 49, Ink(GOLD, darker(GOLD, 0.6), 1.4) if lit else Ink(WHITE), 6),
        box(0, 0, 43, 43, Ink(brick), 3),
        *(line(ends, pen(lighter(brick, 0.65), 1.3)) for ends in _MORTAR),
        box(0, 0, 43, 43, pen(SOOT, 1.8), 3),
    )


def glow(stage: Stage, stand: Stand, picked: bool, dimmed: bool) -> Iterator[Shape]:
    """The pool of light round a token that can move."""
    x, y, radius = stand.x, stand.y, 21.5 * stage.geometry.piece * stand.scale
    if dimmed:
        yield disc(x, y, radius, Ink(faint(GOLD, 0.3), darker(GOLD, 0.3), 1.2))
        return
    yield disc(x, y, radius + 4.5, Ink(faint(GOLD, 0.45), faint(GOLD, 0.22), 7))
    yield disc(
        x, y, radius + picked, Ink(lighter(GOLD, 0.25), darker(GOLD, 0.6), 3 if picked or stage.palette.stark else 1.7)
    )
    yield disc(x, y, radius * 0.76, Ink(lighter(GOLD, 0.8), lighter(GOLD, 0.55), radius * 0.2))


def advantage(stage: Stage, stand: Stand) -> Shape:
    """A badge of two quick chevrons: this peg may hop."""
    quick = (chevron(x, 0, 3.4, 90, pen(SOOT, 1.9)) for x in (-2.2, 2.6))
    badge = (burst(0, 0, 11, 8.6, 8, Ink(GOLD, SOOT, 1.1)), *quick)
    return Group(badge, stand.x + stage.cell * 0.42, stand.y - stage.cell * 0.48, key="advantage")
