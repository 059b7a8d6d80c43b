"""`Viewer`: one person's controller in a room. A control changes their view, or comes to a message for the server."""

from collections.abc import Callable, Sequence
from typing import Any

from ...drawing import Look
from ...drawing.themes import checked_theme
from ...engine import Game, Move
from ...engine.file import dump_rules
from ...panels.controls import edited_auto
from ...panels.house_rules import edited
from ...support.wording import plural
from ...table.choosing import AutoPlay
from ...table.controller import Controller, dispatch
from ...table.seating import look_of
from .. import limits
from ..match import Snapshot
from ..messages import Message
from ..records import You

#: Controls that come to the message of their own name, and the field that takes their value, if any does.
_PLAIN_MESSAGES = {"name": ["name"], "chat": ["text"], "rematch": ["game"], "gather": ["game"]}
_PLAIN_MESSAGES |= {"start": [], "back": [], "download": []}


class Viewer(Controller[Message]):
    look: Look = Look()
    people: Sequence[int] = ()

    def __init__(self, you: You, snapshot: Snapshot, site: str, theme: str) -> None:
        self.site, self.theme = site, theme
        self.tab = ""
        self.advice: Message | None = None
        self.chat_read = snapshot.plan.said
        self._kept: dict[str, tuple[object, str]] = {}
        self.you, self.snapshot, self.plan = you, snapshot, snapshot.plan
        self._take_seat()
        self.see(you, snapshot)

    def see(self, you: You, snapshot: Snapshot) -> None:
        """Before the start, the game is an empty board."""
        old, plan, match = self.plan, snapshot.plan, snapshot.match
        self.you, self.snapshot, self.plan, self.narrator = you, snapshot, plan, plan.narrator
        self.game = match.game if match else snapshot.shared("empty", lambda: Game(plan.rules, len(plan.chairs), 0))
        if plan is not old:
            self._take_seat()
        if self.tab == "Chat":
            self.chat_read = plan.said
        elif plan.game != old.game:
            self.tab = ""

    def told(self, reply: Message) -> None:
        """Advice has come, or perhaps been refused."""
        if reply["type"] in ("advice", "refused"):
            self.advice = reply if reply["type"] == "advice" else None

    def kept(self, name: str, shows: object, make: Callable[[], str]) -> str:
        """A part of the page, made again only when what it shows has changed."""
        if name not in self._kept or self._kept[name][0] != shows:
            self._kept[name] = shows, make()
        return self._kept[name][1]

    def _take_seat(self) -> None:
        own = [player for player, chair in enumerate(self.plan.chairs) if chair.person == self.you.person]
        self.people = self.plan.players_of(self.you.person)
        self.look = look_of(self.plan.seats, self.theme, own[0] if own else None)

    # How things stand

    @property
    def step(self) -> int:
        return self.snapshot.match.step if self.snapshot.match else 0

    @property
    def under_way(self) -> bool:
        return self.snapshot.under_way

    @property
    def is_host(self) -> bool:
        return self.you.person == self.plan.host

    @property
    def is_away(self) -> bool:
        return self.you.person in self.snapshot.away

    @property
    def auto(self) -> AutoPlay:
        return self.plan.chairs[self.people[0]].auto if self.people else AutoPlay()

    @property
    def status(self) -> str:
        if self.snapshot.match:
            stopped = not self.under_way and self.game.phase != "over"
            return f"Stopped after {limits.STEPS:,} steps" if stopped else super().status
        if free := sum(chair.free for chair in self.plan.chairs):
            return f"Waiting for {plural(free, 'more player')}"
        return "Ready to start" if self.is_host else "Waiting for the host to start"

    def _is_you(self, player: int) -> bool:
        return self.people == [player]

    def _held_up(self) -> str:
        return "away" if self.plan.chairs[self.game.to_move].holder in self.snapshot.away else ""

    # What people do

    def use(self, act: str, value: Any, *front: object) -> Message | None:
        """A control was used. The front, if one is given, has the first say."""
        if act in _PLAIN_MESSAGES:
            return {"type": act, **dict.fromkeys(_PLAIN_MESSAGES[act], value)}
        message: Message | None = dispatch(act, value, *front, self)
        return message

    def roll(self) -> Message:
        return {"type": "roll", **self.snapshot.at}

    def move(self, move: Move) -> Message:
        return {"type": "move", "move": self.game.legal_moves().index(move), **self.snapshot.at}

    def click(self, key: str | None) -> Message | None:
        return super().click(key) or ({"type": "back"} if self.is_away else None)

    def on_auto(self, control: str, value: str) -> Message:
        return {"type": "auto", **edited_auto(self.auto, control, value).as_json()}

    def on_tab(self, title: str) -> None:
        self.tab = title
        self.see(self.you, self.snapshot)

    def on_theme(self, theme: str) -> None:
        self.theme = checked_theme(theme)
        self._take_seat()

    def on_preset(self, name: str) -> Message:
        return {"type": "set", "rules": {"base": name}}

    def on_rule(self, name: str, typed: Any) -> Message:
        return {"type": "set", "rules": dump_rules(edited(self.plan.rules, name, typed))}

    def on_move_seconds(self, seconds: str) -> Message:
        return {"type": "set", "move_seconds": int(seconds) or None}

    def on_allow(self, kind: str, on: bool) -> Message:
        return {"type": "set", "odds" if kind == "odds" else "hints": on}

    def on_seat(self, player: str, to: str) -> Message:
        return {"type": "seat", "player": int(player), "to": to}

    def on_guest(self, player: str, name: str) -> Message:
        return {"type": "seat", "player": int(player), "to": "guest", "name": name}

    def on_colour(self, player: str, colour: str) -> Message:
        return {"type": "colour", "player": int(player), "colour": int(colour)}

    def on_advice(self, kind: str) -> Message:
        self.advice = {"kind": kind, "lines": None, **self.snapshot.at}
        return {"type": "advice", "kind": kind}
