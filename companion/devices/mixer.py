"""The sound device. Speech is streamed from its file by SDL's own thread, so none of it is kept."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from companion.view import Millis

_RATE = 48_000  # Opus's own, so nothing is resampled
_BUFFER = 2048  # samples: 43 ms
_LARGEST_SOUND = 2_000_000  # bytes of file, since a sound is decoded whole


class Mixer:
    def __init__(self) -> None:
        self._sound: pygame.mixer.Sound | None = None
        self._level = 1.0

    def open(self) -> bool:
        try:
            with _without_stderr():  # ALSA prints a page about a missing sound card
                pygame.mixer.init(_RATE, -16, 2, _BUFFER)
        except (pygame.error, NotImplementedError):  # the second, from a pygame built with no mixer
            return False
        return True

    def close(self) -> None:
        self._sound = None
        pygame.mixer.quit()

    def volume(self, percent: int) -> None:
        self._level = (percent / 100) ** 1.6  # so that equal steps sound about equal
        pygame.mixer.music.set_volume(self._level)
        if self._sound:
            self._sound.set_volume(self._level)

    def say(self, files: Sequence[Path], fade_in: Millis) -> bool:
        """Plays the first that can be played."""
        for file in files:
            with suppress(pygame.error, OSError):
                pygame.mixer.music.load(file, _kind(file))
                pygame.mixer.music.play(fade_ms=fade_in)
                return True
        return False

    def speaking(self) -> bool:
        return pygame.mixer.music.get_busy()

    def hush(self) -> None:
        pygame.mixer.music.stop()

    def sound(self, files: Sequence[Path], longest: Millis) -> Millis:
        """Returns for how long it will sound."""
        pygame.mixer.stop()
        for file in files:
            with suppress(pygame.error, OSError):
                if file.stat().st_size <= _LARGEST_SOUND:
                    self._sound = pygame.mixer.Sound(file)
                    self._sound.set_volume(self._level)
                    self._sound.play(maxtime=longest)
                    return min(longest, round(self._sound.get_length() * 1000))
        return 0


def _kind(file: Path) -> str:
    """pygame goes by the name, and would take any .ogg for Vorbis."""
    with file.open("rb") as opened:
        return "opus" if b"OpusHead" in opened.read(64) else file.suffix[1:].lower()


@contextmanager
def _without_stderr() -> Iterator[None]:
    try:
        kept = os.dup(2)
    except OSError:  # there is none
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
