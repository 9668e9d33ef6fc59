"""Rows of cells, which is what every kind of list becomes first, and the limits on them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from companion.base.mistake import Mistake
from companion.classroom.limits import MOST_PUPILS

MOST_ROWS = 3 * MOST_PUPILS  # leaves room for a title and a header on every page
MOST_COLUMNS = 200
LONGEST_CELL = 300

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


class Row(NamedTuple):
    where: str
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def rows_from(numbered: Iterable[tuple[int, Iterable[str]]], unit: str) -> list[Row]:
    """The rows that hold something, tidied."""
    rows = []
    for number, cells in numbered:
        tidied = tuple(cell and _tidy(cell) for cell, _ in zip(cells, range(MOST_ROWS), strict=False))
        if any(tidied):
            rows.append(Row(f"{unit} {number}", tidied))
            if len(rows) > MOST_ROWS:
                raise too_many()
    return rows


def column_name(column: int) -> str:
    """As a spreadsheet shows it."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def too_many() -> Mistake:
    return Mistake(
        f"the list is longer than the limit of {MOST_PUPILS:,} pupils", "Use a list for each class"
    )


def no_list(reason: str, where: str | None = None) -> Mistake:
    remedy = "Use a CSV or .xlsx file with a column headed Name, or paste one name on each line"
    return Mistake(f"this is not a class list: {reason}", remedy, where=where)


def _tidy(cell: str) -> str:
    cell = cell.strip()[:LONGEST_CELL]
    if not cell.isascii():
        with suppress(UnicodeError):  # UTF-8 that a spreadsheet once opened as Windows text
            cell = cell.encode("cp1252").decode() if re.search("[ÃÅÄ][^\x00-\x7fÀ-ÿ]", cell) else cell
    cell = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    kept_as_text = re.fullmatch(r'="([^"]*)"|"([^"]*)"', cell)
    return (kept_as_text[1] or kept_as_text[2] or "").strip() if kept_as_text else cell
