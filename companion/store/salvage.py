"""Copies every row that is still whole out of a damaged database, and counts those that are not.

It knows a format only by its migrations, so it serves any of our databases. A page that its table's tree
no longer leads to is recognised by the types in its rows. Tables WITHOUT ROWID are not supported.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import NoneType
from typing import NamedTuple, TypeAlias

from companion.store import database
from companion.store.pages import INTERIOR, LEAF, Cell, Pages

Shape: TypeAlias = tuple[type, ...]  # the types of a row's values

_COUNTERS = "sqlite_sequence"  # the last id that each table with AUTOINCREMENT gave out
_SKIPPED_IDS = 200  # when those are lost, so that an erased child's id is not given to another
_MOST_SCAVENGED = 500  # spoilt pages that are searched byte by byte, at about 10 ms each
_TYPES: dict[str, Shape] = {"INTEGER": (int, float), "REAL": (int, float), "TEXT": (str,)}


class Count(NamedTuple):
    kept: int
    lost: int
    exact: bool = True  # otherwise more may be lost, with no trace left to count

    @property
    def complete(self) -> bool:
        return self.exact and not self.lost


@dataclass(frozen=True)
class _Table:
    name: str
    columns: tuple[str, ...]
    allowed: tuple[Shape, ...]  # the types that each column can hold
    fewest: int  # a row that is older than an added column lacks it
    key: int | None  # which column is the rowid

    def holds(self, shape: Shape) -> bool:
        fits = (type in allowed for type, allowed in zip(shape, self.allowed, strict=False))
        return self.fewest <= len(shape) <= len(self.columns) and all(fits)


@dataclass
class _Found:
    """Where one table's rows are."""

    leaves: set[int] = field(default_factory=set)
    whole: bool = False
    highest_rowid: int = 0


def salvage(
    path: Path, into: sqlite3.Connection, migrations: Sequence[str], numbered: Collection[str] = ()
) -> dict[str, Count]:
    """Fill an empty database, at the latest version. Returns a count for each table.

    The rows of a `numbered` table are never deleted, and nothing refers to their rowids. So a gap in them
    is a loss, and they are numbered afresh.
    """
    with closing(Pages(path)) as pages:
        if len(migrations) < (stated := pages.version() or 0) < 2**31:
            raise database.newer_version(path, stated, migrations)
        ruin = _Ruin(pages)
        version = max(range(1, len(migrations) + 1), key=lambda each: ruin.likeness(migrations[:each]))
        database.migrate(into, migrations[:version])
        tables = _tables(tuple(migrations[:version]))
        found, counts = ruin.locate(tables), {}
        with database.transaction(into):
            for table in sorted(tables, key=lambda table: table.name == _COUNTERS):
                counts[table.name] = ruin.copy(table, found[table.name], into, table.name in numbered)
            _stand_in_for_lost_parents(into, tables)
            if _COUNTERS in counts:
                _settle_counters(into, counts.pop(_COUNTERS).complete)
    database.migrate(into, migrations)
    return {
        table.name: Count(0, 0) for table in _tables(tuple(migrations)) if table.name != _COUNTERS
    } | counts


class _Ruin:
    """A damaged file, surveyed: what its pages hold, and what is left of its schema."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._shapes: dict[int, Shape | None] = {}  # of each leaf's first sound row
        self._first_rowids: dict[int, int] = {}
        self._roots: dict[str, int] = {}
        self._unique_indexes: dict[str, int] = {}  # by table: each has an entry for every row
        self._scavenged = 0
        free, below, interiors = pages.free(), {1}, set()
        for number in (number for number in pages.numbers if number not in free):
            if (kind := pages.kind(number)) == INTERIOR:
                interiors.add(number)
                below.update(pages.children(number))
            elif kind == LEAF and not self._survey(number):
                below.add(number)
        self._tops = sorted({*interiors, *self._shapes} - below)

    def _survey(self, leaf: int) -> bool:
        """False for a leaf of the schema."""
        first = next(filter(None, self._pages.cells(leaf)), None)
        if leaf != 1 and not (first and len(first.values) == 5 and first.values[0] in ("table", "index")):
            self._shapes[leaf] = _shape(first) if first else None
            self._first_rowids[leaf] = first.rowid if first else 0
            return True
        for cell in filter(None, self._pages.cells(leaf)):
            match cell.values:
                case "table", str(name), _, int(root), str():
                    self._roots[name] = root
                case "index", _, str(name), int(root), None:
                    self._unique_indexes[name] = root
        return False

    def likeness(self, migrations: Sequence[str]) -> tuple[int, ...]:
        """How well the file matches one version of the format. Its header may be gone, or wrong."""
        tables = _tables(tuple(migrations))
        shapes = {shape for shape in self._shapes.values() if shape}
        return (
            sum(any(table.holds(shape) for table in tables) for shape in shapes),
            {table.name for table in tables} == set(self._roots),
            self._pages.version() == len(migrations),
            len(tables) == len(self._tops),
        )

    def locate(self, tables: Sequence[_Table]) -> dict[str, _Found]:
        roots = self._roots or self._roots_by_order(tables)
        found = {table.name: _Found() for table in tables}
        for name in roots.keys() & found.keys():
            tree = self._pages.tree(roots[name])
            found[name] = _Found(set(tree.leaves), tree.whole, tree.highest_rowid)
        claimed = {leaf for each in found.values() for leaf in each.leaves}
        for leaf, shape in self._shapes.items():
            if shape and leaf not in claimed:
                owners = [table.name for table in tables if table.holds(shape)]
                owners = [name for name in owners if not found[name].whole] or owners
                if len(owners) == 1:
                    found[owners[0]].leaves.add(leaf)
        return found

    def _roots_by_order(self, tables: Sequence[_Table]) -> dict[str, int]:
        """With no schema: the trees begin in the file in the order in which their tables were made."""
        if len(tables) != len(self._tops):
            return {}
        roots = dict(zip(tables, self._tops, strict=True))
        shapes = (
            (table, self._shapes.get(self._pages.tree(root).leaves[0])) for table, root in roots.items()
        )
        agree = all(shape is None or table.holds(shape) for table, shape in shapes)
        return {table.name: root for table, root in roots.items()} if agree else {}

    def copy(self, table: _Table, found: _Found, into: sqlite3.Connection, numbered: bool) -> Count:
        before = _count(into, table)
        for rowid, values in self._rows(table, found):
            found.highest_rowid = max(found.highest_rowid, rowid)
            row = dict(zip(table.columns, values, strict=False))
            key = "rowid" if table.key is None else table.columns[table.key]
            row[key] = None if numbered or table.name == _COUNTERS else rowid
            into.execute(_insertion(table, tuple(row)), tuple(row.values()))
        kept, index = _count(into, table) - before, self._unique_indexes.get(table.name)
        had = self._pages.entries(index) if index else None
        exact = (found.whole or had is not None) and not self._pages.log.damaged
        if had is None:
            had = found.highest_rowid if numbered and not found.whole else kept
        return Count(kept, max(0, had - kept), exact)

    def _rows(self, table: _Table, found: _Found) -> Iterator[Cell]:
        """In their order, as far as it is known."""

        def sound(cell: Cell | None) -> bool:
            return cell is not None and table.holds(_shape(cell))

        scavenged: dict[int, list[Cell]] = {}
        for leaf in found.leaves:
            if not self._shapes.get(leaf) and (cells := self._scavenge(table, leaf)):
                scavenged[leaf], self._first_rowids[leaf] = cells, min(cell.rowid for cell in cells)
        for leaf in sorted(found.leaves, key=lambda leaf: self._first_rowids.get(leaf, 0)):
            listed = list(self._pages.cells(leaf))
            rows = [cell for cell in listed if cell and sound(cell)]
            if len(rows) < len(listed) or leaf in scavenged:
                found.whole = False
                rows += scavenged.get(leaf) or self._scavenge(table, leaf)
            yield from sorted(rows, key=lambda cell: cell.rowid)

    def _scavenge(self, table: _Table, leaf: int) -> list[Cell]:
        """Only rows with some text, since a row of small numbers can turn up by chance in any bytes."""
        if self._scavenged >= _MOST_SCAVENGED or not any(self._pages.page(leaf)[8:]):
            return []
        self._scavenged += 1
        cells = (cell for cell in self._pages.scavenge(leaf) if table.holds(_shape(cell)))
        return [
            cell
            for cell in cells
            if any(isinstance(value, str) and len(value) > 1 and value.isprintable() for value in cell.values)
        ]


def _shape(cell: Cell) -> Shape:
    return tuple(map(type, cell.values))


def _count(connection: sqlite3.Connection, table: _Table) -> int:
    return int(connection.execute(f'SELECT count(*) FROM "{table.name}"').fetchone()[0])


@cache
def _insertion(table: _Table, columns: tuple[str, ...]) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    insert = f'INSERT OR IGNORE INTO "{table.name}" ({names}) VALUES ({", ".join("?" * len(columns))})'
    if "revision" not in columns or table.key is None:
        return insert
    # A page can hold a stale copy of a row that has moved.
    others = (name for name in columns if name != table.columns[table.key])
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in others)
    return f"{insert} ON CONFLICT DO UPDATE SET {changes} WHERE excluded.revision > revision"


@cache
def _tables(migrations: tuple[str, ...]) -> tuple[_Table, ...]:
    """Those that these migrations make, in the order of their pages."""
    earlier = {table.name: table.fewest for table in _tables(migrations[:-1])} if migrations else {}
    tables = []
    with closing(database.in_memory(migrations)) as model:
        names = model.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rootpage")
        for (name,) in names.fetchall():
            columns = model.execute('SELECT name, type, "notnull", pk FROM pragma_table_info(?)', (name,))
            parts = columns.fetchall()
            keys = [index for index, part in enumerate(parts) if part[3]]
            key = keys[0] if len(keys) == 1 and parts[keys[0]][1] == "INTEGER" else None
            allowed = [
                _TYPES.get(type, (int, float, str, bytes)) + (() if required else (NoneType,))
                for _, type, required, _ in parts
            ]
            if key is not None:
                allowed[key] = (NoneType,)
            if name == _COUNTERS:
                allowed = [(str,), (int,)]
            fewest = min(len(parts), earlier.get(name, len(parts)))
            tables.append(_Table(name, tuple(part[0] for part in parts), tuple(allowed), fewest, key))
    return tuple(tables)


def _stand_in_for_lost_parents(connection: sqlite3.Connection, tables: Sequence[_Table]) -> None:
    """Pupils whose class is lost get one called `#3`. Otherwise nobody could see them, or erase them."""
    for child in tables:
        references = 'SELECT "table", "from" FROM pragma_foreign_key_list(?)'
        for name, column in connection.execute(references, (child.name,)).fetchall():
            parent = next(table for table in tables if table.name == name)
            if parent.key is None:
                continue
            blanks = [
                "id"
                if index == parent.key
                else "NULL"
                if NoneType in types
                else "'#' || id"
                if str in types
                else "0"
                for index, types in enumerate(parent.allowed)
            ]
            connection.execute(
                f"""INSERT OR IGNORE INTO "{name}" SELECT {", ".join(blanks)} FROM
                (SELECT DISTINCT "{column}" AS id FROM "{child.name}" WHERE typeof("{column}") = 'integer')"""
            )


def _settle_counters(connection: sqlite3.Connection, complete: bool) -> None:
    """Copying rows has made counters beside those that were copied. The higher of each two stands."""
    counted = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    highest = dict(connection.execute(f"SELECT name, max(seq) FROM {_COUNTERS} GROUP BY name"))
    connection.execute(f"DELETE FROM {_COUNTERS}")
    for (name,) in connection.execute(counted).fetchall():
        last = highest.get(name, 0) + (0 if complete else _SKIPPED_IDS)
        connection.execute(f"INSERT INTO {_COUNTERS} VALUES (?, ?)", (name, last))
