"""`TableFront`: runs a `Table` in a notebook. It keeps the clock, and sees that the game is saved."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterable

from ..engine import Position, Step
from ..support.errors import LudoError
from ..table.animation import Animation, rolling_off
from ..table.chores import PAUSES, Chore
from ..table.table import Table
from .front import Front
from .loop import off_loop
from .persistence import Persistence

MOST_STEPS_AT_ONCE = 20_000  # without an event loop; some rules never end


class TableFront(Front):
    """What its tabs may use. `TabbedFront` adds them, and the rest of the side panel."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.persistence = Persistence(
            lambda text: self.loop.soon(self.notify, text), lambda: self.loop.soon(self.show_side)
        )
        self.holding = False  # computers wait, while the tutor thinks
        self.open_tab = "Play"
        self.table = table
        self._shown: Position | None = None
        self._woken = False

    @property
    def controller(self) -> Table:
        return self.table

    @abstractmethod
    def _stepped(self, step: Step | None) -> None:
        """The position has changed: by `step`, or else by a jump or a new game."""

    # The table

    def sit(self, table: Table) -> None:
        """Put a game on the table."""
        self.table.stand_up()
        self.persistence.seat(table, self.table)
        self.table, self._shown = table, None
        table.preferences, table.auto = self.persistence.preferences, self.persistence.preferences.auto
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

    # Playing on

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
        self._shown = table.game.position
        step = next((last for last in table.game.history[-1:] if last.before is shown), None)
        self.persistence.keep(table)
        self._stepped(step)
        return step

    def _restart(self) -> None:
        self._woken, table = False, self.table
        if self._shown is not table.game.position:
            opening = table.opening if self._shown is None and table.game.last_step == 0 else []
            step = self._catch_up()
            animations = (
                [Animation.of(step, table.look)] if step else rolling_off(table.game.start, opening, table.look)
            )
            self._performing = bool(step or opening)
            self.loop.start("table", self._go_on(animations))
        elif not self._performing:
            self.loop.start("table", self._go_on(()))
        self.loop.soon(self.show)  # after the task's first frame

    async def _go_on(self, animations: Iterable[Animation]) -> None:
        table, speed = self.table, self.persistence.preferences.speed
        if self._performing:
            await self._perform(animations, speed)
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

    def _chore(self) -> Chore | None:
        return None if self.table.arrangement or self.holding else self.table.chore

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
        if self._shown is not self.table.game.position:
            self._catch_up()
        self.persistence.flush()
        self.show()
