"""The shop, with a game in it or with marks for setting up."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pygame import Rect

from companion.art import palette, pictures, scenery
from companion.art.geometry import Area, Geometry, Point, along, fit_board
from companion.display.canvas import Canvas, around, square
from companion.display.icons import draw_die, draw_icon
from companion.rules.board import Board, Door
from companion.rules.names import GARDENS, ZONES, Shirt, Zone
from companion.rules.position import Position
from companion.view import BoardStage, Lights, MapStage, View

_LITTER = ("peel", "paper", "plastic", "food", "glass")
# Where one to four shirts stand in the free part of a zone: their size, and their centres.
_STANDING: tuple[tuple[float, tuple[Point, ...]], ...] = (
    (0.64, ((0, 0.02),)),
    (0.52, ((-0.12, -0.17), (0.12, 0.17))),
    (0.43, ((0, -0.19), (-0.18, 0.19), (0.18, 0.19))),
    (0.41, ((-0.18, -0.19), (0.18, -0.19), (-0.18, 0.19), (0.18, 0.19))),
)


_SIDE_BY_SIDE: tuple[float, tuple[Point, ...]] = (0.54, ((-0.17, 0.03), (0.19, 0.03)))


def draw_game(canvas: Canvas, rect: Rect, stage: BoardStage, view: View) -> None:
    position = stage.position
    board = position.setup.board
    layout = _shop(canvas, rect, board, closed_doors(position), game=True)
    if view.chores or view.note:  # the lorry would peep out between them
        road = Rect(0, rect.bottom, rect.width, canvas.surface.height)
        canvas.surface.fill(canvas.tint(palette.ROAD), road)
    for zone in position.locked:
        _bars(canvas, Rect(layout.zones[zone]), layout.scale)
    _lights(canvas, layout, view.lights, stage.highlight)
    for zone in ZONES:
        _zone(canvas, layout, zone, stage, view)
    _turn(canvas, Rect(layout.spare[0]), stage, view.player)
    _pile(canvas, Rect(layout.spare[1]), position.pile, stage.pile_low)
    if stage.push:
        _push(canvas, layout, *stage.push)
    elif stage.highlight:
        _point_at(canvas, layout, stage.highlight)


def draw_map(canvas: Canvas, rect: Rect, stage: MapStage, view: View) -> None:
    layout = _shop(canvas, rect, stage.board, (), game=False)
    _lights(canvas, layout, view.lights, stage.highlight)
    for mark in stage.marks:
        area = Rect(layout.zones[mark.zone])
        inner = area.inflate(-canvas.px(4), -layout.scale * 0.28).move(0, layout.scale * 0.1)
        if mark.text:
            tall = canvas.px(14)
            if not mark.icon or not canvas.text_size((inner.width, tall), mark.text, 11):
                tall = inner.height if not mark.icon else min(inner.height - canvas.px(12), 2 * tall)
            strip = Rect(inner.x, inner.bottom - tall, inner.width, tall)
            canvas.panel(strip, palette.WHITE, radius=4)
            canvas.text(strip, mark.text, 18)
            inner.height -= tall
        if mark.icon:
            spot = square(inner.center, min(inner.height, layout.scale * 0.8))
            canvas.panel(spot.scale_by(1.08), palette.WHITE, radius=8)
            draw_icon(canvas, spot.scale_by(0.92), mark.icon, stage.board)
    for zone in ZONES:
        draw_label(canvas, layout, stage.board, zone)
    if stage.highlight:
        _point_at(canvas, layout, stage.highlight)


def draw_label(canvas: Canvas, layout: Geometry, board: Board, zone: Zone) -> None:
    """A small sign over the door, with the symbol of the shirt whose room it is."""
    area, tall = layout.zones[zone], round(layout.scale * 0.33)
    owner = board.owner(zone)
    sign = around((area.centre[0], area.y + tall * 0.22), tall * (1.65 if owner else 1), tall)
    canvas.panel(sign, palette.WHITE, canvas.ink, 1, tall / canvas.unit / 3)
    canvas.figure(square((sign.x + tall * 0.5, sign.centery), tall * 0.64), zone)
    if owner:
        shade = palette.mix(palette.SHIRT_COLOURS[owner], palette.INK, 0.25)
        canvas.picture(
            square((sign.x + tall * 1.15, sign.centery), tall * 0.66), palette.SYMBOLS[owner], shade
        )


def closed_doors(position: Position) -> tuple[Door, ...]:
    board = position.setup.board
    return tuple(door for door in board.side_doors if door not in board.open_doors(len(position.pawns)))


def _count_area(layout: Geometry, zone: Zone) -> Rect:
    """Where a zone's bag of trash stands."""
    area, side = layout.zones[zone], layout.scale * 0.9
    x = area.x + max(side * 0.46, area.width * 0.29)
    return square((x, area.y + area.height - side * 0.5), side)


def _shop(canvas: Canvas, rect: Rect, board: Board, closed: tuple[Door, ...], game: bool) -> Geometry:
    area = Area(*rect.inflate(-canvas.px(2), -canvas.px(1)))
    layout, plain = fit_board(board, area, spare=game), canvas.look.high_contrast

    def parts() -> str:
        size = canvas.surface.size
        outside = scenery.meadow(*size, layout.scale) + scenery.pavement(*size, rect.bottom, canvas.unit)
        return ("" if plain else outside) + scenery.shop(board, layout, closed, plain, furnished=game)

    canvas.backdrop((board, area, closed, game), palette.WHITE if plain else palette.GRASS, parts)
    return layout


def _lights(canvas: Canvas, layout: Geometry, lights: Lights, highlight: Zone | None) -> None:
    """A solid frame means "you may go here", and a broken one "look here"."""
    reach = round(layout.scale * 0.13)
    for zone, area in layout.zones.items():
        frame = Rect(area).inflate(2 * reach, 2 * reach)
        if zone in lights.steady or zone == highlight:
            _frame(canvas, frame, layout.scale, dashed=False)
        if zone in lights.blinking and canvas.blink():
            _frame(canvas, frame, layout.scale, dashed=True)


def _frame(canvas: Canvas, rect: Rect, scale: float, dashed: bool) -> None:
    def make() -> str:
        edge = scale * 0.1
        outline = edge, edge, rect.width - 2 * edge, rect.height - 2 * edge, scale * 0.16, None
        band = pictures.box(*outline, palette.WHITE if dashed else palette.LIT, scale * 0.13)
        if dashed:
            dashes = pictures.box(*outline, palette.LOOK, scale * 0.13)
            band += dashes.replace("/>", f' stroke-dasharray="{scale * 0.2:.1f} {scale * 0.1:.1f}"/>')
        top = scale * 0.3  # a room's awning keeps its colour
        wash = pictures.box(edge, top, rect.width - 2 * edge, rect.height - top - edge, edge, "#FFF685")
        wash = wash.replace("/>", ' fill-opacity="0.72"/>')
        return ("" if dashed else wash) + pictures.box(*outline, palette.INK, scale * 0.19) + band

    canvas.shape(rect, ("frame", scale, dashed), make)


def _zone(canvas: Canvas, layout: Geometry, zone: Zone, stage: BoardStage, view: View) -> None:
    position, scale, area = stage.position, layout.scale, Rect(layout.zones[zone])
    bag, shirts = _count_area(layout, zone), position.shirts_in(zone)
    left = bag.right - scale * 0.12
    free = Rect(left, area.bottom - scale * 0.8, area.right - left, scale * 0.8)
    corner = square((area.right - scale * 0.19, area.y + scale * 0.17), scale * 0.54)
    other_corner = corner.move(area.left - corner.left - scale * 0.08, -scale * 0.03)
    _trash(canvas, bag, zone, position)
    draw_label(canvas, layout, position.setup.board, zone)
    if zone in position.containers:
        canvas.drawing(
            corner if len(shirts) < 3 else other_corner, pictures.container, zone, canvas.look.bins
        )
    elif zone in GARDENS:
        canvas.picture(
            corner.scale_by(0.75).move(-scale * 0.04, scale * 0.08),
            "container-spot",
            canvas.shade(palette.HEDGE),
        )
    lower = square((free.centerx, free.centery + scale * (0.13 if zone in GARDENS else 0.04)), scale * 0.52)
    if shirts:
        _shirts(canvas, free, shirts, stage, view.player, zone in position.containers)
    elif zone in view.lights.steady and position.phase in ("move", "leave"):
        canvas.picture(lower, "mat", palette.LIT)
    if position.is_locked(zone):
        taken = (zone in position.containers) != (len(shirts) > 2)
        spot = (other_corner if taken else corner).scale_by(0.85) if shirts else lower.scale_by(1.12)
        canvas.picture(spot, "lock")


def _bars(canvas: Canvas, area: Rect, scale: float) -> None:
    def make() -> str:
        (width, height), edge = area.size, scale * 0.04
        wash = pictures.box(0, 0, width, height, scale * 0.08, "#FFC9C2")
        bars = pictures.path(
            "".join(f"M{width * bar / 7} 0 l0 {height} " for bar in range(1, 7)), None, "#D9776E", edge
        )
        rim = edge, edge, width - 2 * edge, height - 2 * edge, scale * 0.06
        return wash + bars + pictures.box(*rim, None, palette.ALARM, edge * 2)

    area = area.inflate(scale * 0.08, scale * 0.08)
    canvas.shape(area, ("bars", scale), make)


def _trash(canvas: Canvas, bag: Rect, zone: Zone, position: Position) -> None:
    count, side = position.cards(zone), bag.width
    figure = around((bag.centerx, bag.y + side * 0.61), side * 0.76, side * 0.56)
    if count:
        canvas.drawing(bag, _heap, ZONES.index(zone), min(count, 3), canvas.look.high_contrast)
        canvas.figure(figure, str(count), palette.WHITE)
    else:
        canvas.figure(figure.move(0, -side * 0.06), "0", canvas.shade(palette.FAINT))


def _heap(seed: int, pieces: int, plain: bool) -> str:
    """A bag, from which more litter pokes out the fuller it is."""
    spots = ((60, 2, 30), (0, 10, -30), (68, 24, 65))[: 0 if plain else pieces]
    litter = [
        pictures.placed(_LITTER[(seed + index) % len(_LITTER)], x, y, 34, turn=turn)
        for index, (x, y, turn) in enumerate(spots)
    ]
    return pictures.document(
        100, 100, *litter, pictures.placed("bag", 4, 6, 92, palette.BLACK if plain else palette.BAG)
    )


def _shirts(
    canvas: Canvas, free: Rect, shirts: Sequence[Shirt], stage: BoardStage, player: Shirt | None, low: bool
) -> None:
    """With `low`, they keep clear of a container if they can. The player's is in front."""
    scale, count = max(1, free.height / 0.8), len(shirts)
    size, spots = _STANDING[count - 1]
    if count == 2 and (low or free.width > scale * 0.8):
        size, spots = _SIDE_BY_SIDE
    drop = 0.0
    if low and count < 3:
        size, drop = size * 0.85, 0.2
    spread = min(1.3, max(1, free.width / scale / 0.7))
    for shirt, (across, down) in sorted(zip(shirts, spots, strict=True), key=lambda pair: pair[0] == player):
        centre = free.centerx + across * scale * spread, free.centery + (down + drop) * scale
        spot = square(centre, size * scale * 1.12)
        if shirt == stage.misplaced and canvas.blink():
            canvas.panel(spot.scale_by(1.2), palette.WHITE, palette.LOOK, 2, 99)
        canvas.drawing(spot, pictures.pawn, shirt)


def _turn(canvas: Canvas, rect: Rect, stage: BoardStage, player: Shirt | None) -> None:
    """Whose turn it is, and the last roll."""
    if not player and not stage.die:
        return
    plate = _plate(canvas, rect, palette.PAPER, canvas.ink, 1.2)
    side = min(plate.height * 0.86, plate.width * 0.52)
    if player:
        across = 0.29 if stage.die else 0.5
        canvas.drawing(square((plate.x + plate.width * across, plate.centery), side), pictures.shirt, player)
    if stage.die:
        across = 0.75 if player else 0.5
        draw_die(canvas, square((plate.x + plate.width * across, plate.centery), side * 0.82), stage.die)


def _plate(canvas: Canvas, rect: Rect, fill: str, edge: str, line: float) -> Rect:
    plate = around(rect.center, rect.width * 1.08, min(rect.height * 0.9, rect.width * 0.75))
    canvas.panel(plate, fill, edge, line)
    return plate


def _pile(canvas: Canvas, rect: Rect, cards: int, low: bool) -> None:
    style = ("#FFE1DC", palette.ALARM, 2.5) if low else (palette.PAPER, canvas.ink, 1.2)
    plate = _plate(canvas, rect, *style)
    side = min(plate.height * 0.84, plate.width * 0.5)
    canvas.picture(square((plate.x + plate.width * 0.3, plate.centery), side), "pile")
    figure = around((plate.x + plate.width * 0.75, plate.centery), plate.width * 0.38, side * 0.66)
    canvas.figure(figure, str(cards), "#A81616" if low else None)
    if low:
        canvas.picture(square((plate.x + side * 0.2, plate.y + side * 0.14), side * 0.66), "warning")


def _point_at(canvas: Canvas, layout: Geometry, zone: Zone) -> None:
    area, side = layout.zones[zone], layout.scale * 0.58
    canvas.picture(square((area.x + area.width * 0.84, area.y + side * 0.3), side), "pointer", palette.ARROW)


def _push(canvas: Canvas, layout: Geometry, source: Zone, target: Zone | None) -> None:
    area, side = layout.zones[source], layout.scale * 0.55
    canvas.picture(square((area.x + side * 0.3, area.y + side * 0.32), side), "power")
    if target is None:
        return
    door = min(source, target), max(source, target)
    if curve := layout.doors.get(door):
        (ax, ay), (bx, by) = layout.zones[source].centre, layout.zones[target].centre
        turn = math.degrees(math.atan2(by - ay, bx - ax)) - 90
        canvas.picture(square(along(curve, 0.5), side * 1.15), "pointer", palette.ARROW, turn)
