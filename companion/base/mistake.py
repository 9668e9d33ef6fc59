"""The one error that is a user's to fix."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Mistake(Exception):
    """Bad input, told as `file, where: cause. Remedy.` and never as a traceback."""

    def __init__(self, cause: str, remedy: str, file: object = None, where: str | None = None) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy, self.file, self.where = cause, remedy, file, where

    def __str__(self) -> str:
        place = ", ".join(str(part) for part in (self.file, self.where) if part)
        return f"{place}{': ' if place else ''}{self.cause}. {self.remedy}."


@contextmanager
def blame(file: object = None, where: str | None = None) -> Iterator[None]:
    """Give a place to the mistakes of code that does not know what it is reading."""
    try:
        yield
    except Mistake as mistake:
        mistake.file = mistake.file or file
        mistake.where = mistake.where or where
        raise


def quoted(text: object) -> str:
    """A user's words for a message: short, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")


def one_of(wrong: str, right: Iterable[str]) -> str:
    """The remedy for a word that is not in a list."""
    words = list(right)
    close = difflib.get_close_matches(wrong[:40], words, n=1)
    listed = ", ".join(words)
    return f"Write {close[0]!r} if you meant that, or one of: {listed}" if close else f"Use one of: {listed}"
