"""Times every frame of whole games, which the demo's players play on the virtual clock."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from companion.devices.display import OffScreen
from companion.rules.board import STANDARD_BOARD
from companion.rules.names import SHIRTS
from companion.runtime.running import LaunchOptions
from companion.runtime.wiring import wire_up
from companion.scripting.demo import Players
from companion.scripting.script import Script
from companion.settings import Settings
from companion.settings.file import SettingsFile
from companion.table.stack import play_mode
from companion.view import Millis, View

SIZE = 800, 480


def frame_times(games: int) -> list[float]:
    """In ms. They include each view's first frame, and the making of every picture and sentence."""
    screen, times = OffScreen(SIZE), []

    def show(view: View, now: Millis) -> Millis | None:
        began = time.perf_counter()
        if screen.changed(view, now):
            times.append(1000 * (time.perf_counter() - began))
        return screen.due

    for game in range(games):
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder)
            table = data, SettingsFile(None, data), Settings(), STANDARD_BOARD
            with wire_up(
                LaunchOptions(*table, virtual=True, scripted=True, seed=str(game)), play_mode
            ) as running:
                running.loop.outputs.append(show)
                running.start()
                Players(Script(running), lambda told: None).play(SHIRTS[: 4 - game % 3])
    return times
