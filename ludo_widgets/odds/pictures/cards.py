"""How results look in a notebook: HTML around SVG pictures, each with its alt text."""

from dataclasses import replace
from html import escape
from typing import Any

from ...drawing.picture import draw
from ...drawing.scene import FONT, Layer
from ...drawing.stage import stage_for
from ...drawing.svg import to_svg
from ...drawing.view import Look
from ...engine import Game, Position
from ...rules import Place
from ...wording import percentage
from .. import BoardMap, Chance, Distribution, Explanation
from ..chance import LONGEST_DENOMINATOR, exactness
from ..danger import MoveRisks
from . import on_board
from .charts import chart
from .notes import names_of, note, risk_table, together
from .overlays import overlay
from .scale import PANEL, legend, scale_for
from .trees import tree_scenes

BOARD = 520  # pixels


def _column(*parts: str, width: str = "auto") -> str:
    style = f"display:grid;gap:8px;align-content:start;justify-items:start;width:{width};max-width:100%"
    return f'<div style="{style};font-family:{FONT}">{"".join(parts)}</div>'


def _beside(board: str, *parts: str) -> str:
    side = _column(*parts, width=f"{PANEL}px")
    return f'<div style="display:flex;flex-wrap:wrap;gap:14px;align-items:flex-start">{board}{side}</div>'


def _heading(text: str) -> str:
    return f'<div style="font-size:15px;font-weight:600;line-height:1.3">{escape(text)}</div>'


def _board(position: Position, look: Look, under: Layer, over: Layer, about: str) -> str:
    scene = draw(position, look, under=under, over=over)
    return to_svg(replace(scene, description=f"{about} {scene.description}"), BOARD)


def _number(value: Chance) -> str:
    big = '<span style="font-size:24px;font-weight:700">'
    if not value.exact or value.denominator > LONGEST_DENOMINATOR:
        return f"<div>{big}≈ {escape(percentage(value, 4))}</span></div>"
    share = escape(percentage(value, 3))
    sign = "" if share[0] == "&" else "= " if (value * 1000).denominator == 1 else "≈ "
    return f'<div>{big}{value}</span> <span style="font-size:16px">{sign}{share}</span></div>'


def chance(value: Chance) -> str:
    about = f"{value._about}. " if value._about else ""
    return _column(_number(value), note(f"{about}{exactness(value.error)} {value.assumes}"))


def explanation(why: Explanation) -> str:
    position, value = why._position, why.chance
    stage = stage_for(position.rules, Look())
    names, (player, token) = names_of(stage, position), why._prey
    title = position.rules.words.say("the chance that {it} is {captured}", it=f"{names[player]} {token + 1}")
    board = _board(position, Look(), (), on_board.paths(stage, why), f"{title} is {value}; arrows show the ways.")
    trees = map(to_svg, tree_scenes(stage, why, names, percent=False))
    foot = note(f"{exactness(value.error)} {value.assumes}")
    return _beside(board, _heading(title), _number(value), *trees, together(why, percent=False), foot)


def board_map(values: BoardMap[Any]) -> str:
    position = values._position
    under, over = on_board.shading(stage_for(position.rules, Look()), values, percent=False)
    board = _board(position, Look(), under, over, f"{values._title}. {values._in_words()}.")
    foot = note(f"{exactness(values.error)} {values.assumes}")
    return _beside(board, _heading(values._title), to_svg(legend(scale_for(values))), foot)


def distribution(values: Distribution) -> str:
    return _column(to_svg(chart(values)), note(f"{exactness(values.error)} {values.assumes}"))


def move_risks(risks: MoveRisks) -> str:
    return _column(risk_table(risks, percent=False) if risks else "", note(risks._footnote))


def still(
    game: Game, theme: str, kind: str, player: int, token: int | None, percent: bool, selected: Place | None
) -> tuple[str, str, str]:
    """A board with an overlay: as SVG, as plain text, and as HTML with its legend."""
    look = Look(theme)
    odds = overlay(game, look, kind, (player, token), percent, selected)
    assert odds is not None  # nothing calls it off
    board = _board(game.position, look, odds.under, odds.over, f"{odds.caption} {odds.numbers}")
    headline, _, rest = odds.caption.partition(". ")
    page = _beside(board, _heading(headline), odds.legend, odds.tree, note(rest))
    return board, f"{odds.caption}\n{odds.numbers}".strip(), page
