"""One table to a data folder."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.base.mistake import Mistake


@contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    if folder.is_file():
        raise Mistake("is a file, not a folder", "Give --data a folder", folder)
    lock = FileLock(folder / "table.lock", timeout=0)
    with suppress(OSError):  # a disk that cannot be written must not stop the game
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            remedy = "Stop it first, or give this one its own folder with --data"
            raise Mistake("another copy of trashfree is already using this folder", remedy, folder) from None
    try:
        yield
    finally:
        lock.release()
