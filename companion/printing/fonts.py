"""Finds a font on this computer for each letter that Andika lacks."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz

from companion.art.pictures import font_file

FOLDERS: tuple[str, ...] = (
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts",
    "/System/Library/Fonts", "/Library/Fonts", "C:/Windows/Fonts",
)  # fmt: skip
ANDIKA = Path(str(font_file(bold=False)))
_UNFIT = ("italic", "oblique", "emoji", "lastresort")


def unprintable(names: Iterable[str]) -> list[str]:
    """The names with a letter that no font here has. A missing symbol, such as an emoji, is just left out."""
    return [name for name in names if any(letter.isalpha() and not font_for(letter) for letter in name)]


@lru_cache(maxsize=4096)
def font_for(letter: str) -> Path | None:
    if letter.isascii():
        return ANDIKA if letter.isprintable() else None
    script = unicodedata.name(letter, "?").replace("-", " ").split()[0].lower()
    if script != "greek" and _has(ANDIKA, letter):  # it has only the few Greek letters that phonetics uses
        return ANDIKA
    wanted = (f"notosans{script}-", "notosans-", "notosanscjk", "notosans", "")

    def rank(file: Path) -> tuple[int, bool, int]:
        name = file.name.lower()
        return [name.startswith(start) for start in wanted].index(True), "regular" not in name, len(name)

    return next((file for file in (*sorted(_installed(), key=rank), ANDIKA) if _has(file, letter)), None)


def _has(file: Path, letter: str) -> bool:
    try:
        font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file))))
    except uharfbuzz.HarfBuzzError:
        return False
    return bool(font.get_nominal_glyph(ord(letter)))


@cache
def _installed() -> list[Path]:
    return sorted(
        Path(folder, name)
        for top in FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(top))
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
        and not any(word in name.lower() for word in _UNFIT)
    )
