"""Finding things in a scene, and measuring them."""

import math

from ludo_widgets.drawing import Curve, Ellipse, Group, Rect, Text
from ludo_widgets.drawing.figures import text_width
from ludo_widgets.engine import Game


def leaves(shapes):
    for shape in shapes:
        yield from leaves(shape.shapes) if isinstance(shape, Group) else [shape]


def texts(shapes):
    return [shape.text for shape in leaves(shapes) if isinstance(shape, Text)]


def pips(group):
    return sum(isinstance(shape, Ellipse) for shape in leaves([group]))


def groups(scene, layer=1):
    return {shape.key: shape for shape in scene.layers[layer] if isinstance(shape, Group) and shape.key}


def keys(scene):
    return {hit.key for hit in scene.hits}


def click(scene, key):
    """What a click on the middle of a drawn thing hits."""
    group = groups(scene)[key]
    return scene.hit(group.x, group.y)


def game_of(rules, tokens, *rolls):
    """Tokens that are not named are in the yard."""
    game = Game(rules, tokens=[[*places, *["yard"] * 4][:4] for places in tokens])
    for roll in rolls:
        game.roll(roll)
    return game


def rolled(rules, tokens, *rolls):
    game = game_of(rules, tokens, *rolls)
    return game.position, tuple(game.legal_moves())


def outline(shape):
    """Points along a shape's edge. Shadows and glows have none."""
    if isinstance(shape, Group):
        cos, sin = (shape.scale * trig(math.radians(shape.turn)) for trig in (math.cos, math.sin))
        inside = (point for each in shape.shapes for point in outline(each))
        return [(shape.x + x * cos - y * sin, shape.y + x * sin + y * cos) for x, y in inside]
    if isinstance(shape, Text):
        half = text_width(shape.text, shape.size) / 2 * (shape.align == "middle")
        return [(shape.x - half, shape.y - shape.size / 3), (shape.x + half, shape.y + shape.size / 3)]
    if not any(colour and len(colour) == len("#rrggbb") for colour in (shape.ink.fill, shape.ink.stroke)):
        return []
    if isinstance(shape, Curve):
        return [shape.start, *(segment[-2:] for segment in shape.segments)]
    if isinstance(shape, Rect):
        x, y, width, height, cut = shape.x, shape.y, shape.width, shape.height, shape.radius
        across, down = (x + cut, x + width - cut), (y + cut, y + height - cut)
        top, bottom = [(each, y) for each in across], [(each, y + height) for each in across[::-1]]
        return [*top, *((x + width, each) for each in down), *bottom, *((x, each) for each in down[::-1])]
    angles = (math.tau * i / 12 for i in range(12))
    return [(shape.x + shape.rx * math.cos(angle), shape.y + shape.ry * math.sin(angle)) for angle in angles]
