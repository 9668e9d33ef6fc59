"""Reads the pupils' names from a class list, and nothing else that it holds."""

from __future__ import annotations

import logging

from companion.base.mistake import blame
from companion.base.textfile import MOST_BYTES, UNICODE, too_large
from companion.classroom.roster.columns import pupils_in
from companion.classroom.roster.decoding import decode
from companion.classroom.roster.grid import no_list
from companion.classroom.roster.splitting import split

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a document",
}


def read_roster(data: bytes, name: str, encoding: str | None = None) -> list[str]:
    """The names in the list's order, first name first. `name` says in a message where the data came from."""
    if len(data) > MOST_BYTES:
        raise too_large(name)
    with blame(name):
        if data.startswith((b"PK\x03\x04", _OLD_OFFICE)):
            from companion.classroom.roster.workbook import pupils_in_workbook

            return pupils_in_workbook(data)
        for start, kind in _OTHER_KINDS.items():
            if data.startswith(start):
                raise no_list(f"it is {kind}")
        text, used = decode(data, encoding)
        if not encoding and used not in UNICODE:
            logging.getLogger(__name__).warning("%s is not Unicode, and was read as %s", name, used)
        return pupils_in(split(text))
