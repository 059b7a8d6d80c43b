"""The tokens, each drawn round the middle of its square, and their marks: a glow, a wall, the advantage."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ..engine.position import Position, Token
from .colour import BLACK, GOLD, SOOT, WHITE, darker, faint, lighter, mix, writing_on
from .figures import box, burst, disc, line, moved, pen, polygon
from .geometry import SMALLEST_PAWN, Square
from .icons import chevron, emblem
from .scene import Curve, Ellipse, Group, Ink, Layer, Shape, Text
from .stage import Look, Stage, stage_for
from .stands import Stand

_HEAD = 9.2
_BODY = Curve(
    (-14, 9),
    ((-13.5, 1, -7.5, -1, -5, -11), (5, -11), (7.5, -1, 13.5, 1, 14, 9), (14, 17, -14, 17, -14, 9)),
    Ink(),
    closed=True,
)
_SHADED_SIDE = Curve(
    (2, -11),
    ((5, -11), (7.5, -1, 13.5, 1, 14, 9), (14, 12.5, 8.5, 14.6, 3, 14.9), (11, 11, 5, 0, 2, -11)),
    Ink(faint(BLACK, 0.2)),
    closed=True,
)
_LIT_SIDE = Curve(
    (-4.4, -10),
    ((-7, -1, -12.8, 1.5, -13.2, 9), (-12, 11, -8, 12, -5, 12), (-5, 4, -1, -2, -0.5, -10)),
    Ink(faint(WHITE, 0.13)),
    closed=True,
)
_FOOT = Curve((-13, 10), ((-10, 15.6, 10, 15.6, 13, 10),), pen(faint(BLACK, 0.2), 2))
_GLEAM = Curve((-4.6, -6), ((-6.5, 0, -10.4, 3, -10.8, 8.6),), pen(faint(WHITE, 0.5), 1.9))
_RIM = pen(faint(BLACK, 0.3), 7), Ink(WHITE, WHITE, 4.4)
_MORTAR = (
    ((-21, -7), (21, -7)),
    ((-21, 7), (21, 7)),
    *(((x, y), (x, y + 14)) for x, y in ((-9, -21), (9, -21), (-16, -7), (0, -7), (16, -7), (-9, 7), (9, 7))),
)


def _outlined(stage: Stage, seat: int, shade: float = 0.0) -> Ink:
    """A seat's colour, darkened by `shade`, with the line round it."""
    colour = stage.colours[seat]
    edge = (BLACK, 1.6) if stage.palette.stark else (darker(colour, 0.6), 1.2)
    return Ink(darker(colour, shade), *edge)


def _head(stage: Stage, seat: int, y: float) -> list[Shape]:
    colour, sign = stage.colours[seat], stage.emblems[seat]
    shapes = [
        emblem(sign, 0, y, _HEAD, _outlined(stage, seat, 0.18)),
        emblem(sign, -0.7, y - 0.8, _HEAD - 1.8, Ink(lighter(colour, 0.08))),
    ]
    if sign == "acorn":
        shapes.append(emblem("acorn cup", 0, y, _HEAD, _outlined(stage, seat, 0.3)))
    gleam = y - {"triangle": 1, "battlement": 1, "acorn": 4.6}.get(sign, 2.6)
    return [*shapes, Ellipse(-2.4, gleam, 2.5, 1.7, Ink(faint(WHITE, 0.7)))]


def _pawn(stage: Stage, seat: int, number: str) -> list[Shape]:
    colour, sign = stage.colours[seat], stage.emblems[seat]
    head_y = -15 if sign == "plate" else -17
    rim = pen(faint(WHITE, 0.8), 3.2)  # keeps it clear of squares of its own colour
    return [
        Ellipse(2, 12.5, 16, 6.5, Ink(faint(BLACK, 0.2), faint(BLACK, 0.06), 3)),
        moved(_BODY, 0, 0, 1, rim),
        emblem(sign, 0, head_y, _HEAD, rim),
        moved(_BODY, 0, 0, 1, _outlined(stage, seat)),
        _SHADED_SIDE,
        _LIT_SIDE,
        _GLEAM,
        _FOOT,
        Ellipse(0, -9, 7.2, 2.5, _outlined(stage, seat, 0.15)),
        *_head(stage, seat, head_y),
        Text(0, 4.4, number, 15, writing_on(colour), bold=True),
    ]


def _cap(stage: Stage, seat: int, number: str, y: float, size: float) -> list[Shape]:
    """The colour's emblem as a thick counter with the number on top."""
    colour, sign = stage.colours[seat], stage.emblems[seat]
    rim = [emblem(sign, 0, y + 1.5, size + 1.2, pen(faint(WHITE, 0.85), 2.6))]
    if stage.geometry.size < SMALLEST_PAWN:  # there are no other tokens, so it must stand out on its own colour too
        sign = "oval" if sign == "plate" else sign
        rim = [emblem(sign, 0, y + 1.5, size + 1, ink) for ink in _RIM]
    return [
        *rim,
        emblem(sign, 0, y + 3, size, _outlined(stage, seat, 0.35)),
        emblem(sign, 0, y, size, _outlined(stage, seat)),
        emblem(sign, -0.3, y - 0.3, size - 2, pen(faint(WHITE, 0.38), 1.3)),
        Text(0, y + (1.8 if sign == "triangle" else 0.6), number, size * 1.3, writing_on(colour), bold=True),
    ]


def _peg(stage: Stage, seat: int, number: str) -> list[Shape]:
    return [
        Ellipse(4, 7, 14, 10, Ink(faint(BLACK, 0.26), faint(BLACK, 0.1), 4)),
        box(0, 4, 13, 20, _outlined(stage, seat, 0.25), 6),
        *_cap(stage, seat, number, -6, 12.5),
    ]


@lru_cache(maxsize=8192)
def piece(stage: Stage, seat: int, token: int, flat: bool = False) -> Layer:
    """A token at full size. In a crowd and on small squares it is `flat`: a counter that is nearly all number."""
    number = str(token + 1)
    if flat or stage.geometry.size < SMALLEST_PAWN:
        pointed = stage.geometry.size < SMALLEST_PAWN and stage.emblems[seat] in ("triangle", "diamond", "acorn")
        shapes = _cap(stage, seat, number, -1, 14.5 if pointed else 16)  # its points must not reach the next square
    else:
        shapes = (_peg if stage.layout.points else _pawn)(stage, seat, number)
    return (Group(tuple(shapes), scale=stage.piece),)


def token_key(token: Token) -> str:
    return f"token:{token[0]}:{token[1]}"


def token_shape(position: Position, look: Look, token: Token) -> Group:
    """A token alone at the origin, at scale 1, to be painted in flight."""
    player, number = token
    return Group(piece(stage_for(position.rules, look), position.seats[player], number), key=token_key(token))


def tokens_on_board(
    stage: Stage, position: Position, shown: Mapping[Token, Stand], movable: list[Token], picked: Token | None
) -> Iterator[Shape]:
    glowing = {token for token in shown if token in movable or token == picked}
    brickwork, walled = _walls(stage, position, shown, glowing)
    yield from brickwork
    for token, stand in shown.items():
        if token in glowing and (token == picked or token not in walled):
            yield from _glow(stage, stand, token == picked, dimmed=picked not in (None, token))
    for token, stand in shown.items():
        shapes = piece(stage, position.seats[token[0]], token[1], stand.flat)
        yield Group(shapes, stand.x, stand.y, stand.scale * (1.14 if token == picked else 1), key=token_key(token))
    yield from (_advantage(stage, shown[token]) for token in position.advantage if token in shown)
    if picked and picked in shown:
        yield _pointer(stage, shown[picked])


def _pointer(stage: Stage, stand: Stand) -> Shape:
    """It hangs over the token in hand, or points up at one on the top row."""
    above = stand.y - 32 * stage.piece * stand.scale
    y, turn = (above, 0) if above > 14 else (stand.y + stage.geometry.size * 0.55, 180)
    return Group((polygon(((0, 0), (-8, -11), (8, -11)), Ink(GOLD, SOOT, 1.6)),), stand.x, y, turn=turn, key="picked")


def _walls(
    stage: Stage, position: Position, shown: Mapping[Token, Stand], glowing: set[Token]
) -> tuple[list[Shape], set[Token]]:
    """The brickwork under each blockade that has landed, and the tokens on it, for which it does the glowing."""
    shapes: list[Shape] = []
    walled: set[Token] = set()
    for player, place in position.blockades:
        tokens = {(player, token) for token, at in enumerate(position.tokens[player]) if at == place} & set(shown)
        if len(tokens) > 1:
            seat = position.seats[player]
            shapes.append(_wall(stage, seat, stage.square(seat, place), lit=bool(tokens & glowing)))
            walled |= tokens
    return shapes, walled


def _wall(stage: Stage, seat: int, square: Square, lit: bool) -> Shape:
    """Bricks; or for a barrier, which stops its own colour too, the stripes of a closed road."""
    zoom = square.zoom
    longest = 80 if square.is_oblong else 43
    width, height = (min(max(43, (side + 2) / zoom), longest) for side in (square.width, square.height))
    is_barrier, colour = stage.rules.pairs == "barrier", stage.colours[seat]
    halo = (box(0, 0, width + 12, height + 12, Ink(faint(GOLD, 0.5), faint(GOLD, 0.25), 7), 10),) if lit else ()
    shapes = (
        *halo,
        box(0, 0, width + 6, height + 6, Ink(GOLD, darker(GOLD, 0.6), 1.4) if lit else Ink(WHITE), 6),
        *(_stripes if is_barrier else _bricks)(colour, width, height),
        box(0, 0, width, height, pen(SOOT, 1.8), 3),
    )
    return Group(
        shapes,
        *square.at,
        zoom,
        square.turn % 180 if width != height or square.outline else 0,
        "barrier" if is_barrier else "blockade",
    )


def _bricks(colour: str, width: float, height: float) -> Iterator[Shape]:
    brick = mix(colour, "#4a4650", 0.72)
    yield box(0, 0, width, height, Ink(brick), 3)
    for ends in _MORTAR:
        yield line([(x * width / 43, y * height / 43) for x, y in ends], pen(lighter(brick, 0.65), 1.3))


def _stripes(colour: str, width: float, height: float) -> Iterator[Shape]:
    yield box(0, 0, width, height, Ink(SOOT), 3)
    x, y = width / 2 - 3, height / 2 - 3
    for offset in range(-60, 61, 15):  # along each stripe, x + y is this
        if abs(offset) < x + y:
            ends = max(-x, offset - y), min(x, offset + y)
            yield line([(each, offset - each) for each in ends], pen(lighter(colour, 0.75), 4.6))


def _glow(stage: Stage, stand: Stand, picked: bool, dimmed: bool) -> Iterator[Shape]:
    """The pool of light round a token that can move."""
    x, y, radius = stand.x, stand.y, 21.5 * stage.piece * stand.scale
    if dimmed:
        yield disc(x, y, radius, Ink(faint(GOLD, 0.3), darker(GOLD, 0.3), 1.2))
        return
    yield disc(x, y, radius + 4.5, Ink(faint(GOLD, 0.45), faint(GOLD, 0.22), 7))
    yield disc(
        x, y, radius + picked, Ink(lighter(GOLD, 0.25), darker(GOLD, 0.6), 3 if picked or stage.palette.stark else 1.7)
    )
    yield disc(x, y, radius * 0.76, Ink(lighter(GOLD, 0.8), lighter(GOLD, 0.55), radius * 0.2))


def _advantage(stage: Stage, stand: Stand) -> Shape:
    """A badge of two quick chevrons: this peg may hop."""
    quick = (chevron(x, 0, 3.4, 90, pen(SOOT, 1.9)) for x in (-2.2, 2.6))
    badge = (burst(0, 0, 11, 8.6, 8, Ink(GOLD, SOOT, 1.1)), *quick)
    return Group(badge, stand.x + stage.cell * 0.42, stand.y - stage.cell * 0.48, key="advantage")
