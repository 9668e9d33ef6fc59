"""One-switch play: the choices advance by themselves, and DIE takes one."""

from __future__ import annotations

from dataclasses import replace

from companion.table.events import DIE, NEXT, OK, Event, Press, Tick
from companion.table.screen import Layer, Screen
from companion.view import DIE_BUTTON, NEXT_BUTTON, OK_BUTTON, Message, Millis, Say, View

FIRST_CHOICE: Millis = 1000  # time to see the roll
_OWN_WORDS = {"greet": "switch.greet", "won": "switch.won", "lost": "switch.lost", "idle": "idle"}
_SCANNED = ("join", "menu")


def _for_grown_ups(view: View) -> bool:
    return view.screen.startswith(("setup", "readers"))


class OneSwitch(Layer):
    def handle(self, event: Event) -> Screen:
        if not self.scene.settings.access.one_switch or _for_grown_ups(view := self.inner.view()):
            return super().handle(event)
        if isinstance(event, Press):
            self.since = self.scene.now
            if event.button is DIE and view.choice and not self._roll_is_due(view):
                event = Press(event.at, OK)
        elif isinstance(event, Tick):
            wait = self.scene.settings.timings.scan_ms if view.choice else FIRST_CHOICE
            if not self._scans(view):
                self.since = self.scene.now
            elif self.scene.waited(self.since, wait):
                self.since = self.scene.now
                super().handle(Press(event.at, NEXT))
                self.scene.waited(self.since, self.scene.settings.timings.scan_ms)
        return super().handle(event)

    def _roll_is_due(self, view: View) -> bool:
        game = self.game
        return view.screen == "opening" or (
            view.screen == "game" and game is not None and game.position.phase == "roll"
        )

    def _scans(self, view: View) -> bool:
        if view.screen == "game" and (game := self.game):
            position = game.position
            return position.phase != "roll" and position.actor not in game.coached
        return view.screen in _SCANNED

    def view(self) -> View:
        view = self.inner.view()
        picture = view.prompt.picture
        if not self.scene.settings.access.one_switch or _for_grown_ups(view):
            return view
        if not {OK_BUTTON, NEXT_BUTTON} & set(picture):
            return view
        usual = ("switch.this" if view.choice else "switch.wait") if self._scans(view) else "switch.ready"
        icons = (*(icon for icon in picture if icon.name != "button"), DIE_BUTTON)
        return replace(view, prompt=Say(Message(_OWN_WORDS.get(view.prompt.message.id, usual)), icons))
