"""A position and the two charts as SVG, for the teacher's page and the PDF. No name is ever drawn in them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from companion.art import palette, pictures, scenery
from companion.art.geometry import Area, Geometry, fit_board
from companion.art.lettering import label, label_width
from companion.art.palette import FAINT, GREY, INK, WHITE
from companion.art.shapes import container, dashed, disc, icon, paled, shirt, signs, through
from companion.classroom.debrief.story import Story
from companion.rules.board import Board
from companion.rules.names import FACES, GARDENS, ZONES, Zone
from companion.rules.position import Position
from companion.view import Message
from companion.view.bins import Bins
from companion.words import words

POSITION_SIZE = 800, 440
CHART_SIZE = 800, 280
_PLOT = Area(70, 44, 710, 180)
_DATA = "#2F6FE0"
# Where one to four shirts stand beside the trash, and how large they are.
_STANDING = (
    (0.58, ((0, 0),)),
    (0.46, ((-0.13, -0.14), (0.13, 0.14))),
    (0.38, ((0, -0.17), (-0.17, 0.17), (0.17, 0.17))),
    (0.37, ((-0.17, -0.17), (0.17, -0.17), (-0.17, 0.17), (0.17, 0.17))),
)


def position_svg(
    position: Position, choices: Mapping[Zone, int] | None = None, plain: bool = False, bins: Bins = ()
) -> str:
    """`choices` lights zones and numbers them, for a show of hands. A `plain` picture saves ink."""
    board = position.setup.board
    layout, shop = _shop(board, board.open_doors(len(position.pawns)) == board.doors, plain)
    scale, lit = layout.scale, {zone: layout.zones[zone] for zone in choices or ()}
    parts = [shop]
    for area in lit.values():
        parts += [
            pictures.box(*area, scale * 0.1, None, *line)
            for line in ((INK, scale * 0.17), (palette.LIT, scale * 0.11))
        ]
    for zone in ZONES:
        parts += _zone(position, zone, layout.zones[zone], scale, bins)
    parts += [signs(board, layout, 0.3), *_plates(position, layout)]
    for zone, number in (choices or {}).items():
        x, y = lit[zone].x + scale * 0.1, lit[zone].y + scale * 0.14
        parts += [
            disc(x, y, scale * 0.46, palette.LOOK, WHITE, scale * 0.04),
            label(str(number), x, y, scale * 0.38, WHITE),
        ]
    return pictures.document(*POSITION_SIZE, *parts)


def pile_svg(story: Story, language: str = "en", bins: Bins = ()) -> str:
    """The cards on the pile after each turn, with a container above each meeting."""
    turns, most = max(1, len(story.pile) - 1), story.steps[0].position.setup.rules.cards

    def across(turn: int) -> float:
        return _PLOT.x + _PLOT.width * turn / turns

    line = [(across(turn), _height(cards, most)) for turn, cards in enumerate(story.pile)]
    floor = _height(0, most)
    parts = [
        pictures.path(
            through(*line, (line[-1][0], floor), (_PLOT.x, floor)) + "Z", palette.mix(_DATA, WHITE, 0.86)
        )
    ]
    parts += [*_grid(most), icon("pile", 19, _PLOT.centre[1], 32)]
    parts += [label(str(turn), across(turn), floor + 18, 17, FAINT) for turn in _ticks(turns, 16)]
    parts.append(
        label(words(Message("debrief.chart.turns"), language), _PLOT.centre[0], floor + 42, 17, FAINT)
    )
    for meeting in story.meetings:
        x, y = line[meeting.turn]
        parts += [
            dashed(pictures.path(through((x, 36), (x, y)), None, FAINT, 1.5), 4),
            container(meeting.garden, x, 19, 34, bins),
        ]
    parts.append(pictures.path(through(line[0], *line), None, _DATA, 4))
    parts += [disc(x, y, 9, _DATA) for x, y in line if turns <= 60]
    return pictures.document(*CHART_SIZE, *parts)


def faces_svg(faces: Sequence[int], language: str = "en") -> str:
    """A bar for each face, beside the sixth of all rolls that a fair die gives on average."""
    most, fair, step = max(1, *faces), sum(faces) / len(FACES), _PLOT.width / len(FACES)
    floor, parts = _height(0, most), list(_grid(most))
    for index, count in enumerate(faces):
        x = _PLOT.x + step * (index + 0.5)
        for left, value, colour in ((x - 38, count, _DATA), (x + 2, fair, GREY)):
            parts.append(
                pictures.box(left, _height(value, most), 36, floor - _height(value, most), 0, colour)
            )
        parts += [
            label(str(count), x - 20, _height(count, most) - 11, 18),
            icon(f"die-{index + 1}", x, floor + 28, 42),
        ]
    left = _PLOT.x
    for key, colour in (("rolled", _DATA), ("fair", GREY)):
        text = words(Message(f"debrief.chart.{key}"), language)
        parts += [pictures.box(left, 3, 16, 16, 3, colour), label(text, left + 23, 11, 17, FAINT, anchor=0)]
        left += label_width(text, 17) + 55
    return pictures.document(*CHART_SIZE, *parts)


@lru_cache(maxsize=8)
def _shop(board: Board, side_doors_closed: bool, plain: bool) -> tuple[Geometry, str]:
    width, height = POSITION_SIZE
    layout = fit_board(board, Area(10, 14, width - 20, height - 20), spare=True)
    ground = pictures.box(0, 0, width, height, 18, WHITE if plain else palette.GRASS)
    closed = board.side_doors if side_doors_closed else ()
    shop = scenery.shop(board, layout, closed, furnished=False)
    return layout, ground + (paled(shop) if plain else shop)


def _zone(position: Position, zone: Zone, area: Area, scale: float, bins: Bins) -> Iterator[str]:
    left, right, y = (
        area.x + area.width * 0.26,
        area.x + area.width * 0.71,
        area.y + area.height - scale * 0.42,
    )
    if position.is_locked(zone):
        yield pictures.box(*area, scale * 0.08, "#FFC9C2", palette.ALARM, scale * 0.07)
        yield icon("lock", area.x + scale * 0.12, area.y + scale * 0.1, scale * 0.4)
    if count := position.cards(zone):
        yield icon("bag", left, y, scale * 0.62, palette.BAG)
        yield label(str(count), left, y + scale * 0.07, scale * 0.42, WHITE)
    if zone in position.containers:
        yield container(zone, area.x + area.width - scale * 0.16, area.y + scale * 0.12, scale * 0.46, bins)
    elif zone in GARDENS:
        yield icon(
            "container-spot",
            area.x + area.width - scale * 0.2,
            area.y + scale * 0.2,
            scale * 0.26,
            palette.HEDGE,
        )
    if shirts := position.shirts_in(zone):
        size, spots = _STANDING[len(shirts) - 1]
        for name, (across, down) in zip(shirts, spots, strict=True):
            yield shirt(name, right + across * scale, y + down * scale, size * scale)


def _plates(position: Position, layout: Geometry) -> Iterator[str]:
    """Whose choice it is, and the pile."""
    side = layout.scale * 0.52
    for area in layout.spare:
        yield pictures.box(
            area.x, area.centre[1] - side * 0.7, area.width, side * 1.4, side * 0.25, palette.PAPER, INK, 2.5
        )
    (x, y), (pile_x, pile_y) = (area.centre for area in layout.spare)
    if position.over:
        yield icon("trophy" if position.phase == "won" else "tidy", x, y, side * 1.1)
    else:
        yield shirt(position.actor, x - side * 0.52, y, side)
        due = {"roll": "die", "power": "power", "greet": "greet"}.get(position.phase, "mat")
        yield icon(due, x + side * 0.56, y, side * 0.85, palette.LIT)
    yield icon("pile", pile_x - side * 0.52, pile_y, side)
    yield label(str(position.pile), pile_x + side * 0.56, pile_y, side * (1 if position.pile < 10 else 0.75))


def _grid(most: int) -> Iterator[str]:
    for value in _ticks(most, 8):
        y = _height(value, most)
        yield pictures.path(
            through((_PLOT.x, y), (_PLOT.x + _PLOT.width, y)), None, GREY if value else INK, 1
        )
        yield label(str(value), _PLOT.x - 10, y, 17, FAINT, anchor=1)


def _height(value: float, most: int) -> float:
    return _PLOT.y + _PLOT.height * (1 - value / most)


def _ticks(most: int, room: int) -> range:
    power = 10 ** max(0, math.floor(math.log10(most / room)))
    return range(0, most + 1, next(step * power for step in (1, 2, 5, 10) if most / (step * power) <= room))
