"""The last screen of `trashfree setup`."""

from __future__ import annotations

from companion.table.effects import Quit
from companion.table.events import Event, Tick
from companion.table.screen import Screen
from companion.table.setup.step import TICK
from companion.view import Icon, Message, Millis, PosterStage, Say, View

LINGER: Millis = 2000


class Farewell(Screen):
    _asked_to_quit = False

    def handle(self, event: Event) -> Screen:
        if isinstance(event, Tick) and not self._asked_to_quit and self.scene.reached(self.since + LINGER):
            self._asked_to_quit = True
            self.scene.do(Quit())
        return self

    def view(self) -> View:
        return View("setup-done", PosterStage((Icon("setup"), TICK)), Say(Message("setup.over"), (TICK,)))
