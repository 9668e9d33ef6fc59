"""The pictures that stand in for words, alone and in rows."""

from __future__ import annotations

from collections.abc import Sequence

from pygame import Rect

from companion.art import palette, pictures
from companion.art.scenery import zone_colour
from companion.display.canvas import Canvas, around, square
from companion.rules.board import STANDARD_BOARD, Board
from companion.rules.names import FACES, GARDENS, ZONES
from companion.view import Icon, Tumble

TUMBLE = 720
_TUMBLE_FRAME = 90
_LEVELS = ("short", "easy", "printed")
_ARROW = 0.62  # an arrow needs less of a row than a picture does


def draw_icon(canvas: Canvas, rect: Rect, icon: Icon, board: Board = STANDARD_BOARD) -> None:
    side = min(rect.size)
    rect = square(rect.center, side)
    value = None if icon.value is None else str(icon.value)
    match icon.name:
        case "shirt":
            canvas.drawing(rect, pictures.shirt, value)
        case "button":
            canvas.drawing(rect, pictures.button, value or "ok")
        case "die":
            canvas.picture(rect, f"die-{value}" if value else "die")
        case "container":
            canvas.drawing(rect, pictures.container, value or "B", canvas.look.bins)
        case "waste":
            canvas.picture(rect, value or "bag", palette.BAG)
        case "level":
            canvas.picture(rect, f"level-{value if value in _LEVELS else 'house'}")
        case "zone":
            colour = zone_colour(board, value) if value in ZONES else palette.GREY
            canvas.picture(rect, "garden" if value in GARDENS else "room", colour)
            if value:
                canvas.figure(around((rect.centerx, rect.y + side * 0.63), side * 0.7, side * 0.45), value)
        case "mat" if value:
            canvas.drawing(rect, _blank_mat)
            canvas.figure(rect.scale_by(0.5), value)
        case "mat":
            canvas.picture(rect, "mat", palette.LIT)
        case "cards":
            _cards(canvas, rect, value)
        case name:
            canvas.picture(rect, name)


def row_width(icons: Sequence[Icon], side: int) -> int:
    return sum(_step(icon, side) for icon in icons)


def row_side(icons: Sequence[Icon], width: float, height: float) -> int:
    """The largest pictures with which the row fits."""
    return int(min(height, width * 100 / max(1, row_width(icons, 100))))


def draw_row(canvas: Canvas, rect: Rect, icons: Sequence[Icon], board: Board = STANDARD_BOARD) -> None:
    side = row_side(icons, *rect.size)
    x = rect.centerx - row_width(icons, side) // 2
    for icon in icons:
        step = _step(icon, side)
        own = side * _ARROW if icon.name == "arrow" else side
        draw_icon(canvas, square((x + step / 2, rect.centery), own), icon, board)
        x += step


def draw_die(canvas: Canvas, rect: Rect, die: Tumble) -> None:
    """It spins and hops to rest. It stays white throughout, so nothing flashes."""
    frame = canvas.frame(die.at, TUMBLE, _TUMBLE_FRAME)
    if frame is None:
        canvas.picture(rect, f"die-{die.face}")
        return
    left = TUMBLE // _TUMBLE_FRAME - frame
    face = die.face if left <= 2 else FACES[frame * 5 % 6]
    hop = rect.height * 0.025 * left * (left % 2)
    canvas.picture(rect.move(0, -hop), f"die-{face}", turn=-4 * left * left - 2)


def _step(icon: Icon, side: int) -> int:
    return round(side * ((_ARROW if icon.name == "arrow" else 1) + 0.06))


def _blank_mat() -> str:
    ring = pictures.box(4, 4, 92, 92, 46, palette.LIT, palette.INK, 4)
    return pictures.document(
        100, 100, ring, pictures.box(12, 12, 76, 76, 38, palette.mix(palette.LIT, palette.WHITE, 0.55))
    )


def _cards(canvas: Canvas, rect: Rect, count: str | None) -> None:
    """As many cards as can be counted at a glance, with the number on the front one."""
    if count is None:
        canvas.picture(rect, "card")
        return
    canvas.drawing(rect, _fan, {"0": 1, "1": 1, "2": 2}.get(count, 3))
    spot = around((rect.centerx, rect.y + rect.height * 0.59), rect.width * 0.46, rect.height * 0.36)
    canvas.figure(spot, count, palette.WHITE)


def _fan(cards: int) -> str:
    behind = [pictures.placed("card", x, 6, 86, turn=turn) for x, turn in ((-2, -14), (16, 14))[: cards - 1]]
    front = pictures.box(17, 5, 66, 91, 10, "#FFE9BD", palette.INK, 4)
    return pictures.document(100, 100, *behind, front, pictures.placed("bag", 16, 18, 68, palette.BAG))
