"""One-switch play: the choices advance by themselves, and DIE takes one."""

from __future__ import annotations

from dataclasses import replace

from companion.table.events import DIE, NEXT, OK, Event, Press, Tick
from companion.table.screen import Layer, Screen
from companion.view import DIE_BUTTON, NEXT_BUTTON, OK_BUTTON, Message, Millis, Say, View

FIRST_CHOICE: Millis = 1000  # time to see the roll
_OWN_WORDS = {"greet": "switch.greet", "won": "switch.won", "lost": "switch.lost", "idle": "idle"}


class OneSwitch(Layer):
    def handle(self, event: Event) -> Screen:
        if not self._on:
            return super().handle(event)
        view = self.inner.view()
        if isinstance(event, Press):
            self.since = self.scene.now
            if event.button is DIE and view.choice and not self.core.roll_is_due:
                event = Press(event.at, OK)
        elif isinstance(event, Tick):
            wait = self.scene.settings.timings.scan_ms if view.choice else FIRST_CHOICE
            if not self.core.offers_choices:
                self.since = self.scene.now
            elif self.scene.waited(self.since, wait):
                self.since = self.scene.now
                super().handle(Press(event.at, NEXT))
                self.scene.waited(self.since, self.scene.settings.timings.scan_ms)
        return super().handle(event)

    @property
    def _on(self) -> bool:
        return self.scene.settings.access.one_switch and not self.core.for_grown_ups

    def view(self) -> View:
        view = self.inner.view()
        picture = view.prompt.picture
        if not self._on or not {OK_BUTTON, NEXT_BUTTON} & set(picture):
            return view
        usual = (
            ("switch.this" if view.choice else "switch.wait") if self.core.offers_choices else "switch.ready"
        )
        icons = (*(icon for icon in picture if icon.name != "button"), DIE_BUTTON)
        return replace(view, prompt=Say(Message(_OWN_WORDS.get(view.prompt.message.id, usual)), icons))
