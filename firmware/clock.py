"""Time, on counters that wrap."""

import time

ticks_ms, ticks_us = time.ticks_ms, time.ticks_us  # type: ignore[attr-defined]
ticks_diff, sleep_us = time.ticks_diff, time.sleep_us  # type: ignore[attr-defined]


LONG_AGO = 1 << 29  # a stamp from more than half a lap ago seems to lie in the future


def ms_since(stamp: int) -> int:
    age: int = ticks_diff(ticks_ms(), stamp)
    return age if age >= 0 else LONG_AGO


def us_since(stamp: int) -> int:
    age: int = ticks_diff(ticks_us(), stamp)
    return age if age >= 0 else LONG_AGO


def wait_until(stamp: int, us: int) -> None:
    """Sleep until that many microseconds have passed since a `ticks_us` stamp."""
    left = us - us_since(stamp)
    if left > 0:
        sleep_us(left)
