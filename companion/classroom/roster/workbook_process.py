"""A workbook in, its filled rows out as JSON.

calamine allocates every cell up to a sheet's farthest one, and aborts if it cannot. So this is a process of
its own, with a limit on its memory.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MOST_MEMORY = 300_000_000


def main(most_columns: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in book.sheets_metadata:
        if (sheet := book.get_sheet_by_name(about.name)).start:
            margin = [""] * sheet.start[1]
            rows = [
                (
                    number,
                    [
                        str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)[:300]
                        for cell in (margin + row)[:most_columns]
                    ],
                )
                for number, row in enumerate(sheet.iter_rows(), 1)
                if any(row)
            ]
            sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))
