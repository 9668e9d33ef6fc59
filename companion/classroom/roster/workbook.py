"""The filled rows of an xlsx, xls or ods workbook.

calamine allocates every cell up to a sheet's farthest one, and aborts if it cannot. So this file is run as a
process of its own, with a limit on its memory: the workbook comes in on standard input, and JSON goes out.
"""

import io
import json
import sys
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineWorkbook, SheetVisibleEnum

if __name__ == "__main__":
    most_rows, most_columns, longest = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # not every system has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read())), []
    for about in book.sheets_metadata:
        if start := (sheet := book.get_sheet_by_name(about.name)).start:
            rows = (
                (number, [""] * start[1] + [str(c).removesuffix(".0")[:longest] for c in row[:most_columns]])
                for number, row in enumerate(sheet.iter_rows(), 1)
                if any(row) and "".join(map(str, row)).strip()
            )
            sheets.append((about.name, about.visible == SheetVisibleEnum.Visible, [*islice(rows, most_rows)]))
    json.dump(sheets, sys.stdout)
