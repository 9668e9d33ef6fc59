"""The Pico's readers, with the colour strip that shares its cable."""

from __future__ import annotations

from contextlib import closing

from companion.devices.link import Link
from companion.devices.ports import SerialPorts
from companion.devices.strip import ColourStrip
from companion.runtime.clocks import Input
from companion.runtime.running import RunningTable
from companion.virtual.pico import SWEEP


def plug_in(running: RunningTable) -> Input:
    settings, port, keep = running.table.scene.settings, running.launch.port, running.cleanup.enter_context
    ports = (
        running.virtual.pico if running.virtual and not port else SerialPorts(port or settings.readers.port)
    )
    link = keep(closing(Link(ports, len(settings.readers.zones), running.loop.inbox.post, running.clock.now)))
    running.loop.lights.append(keep(closing(ColourStrip(settings.strip, link.send_lights))).show)
    return Input(link.poll, SWEEP)
