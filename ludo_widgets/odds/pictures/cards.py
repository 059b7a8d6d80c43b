"""How results look in a notebook: HTML around pictures, each with its alt text."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ...drawing import Layer, Look, Scene, draw, to_image, to_svg
from ...drawing.charts import WIDTH
from ...drawing.stage import stage_for
from ...engine import Game, Position
from ...rules import Place
from ...rules.naming import token_label
from ...support.markup import Child, tag
from ...support.report import beside, column, footnote, heading
from ...support.wording import percentage
from .. import BoardMap, Chance, Explanation
from ..chance import LONGEST_DENOMINATOR, exactness
from ..danger import MoveRisks
from . import on_board
from .notes import names_of, risk_table, together
from .overlays import overlay
from .scale import PANEL, legend, scale_for
from .trees import tree_scenes

BOARD = 520  # pixels


def _board(position: Position, look: Look, under: Layer, over: Layer, about: str) -> Scene:
    scene = draw(position, look, under=under, over=over)
    return replace(scene, description=f"{about} {scene.description}")


def _beside(board: Scene, title: str, *parts: Child) -> str:
    return str(beside(to_image(board, BOARD), heading(title), *parts, width=PANEL))


def _number(value: Chance) -> Markup:
    if not value.exact or value.denominator > LONGEST_DENOMINATOR:
        big, small = f"≈ {percentage(value, 4)}", ""
    else:
        share = percentage(value, 3)
        sign = "" if share[0] in "<>" else "= " if (value * 1000).denominator == 1 else "≈ "
        big, small = str(value), f" {sign}{share}"
    return tag("div", tag("b", big, style="font-size:24px"), tag("span", small, style="font-size:16px"))


def _assumed(result: Chance | BoardMap[Any], before: str = "") -> Markup:
    return footnote(f"{before}{exactness(result.error)} {result.assumes}")


def chance(value: Chance) -> str:
    return str(column(_number(value), _assumed(value, f"{value._about}. " if value._about else ""), width=WIDTH))


def explanation(why: Explanation) -> str:
    position, value = why._position, why.chance
    stage = stage_for(position.rules, Look())
    names, (player, token) = names_of(stage, position), why._prey
    title = position.rules.words.say("the chance that {it} is {captured}", it=token_label(names[player], token))
    board = _board(position, Look(), (), on_board.paths(stage, why), f"{title} is {value}; arrows show the ways.")
    trees = map(to_image, tree_scenes(stage, why, names, percent=False))
    return _beside(board, title, _number(value), trees, together(why, percent=False), _assumed(value))


def board_map(values: BoardMap[Any]) -> str:
    position = values._position
    under, over = on_board.shading(stage_for(position.rules, Look()), values, percent=False)
    board = _board(position, Look(), under, over, f"{values._title}. {values._in_words()}.")
    return _beside(board, values._title, to_image(legend(scale_for(values))), _assumed(values))


def move_risks(risks: MoveRisks) -> str:
    return str(column(risk_table(risks, percent=False), footnote(risks._footnote), width=WIDTH))


def still(
    game: Game, theme: str, kind: str, player: int, token: int | None, percent: bool, selected: Place | None
) -> tuple[str, str, str]:
    """A board with an overlay: as SVG, as plain text, and as HTML with its legend."""
    look = Look(theme)
    odds = overlay(game, look, kind, (player, token), percent)
    why = odds.why(selected)
    board = _board(game.position, look, odds.under, why.paths + odds.over, f"{odds.caption} {odds.numbers}")
    headline, _, rest = odds.caption.partition(". ")
    page = _beside(board, headline, to_image(odds.legend), why.html, footnote(rest))
    return to_svg(board, BOARD), f"{odds.caption}\n{odds.numbers}".strip(), page
