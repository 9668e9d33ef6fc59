"""A workbook, of which one sheet must be the class list."""

from __future__ import annotations

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from companion.base.mistake import Mistake, quoted
from companion.classroom.roster.columns import pupils_in
from companion.classroom.roster.grid import MOST_COLUMNS, Row, no_list, rows_from
from companion.classroom.roster.headers import find_header, is_about_pupils
from companion.classroom.roster.splitting import split

MOST_UNPACKED = 20_000_000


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
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), str(MOST_COLUMNS)]
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                    raise Mistake("the workbook unpacks to more than 20 MB", "Copy the names and paste them")
        done = subprocess.run(command, input=data, capture_output=True, check=True, timeout=60)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError):
        raise Mistake("this is no workbook, or is damaged", "Save it again, or paste the names") from None
    return {name: rows_from(rows, "row") for name, hidden, rows in json.loads(done.stdout) if not hidden}
