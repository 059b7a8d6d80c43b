"""`Plan`: all that a room holds besides its game's steps. It has no secrets: everyone in the room is sent it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from ..bots import BuiltIn
from ..engine.labels import Labels
from ..rules import Rules
from ..rules.stored import dump_rules, first_version_knows, load_rules
from ..support.errors import LudoError
from ..table.choosing import AutoPlay
from ..table.narration import Narrator
from ..table.seating import RollOff, Seat, labels_for, unused_name
from .limits import USUAL_MOVE_SECONDS

FREE = "free"
NOBODY = 0  # people are numbered from 1

#: The first clients take no other key in "plan", so fields that came later are sent beside it.
LATER_FIELDS = ("speakers", "watchers", "earlier")


def refuse_code(stored: Mapping[str, Any]) -> None:
    """`stored` is rules as they are sent."""
    if stored.get("python_rules"):
        raise LudoError(
            "A room cannot play by rules in Python: the server and every player's device would have to run your code. "
            "Play them at a notebook's table with lw.play, or leave them out with rules.without_rule(name)."
        )


@dataclass(frozen=True)
class Chair:
    """With both a `person` and a `computer`, the computer has taken over. A `guest` plays on the person's device."""

    colour: int
    name: str = ""
    person: int = NOBODY
    computer: str = ""
    guest: bool = False
    auto: AutoPlay = field(default_factory=AutoPlay)

    @property
    def free(self) -> bool:
        return not (self.person or self.computer)

    @property
    def holder(self) -> int:
        """The person who may play for it."""
        return NOBODY if self.computer else self.person


@dataclass(frozen=True)
class Plan:
    code: str
    host: int
    rules: Rules
    chairs: tuple[Chair, ...]
    move_seconds: int | None = USUAL_MOVE_SECONDS
    odds: bool = False
    hints: bool = False
    game: str = ""  # the id of the game on the table; there is none while people gather
    opening: RollOff = field(default_factory=list)
    again: tuple[int, ...] = ()  # those who want a rematch
    chat: tuple[tuple[str, str], ...] = ()  # the latest names and texts; the room's own news has no name
    said: int = 0  # how many lines of chat there have ever been
    speakers: tuple[int, ...] = ()  # of the latest lines of chat
    watchers: tuple[int, ...] = ()  # those who gave up or lost a seat, and get none without asking
    earlier: tuple[tuple[str, str], ...] = ()  # the ids and outcomes of the games before this one

    @cached_property
    def names(self) -> tuple[str, ...]:
        """By player, and all different."""
        names: list[str] = []
        for chair in self.chairs:
            names.append(
                FREE if chair.free else unused_name(chair.name or self.rules.words.player(chair.colour), names)
            )
        return tuple(names)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.names)

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            Seat(name, chair.colour, BuiltIn(chair.computer) if chair.computer else None)
            for name, chair in zip(self.names, self.chairs, strict=True)
        )

    @cached_property
    def labels(self) -> Labels:
        return labels_for(self.seats, self.rules)

    @cached_property
    def people(self) -> frozenset[int]:
        """Those who hold a chair."""
        return frozenset(chair.holder for chair in self.chairs) - {NOBODY}

    @cached_property
    def practice(self) -> bool:
        """Whether nobody plays against another device."""
        return len({chair.person for chair in self.chairs} - {NOBODY}) < 2

    @cached_property
    def suits_first_clients(self) -> bool:
        return first_version_knows(self.rules)

    @cached_property
    def lines(self) -> list[tuple[int, str, str]]:
        """The chat, with who said each line where that is known."""
        speakers = (NOBODY,) * (len(self.chat) - len(self.speakers)) + self.speakers
        return [(person, name, text) for person, (name, text) in zip(speakers, self.chat, strict=True)]

    def players_of(self, person: int) -> list[int]:
        return [player for player, chair in enumerate(self.chairs) if chair.holder == person != NOBODY]

    def side_of(self, person: int) -> int | None:
        """The player from whose side they see the board."""
        return next((player for player, chair in enumerate(self.chairs) if chair.person == person != NOBODY), None)

    def with_chair(self, player: int, chair: Chair) -> Plan:
        return replace(self, chairs=(*self.chairs[:player], chair, *self.chairs[player + 1 :]))

    @cached_property
    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in Plan.__annotations__}
        return fields | {"rules": dump_rules(self.rules), "chairs": msgspec.to_builtins(self.chairs)}

    @classmethod
    def from_json(cls, kept: Mapping[str, Any]) -> Plan:
        return msgspec.convert({**kept, "rules": load_rules(kept["rules"])}, cls)
