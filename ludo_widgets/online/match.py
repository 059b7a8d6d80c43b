"""`Match`: a room's game after so many steps. It never changes, so a step can be stored before anyone sees it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..drawing import Flight, Look, flights
from ..engine import Game, Move, Position, Step, file
from ..table import saving
from ..table.narration import Narrator
from ..table.seating import starter
from ..table.table import Table
from . import limits
from .plan import Plan

LOG_LINES = 20

#: A step as a saved game spells it. Every roll is "typed", so no seed has anything to do with the dice.
Entry = Sequence[Any]


def roll_entry(number: int) -> Entry:
    return "typed", number


def move_entry(move: Move) -> Entry:
    return "move", move.die, move.tokens, move.target


@dataclass(frozen=True)
class Match:
    game: Game
    entries: tuple[Entry, ...] = ()
    log: tuple[tuple[int, str], ...] = ()  # the latest lines, each a player and a roll with the moves it led to

    @classmethod
    def of(cls, plan: Plan, entries: Iterable[Entry] = ()) -> Match:
        game = Game(plan.rules, len(plan.chairs), int(plan.game, 16), to_move=starter(plan.opening))
        opening = Narrator(plan.names).roll_off(plan.opening) or "The game begins."
        return cls(game, log=((game.to_move, opening),)).after(plan, entries)

    def after(self, plan: Plan, entries: Iterable[Entry]) -> Match:
        game, entries, log = self.game.copy(), tuple(entries), list(self.log)
        for entry in entries:
            file.replay(game, entry)
        narrator = Narrator(plan.names)
        for step in game._steps[max(self.game.step, game.step - 2 * LOG_LINES) :]:
            roll = [log.pop()[1]] if step.move else []
            log.append((step.player, narrator.run_on([*roll, narrator.tell(step)])))
        return Match(game, self.entries + entries, tuple(log[-LOG_LINES:]))

    def lightened(self) -> Match:
        """With only its last step in the game's history. A whole history for every room would fill a server."""
        game = self.game.copy()
        if self.last:
            game._first, game._steps = self.last._before, [self.last]
            game._arrive(1)
        return replace(self, game=game)

    @property
    def step(self) -> int:
        return len(self.entries)

    @property
    def last(self) -> Step | None:
        return self.game._steps[-1] if self.entries else None

    @property
    def over(self) -> bool:
        return self.game.phase == "over" or self.step >= limits.STEPS

    @cached_property
    def position(self) -> Position:
        return self.game.position

    @cached_property
    def flights(self) -> tuple[Flight, ...]:
        """Those of the last step, on the unturned board. Players who stay as they were are left off it, for speed."""
        last = self.last
        if last is None or (last.move is None and last._before.state.place == last._after.state.place):
            return ()
        before, after = last._before.position, self.position
        stirred = [player == last.player or old != after.tokens[player] for player, old in enumerate(before.tokens)]
        before, after = (
            replace(each, tokens=tuple(own if on else () for own, on in zip(each.tokens, stirred, strict=True)))
            for each in (before, after)
        )
        return flights(before, after, Look(), last.player, last.move)

    def table(self, plan: Plan) -> Table:
        """A table at this step, to ask what comes next."""
        self.game.legal_moves()  # so that they are found once, for this game and all its copies
        table = Table(self.game.copy(), plan.seats, plan.opening)
        table.id, table.auto = plan.game, plan.chairs[self.game.to_move].auto
        return table

    def saved(self, plan: Plan) -> str:
        """The game in the usual file format."""
        return saving.dumps(Match.of(plan, self.entries).table(plan))
