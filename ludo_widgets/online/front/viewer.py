"""`Viewer`: one person's controller in a room. A control changes their view, or comes to a message for the server."""

from collections.abc import Callable, Sequence
from typing import Any

from ...drawing import Look
from ...drawing.stage import stage_for
from ...drawing.themes import checked_theme
from ...engine import Move
from ...panels.controls import edited_auto
from ...panels.house_rules import RulesForm
from ...rules import Rules
from ...rules.stored import dump_rules
from ...support.errors import LudoError
from ...support.wording import plural
from ...table.controller import Controller, dispatch
from ...table.fitting import for_players, under_preset
from ...table.seating import look_of
from .. import limits
from ..advice import Answer, Request, question_in
from ..match import Snapshot
from ..messages import Message
from ..records import You

#: Controls that come to the message of their own name, and the field that takes their value, if any does.
_PLAIN_MESSAGES = {"name": ["name"], "chat": ["text"], "rematch": ["game"], "gather": ["game"]}
_PLAIN_MESSAGES |= {"start": [], "back": []}


class Viewer(Controller[Message]):
    look: Look = Look()
    people: Sequence[int] = ()

    def __init__(self, you: You, snapshot: Snapshot, site: str, theme: str, tab: str = "") -> None:
        self.site, self.theme, self.tab = site, theme, tab
        self.question: Request | None = None
        self.advice: Answer | None = None
        self.chat_read = snapshot.plan.said
        self.form = RulesForm("rule")
        self._kept: dict[str, tuple[object, str]] = {}
        self.you, self.snapshot, self.plan = you, snapshot, snapshot.plan
        self.game = snapshot.game
        self._take_seat()
        self.see(you, snapshot)

    def see(self, you: You, snapshot: Snapshot) -> None:
        old, plan = self.plan, snapshot.plan
        self.you, self.snapshot, self.plan, self.game = you, snapshot, plan, snapshot.game
        self.narrator = plan.narrator
        if plan is not old:
            self._take_seat()
        if self.question and (self.question.game, self.question.step) != (plan.game, self.step):
            self.ask(None)
        if self.tab == "Chat":
            self.chat_read = plan.said
        elif plan.game != old.game:
            self.tab = ""

    def ask(self, question: Request | None) -> None:
        self.question, self.advice, self.overlay = question, None, ((), ())

    def answered(self, question: Request, advice: Answer | None) -> None:
        """None means that it was refused."""
        if question == self.question and advice:
            self.advice, self.overlay = advice, advice.marks[self.look.bottom_left]
        elif question == self.question:
            self.ask(None)

    def kept(self, name: str, shows: object, make: Callable[[], str]) -> str:
        """A part of the page, made again only when what it shows has changed."""
        if name not in self._kept or self._kept[name][0] != shows:
            self._kept[name] = shows, make()
        return self._kept[name][1]

    def _take_seat(self) -> None:
        self.people = self.plan.players_of(self.you.person)
        self.look = look_of(self.plan.rules, self.plan.seats, self.theme, self.plan.side_of(self.you.person))
        self.stage = stage_for(self.plan.rules, self.look)
        self._colours = super().colours

    # How things stand

    @property
    def colours(self) -> list[str]:
        return self._colours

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
    def was_replaced(self) -> bool:
        return not self.people and self.plan.side_of(self.you.person) is not None

    @property
    def partner_plays_on(self) -> bool:
        position = self.game.position
        return position.rules.teams and bool(self.people) and {*self.people} <= {*position.finished}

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

    def on_auto(self, which: str, value: str) -> Message:
        player, _, control = which.partition(":")
        auto = edited_auto(self.plan.chairs[int(player)].auto, control, value)
        which_seat = {} if self.people == [int(player)] else {"player": int(player)}  # older servers refuse the field
        return {"type": "auto", **which_seat, **auto.as_json()}

    def on_download(self, game: str) -> Message:
        return {"type": "download"} | ({} if game == self.plan.game else {"game": game})

    def on_tab(self, title: str) -> None:
        self.tab = title
        self.see(self.you, self.snapshot)

    def on_theme(self, theme: str) -> None:
        self.theme = checked_theme(theme)
        self._take_seat()

    def on_preset(self, name: str) -> Message:
        """The house rules come along."""
        usual = Rules(name)
        try:
            return {"type": "set", "rules": dump_rules(under_preset(self.plan.rules, usual.base))}
        except LudoError as error:
            raise LudoError(f"{error} Change them, or clear them, first.") from None

    def on_clear(self, _: str) -> Message:
        return {"type": "set", "rules": {"base": self.plan.rules.base}}

    def on_players(self, count: str) -> Message:
        """The menu says which rules go with it."""
        rules = for_players(self.plan.rules, int(count))
        return {"type": "set", "players": int(count)} | (
            {} if rules == self.plan.rules else {"rules": dump_rules(rules)}
        )

    def on_rule(self, control: str, typed: Any) -> Message | None:
        rules = self.form.edited(self.plan.rules, control, typed)
        return None if rules == self.plan.rules else {"type": "set", "rules": dump_rules(rules)}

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

    def on_advice(self, kind: str) -> Message | None:
        """Asking for what is shown, or for nothing, clears the board."""
        again = self.question and self.question.kind == kind
        self.ask(question_in(self.snapshot, kind, self.you.person) if kind and not again else None)
        return {"type": "advice", "kind": kind} if self.question else None
