"""Opening a SQLite file safely: its version, its migrations, and what to do when it is damaged."""

from __future__ import annotations

import itertools
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from companion.base.mistake import Mistake

BUSY_TIMEOUT = 0.2


class NewerVersion(Mistake):
    """The file is from a later release, and is left exactly as it is."""


class Damaged(sqlite3.DatabaseError):
    """SQLite may open it, but it is not what any release wrote."""


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_to_read(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    # With no log beside it the file is whole, and "immutable" reads it without making one: this works on
    # a read-only disk too. It is tried second, since it would not notice a table that starts meanwhile.
    try:
        return _checked(path, "mode=ro", migrations)
    except sqlite3.OperationalError as error:
        log = Path(f"{path}-wal")
        if is_damage(error) or (log.exists() and log.stat().st_size):
            raise
        return _checked(path, "mode=ro&immutable=1", migrations)


def _checked(path: Path, options: str, migrations: Sequence[str]) -> sqlite3.Connection:
    # SQLite wants a Windows share's server in the path, and not as the address's host.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    connection = sqlite3.connect(f"{address}?{options}", timeout=BUSY_TIMEOUT, uri=True)
    try:
        connection.execute("BEGIN")  # one view of the file, which another process may be migrating
        if (found := version(connection)) > len(migrations):
            raise NewerVersion(
                f"was written by a newer trashfree (format {found}; this one reads up to {len(migrations)})",
                "It is left untouched: upgrade trashfree, or use another folder with --data",
                path,
            )
        _check_tables(connection, found, migrations)
        connection.rollback()
    except BaseException:
        connection.close()
        raise
    return connection


def _check_tables(connection: sqlite3.Connection, found: int, migrations: Sequence[str]) -> None:
    try:
        columns = _columns(connection)
    except UnicodeDecodeError:
        raise Damaged("its schema is garbled") from None
    except sqlite3.OperationalError as error:
        # The query is sound, so a general error, such as an unknown format number, is the file's fault.
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            raise Damaged(str(error)) from None
        raise
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(migrations[: max(found, 1)]))
        expected = _columns(model)
    if found < 0 or (columns & expected if found == 0 else expected - columns):
        raise Damaged("its tables are not those of its version")


def _columns(connection: sqlite3.Connection) -> set[tuple[bytes, bytes]]:
    tables = "sqlite_master AS item, pragma_table_info(item.name) AS part WHERE item.type = 'table'"
    return set(connection.execute(f"SELECT CAST(item.name AS BLOB), CAST(part.name AS BLOB) FROM {tables}"))


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def header_forbids_writing(path: Path, error: sqlite3.Error) -> bool:
    """Damage that looks like a read-only disk. Close it first: reading the file drops its locks."""
    if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_READONLY or not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(19)[18:] > b"\2"


def open_to_write(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Migration N, a script, brings the file from version N to N + 1, wholly or not at all."""
    if path.exists():
        with closing(open_to_read(path, migrations)):
            pass
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=BUSY_TIMEOUT, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits in a power cut
        for number in range(version(connection), len(migrations)):
            connection.executescript(
                f"BEGIN IMMEDIATE; {migrations[number]}; PRAGMA user_version = {number + 1}; COMMIT"
            )
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def move_aside(path: Path) -> Path:
    """Keep a damaged file, with its log, under a new name. Someone may yet recover it."""
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside
