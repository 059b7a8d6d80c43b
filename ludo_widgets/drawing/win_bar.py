"""Everyone's chance of winning, as one bar in their colours."""

from collections.abc import Sequence

from ..support.wording import percent, percentage
from .colour import writing_on
from .figures import text_width
from .scene import Group, Ink, Rect, Scene, Shape, Text


def win_bar(chances: Sequence[float], colours: Sequence[str], description: str, small: bool = False) -> Scene:
    """It has no paper, so it suits a light page and a dark one. `small` is for a side panel."""
    width, height, size, write = (270, 20, 11, percentage) if small else (600, 30, 13, percent)
    shapes, x = list[Shape](), 0.0
    for chance, colour in zip(chances, colours, strict=True):
        span, text = width * chance, write(chance)
        number = Text(0, 0, text if text_width(text, size) <= span else "", size, writing_on(colour), bold=True)
        shapes.append(Rect(x + 1, 0, max(0, span - 2), height, Ink(colour), height / 6))
        shapes.append(Group((number,), x + span / 2, height / 2))  # a style sheet can make a group glide, but not text
        x += span
    return Scene((tuple(shapes),), (), description, width, height)
