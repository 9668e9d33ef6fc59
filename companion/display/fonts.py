"""Andika, and the system's fonts for the letters that it lacks."""

from __future__ import annotations

import os
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame

from companion.art.pictures import font_file

# Text is drawn at one of these sizes and scaled down. Hinting would run small letters together, and
# this way a line's width is in proportion to its size.
_SMALL, _LARGE = 48, 144
_THIN = 20  # below this size, a regular letter's strokes would be grey unless drawn twice
ABOVE, BELOW = 1.2, 0.55  # in multiples of the size
_FOLDERS = ("/usr/share/fonts", "/System/Library/Fonts", "/Library/Fonts", "C:/Windows/Fonts")
_WIDE_RANGING = ("notosanscjk", "droidsansfallback", "dejavusans", "arial unicode", "segoeui", "msyh")
# SDL shapes a script properly only when it is told which one it is, by its ISO 15924 code.
_SCRIPTS = {
    "ARABIC": "Arab", "ARMENIAN": "Armn", "BENGALI": "Beng", "DEVANAGARI": "Deva", "GUJARATI": "Gujr",
    "GURMUKHI": "Guru", "HEBREW": "Hebr", "KANNADA": "Knda", "KHMER": "Khmr", "LAO": "Laoo",
    "MALAYALAM": "Mlym", "MYANMAR": "Mymr", "ORIYA": "Orya", "SINHALA": "Sinh", "SYRIAC": "Syrc",
    "TAMIL": "Taml", "TELUGU": "Telu", "THAANA": "Thaa", "THAI": "Thai", "TIBETAN": "Tibt",
}  # fmt: skip


class Fonts:
    """Open fonts, which last only as long as `pygame.font` stays started."""

    def __init__(self) -> None:
        pygame.font.init()
        self._open = lru_cache(maxsize=8)(self._opened)
        self._file_for = lru_cache(maxsize=1024)(self._find_file)
        self.width = lru_cache(maxsize=2048)(self._width)

    def line(self, text: str, size: int, colour: str, bold: bool) -> pygame.Surface:
        """One line of text, in an image that reaches ABOVE and BELOW its baseline."""
        drawn = _SMALL if size <= _SMALL else _LARGE
        runs = [
            (font.render(run, True, colour), font.get_ascent()) for font, run in self._runs(text, drawn, bold)
        ]
        above, below, scale = round(size * ABOVE), round(size * BELOW), drawn / size
        width = sum(image.width for image, _ in runs)
        whole = pygame.Surface((width, round((above + below) * scale)), pygame.SRCALPHA)
        whole.fill(colour + "00")
        x = 0
        for image, ascent in runs:
            whole.blit(image, (x, round(above * scale) - ascent), special_flags=pygame.BLEND_RGBA_MAX)
            x += image.width
        line = pygame.transform.smoothscale(whole, (max(1, round(width / scale)), above + below))
        if size < _THIN and not bold:
            again = line.copy()
            again.set_alpha(min(255, (_THIN - size) * 28))
            line.blit(again)
        return line

    def _width(self, text: str, bold: bool) -> float:
        """In multiples of the text's size."""
        return sum(font.size(run)[0] for font, run in self._runs(text, _SMALL, bold)) / _SMALL

    def _runs(self, text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
        files: list[tuple[str, str]] = []
        for letter in text:
            follows = files and (letter in " \u200c\u200d" or unicodedata.combining(letter))
            files.append(files[-1] if follows else self._file_for(letter, bold))
        runs = [
            (self._open(*file, size), "".join(letter for letter, _ in run))
            for file, run in groupby(zip(text, files, strict=True), key=lambda pair: pair[1])
        ]
        runs = [(font, run) for font, run in runs if font.size(run)[0]] or [
            (self._open(*files[0], size), " ")
        ]
        return runs[::-1] if _leftward(text[0]) else runs

    def _opened(self, file: str, script: str, size: int) -> pygame.font.Font:
        font = pygame.font.Font(file, size)
        if script:
            font.set_script(script)
            if script in ("Arab", "Hebr", "Syrc", "Thaa"):
                font.set_direction(pygame.DIRECTION_RTL)
        return font

    def _find_file(self, letter: str, bold: bool) -> tuple[str, str]:
        andika = _andika(bold)
        if letter.isascii() or self._has(andika, letter):
            return andika, ""
        script = unicodedata.name(letter, "?").split()[0]
        for start in (f"notosans{script.lower()}-", "notosans-", *_WIDE_RANGING):
            found = sorted(
                (file for file in _system_fonts() if file.name.lower().startswith(start)), key=_plainness
            )
            if found and self._has(str(found[0]), letter):
                return str(found[0]), _SCRIPTS.get(script, "")
        return andika, ""

    def _has(self, file: str, letter: str) -> bool:
        try:
            font = self._open(file, "", _SMALL)
        except (OSError, pygame.error):
            return False
        # A font answers for a letter that it lacks with its empty box, as it does for a non-character.
        return font.metrics(letter)[0] not in (None, font.metrics("\ufdd0")[0])


def _leftward(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def _plainness(file: Path) -> tuple[bool, int]:
    return not file.stem.endswith("-Bold"), len(file.name)


@cache
def _andika(bold: bool) -> str:
    return str(font_file(bold))


@cache
def _system_fonts() -> tuple[Path, ...]:
    return tuple(
        Path(folder, name)
        for top in _FOLDERS
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().startswith(("notosans", *_WIDE_RANGING)) and "Italic" not in name
    )
