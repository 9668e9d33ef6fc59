"""The serial lines between the Pi and the Pico, as bytes. No I/O."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from companion.table.events import Reading

PROTOCOL = 1
LONGEST_LINE = 1024
_LINE = re.compile(rb"([ -~]*)\*([0-9A-F]{8})")
_UID = re.compile(r"(?:[0-9A-F]{2})+")
_CHIP = re.compile(r"[0-9A-F]{2}(?:/[0-9A-Za-z]{1,12})*")


class Chip(NamedTuple):
    """What the firmware knows of one reader's chip."""

    version: str  # two hex digits
    notes: tuple[str, ...] = ()  # why it is dead, or what is odd about it


def watch_payload(readers: Iterable[int]) -> str:
    return " ".join(["WATCH", *map(str, sorted(readers))])


def encode(payload: str) -> bytes:
    data = payload.encode("ascii")
    return b"%s*%08X\n" % (data, zlib.crc32(data))


class LineReader:
    """Finds the good lines in a stream of anything, and never holds more than one line of it."""

    def __init__(self) -> None:
        self._held = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, rest = (self._held + data).split(b"\n")
        self._held = rest[: LONGEST_LINE + 2]  # what is cut stays too long to pass
        return [payload for line in lines if (payload := _payload(line.removesuffix(b"\r"))) is not None]


def _payload(line: bytes) -> str | None:
    found = _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
    return found[1].decode() if found and zlib.crc32(found[1]) == int(found[2], 16) else None


def read_table(payload: str) -> tuple[int, int] | None:
    """The protocol and the number of readers in a `TABLE` line. Another protocol need not give the second."""
    found = re.match(r"TABLE ([0-9]{1,6})(?: ([0-9]{1,3}))?(?: |$)", payload)
    if not found or (int(found[1]) == PROTOCOL and not found[2]):
        return None
    return int(found[1]), int(found[2] or 0)


def read_chips(payload: str) -> tuple[Chip, ...]:
    """Each reader's chip, from the word `chips=` in a `TABLE` line. Older firmware gives none."""
    fields = payload.partition(" chips=")[2].partition(" ")[0].split(",")
    if not all(map(_CHIP.fullmatch, fields)):
        return ()
    return tuple(Chip(field[:2], tuple(field.split("/")[1:])) for field in fields)


@lru_cache(maxsize=4)  # nearly every snapshot repeats the one before
def read_tags(payload: str, readers: int) -> tuple[Reading, ...] | None:
    word, *fields = payload.split(" ")
    if word != "TAGS" or len(fields) != readers:
        return None
    readings = tuple(reading for field in fields if (reading := _reading(field)))
    return readings if len(readings) == readers else None


def _reading(field: str) -> Reading | None:
    if field in ("-", "x"):
        return Reading(dead=field == "x")
    parts = field.split(",")
    uids = tuple(part for part in parts if part != "?")
    return Reading(uids, garbled="?" in parts) if all(map(_UID.fullmatch, uids)) else None
