"""What the ups and downs of the buttons mean."""

from __future__ import annotations

from collections.abc import Iterable

from companion.rules.names import Shirt
from companion.table.events import BACK, DIE, Button, Event, Pause, Press
from companion.table.scene import Scene
from companion.table.sightings import NEVER
from companion.view import Millis


class Gestures:
    """Makes presses, drops a hammered DIE, and makes a held BACK a pause."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._die_at = NEVER
        self._back_since: Millis | None = None

    def down(self, button: Button, shirts: Iterable[Shirt]) -> Event | None:
        scene = self._scene
        previous, self._die_at = self._die_at, scene.now if button is DIE else NEVER
        if button is BACK:
            self._back_since = scene.now
            return None
        hammered = button is DIE and scene.now - previous < scene.settings.timings.die_repeat_ms
        if hammered and not scene.sightings.on_new_mat_since(shirts, previous):
            return None
        return Press(scene.now, button)

    def chose(self) -> None:
        """A move between two presses of DIE makes them two rolls."""
        self._die_at = NEVER

    def up(self, button: Button, meant: bool) -> Event | None:
        if button is not BACK or self._back_since is None:
            return None
        self._back_since = None
        return Press(self._scene.now, BACK) if meant else None

    def held(self) -> Event | None:
        scene = self._scene
        if self._back_since is None or not scene.reached(self._back_since + scene.settings.timings.hold_ms):
            return None
        self._back_since = None
        return Pause(scene.now)
