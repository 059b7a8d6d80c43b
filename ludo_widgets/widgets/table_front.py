"""`TableFront`: runs a `Table` in a notebook. It keeps the clock, the pictures and the notices; the table keeps the game."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..drawing import Die, Layer, Look, Offer, Scene, draw, player_colour
from ..engine import Step
from ..engine.step import Moment
from ..panels.controls import board_buttons
from ..rules.boards import SEATS
from ..support.errors import LudoError
from ..table.arranging import Arrangement
from ..table.seating import YOU, look_of
from ..table.table import Chore, Table
from .canvas import READING_SECONDS, BoardCanvas
from .loop import Loop, off_loop
from .persistence import Persistence

#: How long the table waits before each chore, at ordinary speed, so that people can follow.
PAUSES: dict[Chore, float] = {"replay": 0.45, "roll": 0.45, "think": 0.4, "move": 0.55}
MOST_STEPS_AT_ONCE = 20_000  # without an event loop; some rules never end


@dataclass(frozen=True)
class Notice:
    text: str
    answers: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    passing: bool = False  # it goes when the person does anything else


class TableFront:
    def __init__(self, listener: Callable[[str, Any], None]) -> None:
        self.loop = Loop(self._report)
        self.persistence = Persistence(
            lambda text: self.loop.soon(self.notify, text), lambda: self.loop.soon(self.on_show)
        )
        self.board = BoardCanvas(listener, self.loop.soon)
        self.notices: list[Notice] = []
        self.arrangement: Arrangement | None = None
        self.overlay: tuple[Layer, Layer] = ((), ())
        self.holding = False  # computers wait, while the tutor thinks
        self.on_step: Callable[[Step | None], None] = lambda step: None  # given the step, if one was just taken
        self.open_tab = "Play"
        self.before_show: Callable[[], None] = lambda: None
        self.on_show: Callable[[], None] = lambda: None
        self.on_download: Callable[[str, str], None] = lambda name, text: None
        self.table: Table
        self._shown: Moment | None = None
        self._woken = self._performing = False

    # The table

    def sit(self, table: Table) -> None:
        """Put another game on the table."""
        old = getattr(self, "table", None)
        if old:
            old.stand_up()
        self.table, self.arrangement, self._shown = table, None, None
        self.persistence.seat(table, old)
        table.auto = self.persistence.preferences.auto
        table.sit_down(self._game_changed)

    def swap(self, table: Table) -> None:
        """Like `sit`, but a game under way is not put away in silence."""
        old = self.table
        self.sit(table)
        self.notices.clear()
        if old.game.phase != "over" and (old.game.last_step or old.is_set_up):
            self.notify("The last game was put aside.", {"Go back to it": lambda: self.swap(old)}, passing=True)

    def open(self, load: Callable[[], Table]) -> None:
        """Swap in a saved game. It is read off the loop, since it is played through to check it."""

        def swap(table: Table) -> None:
            self.swap(table)
            self.wake()

        self.loop.compute("open", lambda _: load(), swap)

    def close(self) -> None:
        self.loop.close()
        self.table.stand_up()
        self.persistence.unseat(self.table)
        self.persistence.flush()

    @property
    def look(self) -> Look:
        table, chosen = self.table, self.persistence.preferences
        own = table.people[0] if table.people and self.own_corner else None
        return look_of(table.seats, chosen.theme, own)

    @property
    def own_corner(self) -> bool:
        chosen = self.persistence.preferences.own_corner
        return self.table.game.rules.board == "rundlauf" and len(self.table.people) == 1 if chosen is None else chosen

    @property
    def proper_names(self) -> tuple[str, ...]:
        """For sentences in the third person, where "You" goes by a colour."""
        words = self.table.game.rules.words
        return tuple(words.player(seat.colour) if seat.name == YOU else seat.name for seat in self.table.seats)

    def colour(self, player: int) -> str:
        return player_colour(self.table.game.rules, self.look, SEATS[self.table.game.players][player])

    # Notices

    def notify(self, text: str, answers: Mapping[str, Callable[[], None]] | None = None, passing: bool = False) -> None:
        self.notices = [*(old for old in self.notices if old.text != text), Notice(text, answers or {}, passing)][-3:]
        self.on_show()

    def _report(self, error: Exception) -> None:
        known = isinstance(error, LudoError)
        self.notify(str(error) if known else f"Something went wrong: {error!r}", passing=known)

    # Showing, and playing on

    def scene(self) -> Scene:
        if self.arrangement:
            return draw(self.arrangement.position, self.look, offer=self.arrangement.offer, placing=True)
        table, (under, over) = self.table, self.overlay
        return draw(table.game.position, self.look, die=table.die, offer=table.offer, under=under, over=over)

    def show(self) -> None:
        """Bring the picture and the panels up to date. The buttons are live even while tokens glide."""
        self.before_show()
        scene = self.board.scene = self.scene()
        if not self._performing:
            self.board.show(scene)
        table, held = self.table, self.arrangement and self.arrangement.held
        offer, picked = Offer() if self.arrangement else table.offer, f"token:{held[0]}:{held[1]}" if held else None
        self.board.buttons.html = board_buttons(scene, table.game, offer, table.narrator.names, picked)
        self.on_show()

    def wake(self) -> None:
        """Something changed: show it, and let the table do what is due."""
        if not self.loop.running:
            self._settle()
        elif not self._woken:
            self._woken = True
            self.loop.soon(self._restart)

    def _game_changed(self) -> None:
        if self.loop.running:
            self.wake()
        elif not self._woken:  # someone's own code took a step, and the next one is theirs to take too
            self._catch_up()
            self.show()

    def _catch_up(self) -> Step | None:
        """Take note of the game's new state. If it is one step on from the one shown, return that step."""
        table, shown = self.table, self._shown
        self._shown = table.game._now
        step = table.last if table.last and table.last._before is shown else None
        self.persistence.keep(table)
        self.on_step(step)
        return step

    def _restart(self) -> None:
        self._woken = False
        if self._shown is not self.table.game._now:
            rolls_off = self._shown is None and self.table.game.last_step == 0 and bool(self.table.opening)
            step = self._catch_up()
            self._performing = step is not None or rolls_off
            self.loop.start("table", self._go_on(step))
        elif not self._performing:
            self.loop.start("table", self._go_on(None))
        self.loop.soon(self.show)  # after the task's first frame

    async def _go_on(self, step: Step | None) -> None:
        table, speed = self.table, self.persistence.preferences.speed
        if self._performing:
            try:
                await (self.board.perform(step, self.look, speed) if step else self._roll_off(speed))
            except Exception as error:  # a broken animation must not stop the game
                self.loop.errors.append(error)
                self._report(error)
            self._performing = False
            self.show()
        if not (chore := self._chore()):
            return
        await asyncio.sleep(PAUSES[chore] / speed)
        try:
            move = await off_loop(table.thinking()) if chore == "think" else None
        except LudoError as error:
            self._stop_for(error)
            return
        if not self._woken:  # or else the chore may be out of date
            table.game.move(move) if move else table.do(chore)

    async def _roll_off(self, speed: float) -> None:
        start = self.table.game.position
        for player, number in (rolled for each in self.table.opening for rolled in each):
            position, die = replace(start, to_move=player), Die(player, number)
            await self.board.tumble(position, self.look, die, speed)
            self.board.show(draw(position, self.look, die=die))
            await asyncio.sleep(READING_SECONDS / speed)

    def _chore(self) -> Chore | None:
        return None if self.arrangement or self.holding else self.table.chore

    def _stop_for(self, error: LudoError) -> None:
        """A user's bot has failed. The game waits, as it stands."""
        self.table.playing = False
        self.loop.errors.append(error)
        self.notify(str(error))

    def _settle(self) -> None:
        """With no loop to wait on, do everything that is due."""
        if self._woken:
            return
        self._woken = True
        try:
            for _ in range(MOST_STEPS_AT_ONCE):
                if not (chore := self._chore()):
                    break
                self.table.do(chore)
            else:
                self.table.playing = False
        except LudoError as error:
            self._stop_for(error)
        finally:
            self._woken = False
        if self._shown is not self.table.game._now:
            self._catch_up()
        self.persistence.flush()
        self.show()
