"""What makes QEMU's plain machine a Pi: a model, and a GPIO chip and a panel in shared memory."""

from __future__ import annotations

import mmap
import os
import struct
from pathlib import Path

import pygame

from emulated_pi.host import run

MEGABYTES = 1024
FOR_LINUX = 960  # the rest holds the two devices
PANEL_SIZE = (320, 240)
_RAM, _PANEL, _GPIO = 0x4000_0000, 0x7E00_0000, 0x7F00_0000
_LEVELS = _GPIO + 0x34  # the BCM2711's register of its first 32 pins
_PANEL_BYTES = PANEL_SIZE[0] * PANEL_SIZE[1] * 2

_PI = f"""
/ {{
    model = "Raspberry Pi 4 Model B Rev 1.5";
    system {{ linux,revision = <0xa03115>; }};
    gpio@{_GPIO:x} {{
        compatible = "brcm,bcm2711-gpio";
        reg = <0 {_GPIO} 0 0x1000>;
        interrupts = <0 200 4>, <0 201 4>, <0 202 4>;
        gpio-controller;
        #gpio-cells = <2>;
        interrupt-controller;
        #interrupt-cells = <2>;
    }};
    framebuffer@{_PANEL:x} {{
        compatible = "simple-framebuffer";
        reg = <0 {_PANEL} 0 {_PANEL_BYTES}>;
        width = <{PANEL_SIZE[0]}>;
        height = <{PANEL_SIZE[1]}>;
        stride = <{PANEL_SIZE[0] * 2}>;
        format = "r5g6b5";
    }};
}};
"""


def write_device_tree(qemu: list[str], file: Path) -> None:
    run(*qemu, "-machine", f"dumpdtb={file}")
    source = run("dtc", "--quiet", "-I", "dtb", "-O", "dts", file).decode()
    run("dtc", "--quiet", "-I", "dts", "-O", "dtb", "-o", file, stdin=(source + _PI).encode())


class Board:
    """The machine's memory. The Pi's real GPIO driver reads its registers there."""

    def __init__(self) -> None:
        self.descriptor = os.memfd_create("pi")
        os.ftruncate(self.descriptor, MEGABYTES << 20)
        self._memory = mmap.mmap(self.descriptor, MEGABYTES << 20)
        self.ground()

    def ground(self, *pins: int) -> None:
        """These pins are low, as under a pressed button, and all others high."""
        struct.pack_into("<I", self._memory, _LEVELS - _RAM, 0xFFFF_FFFF ^ sum(1 << pin for pin in pins))

    def panel(self) -> pygame.Surface:
        pixels = pygame.Surface(PANEL_SIZE, 0, 16, (0xF800, 0x7E0, 0x1F, 0))
        pixels.get_buffer().write(self._memory[_PANEL - _RAM : _PANEL - _RAM + _PANEL_BYTES])
        picture = pygame.Surface(PANEL_SIZE, 0, 24)
        picture.blit(pixels, (0, 0))
        return picture

    def close(self) -> None:
        self._memory.close()
        os.close(self.descriptor)
