"""The font finder is `companion.art.fonts`."""

from companion.art.fonts import unprintable as unprintable
