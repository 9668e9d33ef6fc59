"""The colour strip's pixels: in each zone one signal, then the trash count."""

from __future__ import annotations

from collections.abc import Callable

from companion.rules.names import Zone
from companion.settings import NO_ZONE, Strip
from companion.view import BoardStage, EndingStage, Millis, View

# Red, green and blue, a hex digit each.
DARK, GO, LOOK, CARD, LOCKED = "000", "0F0", "FFF", "F70", "F00"
SHIRT_COLOURS = {"pink": "F28", "blue": "04F", "yellow": "FC0", "green": "1C4"}


def lights_payload(view: View, now: Millis, strip: Strip) -> str:
    lights, touched, lit = view.lights, dict(view.lights.touched), view.lights.on(now)
    position = view.stage.position if isinstance(view.stage, BoardStage | EndingStage) else None
    words = ["LIGHTS"]
    for zone in strip.zones:
        signal = DARK if zone not in lit else LOOK if zone in lights.blinking else GO
        cards, locked = (
            (position.cards(zone), position.is_locked(zone)) if position and zone != NO_ZONE else (0, False)
        )
        word = (
            SHIRT_COLOURS[touched[zone]] * strip.pixels
            if zone in touched
            else _word(signal, cards, locked, strip.pixels)
        )
        words.append(_dimmed(word, view.look.brightness))
    return " ".join(words)


def _word(signal: str, cards: int, locked: bool, pixels: int) -> str:
    length = max(1, pixels - 1)
    gauge = LOCKED * length if locked else (CARD * min(cards, length)).ljust(3 * length, "0")
    if pixels == 1:
        return gauge if signal == DARK else signal
    return signal + gauge


def _dimmed(word: str, percent: int) -> str:
    return word if percent == 100 else "".join(f"{-(-int(digit, 16) * percent // 100):X}" for digit in word)


class ColourStrip:
    def __init__(self, strip: Strip, send: Callable[[str], None]) -> None:
        self._strip, self._send = strip, send
        self._shown: tuple[View, frozenset[Zone]] | None = None
        self._sent = ""

    def show(self, view: View, now: Millis) -> None:
        shown = (view, view.lights.on(now))
        if shown != self._shown:
            self._shown, payload = shown, lights_payload(view, now, self._strip)
            if payload != self._sent:
                self._sent = payload
                self._send(payload)

    def close(self) -> None:
        self._send(" ".join(["LIGHTS", *[DARK * self._strip.pixels] * len(self._strip.zones)]))
