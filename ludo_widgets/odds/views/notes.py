"""The words and small tables that go with the pictures. They take their colour from the page."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from ...drawing.colour import writing_on
from ...engine import Move
from ...rules import Rules
from ...rules.naming import place_name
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


def risk_table(risks: Iterable[tuple[Move, Chance, Chance]], percent: bool, words_of: Rules | None) -> Markup | None:
    """Each move with its risk before and after: in the words of a board with those rules, or else as code has it."""
    rows = [_risk_row(*risk, percent, words_of) for risk in risks]
    noun = words_of.words.token if words_of else "token"
    headings: list[Child] = [noun.capitalize(), "Move", "Risk now", "After", ""]
    return table([headings, *rows], wordy=(0, 1) if words_of else (0,)) if rows else None


def _risk_row(move: Move, before: Chance, after: Chance, percent: bool, words_of: Rules | None) -> list[Child]:
    differs = abs(after - before) > before.error + after.error
    sign, word = ("▲", "riskier") if after > before else ("▼", "safer")
    ends = move.source, move.target
    return [
        " + ".join(str(token + bool(words_of)) for token in move.tokens),
        " → ".join(place_name(words_of, at).removeprefix("the ") if words_of else str(at) for at in ends),
        _chip(before, percent),
        _chip(after, percent),
        tag("span", sign, role="img", title=word, aria_label=word) if differs else "",
    ]


def _chip(chance: Chance, percent: bool) -> Markup:
    colour = DANGER.colour(chance)
    paint = f"background:{colour};color:{writing_on(colour)};" if chance else ""
    style = f"{paint}padding:2px 7px;border-radius:9px;font-weight:600"
    return tag("span", written(chance, percent, 1296), title=percentage(chance, 3), style=style)
