"""From every screen, doing nothing leads back to the attract mode."""

from __future__ import annotations

from collections.abc import Callable

from companion.rules.game import Game
from companion.table.events import ButtonDown, Event, Pause, Press, Tick
from companion.table.kiosk.attract import Attract
from companion.table.screen import Layer, Screen
from companion.view import OK_BUTTON, Icon, Message, PosterStage, Say, View


class Idle(Layer):
    """Only a button going down or a shirt arriving counts, so a stuck button keeps nothing awake."""

    def __init__(self, inner: Screen, give_up: Callable[[Game | None], Screen]) -> None:
        super().__init__(inner)
        self._give_up = give_up
        self._active_at = self.scene.now
        self._asking = False

    def handle(self, event: Event) -> Screen:
        if isinstance(event, ButtonDown):
            self._active_at = self.scene.now
        elif self._asking and isinstance(event, Press | Pause):
            self._asking = False  # the press answers the question, and does nothing to the game
            return self
        elif isinstance(event, Tick):
            self._watch()
        return super().handle(event)

    def _watch(self) -> None:
        scene, game, kiosk = self.scene, self.game, self.scene.settings.kiosk
        if (arrived_at := scene.sightings.last_arrival(self.shirts)) > self._active_at:
            self._active_at, self._asking = arrived_at, False
        if isinstance(self.core, Attract) or not scene.waited(self._active_at, kiosk.ask_after_s * 1000):
            return
        self._asking = game is not None and not game.outcome
        if not self._asking or scene.waited(
            self._active_at, (kiosk.ask_after_s + kiosk.give_up_after_s) * 1000
        ):
            self._asking = False
            self.inner = self._give_up(game)

    def view(self) -> View:
        if not self._asking:
            return self.inner.view()
        shirts = tuple(Icon("shirt", shirt) for shirt in self.shirts)
        prompt = Say(Message("idle"), (Icon("question"), OK_BUTTON))
        return View("still-playing", PosterStage(shirts), prompt, choice="go on")
