"""The controls of play: the board's buttons, the box that says whose turn it is, and auto play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape

from ..drawing import SIZE, BoardView, Hit, Scene
from ..drawing.pieces import token_key
from ..engine import Game, Move
from ..rules import Rules, place_from
from ..rules.naming import place_name, tokens_name
from ..support.markup import Child, div, join, tag
from ..support.wording import capitalised
from ..table.choosing import AutoPlay, distinct
from ..table.controller import Controller
from ..table.narration import move_label
from ..table.throws import dice_word
from .parts import button, chip, field, note, switch

KEYS = "Space rolls, 1 to 4 pick, Tab and Enter choose."
AUTO_HELP = "The first one picked that can move does. Drag to reorder."
_TAB_ORDER = ("yes", "no", "die", "token", "move", "place")


def hit_label(game: Game, picture: BoardView, key: str) -> str:
    kind, _, rest = key.partition(":")
    position, offer, names = picture.position, picture.offer, picture.look.names
    if kind == "move":
        return move_label(game, offer.moves[int(rest)])
    if kind == "token":
        player, token = map(int, rest.split(":"))
        return f"{names[player]}: {tokens_name(game.rules, [token])}"
    if kind == "place":
        return capitalised(place_name(position.rules, place_from(rest)))
    return {"die": f"The {dice_word(game.rules)}", "yes": "Go round again", "no": "Do not go round"}[key]


def board_buttons(game: Game, picture: BoardView, scene: Scene) -> Markup:
    """An unseen button over each hit area, for keyboards and screen readers. The pointer goes through them."""
    offer, picked = picture.offer, picture.picked and token_key(picture.picked)
    hits = {hit.key: hit for hit in reversed(scene.hits)}  # the first area of a key is its own
    order = sorted(hits, key=lambda key: (_TAB_ORDER.index(key.partition(":")[0]), len(key), key))
    answers = [key for key in order if key == "yes" or (key.startswith("move") and offer.picked is not None)]
    buttons = [_hit_button(hits[k], hit_label(game, picture, k), k == picked, k in answers[:1]) for k in order]
    label = f"{scene.description} {KEYS}"
    return div("lw-board", buttons, tabindex=0, role="application", aria_label=label, data_keys=True)


@lru_cache(maxsize=8_192)
def _hit_button(hit: Hit, label: str, pressed: bool, wants_focus: bool) -> Markup:
    style = f"left:{hit.x / SIZE:.2%};top:{hit.y / SIZE:.2%};width:{2 * hit.radius / SIZE:.2%}"
    states = {"aria_label": label, "aria_pressed": pressed or None, "data_wants_focus": wants_focus}
    return tag("button", type="button", act="hit", value=hit.key, cls="lw-hit", **states, style=style)


def turn_box(
    controller: Controller[Any], status: str, last: str, actions: Markup, mood: str = "", foot: str = ""
) -> Markup:
    """`mood` and `foot` are markup. Written out, not built with `tag`: it is made for every step of every room."""
    game = controller.game
    colour = controller.colours[game.ranking[0] if game.phase == "over" else game.to_move]
    return Markup(
        f'<div class="lw-now{mood}" style="border-color:{colour};--lw-turn:{colour}" data-step="{controller.step}">'
        f'<div role="status" aria-atomic="true"><div class="lw-status">{escape(status)}</div>'
        f'<div class="lw-last" title="{escape(last)}">{escape(last)}</div></div>'
        f'<div class="lw-row lw-actions">{actions}</div>{foot}</div>'
    )


def seating_switch(rules: Rules, players: int, act: str) -> Markup | None:
    """The way of sitting that so many players have a choice of. It reports as "<act>:<setting>"."""
    name, label = {2: ("side_by_side", "Sit side by side"), 4: ("teams", "Play in teams")}.get(players, ("", ""))
    return field(label, switch(f"{act}:{name}", getattr(rules, name))) if name else None


def own_die(faces: Sequence[int]) -> Markup:
    return tag("p", "Die: ", " ".join(map(str, faces)), cls="lw-note lw-own-die")


def teams(rules: Rules, names: Sequence[str], colours: Sequence[str]) -> Markup | None:
    """Who is with whom, if anyone is. `names` and `colours` are by player."""
    if not rules.teams or len(names) != 4:
        return None
    one, other = (
        div("lw-team", (tag("span", chip(colours[each]), tag("bdi", names[each])) for each in rules.team_of(player)))
        for player in (0, 1)
    )
    return div("lw-teams", one, tag("span", "against"), other, role="group", aria_label="Teams")


@cache
def roll_button(word: str, enabled: bool) -> Markup:
    return button(word.title(), "hit", "die", enabled, cls="lw-roll" + " lw-primary" * enabled)


def move_buttons(controller: Controller[Any]) -> Markup:
    game, offer = controller.game, controller.offer
    if offer.confirming is not None:
        return join(button("Yes, go round again", "hit", "yes", cls="lw-primary"), button("No", "hit", "no"))
    moves = distinct([move for move in offer.moves if offer.picked in (None, *move.tokens)])
    return join(move_button(controller, move, move_label(game, move), "lw-move") for move in moves)


def move_button(controller: Controller[Any], move: Move, label: Child, cls: str) -> Markup:
    return button(label, "move", f"{controller.step}:{controller.offer.moves.index(move)}", cls=cls)


def auto_play(auto: AutoPlay, game: Game, act: str, waits: bool = False) -> Markup:
    """Its controls report as "<act>:roll", "<act>:token" and "<act>:order"."""
    words = game.rules.words
    numbers = [
        button(
            token + 1,
            f"{act}:token",
            token,
            aria_pressed=token in auto.picked,
            aria_label=f"Move {words.token} {token + 1} for me",
            title="Drag, or press Shift and an arrow key, to reorder",
            data_drag=auto.order.index(token),
            data_repeat=True,
            cls="lw-toggle lw-number",
        )
        for token in auto.order
        if token < game.rules.tokens
    ]
    word = words.roll.title()
    roll = button(word, f"{act}:roll", aria_pressed=auto.roll, aria_label=f"{word} for me", cls="lw-toggle")
    return div(
        "lw-auto",
        div("lw-row", tag("span", "Auto play", cls="lw-label"), roll, div("lw-row", numbers, data_sort=f"{act}:order")),
        note(f"It waits for you to {words.roll} or move." if waits and (auto.roll or auto.picked) else AUTO_HELP),
    )


def edited_auto(auto: AutoPlay, control: str, value: str) -> AutoPlay:
    """Auto play after one of its controls reported `value`."""
    if control == "roll":
        return replace(auto, roll=not auto.roll)
    numbers = [int(part) for part in value.split(":")]
    return auto.toggled(*numbers) if control == "token" else auto.reordered(*numbers)
