"""The side of the table, in parts: the turn, the tabs, the open tab, advice and the log."""

from collections.abc import Callable
from functools import cache, lru_cache

from markupsafe import Markup

from ...drawing import to_svg
from ...odds.overlays import OVERLAYS
from ...panels.controls import auto_play, move_button, teams
from ...panels.house_rules import how_to_play_html
from ...panels.parts import button, chip, entry, note, section, select, tab_buttons, tab_panel
from ...support.markup import div, join, tag
from .. import limits
from ..advice import TITLES, Answer
from . import now as now_box
from . import profile, seats
from .viewer import Viewer


def parts(viewer: Viewer, now: float) -> dict[str, str]:
    titles = [title for title in _TABS if title != "Play" or viewer.snapshot.match]
    title = viewer.tab if viewer.tab in titles else titles[0]
    snapshot, unread = viewer.snapshot, viewer.plan.said - viewer.chat_read
    standing = viewer.game.position.ranking, viewer.game.position.finished
    typed = dict(viewer.form.waiting)
    key = title, viewer.theme, viewer.you, snapshot.plan, snapshot.away, snapshot.watching, standing, typed
    return {
        "now": now_box.html(viewer, now),
        "tabs": viewer.kept("tabs", key, lambda: tab_buttons(titles, title, {"Chat": unread} if unread > 0 else {})),
        "tab": viewer.kept("tab", key, lambda: tab_panel(title, _TABS[title](viewer), "lw-stack")),
        "advice": _advice(viewer) if title == "Play" else "",
        "log": snapshot.shared(("log", viewer.theme), lambda: _log(viewer)) if title == "Play" else "",
    }


def _auto_play(viewer: Viewer) -> Markup:
    """On a shared device, each seat has its own."""
    plan, colours = viewer.plan, viewer.colours
    rows = {player: auto_play(plan.chairs[player].auto, viewer.game, f"auto:{player}") for player in viewer.people}
    if len(rows) < 2:
        return join(rows.values())
    named = (
        div(
            "lw-shared",
            chip(colours[n]),
            tag("span", plan.names[n], cls="lw-name"),
            row,
            role="group",
            aria_label=plan.names[n],
        )
        for n, row in rows.items()
    )
    return tag("div", tag("h4", "Auto play, for each seat"), named)


def _advice(viewer: Viewer) -> Markup:
    plan, asked = viewer.plan, viewer.question.kind if viewer.question else ""
    if not (viewer.snapshot.under_way and (plan.odds or plan.hints)):
        return Markup()
    row = _asking(plan.odds, plan.hints, viewer.game.phase == "move", asked)
    if not asked:
        return row
    answer = _answer(viewer, viewer.advice) if viewer.advice else note("Working it out…")
    return join(row, tag("div", tag("h4", TITLES[asked]), answer, role="status"))


@cache
def _asking(odds: bool, hints: bool, rolled: bool, asked: str) -> Markup:
    def toggle(label: str, kind: str, enabled: bool = True) -> Markup:
        return button(label, "advice", kind, enabled, aria_pressed=asked == kind, cls="lw-toggle")

    maps = select("advice", {"": "No map", **OVERLAYS}, asked if asked in OVERLAYS else "", aria_label="Draw a map")
    return div(
        "lw-row lw-tight",
        toggle("Hint", "hints", rolled) if hints else None,
        [toggle("Odds", "odds"), maps] if odds else None,
    )


def _answer(viewer: Viewer, advice: Answer) -> Markup:
    if advice.legend:
        return join(
            div("lw-legend", Markup(to_svg(advice.legend))), note(advice.caption), div("lw-unseen", advice.numbers)
        )
    lines = [
        [tag("b", figure), tag("span", about, note(remark) if remark else None)]
        for about, figure, remark in advice.lines
    ]
    if advice.moves and viewer.offer.moves:
        return join(move_button(viewer, move, line, "lw-line") for move, line in zip(advice.moves, lines, strict=True))
    return join(div("lw-line", line) for line in lines)


def _log(viewer: Viewer) -> str:
    assert viewer.snapshot.match
    colours = viewer.colours
    return "".join([_line(colours[line.player], line.text) for line in reversed(viewer.snapshot.match.log)])


@lru_cache(maxsize=16_384)
def _line(colour: str, text: str) -> str:
    return str(tag("p", chip(colour), text))


def _rules(viewer: Viewer) -> Markup:
    rules = viewer.plan.rules
    if viewer.is_host and not viewer.plan.game:
        return join(viewer.form.html(rules, viewer.look), section("How to play", how_to_play_html(rules)))
    house = [tag("h4", "House rules"), tag("ul", (tag("li", line) for line in rules.diff().splitlines()))]
    return tag("div", house if rules.changes() else None, how_to_play_html(rules))


def _chat(viewer: Viewer) -> Markup:
    lines = [
        div("lw-said" + " lw-own" * (person == viewer.you.person), tag("b", name), tag("bdi", text))
        if name
        else note(text)
        for person, name, text in reversed(viewer.plan.lines)
    ]
    keyboard = {"autocomplete": "off", "enterkeyhint": "send", "maxlength": limits.CHAT_LENGTH}
    typing = entry("text", None, placeholder="Say something", aria_label="Chat", **keyboard)
    return join(
        tag("form", typing, tag("button", "Send", cls="lw-primary"), act="chat", cls="lw-say"),
        div("lw-chat", lines or note("Nobody has said anything yet."), role="log", aria_label="Chat, newest first"),
    )


_TABS: dict[str, Callable[[Viewer], Markup]] = {
    "Play": lambda viewer: join(teams(viewer.plan.rules, viewer.plan.names, viewer.colours), _auto_play(viewer)),
    "Room": seats.html,
    "Chat": _chat,
    "Rules": _rules,
    "You": lambda viewer: profile.html(viewer.you, viewer.theme),
}
