"""The stages that stand in the street outside the shop: the line-up, an ending and a poster."""

from __future__ import annotations

import math
import random

import pygame
from pygame import Rect, Surface

from companion.art import palette, pictures, scenery
from companion.display.canvas import Canvas, around, square
from companion.display.icons import draw_die, draw_icon, draw_row
from companion.view import EndingStage, Icon, LineupShirt, LineupStage, Message, PosterStage

CELEBRATION = 5000
_PARTY_FRAME = 50
_CONFETTI = (*palette.SHIRT_COLOURS.items(),) * 8


def draw_street(canvas: Canvas, rect: Rect) -> None:
    if canvas.look.high_contrast:
        canvas.surface.fill(palette.WHITE)
        return
    horizon = rect.y + round(rect.height * 0.8)
    canvas.backdrop(("street", horizon), palette.SKY, lambda: scenery.street(*canvas.surface.size, horizon))


def draw_lineup(canvas: Canvas, rect: Rect, stage: LineupStage) -> None:
    """The shirts in the shop's window."""
    draw_street(canvas, rect)
    level_height = canvas.px(32) if stage.level else 0
    front = Rect(rect.x, rect.y, rect.width, rect.height - level_height).inflate(
        -canvas.px(28), -canvas.px(10)
    )
    front = around(front.center, front.width, min(front.height, front.width * 0.62))
    canvas.shape(
        front, ("front", canvas.look.high_contrast), lambda: _shop_front(front, canvas.look.high_contrast)
    )
    window = Rect(front.x, front.y + front.height * 0.24, front.width, front.height * 0.72).inflate(
        -front.width * 0.1, 0
    )
    width = window.width / max(len(stage.seats), 3)
    for index, seat in enumerate(stage.seats):
        x = window.centerx + (index - (len(stage.seats) - 1) / 2) * width
        _seat(canvas, around((x, window.centery), width, window.height), seat, stage)
    if stage.level:
        text = canvas.words(Message(f"level.{stage.level}"))
        width = min(rect.width, canvas.text_width(text, 15) + level_height + canvas.px(16))
        plate = around(
            (rect.centerx, front.bottom + level_height / 2 + canvas.px(1)), width, level_height - canvas.px(3)
        )
        chosen = stage.level_highlighted
        canvas.panel(
            plate,
            palette.LIT if chosen else palette.PAPER,
            palette.LOOK if chosen else canvas.ink,
            3 if chosen else 1.2,
        )
        draw_icon(
            canvas,
            square((plate.x + plate.height * 0.7, plate.centery), plate.height * 0.74),
            Icon("level", stage.level),
        )
        canvas.text(
            Rect(plate.x + plate.height * 1.15, plate.y, plate.width - plate.height * 1.35, plate.height),
            text,
            15,
        )
        if chosen:
            canvas.picture(
                square((plate.x - plate.height * 0.45, plate.centery), plate.height * 0.9),
                "pointer",
                palette.ARROW,
                -90,
            )


def _shop_front(rect: Rect, plain: bool) -> str:
    width, height = rect.size
    line, wall = height * 0.012, width * 0.02
    walls = pictures.box(
        wall,
        height * 0.1,
        width - 2 * wall,
        height * 0.9 - line,
        line * 2,
        palette.WHITE if plain else palette.BRICK,
        palette.INK,
        line,
    )
    window = pictures.box(
        wall * 2.2,
        height * 0.12,
        width - 4.4 * wall,
        height * 0.84,
        line * 3,
        palette.WHITE if plain else palette.PAPER,
        palette.INK,
        line,
    )
    return walls + window + scenery.awning(line, line, width - 2 * line, height * 0.2, "#F2564B", 13, line)


def _seat(canvas: Canvas, rect: Rect, seat: LineupShirt, stage: LineupStage) -> None:
    side = min(rect.width * 0.92, rect.height * 0.54)
    shirt = square((rect.centerx, rect.y + rect.height * 0.39), side)
    below = square((rect.centerx, rect.y + rect.height * 0.81), min(side * 0.66, rect.height * 0.29))
    if seat.highlighted:
        canvas.panel(rect.inflate(0, -canvas.px(2)), "#FFF6A8", palette.LOOK, 3)
    canvas.picture(square((shirt.centerx, shirt.y + side * 0.06), side * 0.5), "hanger")
    canvas.drawing(shirt, pictures.shirt if seat.joined else _waiting, seat.shirt)
    if seat.die:
        draw_die(canvas, below, seat.die)
    elif seat.joined and not any(other.die or (other.joined and other.highlighted) for other in stage.seats):
        canvas.picture(below.scale_by(0.85), "tick")
    else:
        canvas.figure(below.scale_by(0.6), "?", palette.FAINT)
    if seat.coach:
        canvas.picture(square((shirt.right - side * 0.2, shirt.bottom - side * 0.14), side * 0.5), "coach")


def _waiting(shirt: str) -> str:
    """A shirt that nobody has taken yet: pale, but its colour and symbol can still be told."""
    colour = palette.SHIRT_COLOURS[shirt]
    body = pictures.placed("shirt", 0, 0, 100, palette.mix(colour, palette.WHITE, 0.7)).replace(
        palette.INK, "#9A96AD"
    )
    return pictures.document(
        100,
        100,
        body,
        pictures.placed(palette.SYMBOLS[shirt], 28, 34, 44, palette.mix(colour, palette.INK, 0.15)),
    )


def draw_ending(canvas: Canvas, rect: Rect, stage: EndingStage) -> None:
    """Either way, the team stands together behind the containers that it placed."""
    draw_street(canvas, rect)
    position = stage.position
    won = position.phase == "won"
    frame = canvas.frame(stage.since, CELEBRATION, _PARTY_FRAME) if won else None
    if won and not canvas.look.high_contrast:
        _confetti(canvas, rect, frame)
    title = around((rect.centerx, rect.y + canvas.px(21)), rect.width * 0.8, canvas.px(34))
    canvas.panel(title, palette.LIT if won else palette.PAPER, canvas.ink, 1.5, 17)
    canvas.text(
        title.inflate(-canvas.px(20), -canvas.px(3)), canvas.words(Message(f"{position.phase}.title")), 24
    )
    below = Rect(rect.x, title.bottom, rect.width, rect.bottom - title.bottom)
    side = min(below.height * 0.42, below.width / 5.9)
    middle = below.y + below.height * 0.36
    canvas.picture(square((rect.centerx, middle), side * 1.45), "trophy" if won else "tidy")
    for index, shirt in enumerate(position.setup.players):
        x = rect.centerx + (-1.25, 1.25, -2.3, 2.3)[index] * side
        hop = 0 if frame is None else abs(math.sin(frame * math.pi / 12 + index)) * side * 0.22
        canvas.drawing(square((x, middle + side * 0.2 - hop), side), pictures.shirt, shirt)
    placed, needed = sorted(position.containers), position.setup.rules.containers
    for index in range(needed):
        x = rect.centerx + (index - (needed - 1) / 2) * side
        spot = square((x, below.y + below.height * 0.82), side * 0.82)
        if index < len(placed):
            canvas.drawing(spot, pictures.container, placed[index], canvas.look.bins)
        else:
            canvas.picture(spot.scale_by(0.85), "container-spot", canvas.shade(palette.HEDGE))


def _confetti(canvas: Canvas, rect: Rect, frame: int | None) -> None:
    """It drifts down, and then hangs where it is."""
    time = CELEBRATION // _PARTY_FRAME if frame is None else frame
    scatter = random.Random(4)
    for index, (shirt, colour) in enumerate(_CONFETTI):
        across = (index + 0.5) / len(_CONFETTI) + 0.015 * math.sin(time / 5 + index)
        down = (scatter.random() + time * (0.006 + index % 3 * 0.002)) % 1
        spot = square(
            (rect.x + across * rect.width, rect.y + down * rect.height), canvas.px(9 + index % 3 * 3)
        )
        canvas.picture(spot, palette.SYMBOLS[shirt], colour)


def draw_poster(canvas: Canvas, rect: Rect, stage: PosterStage) -> None:
    draw_street(canvas, rect)
    card = rect.inflate(-canvas.px(16), -canvas.px(10))
    canvas.panel(card, canvas.tint(palette.PAPER), canvas.ink, 1.5, 12)
    room = card.inflate(-canvas.px(14), -canvas.px(10))
    lines = [canvas.words(line) for line in stage.lines]
    if stage.title:
        alone = not (stage.picture or lines or stage.qr)
        head = Rect(room.topleft, (room.width, room.height if alone else canvas.px(30)))
        canvas.text(head, canvas.words(stage.title), 24)
        room = Rect(room.x, head.bottom, room.width, room.bottom - head.bottom)
    if stage.qr:
        room = _qr(canvas, room, stage.qr, beside=bool(lines or stage.picture))
    if stage.picture:
        for share in (0.62, 0.5, 0.35, 0.22) if lines else (1,):
            tall = round(room.height * share)
            if not lines or _line_heights(canvas, room.width, room.height - tall, lines)[0] >= 14:
                break
        draw_row(canvas, Rect(room.topleft, (room.width, tall)).inflate(0, -canvas.px(4)), stage.picture)
        room = Rect(room.x, room.y + tall, room.width, room.height - tall)
    if lines:
        size, heights = _line_heights(canvas, room.width, room.height, lines)
        y = room.centery - sum(heights) // 2
        for line, height in zip(lines, heights, strict=True):
            canvas.lines(Rect(room.x, y, room.width, height), line, size)
            y += height


def _line_heights(canvas: Canvas, width: int, height: int, lines: list[str]) -> tuple[float, list[int]]:
    """One size for all the lines, and the room that each then needs."""
    for size in (30, 24, 20, 17, 14, 12, 11, 8)[0 if len(lines) == 1 else 2 :]:
        needs = [canvas.text_height(width, line, size) for line in lines]
        heights = [tall + canvas.px(size / 8) for tall, _ in needs]
        if sum(heights) <= height and (size <= 14 or all(whole for _, whole in needs)):
            return size, heights
    return size, [each * height // sum(heights) for each in heights]


def _qr(canvas: Canvas, room: Rect, text: str, beside: bool) -> Rect:
    """Draws the code, and returns the room that is left."""
    wide = room.width > room.height * 1.3
    side = (
        min(room.size)
        if not beside
        else min(min(room.size), round(room.width * 0.55 if wide else room.height * 0.62))
    )
    image = canvas.kept(("qr", text, side), lambda: _qr_image(text, side))
    if not beside:
        spot, rest = room, Rect(room.topleft, (0, 0))
    elif wide:
        spot = Rect(room.topleft, (side, room.height))
        rest = Rect(spot.right + canvas.px(4), room.y, room.width - side - canvas.px(4), room.height)
    else:
        spot, rest = (
            Rect(room.topleft, (room.width, side)),
            Rect(room.x, room.y + side, room.width, room.height - side),
        )
    canvas.surface.blit(image, image.get_rect(center=spot.center))
    return rest


def _qr_image(text: str, side: int) -> Surface:
    import segno  # only a few screens need it

    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=3)]
    image = Surface((len(rows), len(rows)), 0, 32)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            image.set_at((x, y), palette.BLACK if dark else palette.WHITE)
    return pygame.transform.scale_by(image, max(1, side // len(rows)))
