"""The words and small tables that go with the pictures. They take their colour from the page."""

from collections.abc import Sequence
from html import escape

from ...drawing.colour import writing_on
from ...drawing.stage import Stage
from ...engine import Position
from ...wording import percentage
from .. import Explanation
from ..chance import written
from ..danger import MoveRisk, MoveRisks
from .scale import DANGER
from .trees import LONGEST

_CELL = "padding:3px 6px;white-space:nowrap;text-align:"


def names_of(stage: Stage, position: Position, given: Sequence[str] = ()) -> list[str]:
    """By player: the name given, or else the colour."""
    colours = [stage.colour_names[seat].capitalize() for seat in position.seats]
    return [(given[player] if player < len(given) else "") or colour for player, colour in enumerate(colours)]


def note(text: str) -> str:
    return f'<div style="font-size:12.5px;line-height:1.4;opacity:.8;max-width:660px">{escape(text)}</div>'


def together(explanation: Explanation, percent: bool) -> str:
    """How the trees add up, where one alone does not say it."""
    if len(explanation.trees) < 2:
        return "" if explanation.trees else note("No rolls lead to a capture here.")
    escapes = " × ".join(f"(1 − {written(tree.chance, percent, LONGEST)})" for tree in explanation.trees)
    return note(f"Together, as independent: 1 − {escapes} = {written(explanation.chance, percent, LONGEST)}")


def risk_table(risks: MoveRisks, percent: bool, first_token: int = 0, noun: str = "token") -> str:
    """The board numbers its tokens from 1, and code from 0."""
    titles = ((noun.capitalize(), "left"), ("Move", "left"), ("Risk now", "center"), ("After", "center"), ("", "left"))
    head = "".join(f'<th style="{_CELL}{side}">{escape(title)}</th>' for title, side in titles)
    rows = "".join(_risk_row(risk, percent, first_token) for risk in risks)
    return f'<table style="border-collapse:collapse;font-size:13px;margin:0"><tr>{head}</tr>{rows}</table>'


def _risk_row(risk: MoveRisk, percent: bool, first_token: int) -> str:
    move, chips = risk.move, ""
    for chance in (risk.before, risk.after):
        colour = DANGER.colour(chance)
        paint = f"background:{colour};color:{writing_on(colour)};" if chance else ""
        text = escape(written(chance, percent, 1296))
        chip = f'<span title="{escape(percentage(chance, 3))}" style="{paint}padding:2px 7px;border-radius:9px">'
        chips += f'<td style="{_CELL}center;font-weight:600">{chip}{text}</span></td>'
    verdict = (
        ""
        if abs(risk.change) <= risk.before.error + risk.after.error
        else "▲ riskier"
        if risk.change > 0
        else "▼ safer"
    )
    who = " + ".join(str(token + first_token) for token in move.tokens)
    cell = f'<td style="{_CELL}left">'
    return f"<tr>{cell}{who}</td>{cell}{move.source} → {move.target}</td>{chips}{cell}{verdict}</td></tr>"
