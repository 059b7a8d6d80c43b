"""`Viewer`: one person's view of a room. Using a control changes the view, or comes to a message for the server."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup

from ...drawing import Die, Look, Offer, Scene, player_colour
from ...drawing.themes import checked_theme
from ...engine import Game, Move, Position
from ...engine.file import dump_rules
from ...panels.controls import board_buttons, edited_auto, key_hit
from ...panels.house_rules import edited
from ...rules.boards import SEATS
from ...table.choosing import AutoPlay, choose
from ...table.seating import look_of
from ..messages import Message
from ..plan import Plan
from ..snapshot import Snapshot, You

NOTHING = Offer()


class Viewer:
    """A control's act is "name", for `_on_name`; ":detail" after it is passed on first."""

    def __init__(self, you: You, snapshot: Snapshot, site: str, theme: str) -> None:
        self.site, self.theme = site, theme
        self.tab = ""
        self.advice: Message | None = None
        self.chat_read = snapshot.plan.said
        self.kept: tuple[object, dict[str, str]] = (None, {})  # parts of the side that a step does not change
        self.you, self.snapshot = you, snapshot
        self._look_again()
        self._offer_again()

    def see(self, you: You, snapshot: Snapshot) -> None:
        old, self.you, self.snapshot = self.snapshot, you, snapshot
        if snapshot.plan is not old.plan:
            self._look_again()
        if snapshot.plan.game != old.plan.game and self.tab != "Chat":
            self.tab = ""
        if snapshot.match is not old.match or not self.to_play:
            self._offer_again()
        if self.tab == "Chat":
            self.chat_read = snapshot.plan.said

    def told(self, reply: Message) -> None:
        """Advice has come, or perhaps been refused."""
        if reply["type"] in ("advice", "refused"):
            self.advice = reply if reply["type"] == "advice" else None

    def _look_again(self) -> None:
        plan = self.plan
        self.players = plan.players_of(self.you.person)
        own = [player for player, chair in enumerate(plan.chairs) if chair.person == self.you.person]
        self.look: Look = look_of(plan.seats, self.theme, own[0] if own else None)
        self.colours = tuple(player_colour(plan.rules, self.look, seat) for seat in SEATS[len(plan.chairs)])

    def _offer_again(self) -> None:
        self.offer = Offer(tuple(self.game.legal_moves())) if self.to_play else NOTHING

    # How things stand

    @property
    def plan(self) -> Plan:
        return self.snapshot.plan

    @property
    def is_host(self) -> bool:
        return self.you.person == self.plan.host

    @property
    def link(self) -> str:
        return f"{self.site}/{self.plan.code}"

    @property
    def game(self) -> Game:
        """Before the start, an empty board."""
        if self.snapshot.match:
            return self.snapshot.match.game
        return self.snapshot.shared("empty", lambda: Game(self.plan.rules, len(self.plan.chairs), seed=0))

    @property
    def position(self) -> Position:
        return self.snapshot.match.position if self.snapshot.match else self.game.position

    @property
    def to_play(self) -> bool:
        return self.snapshot.under_way and self.position.to_move in self.players

    @property
    def die(self) -> Die | None:
        position = self.position
        if not self.snapshot.under_way:
            return None
        if position.phase == "move":
            return Die(position.to_move, position.dice[-1])
        return Die(position.to_move, None, self.to_play)

    @property
    def auto(self) -> AutoPlay:
        return self.plan.chairs[self.players[0]].auto if self.players else AutoPlay()

    def buttons(self, scene: Scene) -> Markup:
        """The unseen buttons over the board."""

        def make() -> Markup:
            return board_buttons(scene, self.game, self.offer, self.plan.names)

        return make() if scene.hits else self.snapshot.shared(("buttons", scene.description), make)

    # What people do

    def hear(self, act: str, value: Any) -> Message | None:
        name, _, detail = act.partition(":")
        message: Message | None = getattr(self, f"_on_{name}")(*[detail] * bool(detail), value)
        return message

    def _on_hit(self, key: str | None) -> Message | None:
        if self.to_play and self.position.phase == "roll" and key == "die":
            return {"type": "roll", **self.snapshot.at}
        if self.offer.moves:
            outcome = choose(self.game, self.offer, key)
            if isinstance(outcome, Move):
                return {"type": "move", "move": self.offer.moves.index(outcome), **self.snapshot.at}
            self.offer = outcome
        return {"type": "back"} if self.you.person in self.snapshot.away else None

    def _on_key(self, key: str) -> Message | None:
        hit = key_hit(key, self.position.to_move)
        return None if hit == "die" and self.offer.moves else self._on_hit(hit)

    def _on_move(self, value: str) -> Message | None:
        step, _, index = value.partition(":")
        return self._on_hit(f"move:{index}") if int(step) == self.game.step else None

    def _on_auto(self, control: str, value: str) -> Message:
        return {"type": "auto", **edited_auto(self.auto, control, value).as_json()}

    def _on_tab(self, title: str) -> None:
        self.tab = title
        self.see(self.you, self.snapshot)

    def _on_theme(self, theme: str) -> None:
        theme = checked_theme(theme)
        self.theme = theme
        self._look_again()

    def _on_preset(self, name: str) -> Message:
        return {"type": "set", "rules": {"base": name}}

    def _on_rule(self, name: str, typed: Any) -> Message:
        return {"type": "set", "rules": dump_rules(edited(self.plan.rules, name, typed))}

    def _on_move_seconds(self, seconds: str) -> Message:
        return {"type": "set", "move_seconds": int(seconds) or None}

    def _on_allow(self, kind: str, on: bool) -> Message:
        return {"type": "set", "odds" if kind == "odds" else "hints": on}

    def _on_seat(self, player: str, to: str) -> Message:
        return {"type": "seat", "player": int(player), "to": to}

    def _on_guest(self, player: str, name: str) -> Message:
        return {"type": "seat", "player": int(player), "to": "guest", "name": name}

    def _on_colour(self, player: str, colour: str) -> Message:
        return {"type": "colour", "player": int(player), "colour": int(colour)}

    def _on_name(self, name: str) -> Message:
        return {"type": "name", "name": name}

    def _on_chat(self, text: str) -> Message:
        return {"type": "chat", "text": text}

    def _on_advice(self, kind: str) -> Message:
        self.advice = {"kind": kind, "lines": None, **self.snapshot.at}
        return {"type": "advice", "kind": kind}

    def _on_start(self, _: str) -> Message:
        return {"type": "start"}

    def _on_back(self, _: str) -> Message:
        return {"type": "back"}

    def _on_rematch(self, game: str) -> Message:
        return {"type": "rematch", "game": game}

    def _on_gather(self, game: str) -> Message:
        return {"type": "gather", "game": game}

    def _on_download(self, _: str) -> Message:
        return {"type": "download"}
