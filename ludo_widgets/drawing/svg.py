"""A scene as SVG. It has no ids and no style sheet, so any number of pictures can share a page."""

import html
import re
from functools import lru_cache

from markupsafe import Markup

from ..support.errors import whole_number
from ..support.report import image
from .scene import FONT, Curve, Ellipse, Group, Ink, Layer, Rect, Scene, Shape, Text

_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_COMMANDS = {2: "L", 4: "Q", 6: "C"}
_BASELINE = 0.35  # from the middle of a line down to its baseline, in font sizes


def to_svg(scene: Scene, width: int | None = None) -> str:
    """A standalone picture, `width` pixels wide, or narrower if its container is.

    >>> to_svg(Scene((), description="Nothing <yet>"), width=300)[:70]
    '<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Nothing'
    """
    across = scene.width if width is None else whole_number("width", width, 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_escaped(scene.description)}" '
        f'viewBox="0 0 {_number(scene.width)} {_number(scene.height)}" width="{_number(across)}" '
        f'height="{_number(across * scene.height / scene.width)}" style="max-width:100%;height:auto">'
        f"{''.join(map(layer_svg, scene.layers))}</svg>"
    )


def to_image(scene: Scene, width: int | None = None) -> Markup:
    """For a notebook's output: Jupyter strips inline SVG from a notebook that it does not trust, but keeps images."""
    return image(to_svg(scene, width).encode(), "svg+xml", scene.description, width or scene.width)


def layer_svg(layer: Layer) -> str:
    """Just the elements, in one group that holds what they all share."""
    if not layer:
        return ""
    shared = f'stroke-linecap="round" stroke-linejoin="round" font-family="{FONT}"'
    return f"<g {shared}>{''.join(map(_element, layer))}</g>"


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text))


def _number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:g}"


def _numbers(values: tuple[float, ...]) -> str:
    return " ".join(map(_number, values))


def _paint(kind: str, colour: str) -> str:
    """Opacity is written apart, since many programs outside the browser cannot read "#rrggbbaa"."""
    if len(colour) == len("#rrggbbaa"):
        return f' {kind}="{_escaped(colour[:7])}" {kind}-opacity="{_number(int(colour[7:], 16) / 255, 2)}"'
    return f' {kind}="{_escaped(colour)}"'


@lru_cache(maxsize=2048)
def _ink(ink: Ink) -> str:
    text = _paint("fill", ink.fill or "none")
    if ink.stroke:
        text += f'{_paint("stroke", ink.stroke)} stroke-width="{_number(ink.width)}"'
        if ink.dash:
            text += f' stroke-dasharray="{_numbers(ink.dash)}"'
    return text


def _element(shape: Shape) -> str:
    n = _number
    match shape:
        case Ellipse(x, y, rx, ry, ink) if rx == ry:
            return f'<circle cx="{n(x)}" cy="{n(y)}" r="{n(rx)}"{_ink(ink)}/>'
        case Ellipse(x, y, rx, ry, ink):
            return f'<ellipse cx="{n(x)}" cy="{n(y)}" rx="{n(rx)}" ry="{n(ry)}"{_ink(ink)}/>'
        case Rect(x, y, width, height, ink, radius):
            size = f'width="{n(width)}" height="{n(height)}" rx="{n(radius)}"'
            return f'<rect x="{n(x)}" y="{n(y)}" {size}{_ink(ink)}/>'
        case Curve(start, segments, ink, closed):
            way = "".join(_COMMANDS[len(segment)] + _numbers(segment) for segment in segments)
            return f'<path d="M{_numbers(start)}{way}{"Z" * closed}"{_ink(ink)}/>'
        case Text(x, y, text, size, colour, bold, align):
            font = f'font-size="{n(size)}" text-anchor="{_escaped(align)}"' + ' font-weight="700"' * bold
            at = f'x="{n(x)}" y="{n(y + size * _BASELINE)}"'
            return f"<text {at} {font}{_paint('fill', colour)}>{_escaped(text)}</text>"
        case Group(shapes, x, y, scale, turn, key):
            named = f' data-key="{_escaped(key)}"' if key else ""
            turned = f" rotate({n(turn)})" if turn else ""
            scaled = f" scale({n(scale, 3)})" if scale != 1 else ""
            inside = "".join(map(_element, shapes))
            return f'<g{named} transform="translate({n(x)} {n(y)}){turned}{scaled}">{inside}</g>'
