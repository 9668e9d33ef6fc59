"""What `trashfree card --display` writes for each display. hardware/displays.md explains them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Preset(NamedTuple):
    config: tuple[str, ...]  # lines for config.txt
    settings: Mapping[str, object]  # by dotted key


def _pitft(overlay: str) -> Preset:
    """Its four buttons are the table's, and the LEDs whose pins they take move to the buttons' old ones."""
    buttons = {"pins.die": 17, "pins.next": 22, "pins.ok": 23, "pins.back": 27}
    leds = {"pins.leds.A": 5, "pins.leds.B": 6, "pins.leds.C": 16, "pins.leds.D": 26}
    settings = {"display.output": "fb_ili9340", **buttons, **leds}
    return Preset(("dtparam=spi=on", f"dtoverlay={overlay},rotate=90,speed=32000000"), settings)


PRESETS = {
    "hdmi": Preset((), {}),
    "touch-display": Preset((), {"display.output": "kms"}),
    "touch-display-2": Preset((), {"display.output": "kms", "display.rotate": 90}),
    "ili9341": Preset(
        (
            "dtparam=spi=on",
            "dtoverlay=fbtft,spi0-0,ili9341,bgr,dc_pin=24,reset_pin=25,rotate=90,speed=32000000",
        ),
        {"display.output": "fb_ili9341"},
    ),
    "ili9486": Preset(
        ("dtparam=spi=on", "dtoverlay=piscreen,speed=16000000,rotate=90"),
        {"display.output": "fb_ili9486", "pins.leds.A": 2, "pins.leds.B": 3},
    ),
    "display-hat-mini": Preset(
        (
            "dtoverlay=spi0-2cs,no_miso",
            "dtoverlay=fbtft,spi0-1,st7789v,width=240,height=320,rotate=90",
            "dtparam=dc_pin=9,led_pin=13,speed=40000000",  # the firmware reads only 98 characters of a line
        ),
        {"display.output": "fb_st7789v", "pins.back": 24, "pins.leds": {}},
    ),
    "pitft28-resistive": _pitft("pitft28-resistive"),
    "pitft28-capacitive": _pitft("pitft28-capacitive"),
}
