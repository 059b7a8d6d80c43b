"""Landing rings: where the moves on offer would end, and the question before going round again."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.move import Move
from ..engine.position import Position
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, writing_on
from .figures import around, box, box_shadow, disc, line, pen, polygon, text_width
from .scene import SIZE, Group, Hit, Ink, Path, Point, Shape, Text
from .stage import Stage
from .view import Offer

_THREAT = "#e3122b"


@dataclass(frozen=True)
class Ring:
    indices: tuple[int, ...]  # the moves that it stands for; a click plays the first
    move: Move
    x: float
    y: float
    radius: float
    note: str  # which tokens move, where that is needed to tell rings apart


def rings_of(stage: Stage, position: Position, offer: Offer) -> list[Ring]:
    """One ring for moves that come to the same thing. Different moves to one square get a small ring each."""
    alike: dict[object, list[int]] = {}
    for index, move in enumerate(offer.moves):
        if offer.picked is None:
            alike.setdefault((move.source, move.target, move.die, len(move.tokens), move.goes_round), []).append(index)
        elif offer.picked in move.tokens:
            alike[index] = [index]
    squares: dict[Point, list[list[int]]] = {}
    for indices in alike.values():
        move = offer.moves[indices[0]]
        squares.setdefault(stage.spot(position.seats[position.to_move], move.target, move.tokens[0]), []).append(
            indices
        )
    rings = []
    for point, sharing in squares.items():
        moves = [offer.moves[indices[0]] for indices in sharing]
        count = len(moves)
        spread = stage.cell * (0.18 + 0.08 * count) if count > 1 else 0
        for i, (indices, move) in enumerate(zip(sharing, moves, strict=True)):
            radius = stage.cell * (0.47 if count == 1 and move.target != "home" else 0.33)
            x, y = around(*point, spread, 360 * i / count - 90)
            rings.append(Ring(tuple(indices), move, x, y, radius, _note(move, moves)))
    return rings


def _note(move: Move, sharing: list[Move]) -> str:
    if sum((other.die, len(other.tokens)) == (move.die, len(move.tokens)) for other in sharing) > 1:
        return "+".join(str(token + 1) for token in move.tokens)
    return "×2" if len(move.tokens) > 1 else ""


def ring_shape(stage: Stage, position: Position, ring: Ring, banked: bool) -> Shape:
    """`banked` says that there are several numbers to choose from, so each ring shows its own."""
    colour, radius = stage.colours[position.seats[position.to_move]], ring.radius
    ink = BLACK if stage.palette.stark else darker(colour, 0.3)
    fill = None if ring.move.captures else faint(colour, 0.25)
    shapes: list[Shape] = [disc(0, 0, radius, Ink(fill, faint(WHITE, 0.95), 5.6))]
    if ring.move.captures:
        shapes += _sights(radius)
    if ring.move.goes_round:
        shapes += _round_again(radius, ink, dotted=not ring.move.captures)
    elif not ring.move.captures:
        shapes.append(disc(0, 0, radius, pen(ink, 3, radius * 0.33, radius * 0.298)))
    if banked:
        shapes += _tag(radius * 0.2, -radius, str(ring.move.die), colour, 4)
    if ring.note:
        shapes += _tag(0, radius * 0.85, ring.note, SOOT, 8)
    return Group(tuple(shapes), ring.x, ring.y, key=f"move:{ring.indices[0]}")


def _sights(radius: float) -> Iterator[Shape]:
    yield disc(0, 0, radius + 5, pen(faint(_THREAT, 0.3), 5))
    yield disc(0, 0, radius, Ink(faint(_THREAT, 0.14), _THREAT, 3))
    for angle in (45, 135, 225, 315):
        tooth = [around(0, 0, radius + out, angle + side) for out, side in ((-6, 0), (8, -13), (8, 13))]
        yield polygon(tooth, Ink(_THREAT, WHITE, 1.2))


def _round_again(radius: float, ink: str, dotted: bool) -> Iterator[Shape]:
    if dotted:
        yield disc(0, 0, radius, pen(ink, 3.4, 0.1, radius * 0.34))
    r = radius * 0.48
    k = r * 0.5523
    loop = ((r, k, k, r, 0, r), (-k, r, -r, k, -r, 0), (-r, -k, -k, -r, 0, -r))
    head = ((0, -r - 3.6), (5.4, -r), (0, -r + 3.6))
    for colour, width in ((WHITE, 5.4), (ink, 2.4)):
        yield Path((r, 0), loop, pen(colour, width))
        yield polygon(head, Ink(colour, colour, width - 1.4))


def _tag(x: float, y: float, text: str, colour: str, radius: float) -> tuple[Shape, Shape]:
    plate = box(x, y, max(17, text_width(text, 13) + 7), 17, Ink(colour, WHITE, 1.4), radius)
    return plate, Text(x, y + 0.5, text, 13, writing_on(colour), bold=True)


def question(ring: Ring) -> tuple[Shape, list[Hit]]:
    """The bubble that asks before going round again, on the side of the ring that has room."""
    width, height = 176, 84
    side = 1 if ring.y < SIZE / 2 else -1
    x = min(max(ring.x, width / 2 + 8), SIZE - width / 2 - 8)
    y = ring.y + side * (ring.radius + 14 + height / 2)
    edge = y - side * height / 2
    root = min(max(ring.x, x - 64), x + 64)
    tail = ((root - 9, edge + side), (ring.x, edge - side * 12), (root + 9, edge + side))
    shapes = [
        *box_shadow(x, y, width, height, 14),
        box(x, y, width, height, Ink(WHITE, SOOT, 1.6), 14),
        polygon(tail, Ink(WHITE)),
        line([(tail[0][0], edge), tail[1], (tail[2][0], edge)], pen(SOOT, 1.6)),
        Text(x, y - 22, "Go round again?", 17, SOOT, bold=True),
    ]
    hits = [Hit("yes", x - 41, y + 15, 38), Hit("no", x + 41, y + 15, 38)]
    for hit, fill in zip(hits, (GOLD, "#eceaf0"), strict=True):
        shapes.append(box(hit.x, hit.y, 72, 36, Ink(fill, darker(fill, 0.45), 1.2), 18))
        shapes.append(Text(hit.x, hit.y + 0.5, hit.key.title(), 16, SOOT, bold=True))
    return Group(tuple(shapes), key="question"), hits
