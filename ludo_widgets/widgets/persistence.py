"""Keeping a table's game, record and preferences on this device, without holding up play."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from ..engine import file
from ..support.errors import LudoError
from ..support.files import write_text
from ..support.folders import data_folder
from ..table.practice import PracticeRecord, is_decided
from ..table.preferences import Preferences
from ..table.saving import Autosave, autosaves, describe
from ..table.table import ON_SHOW, Table

_WRITER = ThreadPoolExecutor(1, "ludo-widgets autosave")  # one thread, so that saves land in order


class Persistence:
    """On any thread, `warn` hears once that something could not be kept, and `counted` that the record has grown."""

    def __init__(self, warn: Callable[[str], None], counted: Callable[[], None]) -> None:
        self.preferences = Preferences()
        self.folder = data_folder() / "games"
        self._signature = secrets.token_hex(4)  # in its files' names, so that no other table overwrites them
        self.record = PracticeRecord()
        self.games_counted = 0
        self._warn, self._counted = warn, counted
        self._warned: set[str] = set()
        self._waiting: dict[str, Callable[[], None]] = {}
        self._writing: Future[None] | None = None
        self._recorded = ""

    def remember(self, name: str, value: object) -> None:
        setattr(self.preferences, name, value)
        self.attempt("Your choices will not be remembered.", lambda: self.preferences.remember(name))

    def seat(self, table: Table) -> None:
        self._recorded = table.id if is_decided(table) else ""  # a result from elsewhere is not this device's

    def keep(self, table: Table) -> None:
        if table.game.last_step:
            path, game, kept = self.folder / f"{table.id}-{self._signature}.json", table.game.copy(), describe(table)
            # If the disk falls behind, only the latest state of each game is written.
            self._waiting[table.id] = lambda: write_text(path, file.dumps(game, kept), make_folder=True)
            self._writing = _WRITER.submit(self._write, table.id)
        if self._recorded != table.id and is_decided(table):
            self._recorded = table.id
            self._writing = _WRITER.submit(self._count, self.record.adding(table))

    def _count(self, add: Callable[[], None]) -> None:
        self.attempt("This game is not in your record.", add)
        self.games_counted += 1
        self._counted()

    def _write(self, game: str) -> None:
        if job := self._waiting.pop(game, None):
            self.attempt("This game is not being saved; use Download, under Games, to keep it.", job)

    def flush(self) -> None:
        if self._writing:
            self._writing.result()

    def left_off(self) -> Autosave | None:
        """The game last played, if it is unfinished and not on a table of this kernel."""
        save = next(autosaves(self.folder), None)
        return save if save and save.to_carry_on and save.id not in {table.id for table in ON_SHOW} else None

    def attempt(self, consequence: str, job: Callable[[], None]) -> None:
        try:
            job()
        except LudoError as error:
            if consequence not in self._warned:
                self._warned.add(consequence)
                self._warn(f"{consequence} {error}")
