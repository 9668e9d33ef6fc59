"""Bytes to text. No guess at an old encoding is safe, so the teacher is told of it and can change it."""

from __future__ import annotations

import chardet

from companion.base.mistake import Mistake, quoted
from companion.base.textfile import UNICODE
from companion.classroom.roster.grid import no_list

OLD_ENCODINGS = (
    "cp1252", "mac-roman", "cp850", "cp1250", "cp1257", "cp1254", "cp1251", "cp1253", "cp1255", "cp1256",
    "cp874", "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    likely = (*UNICODE, *OLD_ENCODINGS)
    encoding = encoding or chardet.detect(data, include_encodings=likely, compat_names=False)["encoding"]
    if not encoding:
        raise no_list("it is not text")
    try:
        return data.decode(encoding, "replace"), encoding
    except (LookupError, ValueError):
        raise Mistake(f"{quoted(encoding)} is not an encoding", "Use one like utf-8 or cp1252") from None
