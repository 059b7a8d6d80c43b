"""`Step`: one entry in a game's history."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..rules import Rules
from .events import Event, events_of
from .kernel.records import Law, State
from .move import Move
from .position import Position
from .reading import read_position


@dataclass(frozen=True, slots=True)
class Moment:
    """Everything about a game between two steps. Its records are never changed, so games can share it."""

    rules: Rules
    law: Law
    state: State
    thrown: int = 0  # how many rolls have come from the seeded die

    @property
    def position(self) -> Position:
        return read_position(self.state, self.law, self.rules)


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One roll, one move, or one change of rules, from `Game.history`.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(players=2)
    >>> _ = game.roll(2)
    >>> step = game.history[-1]
    >>> step.player, step.roll, step.typed, step.ends_turn
    (0, 2, True, True)
    """

    _before: Moment = field(repr=False)
    _after: Moment = field(repr=False)
    _news: int = field(repr=False)
    roll: int | None = None
    move: Move | None = None

    @property
    def player(self) -> int:
        return self._before.state.to_move

    @property
    def typed(self) -> bool:
        """Whether the roll was given, not drawn from the seeded die."""
        return self.roll is not None and self._before.thrown == self._after.thrown

    @property
    def rules(self) -> Rules:
        """The rules in force afterwards."""
        return self._after.rules

    @property
    def ends_turn(self) -> bool:
        return self._before.state.turns != self._after.state.turns

    @property
    def events(self) -> list[Event]:
        before, after = self._before, self._after
        return list(events_of(before.state, after.state, after.law, self._news, self.roll, self.move))
