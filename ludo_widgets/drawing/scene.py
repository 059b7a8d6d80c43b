"""The plain shapes that every picture is made of. A canvas and an SVG each know how to paint these, and no more.

Lengths are in scene units, with y growing downwards; a board is SIZE by SIZE. Colours are "#rrggbb" or
"#rrggbbaa". There are no gradients or filters: depth comes from layered, translucent shapes.
"""

from __future__ import annotations

from dataclasses import dataclass

SIZE = 600
FONT = "'Segoe UI', 'Helvetica Neue', Helvetica, Arial, sans-serif"

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Ink:
    """Strokes have round caps and joins, and are painted over the fill."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    dash: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Ellipse:
    x: float
    y: float
    rx: float
    ry: float
    ink: Ink


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    ink: Ink
    radius: float = 0.0


@dataclass(frozen=True, slots=True)
class Curve:
    """From `start` through `segments`: (x, y) is a line, four numbers a quadratic curve and six a cubic one."""

    start: Point
    segments: tuple[tuple[float, ...], ...]
    ink: Ink
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    """One line, with its middle at height y. `align` is "start", "middle" or "end"."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    bold: bool = False
    align: str = "middle"


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes scaled, then turned clockwise by `turn` degrees, about their own origin, which goes to (x, y).

    `key` names a group that something else must find again, such as a token that glides.
    """

    shapes: tuple[Shape, ...]
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    turn: float = 0.0
    key: str = ""


Shape = Ellipse | Rect | Curve | Text | Group
Layer = tuple[Shape, ...]


@dataclass(frozen=True, slots=True)
class Hit:
    """A round area that can be clicked. `key` says what it is."""

    key: str
    x: float
    y: float
    radius: float


@dataclass(frozen=True, slots=True)
class Scene:
    """Layers from the bottom up. A painter repaints only the layers that changed."""

    layers: tuple[Layer, ...]
    hits: tuple[Hit, ...] = ()
    description: str = ""
    width: float = SIZE
    height: float = SIZE

    def hit(self, x: float, y: float) -> str | None:
        """The key of the nearest area that holds the point; of two as near, the one listed first."""
        distances = [(((x - hit.x) ** 2 + (y - hit.y) ** 2) ** 0.5, hit) for hit in self.hits]
        holding = [(distance, hit.key) for distance, hit in distances if distance <= hit.radius]
        return min(holding, key=lambda found: found[0])[1] if holding else None
