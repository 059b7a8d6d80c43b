"""Landing rings: where the moves on offer would end, and the question before going round again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..engine.move import Move
from ..engine.position import Position
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, writing_on
from .figures import around, between, box, box_shadow, disc, line, on_picture, pen, polygon, text_width
from .geometry import Square
from .jumps import way_of_jump
from .scene import SIZE, Curve, Group, Hit, Ink, Point, Shape, Text
from .stage import Stage
from .stands import occupants

_THREAT = "#e3122b"
_SMALL = 15.0  # the radius of a ring that has no square to itself
_WIDTH, _HEIGHT, _TAIL, _MARGIN = 176, 84, 14, 6  # of the question's bubble


@dataclass(frozen=True)
class Offer:
    """The moves that the person to move may click."""

    moves: tuple[Move, ...] = ()
    picked: int | None = None  # a token: only its moves have rings
    confirming: int | None = None  # an index into `moves`: going round again, waiting for a second click


@dataclass(frozen=True)
class Ring:
    indices: tuple[int, ...]  # the moves that it stands for; a click plays the first
    move: Move
    square: Point  # where the move lands
    x: float  # where the ring is drawn: there, or beside it if other rings share the square
    y: float
    radius: float
    note: str  # which tokens move, where that is needed to tell rings apart
    on_token: bool

    @property
    def key(self) -> str:
        return f"move:{self.indices[0]}"

    @property
    def fanned(self) -> bool:
        return (self.x, self.y) != self.square


def rings_of(stage: Stage, position: Position, offer: Offer) -> list[Ring]:
    """One ring for moves that come to the same thing. Different moves to one square fan out round it."""
    seat = position.seats[position.to_move]
    squares: dict[Point, list[list[int]]] = {}
    for indices in _alike(offer):
        move = offer.moves[indices[0]]
        squares.setdefault(stage.spot(seat, move.target, move.tokens[0]), []).append(indices)
    taken = [*squares, *(stage.spot(seat, move.source, move.tokens[0]) for move in offer.moves)]
    occupied = occupants(stage, position) if squares else {}
    rings = []
    for square, sharing in squares.items():
        moves = [offer.moves[indices[0]] for indices in sharing]
        points = _fan(square, len(moves), [point for point in taken if point != square])
        taken += points
        for indices, move, point in zip(sharing, moves, points, strict=True):
            radius = _SMALL if len(moves) > 1 or move.target == "home" else stage.size_at(square) * 0.47
            radius *= 1.12 if move.captures else 1
            note = _note(move, moves)
            rings.append(Ring(tuple(indices), move, square, *point, radius, note, point in occupied))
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
    return on_picture(fan, _SMALL + 4)


def _note(move: Move, sharing: list[Move]) -> str:
    if sum((other.die, len(other.tokens)) == (move.die, len(move.tokens)) for other in sharing) > 1:
        return "+".join(str(token + 1) for token in move.tokens)
    return "×2" if len(move.tokens) > 1 else ""


def ring_shapes(stage: Stage, position: Position, offer: Offer, rings: list[Ring], numbered: bool) -> Iterator[Shape]:
    """Where the squares are `numbered`, a ring keeps to the edge of its square, and leaves the number clear."""
    colour = stage.colours[position.seats[position.to_move]]
    ink = BLACK if stage.palette.stark else darker(colour, 0.3)
    banked = len(position.dice) > 1 or len({move.die for move in offer.moves}) > 1
    for ring in rings:
        yield from _jump(stage, position, ring, ink)
        if ring.fanned:
            yield line((ring.square, (ring.x, ring.y)), pen(ink, 3))
            yield disc(*ring.square, 4, Ink(ink, WHITE, 1.2))
    for ring in rings:
        if numbered and not (ring.on_token or ring.fanned or ring.move.target == "home"):
            square = stage.squares[ring.square]
            rim = replace(ring, on_token=True, radius=min(square.sides[1], square.size * 1.4) * 0.7)
            shapes = (*_frame(stage, replace(square, x=0, y=0), ring.move, ink), *_labels(rim, colour, banked))
        else:
            shapes = (*_band(ring, colour, ink), *_labels(ring, colour, banked))
        yield Group(shapes, ring.x, ring.y, key=ring.key)


def _jump(stage: Stage, position: Position, ring: Ring, ink: str) -> Iterator[Shape]:
    """Dots from the square that the number reaches, along the jump from there, to the ring."""
    if ring.move.jumps_from is not None:
        way = way_of_jump(stage, position.seats[position.to_move], ring.move.jumps_from, ring.square)
        dots = [way.point(along) for along in way.stops(0, way.length - ring.radius, 9)]
        yield Group(
            (disc(*dots[0], 6.5, Ink(ink, WHITE, 2)), *(disc(*dot, 2.8, Ink(ink, WHITE, 1.2)) for dot in dots[1:])),
            key="jump",
        )


def _band(ring: Ring, colour: str, ink: str) -> Iterator[Shape]:
    move, radius = ring.move, ring.radius
    fill = WHITE if ring.fanned else None if ring.on_token else faint(lighter(colour, 0.6), 0.55)
    if ring.fanned or not move.captures:
        yield disc(0, 0, radius, Ink(fill, faint(WHITE, 0.95), 5.6))
    if move.goes_round:
        yield disc(0, 0, radius, pen(ink, 3.4, 0.1, radius * 0.34))
        yield from _round_again(radius * 0.48, ink)
    elif not move.captures:
        yield disc(0, 0, radius, pen(ink, 3, radius * 0.3, radius * 0.328))
    if move.captures:
        yield from _sights(radius)


def _frame(stage: Stage, square: Square, move: Move, ink: str) -> Iterator[Shape]:
    for each in (pen(WHITE, 5.6), pen(ink, 3.4, 0.1, 6) if move.goes_round else pen(ink, 3, 5.5, 6)):
        yield stage.patch(square, each, 1.5, 7)
    if move.goes_round:
        corner = (square.room + 1.5) / 2
        yield Group((disc(0, 0, 9, Ink(WHITE)), *_round_again(5.5, ink)), corner, -corner)


def _labels(ring: Ring, colour: str, banked: bool) -> Iterator[Shape]:
    """The banked number that it uses and which tokens go, on the rim if the middle holds a token or an arrow."""
    busy = ring.move.goes_round or ring.on_token
    rise = ring.radius if busy else 8.5 if banked and ring.note else 0
    if banked:
        yield from _tag(-min(rise, ring.y - 10), str(ring.move.die), colour, 4)
    if ring.note:
        yield from _tag(min(rise, SIZE - ring.y - 10), ring.note, SOOT, 8)


def _sights(radius: float) -> Iterator[Shape]:
    """Four red jaws closing in. The gaps between them leave the victim's head in sight."""
    jaw = Curve(around(0, 0, radius, -24), ((0, -radius * 1.09, *around(0, 0, radius, 24)),), pen(WHITE, 6))
    tooth = polygon(((0, 5 - radius), (-6, -7 - radius), (6, -7 - radius)), Ink(_THREAT, WHITE, 1.2))
    shapes = (jaw, tooth, replace(jaw, ink=pen(_THREAT, 3.6)))
    yield disc(0, 0, radius + 1, pen(faint(_THREAT, 0.28), 7))
    yield from (Group(shapes, turn=angle) for angle in (45, 135, 225, 315))


def _round_again(r: float, ink: str) -> Iterator[Shape]:
    """An arrow three quarters of the way round a circle of radius `r`."""
    k = r * 0.5523  # how far out the handles of a quarter circle lie
    loop = ((r, k, k, r, 0, r), (-k, r, -r, k, -r, 0), (-r, -k, -k, -r, 0, -r))
    head = ((0, -r - 3.6), (5.4, -r), (0, -r + 3.6))
    for colour, width in ((WHITE, 5.4), (ink, 2.4)):
        yield Curve((r, 0), loop, pen(colour, width))
        yield polygon(head, Ink(colour, colour, width - 1.4))


def _tag(y: float, text: str, colour: str, radius: float) -> tuple[Shape, Shape]:
    plate = box(0, y, max(17, text_width(text, 13) + 5), 17, Ink(colour, WHITE, 1.2), radius)
    return plate, Text(0, y + 0.5, text, 13, writing_on(colour), bold=True)


def question(ring: Ring, others: list[Hit]) -> tuple[Shape, list[Hit], list[Hit]]:
    """The bubble, the hits of its two answers, and those `others` that it leaves in sight."""
    x, y = min(_berths(ring), key=lambda middle: sum(_covers(middle, hit, 14) for hit in others))
    tail = _tail(ring, x, y)
    shapes = [
        *box_shadow(x, y, _WIDTH, _HEIGHT, 14),
        box(x, y, _WIDTH, _HEIGHT, Ink(WHITE, SOOT, 1.6), 14),
        polygon(tail, Ink(WHITE, WHITE, 2)),
        line(tail, pen(SOOT, 1.6)),
        Text(x, y - 22, "Go round again?", 17, SOOT, bold=True),
    ]
    answers = [Hit("yes", x - 41, y + 15, 38), Hit("no", x + 41, y + 15, 38)]
    for hit, fill in zip(answers, (GOLD, "#eceaf0"), strict=True):
        shapes.append(box(hit.x, hit.y, 72, 36, Ink(fill, darker(fill, 0.45), 1.2), 18))
        shapes.append(Text(hit.x, hit.y + 0.5, hit.key.title(), 16, SOOT, bold=True))
    return Group(tuple(shapes), key="question"), answers, [hit for hit in others if not _covers((x, y), hit, 0)]


def _berths(ring: Ring) -> list[Point]:
    """Where the bubble's middle could go: above, below or beside the ring, and wholly on the board."""
    across, down = (ring.radius + _TAIL + side / 2 for side in (_WIDTH, _HEIGHT))
    offsets = [(aside, rise) for aside in (0, -60, 60) for rise in (-down, down)] + [(-across, 0), (across, 0)]
    wide, tall = ((SIZE - side) / 2 - _MARGIN for side in (_WIDTH, _HEIGHT))
    middles = [(_within(ring.x + dx, SIZE / 2, wide), _within(ring.y + dy, SIZE / 2, tall)) for dx, dy in offsets]
    return [(x, y) for x, y in middles if abs(x - ring.x) > across - 1 or abs(y - ring.y) > down - 1]


def _within(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)


def _tail(ring: Ring, x: float, y: float) -> tuple[Point, Point, Point]:
    """From the bubble's nearest edge to just short of the ring."""
    if abs(ring.y - y) > _HEIGHT / 2:
        root, (dx, dy) = (_within(ring.x, x, _WIDTH / 2 - 24), _within(ring.y, y, _HEIGHT / 2)), (9, 0)
    else:
        root, (dx, dy) = (_within(ring.x, x, _WIDTH / 2), _within(ring.y, y, _HEIGHT / 2 - 24)), (0, 9)
    tip = between(root, (ring.x, ring.y), (_TAIL - 2) / (_TAIL + ring.radius))
    return (root[0] - dx, root[1] - dy), tip, (root[0] + dx, root[1] + dy)


def _covers(middle: Point, hit: Hit, margin: float) -> bool:
    return abs(hit.x - middle[0]) < _WIDTH / 2 + margin and abs(hit.y - middle[1]) < _HEIGHT / 2 + margin
