"""Small signs, drawn as shapes so that they need no font."""

from ..support.wording import ORDINALS
from .colour import GOLD, SOOT, WHITE, darker, faint, lighter
from .figures import box, burst, disc, line, moved, pen, polygon, rounded
from .scene import Curve, Ellipse, Group, Ink, Layer, Shape, Text

_BLANK = Ink()
_ACORN = (
    (0.2, -1.32),
    (0.14, -0.94),
    (0.8, -0.92, 1.16, -0.5, 1.08, -0.1),
    (0.82, -0.04),
    (0.86, 0.6, 0.4, 0.92, 0.0, 1.14),
    (-0.4, 0.92, -0.86, 0.6, -0.82, -0.04),
    (-1.08, -0.1),
    (-1.16, -0.5, -0.8, -0.92, -0.14, -0.94),
)
_ACORN_CUP = Curve(
    (-1.08, -0.1), ((0, 0.12, 1.08, -0.1), (1.16, -1.22, -1.16, -1.22, -1.08, -0.1)), _BLANK, closed=True
)
_MERLONS = ((-1, -0.95), (-0.55, -0.95), (-0.55, -0.42), (-0.24, -0.42), (-0.24, -0.95))
_TOWER = (*_MERLONS, *((-x, y) for x, y in reversed(_MERLONS)), (1, 0.3), (0.7, 0.9), (-0.7, 0.9), (-1, 0.3))
_OUTLINES = {
    "triangle": rounded(((0, -1.42), (1.36, 0.9), (-1.36, 0.9)), 0.42, _BLANK),
    "diamond": rounded(((0, -1.3), (1.24, 0), (0, 1.3), (-1.24, 0)), 0.28, _BLANK),
    "square": rounded(((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)), 0.28, _BLANK),
    "acorn": Curve((-0.1, -1.36), _ACORN, _BLANK, closed=True),
    "acorn cup": _ACORN_CUP,
    "battlement": polygon(_TOWER, _BLANK),
}
_SHIELD = Curve(
    (0, -1),
    (
        (0.4, -0.72, 0.84, -0.72),
        (0.92, 0.2, 0.5, 0.75, 0, 1.04),
        (-0.5, 0.75, -0.92, 0.2, -0.84, -0.72),
        (-0.4, -0.72, 0, -1),
    ),
    _BLANK,
    closed=True,
)
_ARROW = polygon(((0, -1), (0.8, 0), (0.3, 0), (0.3, 0.9), (-0.3, 0.9), (-0.3, 0), (-0.8, 0)), _BLANK)


def emblem(name: str, x: float, y: float, size: float, ink: Ink) -> Shape:
    """The sign of a colour, which is also the head of its tokens. `size` is about its radius."""
    if name == "ball":
        return disc(x, y, size, ink)
    if name == "plate":
        return Ellipse(x, y, size * 1.4, size * 0.58, ink)
    if name == "oval":  # a plate with room for a number
        return Ellipse(x, y, size * 1.2, size * 0.82, ink)
    return moved(_OUTLINES[name], x, y, size, ink)


def safe_sign(word: str, x: float, y: float, size: float, ink: Ink) -> Shape:
    """A star or a shield, whichever the game calls it."""
    if word == "shield":
        return moved(_SHIELD, x, y, size * 0.92, ink)
    return burst(x, y + size * 0.07, size, size * 0.5, 5, ink)


def arrow(x: float, y: float, size: float, turn: float, colour: str) -> Shape:
    """It points up before it is turned."""
    return Group((moved(_ARROW, 0, 0, size, Ink(colour, colour, size / 7)),), x, y, turn=turn)


def chevron(x: float, y: float, size: float, turn: float, ink: Ink) -> Shape:
    return Group((line(((-size, size / 2), (0, -size / 2), (size, size / 2)), ink),), x, y, turn=turn)


def padlock(x: float, y: float, scale: float) -> Shape:
    shackle = Curve((-6, 0), ((-6, -6), (-6, -14, 6, -14, 6, -6), (6, 0)), _BLANK)
    shapes = (
        disc(0, 0, 17, Ink(faint(SOOT, 0.8), faint(WHITE, 0.8), 1.2)),
        moved(shackle, 0, 0.5, 0.9, pen("#e4e7ee", 3)),
        box(0, 4, 19, 14.5, Ink(GOLD, darker(GOLD, 0.45), 1), 3),
        box(0, -0.6, 15, 2, Ink(lighter(GOLD, 0.6)), 1),
        disc(0, 3.4, 2.2, Ink(SOOT)),
        line(((0, 4), (0, 8)), pen(SOOT, 1.8)),
    )
    return Group(shapes, x, y, scale, key="padlock")


def medal(x: float, y: float, rank: int | None, ribbon: str) -> Shape:
    """The rosette for finishing first (rank 0), second, third or fourth; or with no rank, ahead of a partner."""
    metal = "#f4efe4" if rank is None else (GOLD, "#cfd5de", "#dd9a62", "#b9b4ab")[rank]
    word, size = ("Done", 15) if rank is None else (ORDINALS[rank], 19)
    tails = [
        polygon([(side * x, y) for x, y in ((1, 12), (16, 8), (24, 42), (15, 37), (9, 45))], Ink(ribbon, WHITE, 1.2))
        for side in (-1, 1)
    ]
    shapes: Layer = (
        *tails,
        disc(1, 3, 31, Ink(faint(SOOT, 0.22))),
        burst(0, 0, 31, 26.5, 16, Ink(darker(metal, 0.12), darker(metal, 0.45), 1.2)),
        disc(0, 0, 22.5, Ink(metal, lighter(metal, 0.65), 1.8)),
        Ellipse(-3, -10, 14, 8, Ink(faint(WHITE, 0.3))),
        Text(0, 0.5, word, size, darker(metal, 0.78), bold=True),
    )
    return Group(shapes, x, y - 5)
