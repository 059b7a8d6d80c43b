"""The side of the table, in parts: the turn, the tabs, the open tab, advice and the log."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from ...panels.controls import auto_play
from ...panels.house_rules import how_to_play_html, rules_form
from ...panels.parts import button, chip, note, section, tab_buttons, tab_panel
from ...support.markup import div, join, tag
from .. import limits
from . import now as now_box
from . import profile, seats
from .viewer import Viewer

_ADVICE = {"odds": ("Odds", "Chance of being captured"), "hints": ("Hint", "Best first, by chance of winning")}


def parts(viewer: Viewer, now: float) -> dict[str, str]:
    titles = [title for title in _TABS if title != "Play" or viewer.snapshot.match]
    title = viewer.tab if viewer.tab in titles else titles[0]
    snapshot, unread = viewer.snapshot, viewer.plan.said - viewer.chat_read
    key = title, viewer.theme, viewer.you, snapshot.plan, snapshot.away, snapshot.watching, viewer.game.position.ranking
    return {
        "now": now_box.html(viewer, now),
        "tabs": viewer.kept("tabs", key, lambda: tab_buttons(titles, title, {"Chat": unread} if unread > 0 else {})),
        "tab": viewer.kept("tab", key, lambda: tab_panel(title, _TABS[title](viewer), "lw-stack")),
        "advice": _advice(viewer) if title == "Play" else "",
        "log": snapshot.shared(("log", viewer.theme), lambda: _log(viewer)) if title == "Play" else "",
    }


def _advice(viewer: Viewer) -> Markup:
    plan, advice = viewer.plan, viewer.advice
    if not (viewer.snapshot.under_way and (plan.odds or plan.hints)):
        return Markup()
    ready = {"odds": True, "hints": viewer.game.position.phase == "move"}
    asks = (button(_ADVICE[kind][0], "advice", kind, ready[kind]) for kind in _ADVICE if getattr(plan, kind))
    row = div("lw-row", tag("span", "Ask for", cls="lw-label"), asks)
    if advice is None or not viewer.snapshot.at.items() <= advice.items():
        return row
    lines = [
        div("lw-advice", seats.fact(about, figure), note(remark) if remark else None)
        for about, figure, remark in advice["lines"] or ()
    ]
    return join(row, tag("div", tag("h4", _ADVICE[advice["kind"]][1]), lines or note("Working…"), role="status"))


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
        return join(rules_form(rules, "rule"), section("How to play", how_to_play_html(rules)))
    house = [tag("h4", "House rules"), tag("ul", (tag("li", line) for line in rules.diff().splitlines()))]
    return tag("div", house if rules.changes() else None, how_to_play_html(rules))


def _chat(viewer: Viewer) -> Markup:
    lines = [
        div("lw-said" + " lw-own" * (name == viewer.you.name), tag("b", name), tag("bdi", text)) if name else note(text)
        for name, text in reversed(viewer.plan.chat)
    ]
    keyboard = {"autocomplete": "off", "enterkeyhint": "send", "maxlength": limits.CHAT_LENGTH}
    typing = tag("input", type="text", placeholder="Say something", aria_label="Chat", **keyboard)
    return join(
        tag("form", typing, tag("button", "Send", cls="lw-primary"), act="chat", cls="lw-say"),
        div("lw-chat", lines or note("Nobody has said anything yet."), role="log", aria_label="Chat, newest first"),
    )


_TABS: dict[str, Callable[[Viewer], Markup]] = {
    "Play": lambda viewer: auto_play(viewer.auto, viewer.game, "auto") if viewer.people else Markup(),
    "Room": seats.html,
    "Chat": _chat,
    "Rules": _rules,
    "You": lambda viewer: profile.html(viewer.you, viewer.theme),
}
