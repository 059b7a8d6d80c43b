"""The words and small tables that go with the pictures. They take their colour from the page."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from ...drawing.colour import writing_on
from ...engine import Move
from ...support.markup import Child, tag
from ...support.report import footnote, table
from ...support.wording import percentage
from ..chance import Chance, written
from ..dice_tree import Tree
from .scale import DANGER
from .trees import LONGEST


def together(chance: Chance, trees: Sequence[Tree], percent: bool) -> Markup | None:
    """How the trees add up, where one alone does not say it."""
    if len(trees) < 2:
        return None if trees else footnote("No rolls lead to a capture here.")
    escapes = " × ".join(f"(1 − {written(tree.chance, percent, LONGEST)})" for tree in trees)
    return footnote(f"Together, as independent: 1 − {escapes} = {written(chance, percent, LONGEST)}")


def risk_table(
    risks: Iterable[tuple[Move, Chance, Chance]], percent: bool, first_token: int = 0, noun: str = "token"
) -> Markup | None:
    """Each move with its risk before and after. The board numbers its tokens from 1, and code from 0."""
    rows = [_risk_row(*risk, percent, first_token) for risk in risks]
    return table([[noun.capitalize(), "Move", "Risk now", "After", ""], *rows]) if rows else None


def _risk_row(move: Move, before: Chance, after: Chance, percent: bool, first_token: int) -> list[Child]:
    differs = abs(after - before) > before.error + after.error
    sign, word = ("▲", "riskier") if after > before else ("▼", "safer")
    return [
        " + ".join(str(token + first_token) for token in move.tokens),
        f"{move.source} → {move.target}",
        _chip(before, percent),
        _chip(after, percent),
        tag("span", sign, role="img", title=word, aria_label=word) if differs else "",
    ]


def _chip(chance: Chance, percent: bool) -> Markup:
    colour = DANGER.colour(chance)
    paint = f"background:{colour};color:{writing_on(colour)};" if chance else ""
    style = f"{paint}padding:2px 7px;border-radius:9px;font-weight:600"
    return tag("span", written(chance, percent, 1296), title=percentage(chance, 3), style=style)
