"""`Room`: one table, who is at it, and its clock. Whatever changes is stored first, and shown afterwards."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...bots import BuiltIn
from ...engine import Move
from ...support.errors import LudoError, whole_number
from ...table.choosing import PAUSES, chore_in
from ...table.seating import USUAL_COMPUTER
from ...table.throws import secret_throw
from .. import limits
from ..match import Match, Snapshot
from ..plan import NOBODY, Plan
from ..records import results
from . import lobby
from .clock import Cancel, Clock
from .store import Store
from .worker import SLOW_THINKERS, Thinker

LAG_SECONDS = 0.15  # for a step to reach everyone, before they begin to show it
RETRY_SECONDS = 5

Due = tuple[float, Callable[[], None]]  # when, and what
log = logging.getLogger(__name__)


class Room:
    def __init__(self, plan: Plan, match: Match | None, store: Store, clock: Clock, thinker: Thinker) -> None:
        self._store, self._clock, self._thinker = store, clock, thinker
        self.plan, self.match = plan, match and match.lightened()
        self.visitors: dict[asyncio.Event, int] = {}  # a bell for each connection, and whose it is
        self.closed = False
        self._away: dict[int, float] = {}  # since when
        self._waiting_since = self._host_seen = clock.now()
        self._cancel: Cancel = lambda: None
        self._thinking: asyncio.Task[None] | None = None
        self._changed()

    @property
    def present(self) -> set[int]:
        return set(self.visitors.values())

    @property
    def expected(self) -> set[int]:
        """Those present, and those who may only be reloading their page."""
        lately = self._clock.now() - limits.GRACE_SECONDS
        return self.present | {person for person, since in self._away.items() if since > lately}

    @property
    def _stands_still(self) -> bool:
        """Nobody loses a turn or a seat for the sake of those who only watch."""
        if self.closed or not self.visitors:
            return True
        if self.match is None or self.match.over:
            return False
        return any(map(self._unfinished, self.plan.people)) and self.plan.people.isdisjoint(self.visitors.values())

    def _unfinished(self, person: int) -> set[int]:
        return set(self.plan.players_of(person)) - set(self.match.game.position.finished if self.match else ())

    # Coming and going

    def enter(self, person: int, bell: asyncio.Event) -> None:
        """The bell rings whenever the room changes."""
        if self._stands_still:  # time starts afresh
            self._waiting_since = self._host_seen = self._clock.now()
            self._away = dict.fromkeys(self.plan.people, self._waiting_since)
        self.visitors[bell] = person
        self.come_back(person)
        self._changed()

    def leave(self, bell: asyncio.Event) -> None:
        person = self.visitors.pop(bell)
        if person == self.plan.host:
            self._host_seen = self._clock.now()
        if person in self.plan.people - self.present:
            self._away.setdefault(person, self._clock.now())
        self._changed()

    def come_back(self, person: int) -> None:
        if self._away.pop(person, None) is not None:
            if person == self._mover:
                self._waiting_since = self._clock.now()
            self._changed()

    def close(self) -> None:
        self.closed = True
        if self._thinking:
            self._thinking.cancel()
        self._changed()

    # What people do

    def change(self, plan: Plan) -> None:
        if plan is self.plan:
            return
        new_game = plan.game != self.plan.game
        if new_game and self.match:
            end = self.match.game.position
            outcome = self.plan.narrator.result(end) if end.ranking else "No result"
            plan = replace(plan, earlier=(*plan.earlier, (self.plan.game, outcome))[-limits.GAMES_KEPT :])
        plan = lobby.told_apart(plan)
        self._store.keep_plan(plan, self._expiry(bool(plan.game)), new_game)
        if self.match and plan.labels != self.plan.labels and not new_game:
            self.match = self.match.after(plan, ())
        self.plan = plan
        self._away = {person: since for person, since in self._away.items() if person in plan.people}
        if new_game:
            self.match, self._waiting_since = Match.of(plan) if plan.game else None, self._clock.now()
            self._away = dict.fromkeys(plan.people - self.present, self._waiting_since)
        self._changed()

    def play(self, person: int, game: str, step: int, move: int | None) -> None:
        """Roll, or make the move with this index. It must be meant for this very step, so nothing plays twice."""
        match = self.match
        if match is None or match.over:
            raise LudoError("The game is over." if match else "The game has not begun.")
        if (game, step) != (self.plan.game, match.step):
            raise LudoError("That came too late: the game has moved on.")
        if person != self._mover:
            raise LudoError(f"It is {self.plan.names[match.game.to_move]}’s turn.")
        if (move is None) != (match.game.phase == "roll"):
            raise LudoError("Move first." if move is None else "Roll first.")
        moves = match.game.legal_moves()
        choice = None if move is None else moves[whole_number("move", move, 0, len(moves) - 1)]
        self._away.pop(person, None)
        self._take(match, choice)

    def _take(self, match: Match, move: Move | None) -> None:
        """Make the move, or else roll."""
        after = match.played(self.plan, move or secret_throw(match.game.position))
        settled = results(self.plan, after.game) if after.game.ranking != match.game.ranking else ()
        self._store.keep_step(self.plan, after.step, after.entries[-1], settled)
        self.match, self._waiting_since = after, self._clock.now()
        self._changed()

    # What happens by itself

    @property
    def _mover(self) -> int:
        return self.plan.chairs[self.match.game.to_move].holder if self.match else NOBODY

    def _expiry(self, under_way: bool) -> float:
        return self._clock.date() + (limits.IDLE_GAME_SECONDS if under_way else limits.IDLE_SECONDS)

    def _changed(self) -> None:
        """Set the one timer for whatever is due first, and tell everyone."""
        self._cancel()
        due, deadline = self._due()
        if due:
            when, action = min(due, key=lambda each: each[0])
            self._cancel = self._clock.later(when - self._clock.now(), partial(self._attempt, action))
        watching = len(self.present - self.plan.people)
        self.snapshot = Snapshot(self.plan, self.match, frozenset(self._away), watching, deadline)
        self.expires = self._expiry(self.snapshot.under_way)
        for bell in self.visitors:
            bell.set()

    def _due(self) -> tuple[list[Due], float | None]:
        """What is to be done and when, and the deadline if a person is being waited for."""
        match, mover, plan, now = self.match, self._mover, self.plan, self._clock.now()
        if self._stands_still:
            return [], None
        if match is None:
            handed = lobby.handed_on(plan, self.present)
            due_at = self._host_seen + limits.TAKEOVER_SECONDS
            return [] if handed is plan else [(due_at, partial(self.change, handed))], None
        if match.over:
            rematch = lobby.rematched(plan, self.present)  # the last one undecided may have left
            return [] if rematch is plan else [(now + limits.GRACE_SECONDS, partial(self.change, rematch))], None
        due: list[Due] = [
            (since + limits.TAKEOVER_SECONDS, partial(self._take_over, person))
            for person, since in self._away.items()
            if not plan.practice and self._unfinished(person)
        ]
        if chore := chore_in(match.game, plan.chairs[match.game.to_move].auto, mover not in (NOBODY, *self._away)):
            showing = LAG_SECONDS + (match.animation.seconds if match.animation else 0)
            ready = self._waiting_since + showing + PAUSES[chore]
            if mover in self._away and mover not in self.present:
                ready = max(ready, self._away[mover] + limits.GRACE_SECONDS)
            return [*due, (ready, partial(self._play_for, match))], None
        if plan.move_seconds is None:
            return due, None
        deadline = self._waiting_since + plan.move_seconds
        return [*due, (deadline, partial(self._time_out, match))], deadline

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except LudoError as error:
            log.error("%s", error)
            self._cancel = self._clock.later(RETRY_SECONDS, self._changed)

    def _time_out(self, match: Match) -> None:
        self._away[self._mover] = self._clock.now()
        self._play_for(match)

    def _take_over(self, person: int) -> None:
        plan = self.plan
        for player in self._unfinished(person):
            plan = plan.with_chair(player, replace(plan.chairs[player], computer=USUAL_COMPUTER))
            plan = lobby.with_line(plan, f"A computer has taken over from {plan.names[player]}.")
        self.change(plan)

    def _play_for(self, match: Match) -> None:
        game = match.game
        chair = self.plan.chairs[game.to_move]
        if game.phase == "roll":
            self._take(match, None)
        elif chair.computer not in SLOW_THINKERS:
            own = chair.auto.move(game) if chair.holder else None
            self._take(match, own or BuiltIn(chair.computer or USUAL_COMPUTER)(game))
        elif self._thinking is None or self._thinking.done():
            self._thinking = asyncio.create_task(self._think(match, chair.computer))

    async def _think(self, match: Match, computer: str) -> None:
        move = await self._thinker.move(computer, match.game)
        self._attempt(partial(self._take, match, move))
