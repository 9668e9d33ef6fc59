"""The four buttons on GPIO pins, with the LEDs that share their chip."""

from __future__ import annotations

from contextlib import closing

from companion.devices.chip import open_pins
from companion.devices.gpio import SAMPLE, Buttons, Leds
from companion.runtime.clocks import Input
from companion.runtime.running import RunningTable


def plug_in(running: RunningTable) -> Input:
    settings, virtual, keep = running.table.scene.settings, running.virtual, running.cleanup.enter_context
    pins = keep(closing(virtual.pins if virtual else open_pins()))
    buttons = keep(
        closing(Buttons(pins, settings.pins, settings.timings.debounce_ms, running.loop.inbox.post))
    )
    running.loop.lights.append(keep(closing(Leds(pins, settings.pins.leds))).show)

    def read() -> None:
        at_rest = buttons.sample(running.clock.now())
        if virtual:
            virtual.touched = not at_rest

    return Input(read, SAMPLE, lambda: not virtual or virtual.touched)
