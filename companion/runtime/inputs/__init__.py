"""Each module here is one kind of input. Its `plug_in` opens the device, and is found by the wiring."""

from __future__ import annotations

import importlib
import pkgutil

from companion.runtime.clocks import Input
from companion.runtime.running import RunningTable


def plug_all_in(running: RunningTable) -> list[Input]:
    names = sorted(found.name for found in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}").plug_in(running) for name in names]
