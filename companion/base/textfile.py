"""Reading text files the way that people save them."""

from __future__ import annotations

import codecs
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.base.mistake import Mistake, quoted

MOST_BYTES = 1_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError:
        raise Mistake(f"{quoted(path)} is not a file's name", "Remove its control characters") from None
    if len(data) > MOST_BYTES:
        raise too_large(path)
    return data


def unreadable(path: object, error: OSError) -> Mistake:
    return Mistake(f"cannot be read ({error.strerror})", "Check its name and its permissions", path)


def too_large(path: object) -> Mistake:
    return Mistake("is larger than the limit of 1 MB", "Check that this is the file you meant", path)


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; failing that, what old Windows editors write."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_text(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", decode(read_bytes(path)))


def words_of(line: str) -> list[str]:
    """A line of a record or a script, without its comment."""
    return line.partition("#")[0].replace("\ufeff", " ").split()


def numbered_words(text: str) -> Iterator[tuple[str, list[str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if words := words_of(line):
            yield f"line {number}", words


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path).replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line \d+", place)
        where = line[0] if line else f"line {len(text.rstrip().splitlines())}"
        remedy = 'Write each line as key = value, with text in straight quotes, as in name = "text"'
        raise Mistake(f"this is not TOML ({cause})", remedy, path, where) from None
    except (RecursionError, ValueError):
        raise Mistake("has a value far too long or too deep", "Use plain values and lists", path) from None
