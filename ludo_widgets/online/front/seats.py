"""The Room tab: who sits where, and the host's settings."""

from markupsafe import Markup

from ...bots import ABOUT
from ...engine.labels import NAME_LIMIT
from ...panels.controls import own_die, seating_switch, teams
from ...panels.parts import button, chip, entry, field, note, section, select, switch
from ...rules import PRESETS, players_needed
from ...support.markup import Child, div, join, tag
from ...support.wording import ORDINALS, plural
from ...table.fitting import left_out
from ...table.narration import places
from ...table.seating import PERSON
from ..plan import FREE, Chair
from .now import link
from .viewer import Viewer

MOVE_SECONDS = (10, 15, 30, 60, 120)


def html(viewer: Viewer) -> Markup:
    plan, watching = viewer.plan, viewer.snapshot.watching
    return join(
        div("lw-chairs", (_chair(viewer, player, chair) for player, chair in enumerate(plan.chairs))),
        teams(plan.rules, plan.names, viewer.colours),
        note(f"{watching} watching") if watching else None,
        _earlier_games(viewer),
        _settings(viewer),
        link(viewer) if plan.game else None,
    )


def _chair(viewer: Viewer, player: int, chair: Chair) -> Markup:
    plan, position = viewer.plan, viewer.game.position
    place = places(position).get(player)
    yours = chair.person == viewer.you.person
    facts = {
        "you": yours and not chair.guest,
        "host": chair.person == plan.host and not chair.guest,
        "finished": player in position.finished and not place,
        "away": chair.holder in viewer.snapshot.away and not (plan.rules.teams and player in position.finished),
        "a computer took over": bool(chair.person and chair.computer),
        f"{chair.computer} computer": bool(chair.computer and not chair.person and (plan.game or not viewer.is_host)),
    }
    about = ", ".join(fact for fact, true in facts.items() if true)
    name: Child = [tag("span", plan.names[player], cls="lw-name"), tag("span", about, cls="lw-facts")]
    if yours and not plan.game:
        act, label = (f"guest:{player}", "Guest’s name") if chair.guest else ("name", "Your nickname")
        name = entry("text", act, plan.names[player], maxlength=NAME_LIMIT, aria_label=label)
    return div(
        "lw-chair" + " lw-free" * chair.free,
        chip(viewer.colours[player]),
        name,
        tag("span", ORDINALS[place - 1], cls="lw-badge") if place else None,
        None if plan.game else div("lw-row lw-tight", _choices(viewer, player, chair)),
        own_die(plan.rules.die_of(player)) if plan.rules.player_dice else None,
    )


def _choices(viewer: Viewer, player: int, chair: Chair) -> Markup | None:
    plan, act = viewer.plan, f"seat:{player}"
    if chair.person == viewer.you.person:
        colours = {str(colour): name.title() for colour, name in enumerate(plan.rules.words.colours)}
        taken = [str(other.colour) for other in plan.chairs if other.person not in (0, chair.person)]
        colour = select(f"colour:{player}", colours, chair.colour, taken, aria_label="Colour")
        leave = button("Remove" if chair.guest else "Watch", act, FREE)
        return leave if PRESETS[plan.rules.base].deals_colours else join(colour, leave)
    seats_differ = players_needed(plan.rules) is not None  # by partner or by die
    sit = button("Sit here", act, PERSON) if chair.free and (seats_differ or not viewer.people) else None
    if not viewer.is_host:
        return sit
    if chair.person:
        return button("Remove", act, FREE, aria_label=f"Remove {plan.names[player]}")
    options = {FREE: "Keep free", "guest": "On this device"} | {name: f"Computer: {name}" for name in ABOUT}
    return join(sit, select(act, options, chair.computer or FREE, aria_label=f"Seat {player + 1}"))


def _earlier_games(viewer: Viewer) -> Markup:
    def row(number: int, game: str, outcome: str) -> Markup:
        download = button("Download", "download", game, aria_label=f"Download game {number}")
        return div("lw-earlier", tag("span", tag("b", f"Game {number}: "), outcome), download)

    rows = [row(number, *each) for number, each in enumerate(viewer.plan.earlier, start=1)][::-1]
    return join(rows[:1], section("Earlier games", rows[1:]) if rows[1:] else None)


def _settings(viewer: Viewer) -> Markup:
    """Controls for a host who may still change them, and plain facts for the rest."""
    plan, rules, seconds = viewer.plan, viewer.plan.rules, viewer.plan.move_seconds or 0
    presets, changed = {name: preset.title for name, preset in PRESETS.items()}, len(rules.changes())
    about = note(PRESETS[rules.base].summary + f" With {plural(changed, 'house rule')}: see Rules." * bool(changed))
    times = {str(each): plural(each, "second") for each in sorted({*MOVE_SECONDS, seconds} - {0})} | {"0": "No limit"}
    allowed = {"odds": plan.odds, "hints": plan.hints}
    if viewer.is_host and not plan.game:
        counts = {str(n): f"{n}, without {what}" if (what := left_out(rules, n)) else str(n) for n in (2, 3, 4)}
        return join(
            field("Game", select("preset", presets, rules.base), about),
            button("Clear house rules", "clear") if changed else None,
            field("Players", select("players", counts, len(plan.chairs))),
            seating_switch(rules, len(plan.chairs), "rule"),
            field("Time for a move", select("move_seconds", times, seconds)),
            (field(f"Allow {kind}", switch(f"allow:{kind}", on)) for kind, on in allowed.items()),
        )
    return join(
        div("lw-field", _fact("Game", presets[rules.base]), about),
        div("lw-field", _fact("Time for a move", times[str(seconds)])),
        (div("lw-field", _fact(kind.title(), "Allowed" if on else "Not allowed")) for kind, on in allowed.items()),
    )


def _fact(label: str, value: str) -> Markup:
    return div("lw-fact", tag("span", label), tag("b", value))
