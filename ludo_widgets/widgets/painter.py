"""Painting a scene's shapes on an ipycanvas."""

import math
from collections.abc import Iterable
from itertools import pairwise

from ipycanvas import Canvas

from ..drawing import FONT, Ellipse, Group, Ink, Path, Rect, Shape, Text

_ALIGN = {"start": "left", "middle": "center", "end": "right"}


def paint(canvas: Canvas, shapes: Iterable[Shape], scale: float) -> None:
    """Call it inside a `batch`."""
    painter = _Painter(canvas)
    painter.set(line_cap="round", line_join="round", text_baseline="middle")
    painter.group(Group(tuple(shapes), scale=scale))


class _Painter:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.style: dict[str, object] = {}  # what the canvas is known to have: setting one is slow

    def set(self, **style: object) -> None:
        for name, value in style.items():
            if self.style.get(name) != value:
                self.style[name] = value
                setattr(self.canvas, name, value)

    def group(self, group: Group) -> None:
        canvas, style = self.canvas, dict(self.style)
        cos, sin = (group.scale * trig(math.radians(group.turn)) for trig in (math.cos, math.sin))
        canvas.save()
        canvas.transform(cos, sin, -sin, cos, float(group.x), float(group.y))
        for shape in group.shapes:
            if isinstance(shape, Group):
                self.group(shape)
            elif isinstance(shape, Text):
                font = f"{'bold ' * shape.bold}{shape.size:.2f}px {FONT}"
                self.set(font=font, text_align=_ALIGN[shape.align], fill_style=shape.colour)
                canvas.fill_text(shape.text, float(shape.x), float(shape.y))
            else:
                self.outline(shape)
                self.ink(shape.ink)
        canvas.restore()
        self.style = style

    def outline(self, shape: Ellipse | Rect | Path) -> None:
        """Sizes are clamped, since one negative radius freezes every canvas on the page."""
        canvas = self.canvas
        canvas.begin_path()
        if isinstance(shape, Ellipse):
            canvas.ellipse(*_plain(shape.x, shape.y, max(shape.rx, 0), max(shape.ry, 0)), 0, 0, math.tau)
        elif isinstance(shape, Rect):
            self.rounded(shape)
        else:
            canvas.move_to(*_plain(*shape.start))
            pens = {2: canvas.line_to, 4: canvas.quadratic_curve_to, 6: canvas.bezier_curve_to}
            for segment in shape.segments:
                pens[len(segment)](*_plain(*segment))
            if shape.closed:
                canvas.close_path()

    def rounded(self, box: Rect) -> None:
        radius = min(box.radius, box.width / 2, box.height / 2)
        if radius <= 0:
            self.canvas.rect(*_plain(box.x, box.y, box.width, box.height))
            return
        left, top, right, bottom, radius = _plain(box.x, box.y, box.x + box.width, box.y + box.height, radius)
        self.canvas.move_to(left + radius, top)
        for corner, towards in pairwise([(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]):
            self.canvas.arc_to(*corner, *towards, radius)
        self.canvas.close_path()

    def ink(self, ink: Ink) -> None:
        if ink.fill:
            self.set(fill_style=ink.fill)
            self.canvas.fill()
        if ink.stroke and ink.width > 0:
            self.set(stroke_style=ink.stroke, line_width=float(ink.width))
            if self.style.get("dash", ()) != ink.dash:
                self.style["dash"] = ink.dash
                self.canvas.set_line_dash(_plain(*ink.dash))
            self.canvas.stroke()


def _plain(*numbers: float) -> list[float]:
    """Short, and never NumPy's, which JSON refuses."""
    return [round(float(number), 3) for number in numbers]
