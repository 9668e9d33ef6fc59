"""A board as a small diagram, styled by page.css.

A hub draws a hundred of these a second. As a template, they took three quarters of its time.
"""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from companion.rules.names import GARDENS, ZONES, Shirt, Zone
from companion.rules.position import Position
from companion.view.bins import Bins, bin_colour


def little_board(position: Position, bins: Bins = ()) -> Markup:
    board = position.setup.board
    at = {zone: (round(x * 100), round(y * 90)) for zone, (x, y) in zip(ZONES, board.places, strict=True)}
    xs, ys = zip(*at.values(), strict=True)
    frame = f"{min(xs) - 48} {min(ys) - 42} {max(xs) - min(xs) + 96} {max(ys) - min(ys) + 84}"
    ends = ((*at[one], *at[other]) for one, other in board.open_doors(len(position.pawns)))
    doors = "".join("M{} {}L{} {}".format(*door) for door in ends)
    zones = "".join(
        _zone(
            zone,
            *at[zone],
            position.cards(zone),
            position.is_locked(zone),
            bin_colour(zone, bins) if zone in position.containers else None,
            position.shirts_in(zone),
        )
        for zone in ZONES
    )
    shapes = f'<path class="doors" d="{doors}"/>{zones}'
    return Markup(f'<svg role="img" aria-label="The board" viewBox="{frame}">{shapes}</svg>')


@lru_cache(4096)
def _zone(
    zone: Zone, x: int, y: int, cards: int, locked: bool, bin: str | None, shirts: tuple[Shirt, ...]
) -> str:
    kinds = "zone" + " garden" * (zone in GARDENS) + " locked" * locked + " served" * bool(bin)
    parts = [
        '<rect x="-43" y="-38" width="86" height="76" rx="10"/>',
        f'<text x="-36" y="-12">{zone}</text>',
    ]
    if bin:
        parts.append(f'<path d="M-17 -35h24v7h-2l-2 22h-16l-2 -22h-2z" fill="{bin}" stroke="#000"/>')
    if cards:
        parts.append(f'<circle cx="24" cy="-19" r="15"/><text x="24" y="-11" class="count">{cards}</text>')
    step = 36 if len(shirts) < 3 else 17
    for index, shirt in enumerate(shirts):
        left = step * (index - (len(shirts) - 1) / 2) - 18
        parts.append(f'<use href="#shirt-{shirt}" x="{left}" y="-1"/>')
    return f'<g transform="translate({x} {y})" class="{kinds}">{"".join(parts)}</g>'
