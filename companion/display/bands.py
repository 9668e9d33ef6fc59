"""What surrounds the stage: the prompt, a note and the chores below it, and the signs above."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Rect

from companion.art import palette
from companion.display.canvas import Canvas, square
from companion.display.icons import draw_row, row_side, row_width
from companion.display.text import Align
from companion.rules.board import Board
from companion.view import BoardStage, Message, Say, Sign, View
from companion.view.chore_words import chore_say

_SIGNS: dict[Sign, str] = {"needs-adult": "teacher", "not-saved": "not-saved", "readers-away": "reader"}
_NOTE = "#EFE6FF"
_CHORE = "#FFF0CC"


_SHARES = (1, 0.85, 0.7, 0.55, 0.45)  # of their full size, for a row of pictures
_ROW = 34
_CHORE_WIDTH = 102
_GROWTH = (0, 4, 9, 13, 22)


class _Voice(NamedTuple):
    size: int
    bold: bool
    margins: tuple[int, int]


_PROMPT = _Voice(19, True, (12, 7))
_ASIDE = _Voice(14, False, (8, 4))


@dataclass(frozen=True)
class Bands:
    stage: Rect
    prompt: Rect
    note: Rect
    chores: Rect


def share_out(canvas: Canvas, view: View) -> Bands:
    """A game keeps one row free for chores or a note, so that the shop seldom has to change its size."""
    width, height = canvas.surface.size
    unit = canvas.unit * (1.45 if height > width else 1)
    row = round(_ROW * unit)
    beside = _chores_beside_note(canvas, view, Rect(0, 0, width, row))
    stacked = bool(view.note and view.chores and not beside)
    tall = _enough(canvas, round((40 if stacked else 48) * unit), view.prompt, _PROMPT, view.caller)
    prompt = Rect(0, height - tall, width, tall)
    tall = _enough(canvas, row, view.note, _ASIDE) if view.note else 0
    note = Rect(beside, prompt.top - tall, width - beside, tall)
    if beside:
        chores = Rect(0, note.top, beside + canvas.px(2), note.height)
    else:
        wanted = view.chores or (isinstance(view.stage, BoardStage) and not view.note)
        tall = round(25 * unit) if stacked else row if wanted else 0
        chores = Rect(0, note.top - tall, width, tall)
    top = max((rect.bottom for _, _, rect in _sign_places(canvas, view)), default=0)
    stage = Rect(0, top, width, max(1, chores.top - top))
    if isinstance(view.stage, BoardStage) and not (view.note or view.chores):
        prompt.union_ip(prompt.move(0, -round(8 * unit)))
    return Bands(stage, prompt, note, chores)


def _chores_beside_note(canvas: Canvas, view: View, row: Rect) -> int:
    """The width of the chores' pictures, if the note fits in the rest of their row; or else 0."""
    if not view.note or not view.chores:
        return 0
    width = len(view.chores) * canvas.px(_CHORE_WIDTH)
    rest = _inside(canvas, _card(canvas, Rect(0, 0, row.width - width, row.height)), _ASIDE)
    return (
        width if width < row.width * 0.55 and _fits(canvas, rest, view.note, _ASIDE, None, _SHARES[1]) else 0
    )


def _enough(canvas: Canvas, height: int, say: Say, voice: _Voice, caller: str | None = None) -> int:
    """A band takes a little from the stage when its words would not fit beside pictures of a fair size."""
    for more in _GROWTH:
        band = Rect(0, 0, canvas.surface.width, height + round(more * canvas.unit))
        # More height does nothing for a long name, which has one line.
        if _fits(canvas, _inside(canvas, _card(canvas, band), voice), say, voice, caller and "A", _SHARES[2]):
            break
    return band.height


def draw_bands(canvas: Canvas, bands: Bands, view: View, board: Board) -> None:
    card = _card(canvas, bands.prompt)
    canvas.panel(card, palette.WHITE, canvas.ink, 1.5, 10)
    if view.player and not canvas.look.high_contrast:
        rim = card.inflate(-canvas.px(2), -canvas.px(2))
        canvas.panel(rim, None, palette.SHIRT_COLOURS[view.player], 2.5, 9)
    _say(canvas, card, view.prompt, _PROMPT, board, view.caller)
    if view.note:
        card = _card(canvas, bands.note)
        canvas.panel(card, canvas.tint(_NOTE), palette.LOOK, 1.2)
        _say(canvas, card, view.note, _ASIDE, board)
    if view.chores:
        _chores(canvas, _card(canvas, bands.chores), [chore_say(chore) for chore in view.chores], board)
    _signs(canvas, view)


def _card(canvas: Canvas, band: Rect) -> Rect:
    gap = canvas.px(2)
    return Rect(band.x + gap, band.y, band.width - 2 * gap, band.height - gap)


def _inside(canvas: Canvas, card: Rect, voice: _Voice) -> Rect:
    return card.inflate(-canvas.px(voice.margins[0]), -canvas.px(voice.margins[1]))


def _split(canvas: Canvas, rect: Rect, say: Say, named: bool, share: float) -> tuple[Rect, Rect, Rect]:
    """The places of the pictures, the caller's name and the words."""
    side = row_side(say.picture, rect.width * 0.6 * share, rect.height * min(1, share + 0.15))
    pictures = Rect(rect.x, rect.centery - side // 2, row_width(say.picture, side) + 1, side)
    left = pictures.right + canvas.px(4) if say.picture else rect.x
    name = Rect(left, rect.y, rect.right - left, canvas.px(15 if rect.height > canvas.px(42) else 13) * named)
    return pictures, name, Rect(name.bottomleft, (name.width, rect.bottom - name.bottom))


def _fits(canvas: Canvas, rect: Rect, say: Say, voice: _Voice, caller: str | None, share: float) -> bool:
    _, name, words = _split(canvas, rect, say, bool(caller), share)
    if caller and not canvas.text_size(name.size, caller, voice.size):
        return False
    return bool(canvas.text_size(words.size, canvas.words(say.message), voice.size, voice.bold))


def _say(
    canvas: Canvas, card: Rect, say: Say, voice: _Voice, board: Board, caller: str | None = None
) -> None:
    """The pictures come first, and give up room only when the words would be too small to read."""
    rect = _inside(canvas, card, voice)
    share = next((share for share in _SHARES if _fits(canvas, rect, say, voice, caller, share)), _SHARES[-1])
    pictures, name, words = _split(canvas, rect, say, bool(caller), share)
    draw_row(canvas, pictures, say.picture, board)
    align: Align = "left" if say.picture else "centre"
    if caller:
        canvas.text(name, caller, voice.size, align, canvas.shade(palette.LOOK))
    canvas.text(words, canvas.words(say.message), voice.size, align, bold=voice.bold)


def _chores(canvas: Canvas, rect: Rect, chores: Sequence[Say], board: Board) -> None:
    """Side by side, each with its words if there is room for everyone's beside whole pictures."""
    gap, rows = canvas.px(2), 1 if len(chores) <= 4 else 2
    columns = -(-len(chores) // rows)
    size = (rect.width + gap) // columns - gap, rect.height // rows
    inner = _inside(canvas, Rect((0, 0), size), _ASIDE)
    worded = all(
        row_width(chore.picture, inner.height) <= inner.width * 0.6
        and _fits(canvas, inner, chore, _ASIDE, None, 1)
        for chore in chores
    )
    for index, chore in enumerate(chores):
        row, column = divmod(index, columns)
        card = Rect((rect.x + column * (size[0] + gap), rect.y + row * size[1]), size)
        canvas.panel(card, canvas.tint(_CHORE), canvas.ink, 1)
        if worded:
            _say(canvas, card, chore, _ASIDE, board)
        else:
            draw_row(canvas, card.inflate(-2 * gap, -2 * gap // rows), chore.picture, board)


def _sign_places(canvas: Canvas, view: View) -> list[tuple[Sign, str, Rect]]:
    places, tall = [], canvas.px(15)
    right, y = canvas.surface.width, 0
    for sign in _SIGNS:
        if sign in view.signs:
            text = canvas.words(Message(f"sign.{sign}"))
            width = min(canvas.text_width(text, 9) + tall + canvas.px(6), canvas.surface.width)
            if width > right:
                right, y = canvas.surface.width, y + tall
            right -= width
            places.append((sign, text, Rect(right, y, width, tall)))
    return places


def _signs(canvas: Canvas, view: View) -> None:
    for sign, text, rect in _sign_places(canvas, view):
        urgent = sign != "readers-away"
        canvas.panel(rect, palette.LIT if urgent else palette.PAPER, canvas.ink, 0.8, 5)
        picture = canvas.picture(
            square((rect.x + rect.height * 0.65, rect.centery), rect.height * 0.8), _SIGNS[sign]
        )
        if sign != "needs-adult":
            canvas.picture(picture.scale_by(0.62).move(picture.width * 0.25, picture.height * 0.2), "cross")
        canvas.text(
            Rect(rect.x + rect.height * 1.2, rect.y, rect.width - rect.height * 1.3, rect.height), text, 9
        )
