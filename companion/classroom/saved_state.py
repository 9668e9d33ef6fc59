"""What a table keeps of a lesson between starts. It holds no names."""

from __future__ import annotations

from pathlib import Path

import msgspec

from companion.base.mistake import Mistake
from companion.base.whole_file import write_whole
from companion.classroom.messages import Account
from companion.lessons.lesson import Lesson
from companion.lessons.orders import Orders
from companion.store.database import NewerVersion

FILE = "lesson.json"
VERSION = 1


class _Versioned(msgspec.Struct):
    version: int = VERSION


class SavedState(_Versioned):
    orders: Orders = msgspec.field(default_factory=Orders)
    alone: Lesson | None = None
    page: str = ""  # the address of the teacher's page, unless she has stopped it
    wifi: bool = False
    wifi_password: str = ""
    hub: Account | None = None


def read_state(folder: Path) -> SavedState:
    path = folder / FILE
    try:
        data = path.read_bytes()
        if (found := msgspec.json.decode(data, type=_Versioned).version) > VERSION:
            cause = f"was written by a newer trashfree (format {found}; this one reads up to {VERSION})"
            raise NewerVersion(cause, "It is left untouched: upgrade trashfree for lessons", path)
        return msgspec.json.decode(data, type=SavedState)
    except NewerVersion:
        raise
    except (FileNotFoundError, NotADirectoryError):
        return SavedState()
    except (OSError, ValueError, RecursionError, Mistake) as error:
        remedy = "Start the teacher's page or join the hub again: the lesson and its games are safe"
        raise Mistake(f"cannot be read ({error})", remedy, path) from None


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    write_whole(path, data, 0o600)
