"""Each module here is one kind of input. Its `plug_in` opens the device, if this table has one."""

from __future__ import annotations

import importlib
import pkgutil

from companion.runtime.clocks import Input
from companion.runtime.running import RunningTable


def plug_all_in(running: RunningTable) -> list[Input]:
    names = sorted(found.name for found in pkgutil.iter_modules(__path__))
    inputs = (importlib.import_module(f"{__name__}.{name}").plug_in(running) for name in names)
    return [each for each in inputs if each]
