"""Reads a SQLite file's pages without SQLite, which refuses a whole table over one bad page.

The format is at https://sqlite.org/fileformat2.html. A table is a tree: its interior pages point to other
pages, and its leaves hold the rows. A long row goes on in a chain of overflow pages. No byte is trusted.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from companion.store.log import PAGE, read_log

INDEX_INTERIOR, INTERIOR, INDEX_LEAF, LEAF = 2, 5, 10, 13  # the first byte of a page of each kind
_FILE_HEAD = 100  # bytes, at the start of page 1
_MAGIC = b"SQLite format 3\0"
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_MOST_IN_A_LEAF, _LEAST_IN_A_LEAF = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # of one row, in bytes
_LONGEST_ROW = 4_000_000
_UNREADABLE = (ValueError, IndexError, struct.error)

Value: TypeAlias = int | float | str | bytes | None


class Cell(NamedTuple):
    """One row. A column that is its table's INTEGER PRIMARY KEY is None, since that is the rowid."""

    rowid: int
    values: tuple[Value, ...]


class Tree(NamedTuple):
    leaves: list[int]  # with any page that should have been in the tree and is not recognisable
    whole: bool
    highest_rowid: int  # that an interior page names


class Pages:
    """A database as of its last commit. Close SQLite's connections first: closing this drops their locks."""

    def __init__(self, path: Path) -> None:
        self.log = read_log(path)
        self._file = open(path if path.exists() else os.devnull, "rb", buffering=0)  # noqa: SIM115
        in_file = -(-os.fstat(self._file.fileno()).st_size // PAGE)
        numbers = {*range(1, in_file + 1), *self.log.pages}
        self.numbers = sorted(number for number in numbers if number <= (self.log.length or number))

    def close(self) -> None:
        self._file.close()

    def page(self, number: int) -> bytes:
        """What is missing, or on a sector that cannot be read, is given as zeros."""
        data = self.log.pages.get(number, b"")
        if not data and number > 0:
            with suppress(OSError):
                self._file.seek((number - 1) * PAGE)
                data = self._file.read(PAGE)
        return data.ljust(PAGE, b"\0")

    def kind(self, number: int) -> int:
        return self.page(number)[_start(number)]

    def version(self) -> int | None:
        head = self.page(1)
        return _number(head, 60) if head.startswith(_MAGIC) else None

    def free(self) -> set[int]:
        """Pages that are not in use, and may still hold old rows."""
        head, found = self.page(1), set[int]()
        trunk = _number(head, 32) if head.startswith(_MAGIC) else 0
        while trunk and trunk not in found:
            data = self.page(trunk)
            if (count := _number(data, 4)) > PAGE // 4 - 2:
                break
            found.update([trunk, *struct.unpack_from(f">{count}I", data, 8)])
            trunk = _number(data, 0)
        return found

    def children(self, number: int) -> list[int]:
        """Of an interior page."""
        data = self.page(number)
        return [*(_number(data, at) for at in _offsets(data, number)), _number(data, _start(number) + 8)]

    def tree(self, root: int) -> Tree:
        leaves, whole, highest, seen, waiting = [], True, 0, set(), [root]
        while waiting:
            if (number := waiting.pop()) in seen:
                whole = False
                continue
            seen.add(number)
            data = self.page(number)
            if (kind := data[_start(number)]) == INTERIOR:
                waiting += self.children(number)
                with suppress(*_UNREADABLE):
                    highest = max(highest, _varint(data, _offsets(data, number)[-1] + 4)[0])
            else:
                leaves.append(number)
                whole = whole and kind == LEAF
        return Tree(leaves, whole, highest)

    def entries(self, root: int) -> int | None:
        """How many an index has, if it is whole."""
        count, seen, waiting = 0, set(), [root]
        while waiting:
            number = waiting.pop()
            if number in seen or (kind := self.kind(number)) not in (INDEX_INTERIOR, INDEX_LEAF):
                return None
            seen.add(number)
            offsets = _offsets(self.page(number), number)
            if not all(8 < at < PAGE for at in offsets):
                return None
            count += len(offsets)
            waiting += self.children(number) if kind == INDEX_INTERIOR else []
        return count

    def cells(self, number: int) -> Iterator[Cell | None]:
        """The rows that a leaf lists, with None for each that is spoilt."""
        data = self.page(number)
        if data[_start(number)] != LEAF:
            yield None
            return
        for at in _offsets(data, number):
            yield self._cell(data, at)

    def scavenge(self, number: int) -> Iterator[Cell]:
        """Whatever reads as a row, at any offset of a page whose own list of them is spoilt."""
        data = self.page(number)
        return (cell for at in range(8, PAGE) if data[at] and (cell := self._cell(data, at)))

    def _cell(self, data: bytes, at: int) -> Cell | None:
        try:
            size, at = _varint(data, at)
            rowid, at = _varint(data, at)
            if size > _LONGEST_ROW or rowid >= 2**63:
                return None
            types, body = _header(data, at, size)
            return Cell(rowid, _values(types, self._payload(data, at, size), body))
        except _UNREADABLE:
            return None

    def _payload(self, data: bytes, at: int, size: int) -> bytes:
        here = size
        if size > _MOST_IN_A_LEAF:
            here = _LEAST_IN_A_LEAF + (size - _LEAST_IN_A_LEAF) % (PAGE - 4)
            here = here if here <= _MOST_IN_A_LEAF else _LEAST_IN_A_LEAF
        if at + here > PAGE:
            raise ValueError("it runs over the end of its page")
        payload, following = data[at : at + here], _number(data, at + here)
        while len(payload) < size:
            overflow = self.page(following)
            payload, following = payload + overflow[4:], _number(overflow, 0)
        return payload[:size]


def read_text(data: bytes) -> str:
    """Raises `ValueError` for what no release stores: bytes that are not UTF-8, or a run of zeros."""
    if b"\0\0" in data:
        raise ValueError("it has been wiped")
    return data.decode()


def _start(number: int) -> int:
    return _FILE_HEAD if number == 1 else 0


def _number(data: bytes, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size])


def _offsets(data: bytes, number: int) -> tuple[int, ...]:
    start = _start(number)
    first = start + (8 if data[start] in (LEAF, INDEX_LEAF) else 12)
    count = min(_number(data, start + 3, 2), (PAGE - first) // 2)
    return struct.unpack_from(f">{count}H", data, first)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of one to nine bytes, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _size(type: int) -> int:
    return (type - 12) // 2 if type >= 12 else 8 if type == 7 else _INTEGER_SIZES.get(type, 0)


def _header(data: bytes, start: int, size: int) -> tuple[list[int], int]:
    """The types of a row's values, and the offset of the first. Their sizes must add up exactly."""
    length, at = _varint(data, start)
    types, total = [], length
    while at < start + length and total <= size:
        type, at = _varint(data, at)
        types.append(type)
        total += _size(type)
    if total != size or at != start + length or not types or 10 in types or 11 in types:
        raise ValueError("this is not a row")
    return types, length


def _values(types: list[int], payload: bytes, at: int) -> tuple[Value, ...]:
    values: list[Value] = []
    for type in types:
        data = payload[at : (at := at + _size(type))]
        if type >= 12:
            values.append(read_text(data) if type % 2 else data)
        elif type == 7:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append(_CONSTANTS[type] if type in _CONSTANTS else int.from_bytes(data, signed=True))
    return tuple(values)
