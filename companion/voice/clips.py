"""Finds the file for a sentence or a sound: the owner's recording if there is one, else ours."""

from __future__ import annotations

import os
from contextlib import suppress
from importlib import resources
from pathlib import Path
from string import Formatter

from companion.view import Message
from companion.words import template

SHIPPED = Path(str(resources.files("companion.voice"))) / "clips"
SOUNDS = "sounds"  # a folder beside those of the languages
_KINDS = (".ogg", ".opus", ".wav", ".mp3", ".flac")


def arguments_of(id: str) -> list[str]:
    """Those that the sentence uses, in a fixed order."""
    used = {name for count in (1, 2) for _, name, _, _ in Formatter().parse(template(id, "en", count))}
    return [name for name in ("shirt", "zone", "to", "count", "text") if name in used]


def clip_name(message: Message) -> str:
    """Such as `move.to_pink_a`. A message's text is never spoken, so it is no part of the name."""
    values = [str(getattr(message, name)) for name in arguments_of(message.id) if name != "text"]
    return "_".join([message.id, *values]).lower()


class Clips:
    def __init__(self, own: Path | None = None) -> None:
        self._own = own
        self._recorded: dict[str, dict[str, Path]] = {}
        self.read_aloud: dict[tuple[Message, str], Path] = {}  # a teacher's facts, with their language

    def speech(self, message: Message, language: str) -> list[Path]:
        """The best first: a later one stands in for one that cannot be played."""
        name, read = clip_name(message), self.read_aloud.get((message, language))
        return self._found(language, name, read)

    def sound(self, name: str) -> list[Path]:
        return self._found(SOUNDS, name)

    def recorded(self, folder: str) -> dict[str, Path]:
        """The owner's recordings by name, listed once."""
        if folder not in self._recorded:
            self._recorded[folder] = {}
            with suppress(OSError):
                files = sorted((self._own / folder).iterdir()) if self._own else []
                self._recorded[folder] = {f.stem.lower(): f for f in files if f.suffix.lower() in _KINDS}
        return self._recorded[folder]

    def _found(self, folder: str, name: str, read: Path | None = None) -> list[Path]:
        paths = (self.recorded(folder).get(name), read, SHIPPED / folder / f"{name}.ogg")
        return [path for path in paths if path and os.path.isfile(path)]
