"""Landing rings: where the moves on offer would end, and the question before going round again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.move import Move
from ..engine.position import Position
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import around, box, box_shadow, disc, line, pen, polygon, text_width
from .scene import SIZE, Group, Hit, Ink, Path, Point, Shape, Text
from .stage import Stage
from .view import Offer

_THREAT = "#e3122b"
_SMALL = 15.0  # the radius of a ring that has no square to itself


@dataclass(frozen=True)
class Ring:
    indices: tuple[int, ...]  # the moves that it stands for; a click plays the first
    move: Move
    square: Point  # where the move lands
    x: float  # where the ring is drawn: there, or beside it if other rings share the square
    y: float
    radius: float
    note: str  # which tokens move, where that is needed to tell rings apart


def rings_of(stage: Stage, position: Position, offer: Offer) -> list[Ring]:
    """One ring for moves that come to the same thing. Different moves to one square fan out round it."""
    seat = position.seats[position.to_move]
    squares: dict[Point, list[list[int]]] = {}
    for indices in _alike(offer):
        move = offer.moves[indices[0]]
        squares.setdefault(stage.spot(seat, move.target, move.tokens[0]), []).append(indices)
    taken = [*squares, *(stage.spot(seat, move.source, move.tokens[0]) for move in offer.moves)]
    rings = []
    for square, sharing in squares.items():
        moves = [offer.moves[indices[0]] for indices in sharing]
        points = _fan(square, len(moves), [point for point in taken if point != square])
        taken += points
        for indices, move, point in zip(sharing, moves, points, strict=True):
            radius = _SMALL if len(moves) > 1 or move.target == "home" else stage.cell * 0.47
            rings.append(Ring(tuple(indices), move, square, *point, radius, _note(move, moves)))
    return rings


def _alike(offer: Offer) -> list[list[int]]:
    if offer.picked is not None:
        return [[index] for index, move in enumerate(offer.moves) if offer.picked in move.tokens]
    groups: dict[object, list[int]] = {}
    for index, move in enumerate(offer.moves):
        outcome = (move.source, move.target, move.die, len(move.tokens), move.goes_round)
        groups.setdefault(outcome, []).append(index)
    return list(groups.values())


def _fan(square: Point, count: int, taken: list[Point]) -> list[Point]:
    """Evenly round the square, turned to keep as clear as can be of the board's edge and of what is `taken`."""
    if count == 1:
        return [square]
    spread = (_SMALL + 5) / math.sin(math.pi / count)

    def room(fan: list[Point]) -> float:
        edge = min(min(x, y, SIZE - x, SIZE - y) for x, y in fan) * 2
        return min(3 * _SMALL, edge, *(math.dist(point, other) for point in fan for other in taken))

    turns = range(270, 630, 30)
    fan = max(([around(*square, spread, turn + 360 * i / count) for i in range(count)] for turn in turns), key=room)
    low, high = _SMALL + 4, SIZE - _SMALL - 4
    across, down = (max(0, low - min(axis)) + min(0, high - max(axis)) for axis in zip(*fan, strict=True))
    return [(x + across, y + down) for x, y in fan]


def _note(move: Move, sharing: list[Move]) -> str:
    if sum((other.die, len(other.tokens)) == (move.die, len(move.tokens)) for other in sharing) > 1:
        return "+".join(str(token + 1) for token in move.tokens)
    return "×2" if len(move.tokens) > 1 else ""


def ring_shapes(stage: Stage, position: Position, offer: Offer, rings: list[Ring]) -> Iterator[Shape]:
    colour = stage.colours[position.seats[position.to_move]]
    ink = BLACK if stage.palette.stark else darker(colour, 0.3)
    banked = len({*position.dice, *(move.die for move in offer.moves)}) > 1
    for ring in rings:
        if (ring.x, ring.y) != ring.square:
            yield line((ring.square, (ring.x, ring.y)), pen(ink, 3))
            yield disc(*ring.square, 4, Ink(ink, WHITE, 1.2))
    yield from (_ring(ring, colour, ink, banked) for ring in rings)


def _ring(ring: Ring, colour: str, ink: str, banked: bool) -> Shape:
    """With several numbers in the bank, each ring shows its own."""
    move, radius = ring.move, ring.radius
    fanned = (ring.x, ring.y) != ring.square
    fill = WHITE if fanned else None if move.captures else faint(lighter(colour, 0.6), 0.55)
    shapes: list[Shape] = [disc(0, 0, radius, Ink(fill, faint(WHITE, 0.95), 5.6))]
    if move.captures:
        shapes += _sights(radius)
    if move.goes_round:
        shapes += _round_again(radius, ink, dotted=not move.captures)
    elif not move.captures:
        shapes.append(disc(0, 0, radius, pen(ink, 3, radius * 0.3, radius * 0.328)))
    # The middle is left clear where it holds a victim or an arrow.
    busy = move.goes_round or (bool(move.captures) and not fanned)
    rise = radius if busy else 8.5 if banked and ring.note else 0
    if banked:
        shapes += _tag(-rise, str(move.die), colour, 4)
    if ring.note:
        shapes += _tag(rise, ring.note, SOOT, 8)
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


def _tag(y: float, text: str, colour: str, radius: float) -> tuple[Shape, Shape]:
    plate = box(0, y, max(17, text_width(text, 13) + 5), 17, Ink(colour, WHITE, 1.2), radius)
    return plate, Text(0, y + 0.5, text, 13, writing_on(colour), bold=True)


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
