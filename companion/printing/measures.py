"""The real board in millimetres: where each zone, mat and LED is."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import combinations

from companion.art.geometry import Area, Geometry, Point, fit_board
from companion.rules.board import Board
from companion.rules.names import RECEPTION, Zone

MATS_APART = 100  # any closer, and readers can read each other's tags
MAT = 48
COIL = 40
CLEAR = 30  # round a coil, with no metal or wire
LED = 5
TAG = 25
CARD = 40, 56
_ZONE = 102, 83
_BORDER = 10
_DETAIL = 72  # the scale of walls, doors and signs


@dataclass(frozen=True)
class Measures:
    width: float
    height: float
    geometry: Geometry

    def mat(self, zone: Zone) -> Point:
        area = self.geometry.zones[zone]
        return area.x + 33, area.y + 50

    def led(self, zone: Zone) -> Point:
        area = self.geometry.zones[zone]
        return area.x + 89, area.y + 31


def measure(board: Board) -> Measures:
    """The display's own geometry, stretched until a zone holds a mat, four shirts and some cards."""
    drawn = fit_board(board, Area(0, 0, 1e6, 1e6), spare=True)
    one = drawn.zones[RECEPTION]
    across, down = _ZONE[0] / one.width, _ZONE[1] / one.height
    corners = [(area.x * across, area.y * down) for area in drawn.zones.values()]
    grow = max(1, (MATS_APART + 1) / min(math.dist(a, b) for a, b in combinations(corners, 2)))
    across, down = across * grow, down * grow
    areas = (*drawn.zones.values(), *drawn.spare)
    left, top = min(area.x for area in areas), min(area.y for area in areas)

    def point(x: float, y: float) -> Point:
        return (x - left) * across + _BORDER, (y - top) * down + _BORDER

    def place(area: Area) -> Area:
        return Area(*point(area.x, area.y), area.width * across, area.height * down)

    real = Geometry(
        {zone: place(area) for zone, area in drawn.zones.items()},
        {
            door: (point(*start), point(*pull), point(*end))
            for door, (start, pull, end) in drawn.doors.items()
        },
        tuple(map(place, drawn.spare)),
        _DETAIL,
    )
    width = max(area.x + area.width for area in map(place, areas)) + _BORDER
    height = max(area.y + area.height for area in map(place, areas)) + _BORDER
    return Measures(math.ceil(width), math.ceil(height), real)
