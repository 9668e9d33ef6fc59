"""What each garden's container takes, and its colour."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from companion.rules.names import GARDENS, Zone

Bins: TypeAlias = tuple[str, ...]  # a town's own colours for A to D as #RRGGBB, or none for the usual ones

WASTES: Mapping[Zone, str] = dict(zip(GARDENS, ("paper", "glass", "plastic", "food"), strict=True))
USUAL_COLOURS = {"blue": "#2F6FE0", "green": "#3DB665", "yellow": "#FFD52E", "brown": "#7A4A24"}  # A to D
USUAL_BINS: Bins = tuple(USUAL_COLOURS.values())


def bin_colour(garden: Zone, bins: Bins = ()) -> str:
    return (bins or USUAL_BINS)[GARDENS.index(garden)]
