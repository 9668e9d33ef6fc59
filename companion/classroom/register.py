"""The teacher's own database, and the only place where names are kept."""

from __future__ import annotations

import logging
import os
import secrets
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.base.mistake import Mistake
from companion.classroom.limits import MOST_PUPILS
from companion.lessons.lesson import Lesson
from companion.store import database

log = logging.getLogger(__name__)
FILE = "classes.sqlite"

# Released migrations never change. A new format adds one, and a sample to tests/classroom/formats.
# Ids are never used twice, since games keep them after a child or a table has gone.
MIGRATIONS = (
    """
    CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
    CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT NOT NULL
    );
    CREATE TABLE lessons (
        id TEXT NOT NULL UNIQUE,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        day TEXT NOT NULL,
        plan TEXT NOT NULL
    );
    CREATE TABLE sign_ins (digest TEXT PRIMARY KEY, until REAL NOT NULL);
    CREATE TABLE tables (number INTEGER PRIMARY KEY AUTOINCREMENT);
    CREATE TABLE owners (game TEXT PRIMARY KEY, table_ INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE);
    CREATE TABLE secret (value TEXT NOT NULL)
    """,
)


class Class(NamedTuple):
    id: int
    name: str
    pupils: dict[int, str]


class StoredLesson(NamedTuple):
    lesson: Lesson
    class_id: int
    day: str


class Register:
    """Reads and writes classes.sqlite, for any thread."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / FILE, threading.RLock()
        self.moved_aside: Path | None = None
        try:
            try:
                self._connection = self._opened()
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
                self.moved_aside = database.move_aside(self._path)
                log.warning("the class lists were damaged: see %s", self.moved_aside)
                self._connection = self._opened()
        except (sqlite3.Error, OSError) as error:
            remedy = "Check that its disk has room and can be written"
            raise Mistake(f"cannot be opened ({error})", remedy, self._path) from None

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def classes(self) -> list[Class]:
        return [Class(id, name, self._pupils(id)) for id, name in self._rows("SELECT * FROM classes")]

    def class_(self, id: int) -> Class | None:
        found = self._rows("SELECT name FROM classes WHERE id = ?", id)
        return Class(id, found[0][0], self._pupils(id)) if found else None

    def add_pupils(self, to: int | str, names: Sequence[str]) -> int:
        """To a class by its id, or to a new one of that name. Returns the class's id."""
        with self._lock, database.transaction(self._connection):
            id = to if isinstance(to, int) else self._add("INSERT INTO classes (name) VALUES (?)", to)
            if (count := len(self._pupils(id)) + len(names)) > MOST_PUPILS:
                raise Mistake(f"the class would have {count:,} pupils", f"Keep to {MOST_PUPILS:,}")
            for name in names:
                self._add("INSERT INTO pupils (class, name) VALUES (?, ?)", id, name)
        return id

    def rename_pupil(self, id: int, name: str) -> None:
        self._without_trace("UPDATE pupils SET name = ? WHERE id = ?", name, id)

    def rename_class(self, id: int, name: str) -> None:
        self._without_trace("UPDATE classes SET name = ? WHERE id = ?", name, id)

    def erase_pupil(self, id: int) -> None:
        self._erase("DELETE FROM pupils WHERE id = ?", id)

    def erase_class(self, id: int) -> None:
        self._erase("DELETE FROM classes WHERE id = ?", id)

    def lessons(self) -> list[StoredLesson]:
        """The latest first."""
        return self._lessons("ORDER BY rowid DESC")

    def lesson(self, id: str) -> StoredLesson | None:
        return next(iter(self._lessons("WHERE id = ?", id)), None)

    def add_lesson(self, stored: StoredLesson) -> None:
        lesson, class_id, day = stored
        self._add("INSERT INTO lessons VALUES (?, ?, ?, ?)", lesson.id, class_id, day, _text(lesson))

    def keep_lesson(self, lesson: Lesson) -> None:
        self._rows("UPDATE lessons SET plan = ? WHERE id = ?", _text(lesson), lesson.id)

    def sign_in(self, digest: str, now: float, until: float) -> None:
        self._rows("DELETE FROM sign_ins WHERE until < ?", now)
        self._add("INSERT INTO sign_ins VALUES (?, ?)", digest, until)

    def is_signed_in(self, digest: str, now: float) -> bool:
        return bool(self._rows("SELECT 1 FROM sign_ins WHERE digest = ? AND until >= ?", digest, now))

    def sign_out_everywhere(self) -> None:
        self._rows("DELETE FROM sign_ins")

    def tables(self) -> list[int]:
        return [number for (number,) in self._rows("SELECT number FROM tables")]

    def last_table(self) -> int:
        return int(self._rows("SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'tables'")[0][0])

    def add_table(self) -> int:
        return self._add("INSERT INTO tables DEFAULT VALUES")

    def remove_table(self, number: int) -> None:
        self._rows("DELETE FROM tables WHERE number = ?", number)

    def claim(self, games: Iterable[tuple[str, int]]) -> dict[str, int]:
        """A game belongs to the table that first sent it. Returns each one's owner."""
        claim = "INSERT OR IGNORE INTO owners SELECT ?, number FROM tables WHERE number = ?"
        owners: dict[str, int] = {}
        with self._lock, database.transaction(self._connection):
            for game, table in games:
                self._rows(claim, game, table)
                owners.update(self._rows("SELECT * FROM owners WHERE game = ?", game))
        return owners

    def secret(self) -> str:
        """A hub makes all its passwords from this."""
        self._rows("INSERT INTO secret SELECT ? WHERE NOT EXISTS (SELECT 1 FROM secret)", secrets.token_hex())
        return str(self._rows("SELECT value FROM secret")[0][0])

    def _opened(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            os.close(os.open(self._path, os.O_CREAT, 0o600))  # its log takes the same permissions
        connection = database.open_to_write(self._path, MIGRATIONS)
        try:
            for setting in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
                connection.execute(f"PRAGMA {setting}")
            if connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise database.Damaged("it fails its check")
        except BaseException:
            connection.close()
            raise
        return connection

    def _erase(self, statement: str, id: int) -> None:
        with self._lock:
            for copy in self._path.parent.glob(f"{self._path.stem}.damaged-*"):
                copy.unlink()
            self.moved_aside = None
            self._without_trace(statement, id)

    def _without_trace(self, statement: str, *values: object) -> None:
        """An old name would live on in free pages, and in the log."""
        with self._lock:
            self._rows(statement, *values)
            self._rows("VACUUM")
            if self._rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                cause = "another program has the class lists open, so a trace is left in their log"
                raise Mistake(cause, "Close that program, then stop this page and start it again")

    def _pupils(self, id: int) -> dict[int, str]:
        return dict(self._rows("SELECT id, name FROM pupils WHERE class = ? ORDER BY id", id))

    def _lessons(self, clause: str, *values: str) -> list[StoredLesson]:
        rows = self._rows(f"SELECT plan, class, day FROM lessons {clause}", *values)
        return [
            StoredLesson(msgspec.json.decode(plan, type=Lesson), class_id, day)
            for plan, class_id, day in rows
        ]

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def _add(self, statement: str, *values: object) -> int:
        with self._lock:
            return self._connection.execute(statement, values).lastrowid or 0


def _text(lesson: Lesson) -> str:
    return msgspec.json.encode(lesson).decode()
