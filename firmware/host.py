"""Serving the Pi: its greeting, its lights, the mats that it watches, and what happens when it goes quiet."""

from clock import ms_since, sleep_us, ticks_ms, us_since, wait_until
from link import Link
from machine import WDT
from mat import Mat
from strip import Strip

PROTOCOL = 1
AWAY_MS = 3000  # the Pi repeats its lights and its watch at least once a second
WATCHDOG_MS = 8000
MARGIN_US = 400  # no work begins this close to the end of a wait
NAP_US = 5000


class Host:
    """The Pi, as the scan sees it. All its work is done while the scan would be waiting anyway."""

    def __init__(self, link: Link, strip: Strip, mats: list[Mat]) -> None:
        self._link, self._strip, self._mats = link, strip, mats
        self._heard_at: int | None = None
        self._watched_at = ticks_ms()
        self._watchdog: WDT | None = None
        self._greeted = False
        self.watched: list[Mat] = []

    def serve(self, stamp: int, us: int) -> None:
        """Work until `us` after `stamp`. Only this reads input, so a flood cannot slow the scan."""
        if self._heard_at is None or ms_since(self._heard_at) > AWAY_MS:
            self._heard_at = None
            self._strip.want_away_sign()
        if self.watched and ms_since(self._watched_at) > AWAY_MS:
            self.watched = []
        if self._watchdog:
            self._watchdog.feed()
        if self._greeted:
            self._greeted = False
            chips = ",".join([mat.health() for mat in self._mats])
            self._link.send(f"TABLE {PROTOCOL} {len(self._mats)} chips={chips}")
        until = us - MARGIN_US
        while (spent := us_since(stamp)) < until:
            if self._strip.step():
                continue
            if (payload := self._link.receive(stamp, until)) is not None:
                self._obey(payload)
            elif until - spent > NAP_US:
                sleep_us(NAP_US // 2)
            else:
                break
        wait_until(stamp, us)

    def _obey(self, payload: bytes) -> None:
        word, _, rest = payload.partition(b" ")
        if word == b"HELLO":
            self._greeted = True
        elif not (word == b"LIGHTS" and self._strip.want(rest)) and not (
            word == b"WATCH" and self._watch(rest)
        ):
            return
        self._heard_at = ticks_ms()
        # It cannot be stopped again, and would fire while files are copied. Flashing sends no good line.
        self._watchdog = self._watchdog or WDT(timeout=WATCHDOG_MS)

    def _watch(self, words: bytes) -> bool:
        """False, with nothing changed, if they are not numbers. A reader that is not wired is ignored."""
        numbers = words.split()
        if not all(number.isdigit() for number in numbers):
            return False
        wanted = [int(number.decode()) for number in numbers]
        self.watched, self._watched_at = [mat for mat in self._mats if mat.number in wanted], ticks_ms()
        return True
