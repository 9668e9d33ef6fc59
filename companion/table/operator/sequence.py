"""Recognises the operator's sequence of presses and holds."""

from __future__ import annotations

from collections import deque

from companion.table.events import Button, ButtonDown, ButtonUp, Event
from companion.table.scene import Scene
from companion.view import Millis

LONGEST_GAP: Millis = 5000


class Sequence:
    """Each step counts when its button is let go. Any stray press in between spoils it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._wanted = scene.settings.kiosk.operator
        self._steps: deque[str] = deque(maxlen=len(self._wanted))
        self._down: dict[Button, Millis] = {}
        self._last_up: Millis = 0

    def completes(self, event: Event) -> bool:
        now = self._scene.now
        if isinstance(event, ButtonDown):
            if now - self._last_up > LONGEST_GAP:
                self._steps.clear()
            self._down[event.button] = now
        elif isinstance(event, ButtonUp) and event.button in self._down:
            held = now - self._down.pop(event.button) >= self._scene.settings.timings.hold_ms
            self._steps.append(f"hold {event.button}" if held else str(event.button))
            self._last_up = now
            return tuple(self._steps) == self._wanted
        return False
