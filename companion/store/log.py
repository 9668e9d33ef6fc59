"""Reads SQLite's write-ahead log, the `-wal` file, as https://sqlite.org/fileformat2.html describes it.

SQLite stops at the first spoilt frame, and drops every later commit without a word. This reads on.
"""

from __future__ import annotations

import struct
from pathlib import Path
from typing import NamedTuple

PAGE = 4096  # bytes; SQLite's default, which every release has used
_HEAD, _FRAME_HEAD = 32, 24
_FRAME = _FRAME_HEAD + PAGE
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}


class Log(NamedTuple):
    pages: dict[int, bytes]  # the last committed version of each
    length: int  # of the database after the last commit, in pages; 0 if there was no commit
    damaged: bool  # a power cut can spoil only the last commit, and an earlier one is spoilt


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def read_log(path: Path) -> Log:
    """The log of the database at this path."""
    try:
        data = log_of(path).read_bytes()
        log = _parsed(data)
        if log.damaged and log_of(path).read_bytes() != data:  # it was only being written meanwhile
            return log._replace(damaged=False)
        return log
    except (FileNotFoundError, NotADirectoryError):
        return Log({}, 0, False)


def _parsed(data: bytes) -> Log:
    order = _BYTE_ORDERS.get(data[:4], "<")
    # The log is used over and over from its start, with a new salt each time. If its header is
    # spoilt, the first sound frame has the salt that is in force.
    sound_header = data[:4] in _BYTE_ORDERS and len(data) >= _HEAD
    salt = data[16:24] if sound_header and checksum(bytes(8), data[:24], order) == data[24:32] else None
    pages: dict[int, bytes] = {}
    uncommitted: dict[int, bytes] = {}
    length, gap, commit_after_gap, damaged = 0, salt is None, False, False
    before = data[_HEAD - 8 : _HEAD]
    for at in range(_HEAD, len(data) - _FRAME + 1, _FRAME):
        number, commit, its_salt, stated = struct.unpack_from(">II8s8s", data, at)
        page = data[at + _FRAME_HEAD : at + _FRAME]
        if (
            number
            and salt in (None, its_salt)
            and checksum(before, data[at : at + 8] + page, order) == stated
        ):
            salt, uncommitted[number] = its_salt, page
            damaged = damaged or commit_after_gap  # this frame was written after that commit was synced
            commit_after_gap = gap and bool(commit)
            if commit and (damaged or not gap):
                pages.update(uncommitted)
                uncommitted, length = {}, commit
        else:
            gap, commit_after_gap = True, its_salt == salt and bool(commit)
        before = stated
    return Log(pages, length, damaged)


def checksum(before: bytes, data: bytes, order: str) -> bytes:
    first, second = struct.unpack(">II", before)
    for one, other in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
