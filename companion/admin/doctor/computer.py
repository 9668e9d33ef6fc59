"""The computer's own parts: permissions, pins, display and sound."""

from __future__ import annotations

import os
import time
from contextlib import ExitStack, closing

import pygame

from companion.admin.doctor.finding import Finding
from companion.admin.service.files import GROUPS
from companion.base.mistake import Mistake
from companion.devices import chip
from companion.devices.display import PanelDisplay, open_display
from companion.devices.framebuffer import find_panel
from companion.devices.gpio import Buttons, Leds
from companion.devices.mixer import Mixer
from companion.settings import Settings
from companion.table.events import ButtonDown, Event
from companion.voice.clips import Clips

LONGEST_CHIME = 1000  # ms


def check_permissions() -> Finding:
    if not chip.on_a_pi():
        return Finding("permissions", "skip", "this is not a Raspberry Pi, so no groups are needed")
    import grp

    mine = {os.getegid(), *os.getgroups()}
    missing = [
        group.gr_name for group in grp.getgrall() if group.gr_name in GROUPS and group.gr_gid not in mine
    ]
    if missing and os.geteuid():
        remedy = f"Run 'sudo usermod -aG {','.join(missing)} $USER', and log in again"
        return Finding("permissions", "fail", f"this user is not in {', '.join(missing)}", remedy)
    return Finding("permissions", "ok", "this user may use the pins, display, sound and serial ports")


def check_gpio(settings: Settings) -> Finding:
    if not chip.on_a_pi():
        return Finding("gpio", "skip", "this is not a Raspberry Pi", "Play with 'trashfree play --virtual'")
    events: list[Event] = []
    try:
        with ExitStack() as claimed:
            pins = claimed.enter_context(closing(chip.open_pins()))
            buttons = claimed.enter_context(closing(Buttons(pins, settings.pins, 0, events.append)))
            claimed.enter_context(closing(Leds(pins, settings.pins.leds)))
            time.sleep(0.02)  # for the pull-ups to lift long wires
            buttons.sample(0)
    except Mistake as mistake:
        if "busy" in mistake.cause:
            mistake.remedy = f"If a table is running, it holds the pins. {mistake.remedy}"
        return Finding.of("gpio", mistake)
    if down := [event.button.upper() for event in events if isinstance(event, ButtonDown)]:
        remedy = "If nobody is pressing it, free it, or move its wire from NC to NO"
        return Finding("gpio", "fail", f"held down: {', '.join(down)}", remedy)
    return Finding("gpio", "ok", f"4 buttons at rest, and {len(settings.pins.leds)} LED pins free")


def check_display(settings: Settings) -> Finding:
    try:
        display = open_display(settings.display)
    except Mistake as mistake:
        if chip.on_a_pi() or settings.display.output != "auto":
            return Finding.of("display", mistake)
        return Finding("display", "warn", "there is no desktop", "Run this on one, or try 'trashfree demo'")
    with closing(display):
        if isinstance(display, PanelDisplay):
            output = settings.display.output
            return Finding("display", "ok", f"the panel {find_panel() if output == 'auto' else output}")
        driver, (width, height) = pygame.display.get_driver(), pygame.display.get_window_size()
    if driver in ("dummy", "offscreen"):
        return Finding("display", "warn", f"SDL's {driver} driver shows nothing", "Unset SDL_VIDEODRIVER")
    return Finding("display", "ok", f"{width}x{height}, through {driver}")


def check_sound(settings: Settings, chime: bool) -> Finding:
    if not settings.sound.volume:
        return Finding("sound", "skip", "the volume is 0", "To hear the table, raise sound.volume")
    mixer = Mixer()
    if not mixer.open():
        remedy = "The table plays without. To add a speaker, see hardware/extras.md; 'aplay -l' must list it"
        return Finding("sound", "warn", "no sound device can be opened", remedy)
    with closing(mixer):
        driver = pygame.mixer.get_driver()
        if driver in ("dummy", "disk"):
            return Finding("sound", "warn", f"SDL's {driver} driver is silent", "Unset SDL_AUDIODRIVER")
        if not chime:
            return Finding("sound", "ok", f"opens through {driver}")
        mixer.volume(settings.sound.volume)
        if not (length := mixer.sound(Clips().sound("container"), LONGEST_CHIME)):
            return Finding("sound", "warn", "the chime cannot be played", "Install trashfree again")
        time.sleep(length / 1000)
    remedy = "If you heard nothing, check the speaker's wires, and its level in 'alsamixer'"
    return Finding("sound", "ok", f"played a chime through {driver}", remedy)
