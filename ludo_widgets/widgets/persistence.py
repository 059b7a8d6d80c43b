"""Keeping a table's game, record and preferences on this device, without holding up play."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from weakref import WeakSet

from ..support.errors import LudoError
from ..table.practice import PracticeRecord, is_decided
from ..table.preferences import Preferences
from ..table.saving import Autosave, Autosaver
from ..table.table import Table

_WRITER = ThreadPoolExecutor(1, "ludo-widgets autosave")  # one thread, so that saves land in order
_AT_TABLES: WeakSet[Table] = WeakSet()


class Persistence:
    """On any thread, `warn` hears once that something could not be kept, and `counted` that the record has grown."""

    def __init__(self, warn: Callable[[str], None], counted: Callable[[], None]) -> None:
        self.preferences = Preferences()
        self.autosaver = Autosaver()
        self.record = PracticeRecord()
        self.games_counted = 0
        self._warn, self._counted = warn, counted
        self._warned: set[str] = set()
        self._waiting: dict[str, Callable[[], None]] = {}
        self._writing: Future[None] | None = None
        self._recorded = ""

    def recall(self) -> None:
        self._attempt("Your choices cannot be recalled.", self.preferences.recall)

    def remember(self, name: str, value: object) -> None:
        setattr(self.preferences, name, value)
        self._attempt("Your choices will not be remembered.", lambda: self.preferences.remember(name))

    def seat(self, table: Table, instead_of: Table) -> None:
        self.unseat(instead_of)
        _AT_TABLES.add(table)
        self._recorded = table.id if is_decided(table) else ""  # a result from elsewhere is not this device's

    def unseat(self, table: Table) -> None:
        _AT_TABLES.discard(table)

    def keep(self, table: Table) -> None:
        if table.game.last_step:
            # If the disk falls behind, only the latest state of each game is written.
            self._waiting[table.id] = self.autosaver.saving(table)
            self._writing = _WRITER.submit(self._write, table.id)
        if self._recorded != table.id and is_decided(table):
            self._recorded = table.id
            self._writing = _WRITER.submit(self._count, self.record.adding(table))

    def _count(self, add: Callable[[], None]) -> None:
        self._attempt("This game is not in your record.", add)
        self.games_counted += 1
        self._counted()

    def _write(self, game: str) -> None:
        if job := self._waiting.pop(game, None):
            self._attempt("This game is not being saved; use Download, under Games, to keep it.", job)

    def flush(self) -> None:
        if self._writing:
            self._writing.result()

    def left_off(self) -> Autosave | None:
        """The game last played, if it is unfinished and not on a table of this kernel."""
        save = next(self.autosaver.recent(), None)
        return save if save and save.to_carry_on and save.id not in {table.id for table in _AT_TABLES} else None

    def _attempt(self, consequence: str, job: Callable[[], None]) -> None:
        try:
            job()
        except LudoError as error:
            if consequence not in self._warned:
                self._warned.add(consequence)
                self._warn(f"{consequence} {error}")
