"""How results look in a notebook: HTML around pictures, each with its alt text."""

from collections.abc import Sequence
from dataclasses import replace

from ...drawing import Layer, Look, Scene, draw, look_for, to_image
from ...drawing.stage import stage_for
from ...engine import Position, Token
from ...rules.naming import token_label
from ...support.markup import Child
from ...support.report import beside, footnote, heading
from ..chance import Chance, exactness, headline
from ..dice_tree import Tree
from . import on_board
from .notes import together
from .scale import PANEL
from .trees import tree_scenes

BOARD = 520  # pixels


def board(position: Position, look: Look, under: Layer, over: Layer, about: str) -> Scene:
    scene = draw(position, look, under=under, over=over)
    return replace(scene, description=f"{about} {scene.description}")


def card(scene: Scene, title: str, *parts: Child) -> str:
    return str(beside(to_image(scene, BOARD), heading(title), *parts, width=PANEL))


def explanation(position: Position, prey: Token, chance: Chance, trees: Sequence[Tree]) -> str:
    look, names = look_for(position), position.names
    stage = stage_for(position.rules, look)
    title = position.rules.words.say("the chance that {it} is {captured}", it=token_label(names[prey[0]], prey[1]))
    arrows = on_board.paths(stage, position, prey, trees)
    scene = board(position, look, (), arrows, f"{title} is {chance}; arrows show the ways.")
    pictures = map(to_image, tree_scenes(stage, position, trees, names, percent=False))
    note = footnote(f"{exactness(chance.error)} {chance.assumes}")
    return card(scene, title, headline(chance), pictures, together(chance, trees, percent=False), note)
