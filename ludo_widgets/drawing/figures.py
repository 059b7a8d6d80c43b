"""Short ways to make the scene's shapes."""

import math
import unicodedata
from collections.abc import Sequence

from .colour import BLACK, faint
from .scene import SIZE, Curve, Ellipse, Ink, Point, Rect, Shape, Text


def disc(x: float, y: float, radius: float, ink: Ink) -> Ellipse:
    return Ellipse(x, y, radius, radius, ink)


def box(x: float, y: float, width: float, height: float, ink: Ink, radius: float = 0.0) -> Rect:
    """A rectangle by its middle."""
    return Rect(x - width / 2, y - height / 2, width, height, ink, min(radius, width / 2, height / 2))


def pen(colour: str, width: float, *dash: float) -> Ink:
    return Ink(None, colour, width, dash)


def line(points: Sequence[Point], ink: Ink) -> Curve:
    return Curve(points[0], tuple(points[1:]), ink)


def polygon(points: Sequence[Point], ink: Ink) -> Curve:
    return Curve(points[0], tuple(points[1:]), ink, closed=True)


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    """A point of a circle, clockwise from the top."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def bearing(a: Point, b: Point) -> float:
    """Of b from a, in degrees clockwise from the top."""
    return math.degrees(math.atan2(b[0] - a[0], a[1] - b[1])) % 360


def turned(point: Point, turn: int) -> Point:
    """Clockwise about the origin, by a multiple of 90 degrees, and exactly."""
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[turn // 90 % 4]


def on_picture(points: Sequence[Point], margin: float) -> list[Point]:
    """All shifted alike, as little as keeps them so far from the board's edges."""
    across, down = (
        max(0, margin - min(axis)) + min(0, SIZE - margin - max(axis)) for axis in zip(*points, strict=True)
    )
    return [(x + across, y + down) for x, y in points]


def rounded(points: Sequence[Point], radius: float, ink: Ink) -> Curve:
    """A polygon with its corners eased."""
    segments: list[tuple[float, ...]] = []
    for i, point in enumerate(points):
        into, out = (
            between(point, other, min(0.5, radius / math.dist(point, other)))
            for other in (points[i - 1], points[(i + 1) % len(points)])
        )
        segments += [into, (*point, *out)]
    return Curve(out, tuple(segments), ink, closed=True)


def curve_through(points: Sequence[Point]) -> tuple[tuple[float, ...], ...]:
    """Smooth segments from the first point to the last, pulled towards those between."""
    bends = [(*points[i], *between(points[i], points[i + 1], 0.5)) for i in range(1, len(points) - 2)]
    return (*bends, (*points[-2], *points[-1]))


def burst(x: float, y: float, outer: float, inner: float, rays: int, ink: Ink) -> Curve:
    return polygon([around(x, y, inner if i % 2 else outer, 180 * i / rays) for i in range(2 * rays)], ink)


def moved(path: Curve, x: float, y: float, scale: float, ink: Ink) -> Curve:
    """A copy of an outline that was drawn round the origin."""

    def place(numbers: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(number * scale + (y if i % 2 else x) for i, number in enumerate(numbers))

    start = (path.start[0] * scale + x, path.start[1] * scale + y)
    return Curve(start, tuple(map(place, path.segments)), ink, path.closed)


def box_shadow(x: float, y: float, width: float, height: float, radius: float) -> list[Shape]:
    """What a raised box throws on the board."""
    ink = Ink(faint(BLACK, 0.11))
    return [box(x + 0.4 * blur, y + blur, width + blur, height + blur, ink, radius + blur) for blur in (1, 2.5, 4)]


def text_width(text: str, size: float) -> float:
    """A slightly generous guess at the width of bold text, since there is no font to measure."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0.0
    if letter in " ijlIft.,:;!'|()r":
        return 0.38
    if letter in "mwMW@%":
        return 1.0
    if ord(letter) > 0x24F:
        return 1.3 if ord(letter) > 0x1FFF else 0.95
    return 0.78 if letter.isupper() or not letter.isalnum() else 0.61


def fitted(x: float, y: float, text: str, size: float, width: float, colour: str) -> Text:
    """Bold text, made smaller if it would be wider than `width`."""
    return Text(x, y, text, min(size, width / max(text_width(text, 1), 0.1)), colour, bold=True)
