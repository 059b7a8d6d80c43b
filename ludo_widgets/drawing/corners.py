"""What each corner says about its player: the name, whose turn it is, the padlock and the place at the end."""

from collections.abc import Iterator
from functools import lru_cache

from ..engine.position import Position
from .colour import GOLD, WHITE, darker, faint, lighter, luminance, writing_on
from .figures import box, disc, fitted, line, pen
from .icons import emblem, medal, padlock
from .scene import Group, Ink, Shape
from .stage import SEATS, Stage

LONGEST_NAME = 20


def corners(stage: Stage, position: Position, names: tuple[str, ...]) -> Iterator[Shape]:
    for seat in SEATS:
        if seat not in position.seats:
            yield _unused(stage, seat)
    for player, seat in enumerate(position.seats):
        on_turn = player == position.to_move and position.phase != "over"
        if on_turn:
            yield stage.corner_shape(seat, pen(faint(GOLD, 0.3), 8), -1)
            yield stage.corner_shape(seat, pen(darker(GOLD, 0.55), 4.6), -1)
            yield stage.corner_shape(seat, pen(lighter(GOLD, 0.45), 3), -1)
        if player < len(names) and names[player]:
            yield _plate(stage, seat, names[player], on_turn)
        if player in position.ranking:
            yield medal(*stage.yard(seat), position.ranking.index(player), stage.colours[seat])


def padlocks(stage: Stage, position: Position) -> Iterator[Shape]:
    """Each shuts the mouth of a lane, and steps aside if a token was set up there."""
    for player in position.padlocked:
        x, y = stage.spot(position.seats[player], stage.lanes[0])
        if stage.lanes[0] in position.tokens[player]:
            yield padlock(x + stage.cell * 0.4, y - stage.cell * 0.3, 0.6)
        else:
            yield padlock(x, y, 0.98)


@lru_cache(maxsize=64)
def _unused(stage: Stage, seat: int) -> Shape:
    """A veil in the colour of what lies round each part, so that it sinks into the board."""
    palette = stage.palette
    if stage.layout.has_home:
        veil = Ink(faint(palette.square, 0.62))
        return Group(tuple(stage.cover(seat, place, veil) for place in ("yard", *stage.lanes, "home")))
    lane = (stage.spot(seat, stage.lanes[0]), stage.spot(seat, stage.lanes[-1]))
    yard = stage.corner_shape(seat, Ink(faint(palette.ground, 0.66)), 2)
    return Group((yard, line(lane, pen(faint(palette.field, 0.6), stage.cell * 0.84))))


@lru_cache(maxsize=128)
def _plate(stage: Stage, seat: int, name: str, on_turn: bool) -> Shape:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        name = name[: LONGEST_NAME - 3] + "..."
    colour, width = stage.colours[seat], 2 * stage.geometry.half - 14
    resting = lighter(colour, 0.45) if luminance(stage.palette.ground) > 0.5 else darker(colour, 0.58)
    paper = "#fffaea" if on_turn else resting
    edge = darker(GOLD, 0.35) if on_turn else faint(WHITE, 0.9 if stage.palette.stark else 0.25)
    left = 13 - width / 2
    shapes = (
        box(0, 0, width, 25, Ink(paper, edge, 1.2), 12.5),
        disc(left, 0, 10.2, Ink(WHITE)),
        emblem(stage.emblems[seat], left, 0, 6, Ink(colour, darker(colour, 0.5), 1)),
        fitted(9, 0.5, name, 15, width - 36, writing_on(paper)),
    )
    return Group(shapes, *stage.plate(seat))
