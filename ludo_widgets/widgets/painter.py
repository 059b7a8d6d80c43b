"""Painting a scene's shapes on an ipycanvas, one message a frame. Only this module touches its private manager."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

from ipycanvas import Canvas, hold_canvas
from ipycanvas.canvas import _CANVAS_MANAGER, COMMANDS

from ..drawing import FONT, Curve, Ellipse, Group, Ink, Layer, Rect, Shape, Text

#: A call to the browser's canvas, as ipycanvas sends it. Its own methods take five times as long to make one.
Command = tuple[int, tuple[object, ...]]


def command(name: str, *arguments: object) -> Command:
    return COMMANDS[name], arguments


def style(name: str, value: object) -> Command:
    return command("set", Canvas.ATTRS[name], value)


_ALIGN = {"start": "left", "middle": "center", "end": "right"}
_PENS = {2: "lineTo", 4: "quadraticCurveTo", 6: "bezierCurveTo"}
_USUAL = [style("line_cap", "round"), style("line_join", "round"), style("text_baseline", "middle")]


@contextmanager
def batch() -> Iterator[None]:
    """Never await inside one."""
    # After a page reload the browser has forgotten which canvas is current, so name it every time.
    _CANVAS_MANAGER._current_canvas = None
    try:
        with hold_canvas():
            yield
    finally:
        # An exception would leave batching on, and nothing would ever be drawn again.
        _CANVAS_MANAGER._caching = False
        _CANVAS_MANAGER._commands_cache, _CANVAS_MANAGER._buffers_cache = [], []


def paint(canvas: Canvas, shapes: Iterable[Shape], scale: float) -> None:
    """Call it inside a `batch`."""
    commands = [each for shape in shapes for each in _commands(shape)]
    first, *rest = _USUAL + _within(Group((), scale=scale), commands)
    _CANVAS_MANAGER.send_command(canvas, first)
    _CANVAS_MANAGER._commands_cache += rest


def _commands(shape: Shape) -> list[Command]:
    return _within(shape, _contents(shape.shapes)) if isinstance(shape, Group) else _contents((shape,))


@lru_cache(maxsize=1024)
def _contents(shapes: Layer) -> list[Command]:
    """Remembered, since a token looks the same wherever it stands."""
    commands = []
    for shape in shapes:
        if isinstance(shape, Group):
            commands += _commands(shape)
        else:
            commands += _text(shape) if isinstance(shape, Text) else _inked(_outline(shape), shape.ink)
    return commands


def _within(group: Group, commands: list[Command]) -> list[Command]:
    cos, sin = (group.scale * trig(math.radians(group.turn)) for trig in (math.cos, math.sin))
    return [command("save"), _drawn("transform", cos, sin, -sin, cos, group.x, group.y), *commands, command("restore")]


def _text(text: Text) -> list[Command]:
    return [
        style("font", f"{'bold ' * text.bold}{text.size:.2f}px {FONT}"),
        style("text_align", _ALIGN[text.align]),
        style("fill_style", text.colour),
        command("fillText", text.text, float(text.x), float(text.y)),
    ]


def _outline(shape: Ellipse | Rect | Curve) -> list[Command]:
    """Sizes are clamped, since one negative radius freezes every canvas on the page."""
    if isinstance(shape, Ellipse):
        return [_drawn("ellipse", shape.x, shape.y, max(shape.rx, 0), max(shape.ry, 0), 0, 0, 7)]  # a whole turn
    if isinstance(shape, Curve):
        segments = (_drawn(_PENS[len(segment)], *segment) for segment in shape.segments)
        return [_drawn("moveTo", *shape.start), *segments, *[command("closePath")] * shape.closed]
    radius = min(shape.radius, shape.width / 2, shape.height / 2)
    if radius <= 0:
        return [_drawn("rect", shape.x, shape.y, shape.width, shape.height)]
    left, top, right, bottom = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    corners = pairwise([(right, top), (right, bottom), (left, bottom), (left, top), (right, top)])
    arcs = (_drawn("arcTo", *corner, *towards, radius) for corner, towards in corners)
    return [_drawn("moveTo", left + radius, top), *arcs, command("closePath")]


def _inked(outline: list[Command], ink: Ink) -> list[Command]:
    commands = [command("beginPath"), *outline]
    if ink.fill:
        commands += [style("fill_style", ink.fill), command("fill")]
    if ink.stroke and ink.width > 0:
        stroke = [command("stroke")]
        if ink.dash:
            stroke = [command("setLineDash", [float(each) for each in ink.dash]), *stroke, command("setLineDash", [])]
        commands += [style("stroke_style", ink.stroke), style("line_width", round(float(ink.width), 3)), *stroke]
    return commands


def _drawn(name: str, *numbers: float) -> Command:
    """The numbers are made short, and never NumPy's, which JSON refuses."""
    return command(name, *[round(float(number), 3) for number in numbers])
