"""An .xlsx workbook, of which one sheet must be the class list."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence

import openpyxl

from companion.base.mistake import Mistake, quoted
from companion.classroom.roster.columns import pupils_in
from companion.classroom.roster.grid import MOST_COLUMNS, MOST_ROWS, Row, no_list, rows_from, too_many
from companion.classroom.roster.headers import find_header, is_about_pupils
from companion.classroom.roster.splitting import split

MOST_UNPACKED = 20_000_000
MOST_SHEETS = 50


def pupils_in_workbook(data: bytes) -> list[str]:
    sheets = {title: _split_again(rows) for title, rows in _sheets(data).items() if rows}
    headed = {title: rows for title, rows in sheets.items() if find_header(rows)}
    lists: dict[str, list[str]] = {}
    mistakes = []
    for title, rows in (headed or sheets).items():
        try:
            lists[title] = pupils_in(rows)
        except Mistake as mistake:
            mistake.where = ", ".join(filter(None, (f"sheet {quoted(title)}", mistake.where)))
            if not mistake.cause.startswith(no_list("").cause) and headed:
                raise
            mistakes.append(mistake)
    if not lists:
        raise mistakes[0] if mistakes else no_list("it is empty")
    lists = {title: names for title, names in lists.items() if is_about_pupils(title)} or lists
    if len(set(map(tuple, lists.values()))) > 1:
        titles = " and ".join(map(quoted, list(lists)[:4]))
        raise Mistake(
            f"the workbook is ambiguous: the sheets {titles} each hold a list",
            "Save the class's sheet as CSV, or copy its names and paste them",
        )
    return next(iter(lists.values()))


def _split_again(rows: list[Row]) -> list[Row]:
    """A CSV file that was opened with the wrong separator has whole lines in its first column."""
    if all(len(row.filled) == 1 and (";" in row.cell(0) or "," in row.cell(0)) for row in rows):
        again = split("\n".join(row.cell(0) for row in rows))
        return again if find_header(again) else rows
    return rows


def _sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about styles and drawings
            return _visible_sheets(data)
    except Mistake:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl have no common error for a damaged file
        raise Mistake("the workbook is damaged", "Open it and save it again, or paste the names") from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    # zipfile never unpacks more of a deflated part than its stated size, so the statement can be trusted.
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise Mistake("the workbook unpacks to more than the limit of 20 MB", "Copy the names and paste them")
    usual = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    if not usual or not any(part.filename.startswith("xl/") for part in parts):
        raise no_list("it is an archive or a document, and not an .xlsx workbook")


def _visible_sheets(data: bytes) -> dict[str, list[Row]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_SHEETS:
        raise Mistake(f"the workbook has more than {MOST_SHEETS} sheets", "Save the class's sheet as CSV")
    sheets: dict[str, list[Row]] = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # other programs state them wrongly
            sheets[sheet.title] = rows_from(_texts(sheet.iter_rows(values_only=True)), "row")
            if sum(map(len, sheets.values())) > MOST_ROWS:
                raise too_many()
    return sheets


def _texts(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    """A sheet can hold a million rows that are only coloured, so a long empty stretch ends it."""
    last = 0
    for number, row in enumerate(rows, 1):
        cells = ["" if value is None else str(value) for value in row[:MOST_COLUMNS]]
        if any(map(str.strip, cells)):
            last = number
            yield number, cells
        elif number - last > MOST_ROWS:
            return
