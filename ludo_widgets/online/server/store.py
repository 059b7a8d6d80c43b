"""`Store`: rooms, steps and records in SQLite. When a method returns, what it wrote outlives the process."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ...support.errors import LudoError
from ..match import Entry
from ..plan import Plan
from ..records import Record, Result

APPLICATION = 0x4C55444F  # "LUDO"
FLUSH_SECONDS = 1.0

#: Script n takes the schema from version n to n + 1. Released scripts never change.
MIGRATIONS = (
    """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key_hash BLOB NOT NULL UNIQUE, name TEXT NOT NULL, seen REAL NOT NULL
    );
    CREATE TABLE rooms (code TEXT PRIMARY KEY, plan TEXT NOT NULL, expires REAL NOT NULL);
    CREATE TABLE steps (
        code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, entry TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        person INTEGER NOT NULL, game TEXT NOT NULL, place INTEGER, points INTEGER NOT NULL, practice INTEGER NOT NULL,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID;
    CREATE TABLE opponents (person INTEGER NOT NULL, other INTEGER NOT NULL, PRIMARY KEY (person, other)) WITHOUT ROWID;
    """,
)

_RECORD = """
    SELECT TOTAL(points), TOTAL(NOT practice), TOTAL(place = 1 AND NOT practice),
        (SELECT COUNT(*) FROM opponents WHERE person = :person), TOTAL(practice), TOTAL(place = 1 AND practice)
    FROM results WHERE person = :person
"""


class Store:
    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                opened.enter_context(closing(_lock(path)))
                self._db = opened.enter_context(closing(sqlite3.connect(path, timeout=0.1)))
                self._migrate(path)
            except (OSError, sqlite3.Error) as error:
                raise LudoError(f"Cannot keep rooms in {path}: {error}.") from None
            self._opened = opened.pop_all()
        self._closing = threading.Event()
        self._flusher = threading.Thread(target=self._flush, args=(path,), daemon=True)
        self._flusher.start()

    def _migrate(self, path: Path) -> None:
        db = self._db
        version, application = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("user_version", "application_id"))
        if application != APPLICATION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise LudoError(f"{path} is some other program's database. Choose another file with --data.")
        if version > len(MIGRATIONS):
            raise LudoError(
                f"{path} was written by a newer ludo-widgets (schema {version}; this one reads up to "
                f"{len(MIGRATIONS)}). Upgrade to use it."
            )
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "wal_autocheckpoint = 8000", "foreign_keys = ON"):
            db.execute(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            db.executescript(
                f"BEGIN; {script} PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION}; COMMIT;"
            )

    def _flush(self, path: Path) -> None:
        """Bring the log safely to disk here, so that rooms need not wait for it at every step."""
        with closing(sqlite3.connect(path)) as db:
            while not self._closing.wait(FLUSH_SECONDS):
                with suppress(sqlite3.Error):  # the next write reports a failing disk
                    db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        self._closing.set()
        self._flusher.join()
        self._opened.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise LudoError(f"The server could not store that, so nothing has changed: {error}.") from None

    # People

    def person(self, key: str, name_if_new: str, date: float) -> tuple[int, str]:
        """The number and nickname of whoever has this key. The key itself is not kept."""
        key_hash = hashlib.sha256(key.encode()).digest()
        with self._writing() as db:
            if not db.execute("UPDATE people SET seen = ? WHERE key_hash = ?", (date, key_hash)).rowcount:
                db.execute("INSERT INTO people VALUES (NULL, ?, ?, ?)", (key_hash, name_if_new, date))
            person, name = db.execute("SELECT id, name FROM people WHERE key_hash = ?", (key_hash,)).fetchone()
        return person, name

    def rename(self, person: int, name: str) -> None:
        with self._writing() as db:
            db.execute("UPDATE people SET name = ? WHERE id = ?", (name, person))

    def record(self, person: int) -> Record:
        return Record(*map(int, self._db.execute(_RECORD, {"person": person}).fetchone()))

    # Rooms

    def codes(self) -> set[str]:
        return {code for (code,) in self._db.execute("SELECT code FROM rooms")}

    def plan(self, code: str) -> Plan:
        (kept,) = self._db.execute("SELECT plan FROM rooms WHERE code = ?", (code,)).fetchone()
        return Plan.from_json(json.loads(kept))

    def entries(self, code: str) -> list[Entry]:
        rows = self._db.execute("SELECT entry FROM steps WHERE code = ? ORDER BY number", (code,))
        return [json.loads(entry) for (entry,) in rows]

    def keep_plan(self, plan: Plan, expires: float, new_game: bool) -> None:
        with self._writing() as db:
            upsert = "ON CONFLICT (code) DO UPDATE SET plan = excluded.plan, expires = excluded.expires"
            db.execute(f"INSERT INTO rooms VALUES (?, ?, ?) {upsert}", (plan.code, json.dumps(plan.as_json), expires))
            if new_game:
                db.execute("DELETE FROM steps WHERE code = ?", (plan.code,))

    def keep_step(self, plan: Plan, number: int, entry: Entry, results: Iterable[Result]) -> None:
        """A step and the results that it settles are stored together, and a result only once."""
        with self._writing() as db:
            db.execute("INSERT INTO steps VALUES (?, ?, ?)", (plan.code, number, json.dumps(entry)))
            for each in results:
                row = (each.person, plan.game, each.place, each.points, not each.opponents)
                db.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", row)
                pairs = [(each.person, other) for other in each.opponents]
                db.executemany("INSERT OR IGNORE INTO opponents VALUES (?, ?)", pairs)

    def sweep(self, expiries: Mapping[str, float], date: float, unseen_since: float) -> None:
        """Note when these rooms now expire, then delete all that have."""
        with self._writing() as db:
            db.executemany("UPDATE rooms SET expires = ? WHERE code = ?", [(at, code) for code, at in expiries.items()])
            db.execute("DELETE FROM rooms WHERE expires <= ?", (date,))
            db.execute("DELETE FROM people WHERE seen < ? AND id NOT IN (SELECT person FROM results)", (unseen_since,))


def _lock(path: Path) -> sqlite3.Connection:
    """Two servers would each play the same rooms. SQLite's own lock works everywhere, and dies with its process."""
    lock = sqlite3.connect(f"{path}.lock", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise LudoError(f"Another server is using {path}. Stop it, or choose another file with --data.") from None
    return lock
