"""The box at the top of the side: whose turn it is, and what you can do about it."""

from markupsafe import Markup, escape

from ...panels.controls import move_buttons, roll_button
from ...panels.parts import button, note
from ...support.markup import div, join, tag
from ...support.wording import listed, plural
from ...table.narration import Narrator, prompt
from .. import limits
from ..records import results
from .viewer import Viewer


def status(viewer: Viewer) -> str:
    plan, match, offer = viewer.plan, viewer.snapshot.match, viewer.offer
    if match is None:
        free = sum(chair.free for chair in plan.chairs)
        ready = "Ready to start" if viewer.is_host else "Waiting for the host to start"
        return f"Waiting for {plural(free, 'more player')}" if free else ready
    game, narrator = match.game, Narrator(plan.names)
    if match.over:
        return narrator.result(game.ranking) if game.phase == "over" else f"Stopped after {limits.STEPS:,} steps"
    turn = "Your turn" if viewer.players == [game.to_move] else narrator.turn(game.to_move)
    if viewer.to_play:
        return f"{turn}: {prompt(game, offer.picked, offer.confirming is not None)}"
    return f"{turn} (away)" if plan.chairs[game.to_move].holder in viewer.snapshot.away else turn


def html(viewer: Viewer, now: float) -> Markup:
    snapshot = viewer.snapshot
    if snapshot.match is None:
        return _invitation(viewer)
    if viewer.to_play or snapshot.match.over or viewer.you.person in snapshot.away:
        return _turn(viewer, now)
    return snapshot.shared(("now", viewer.theme, bool(viewer.players)), lambda: _turn(viewer, now))


def link(viewer: Viewer) -> Markup:
    shown = tag("code", f"{viewer.site}/", tag("b", viewer.plan.code))
    return div("lw-row lw-link", shown, button("Copy", "copy", viewer.link, aria_label="Copy link", cls="lw-page-only"))


def _invitation(viewer: Viewer) -> Markup:
    plan = viewer.plan
    full = not any(chair.free for chair in plan.chairs)
    return div(
        "lw-invite",
        div("lw-code", (tag("span", letter) for letter in plan.code), role="img", aria_label=f"Room {plan.code}"),
        link(viewer),
        div(
            "lw-row",
            div("lw-status", status(viewer), role="status"),
            button("Start", "start", enabled=full, cls="lw-primary lw-roll") if viewer.is_host else None,
        ),
        data_key="invite",
    )


def _turn(viewer: Viewer, now: float) -> Markup:
    """Written out, not built with `tag`, because it is made for every step of every room."""
    match = viewer.snapshot.match
    assert match
    position, last = match.position, _score(viewer) if match.over else match.log[-1][1]
    colour = viewer.colours[position.ranking[0] if position.phase == "over" else position.to_move]
    mood = " lw-over" if match.over else " lw-yours" * viewer.to_play
    return Markup(
        f'<div class="lw-now{mood}" style="border-color:{colour};--lw-turn:{colour}" data-step="{match.step}">'
        f'<div role="status" aria-atomic="true"><div class="lw-status">{escape(status(viewer))}</div>'
        f'<div class="lw-last">{escape(last)}</div></div>'
        f'<div class="lw-row lw-actions">{_ending(viewer) if match.over else _actions(viewer)}</div>'
        f"{_clock(viewer, now, match.step)}</div>"
    )


def _clock(viewer: Viewer, now: float, step: int) -> str:
    """It runs down by itself. A new key makes a new element, which starts its animation afresh."""
    deadline, seconds = viewer.snapshot.deadline, viewer.plan.move_seconds
    if deadline is None or seconds is None:
        return ""
    gone = deadline - now - seconds
    style = f"animation-duration:{seconds:d}s;animation-delay:{gone:.1f}s"
    return f'<div class="lw-clock" style="{style}" data-key="{step}{gone:.1f}" aria-hidden="true"></div>'


def _actions(viewer: Viewer) -> Markup:
    if not viewer.players:
        return note("You are watching.")
    if viewer.you.person in viewer.snapshot.away:
        return join(button("I’m back", "back", cls="lw-primary lw-roll"), note("Your turns are being played for you."))
    if viewer.offer.moves:
        return move_buttons(viewer.game, viewer.offer)
    return roll_button(viewer.plan.rules.words.roll, viewer.to_play)


def _score(viewer: Viewer) -> str:
    plan = viewer.plan
    own = [result for result in results(plan, viewer.game) if result.person == viewer.you.person]
    earned = [f"You earn {plural(r.points, 'point')}." if r.opponents else "That was practice: no points." for r in own]
    keen = [name for name, chair in zip(plan.names, plan.chairs, strict=True) if chair.person in plan.again]
    return " ".join([*earned, *[f"Ready for a rematch: {listed(keen)}."] * bool(keen)])


def _ending(viewer: Viewer) -> Markup:
    plan, person = viewer.plan, viewer.you.person
    may_ask = viewer.is_host or any(chair.person == person for chair in plan.chairs)
    return join(
        button("Rematch", "rematch", plan.game, person not in plan.again, cls="lw-primary") if may_ask else None,
        button("Download", "download", title="The game, to step through and review in a notebook"),
        button("Change rules", "gather", plan.game) if viewer.is_host else None,
    )
