"""The table as the checks meet it: a power switch, four buttons, a display, and what it has stored."""

from __future__ import annotations

import json
import shlex
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from companion.admin.service.files import DATA, USER
from companion.settings import Pins
from emulated_pi.disk import Fat
from emulated_pi.host import CheckFailed, trashfree, wait_for
from emulated_pi.machine import Machine

_SQLITE = f"setpriv --reuid={USER} --regid={USER} --clear-groups sqlite3 -readonly {DATA}/games.sqlite"


class Pi:
    def __init__(self, release: str, folder: Path) -> None:
        self.release, self.folder = release, folder
        self.boot_partition = Fat(folder / "boot.img")
        self.on_hdmi = False  # which of its two displays the table is set to
        self._machine: Machine | None = None
        self._last_pressed = ""

    @property
    def machine(self) -> Machine:
        if not self._machine:
            raise CheckFailed("the Pi is off")
        return self._machine

    def power_on(self, with_hdmi: bool = False) -> None:
        self.cut_power()
        self._machine = Machine(self.folder, with_hdmi)

    def cut_power(self) -> None:
        machine, self._machine = self._machine, None
        if machine:
            machine.cut_power()

    def set_display(self, on_hdmi: bool) -> None:
        """For the table's next start. Nothing else is written to the card on the way."""
        settings, output = f"{DATA}/settings.toml", "kms" if on_hdmi else "/dev/fb0"
        self.machine.run(
            f"sed -i 's|^output = .*|output = \"{output}\"|' {settings} && sync {settings} {DATA}"
        )
        self.on_hdmi = on_hdmi

    def keep_picture(self, name: str) -> pygame.Surface:
        picture = self.machine.hdmi() if self.on_hdmi else self.machine.board.panel()
        pygame.image.save(picture, self.folder / "pictures" / f"{name}.png")
        return picture

    def status(self) -> tuple[str, str]:
        """The screen that is on, and what OK would take, as the table tells systemd."""
        text = self.machine.run("systemctl show --value --property=StatusText trashfree")
        screen, _, choice = text.partition(": ")
        return screen, choice

    def wait_for_screen(self, *names: str) -> None:
        wait_for(f"the screen {' or '.join(names)}", lambda: self.status()[0] in names, 400, every=2)

    def query(self, select: str) -> str:
        return self.machine.run(f"{_SQLITE} -cmd '.timeout 20000' {shlex.quote(select)}")

    def record(self) -> str:
        return self.query("SELECT record FROM games ORDER BY sequence DESC LIMIT 1")

    def position(self) -> dict[str, Any]:
        """What the stored game amounts to."""
        (self.folder / "game.trashfree").write_text(self.record() + "\n")
        position: dict[str, Any] = json.loads(trashfree("replay", "--json", self.folder / "game.trashfree"))
        return position

    def hold(self, button: str, seconds: float) -> None:
        self.machine.board.ground(getattr(Pins(), button))
        time.sleep(seconds)
        self.machine.board.ground()

    def press(self, button: str, look: Callable[[], object] | None = None) -> None:
        """Keeps the button down until `look` sees a change. A slow table may need it let go for longer."""
        look = look or self.status
        before = look()
        again, self._last_pressed = button == self._last_pressed, button
        for rest in (1 if again else 0.2, 3, 8):
            time.sleep(rest)
            self.machine.board.ground(getattr(Pins(), button))
            try:
                wait_for("the press", lambda: look() != before, 20, every=0.1)
                return
            except CheckFailed:
                print(f"            {button.upper()} had no effect, and is pressed again")
            finally:
                self.machine.board.ground()
        raise CheckFailed(f"{button.upper()} does nothing on {self.status()}")

    def pick(self, choice: str) -> None:
        """NEXT, until OK would take that."""
        passed: list[str] = []
        while (now := self.status()[1]) != choice:
            if passed.count(now) > 2:
                raise CheckFailed(f"NEXT never comes to {choice!r}, only to {passed}")
            passed.append(now)
            self.press("next")

    def take(self, choice: str) -> None:
        self.pick(choice)
        self.press("ok")
