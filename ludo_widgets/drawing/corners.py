"""What a corner says about its player: the name, the partner, whose turn it is, the padlock and the final place."""

from collections.abc import Iterator
from functools import lru_cache

from ..engine.position import Position
from .colour import GOLD, WHITE, darker, faint, lighter, luminance, writing_on
from .figures import box, disc, fitted, line, pen
from .icons import emblem, medal, padlock
from .jumps import jump_arrows
from .scene import Group, Ink, Layer, Shape, Text
from .stage import SEATS, Stage

LONGEST_NAME = 20


def empty_seats(stage: Stage, position: Position) -> Layer:
    """They are veiled, but not the arrows that cross them."""
    veils = tuple(_unused(stage, seat) for seat in SEATS if seat not in position.seats)
    return veils and (*veils, *jump_arrows(stage))


def corners(stage: Stage, position: Position, names: tuple[str, ...]) -> Iterator[Shape]:
    for player, seat in enumerate(position.seats):
        on_turn = player == position.to_move and position.phase != "over"
        if on_turn:
            yield stage.corner_shape(seat, pen(faint(GOLD, 0.3), 8), -1)
            yield stage.corner_shape(seat, pen(darker(GOLD, 0.55), 4.6), -1)
            yield stage.corner_shape(seat, pen(lighter(GOLD, 0.45), 3), -1)
        name, partner = names[player] if player < len(names) else "", partner_of(position, player)
        if partner is not None:
            yield _plate(stage, seat, name or stage.colour_names[seat].title(), on_turn, position.seats[partner])
        elif name:
            yield _plate(stage, seat, name, on_turn)
        if (rank := rank_of(position, player)) is not None or player in position.finished:
            yield medal(*stage.yard(seat), rank, stage.colours[seat])


def partner_of(position: Position, player: int) -> int | None:
    return next((each for each in position.rules.team_of(player) if each != player), None)


def rank_of(position: Position, player: int) -> int | None:
    """From 0, which both partners of the winning team have."""
    return 0 if player in position.winners else position.ranking.index(player) if player in position.ranking else None


def padlocks(stage: Stage, position: Position) -> Iterator[Shape]:
    """Each shuts the mouth of a lane, and steps aside if a token was set up there."""
    for player in position.padlocked:
        mouth = stage.square(position.seats[player], stage.lanes[0])
        zoom = min(1.0, mouth.size / 37)
        if stage.lanes[0] in position.tokens[player]:
            yield padlock(mouth.x + mouth.size * 0.4, mouth.y - mouth.size * 0.3, 0.6 * zoom)
        else:
            yield padlock(*mouth.at, 0.98 * zoom)


@lru_cache(maxsize=64)
def _unused(stage: Stage, seat: int) -> Shape:
    """A veil in the colour of what lies round each part, so that it sinks into the board."""
    palette = stage.palette
    if stage.layout.has_home:
        veil = Ink(faint(palette.square, 0.62))
        return Group(tuple(stage.cover(seat, place, veil) for place in ("yard", *stage.lanes, "home")))
    lane = (stage.spot(seat, stage.lanes[0]), stage.spot(seat, stage.lanes[-1]))
    yard = stage.corner_shape(seat, Ink(faint(palette.ground, 0.66)), 2)
    return Group((yard, line(lane, pen(faint(palette.field, 0.6), stage.size_at(lane[0]) * 0.84))))


@lru_cache(maxsize=128)
def _plate(stage: Stage, seat: int, name: str, on_turn: bool, partner: int | None = None) -> Shape:
    """`partner` is a seat, whose colour and emblem then take the right end."""
    colour, width = stage.colours[seat], 2 * stage.geometry.yard.half - 14
    word, joined = ("", 0) if partner is None else ("with", 57) if width > 160 else ("&", 38)
    name, room = " ".join(name.split()), width - 36 - joined
    if len(name) > (longest := min(LONGEST_NAME, int(room / 6))):  # or the letters would be too small to read
        name = name[: longest - 3] + "..."
    resting = lighter(colour, 0.45) if luminance(stage.palette.ground) > 0.5 else darker(colour, 0.58)
    paper = "#fffaea" if on_turn else resting
    edge = darker(GOLD, 0.35) if on_turn else faint(WHITE, 0.9 if stage.palette.stark else 0.25)
    left = 13 - width / 2
    shapes = [box(0, 0, width, 25, Ink(paper, edge, 1.2), 12.5), *_roundel(stage, seat, left)]
    if partner is not None:
        theirs = stage.colours[partner]
        shapes.append(box((width - joined) / 2, 0, joined, 25, Ink(theirs, edge, 1.2), 12.5))
        shapes += [
            Text(-left - 12.5, 0.5, word, 11.5, writing_on(theirs), True, "end"),
            *_roundel(stage, partner, -left),
        ]
    shapes.append(fitted(9 - joined / 2, 0.5, name, 15, room, writing_on(paper)))
    return Group(tuple(shapes), *stage.plate(seat))


def _roundel(stage: Stage, seat: int, x: float) -> tuple[Shape, Shape]:
    colour = stage.colours[seat]
    return disc(x, 0, 10.2, Ink(WHITE)), emblem(stage.emblems[seat], x, 0, 6, Ink(colour, darker(colour, 0.5), 1))
