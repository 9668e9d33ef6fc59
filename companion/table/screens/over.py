"""A win or a loss."""

from __future__ import annotations

from collections.abc import Callable

from companion.rules.game import Game
from companion.table.events import BACK, OK, Button, Event, Pause
from companion.table.screen import Bookmark, Screen
from companion.table.screens.play import Play
from companion.view import OK_BUTTON, EndingStage, Icon, Lights, Message, Say, View


class Over(Screen):
    def __init__(self, play: Play, again: Callable[[], Screen], paused: Callable[[Screen], Screen]) -> None:
        super().__init__(play.scene)
        self._play, self._again, self._paused = play, again, paused

    @property
    def game(self) -> Game:
        return self._play.game

    def bookmark(self) -> Bookmark:
        play = self._play.bookmark()
        return lambda: play() and self

    def handle(self, event: Event) -> Screen:
        return self._paused(self) if isinstance(event, Pause) else super().handle(event)

    def press(self, button: Button) -> Screen:
        if button is BACK:  # a real die's face may have been entered wrongly
            self._play.take_back()
            return self._play
        return self._again() if button is OK else self

    def view(self) -> View:
        position = self.game.position
        won = position.phase == "won"
        cheering = won and not self.scene.reached(self.since + self.scene.settings.timings.chore_blink_ms)
        return View(
            "over",
            EndingStage(position, self.since),
            Say(Message("won" if won else "lost"), (Icon("trophy" if won else "new-game"), OK_BUTTON)),
            chores=tuple(chore for chore in self._play.chores if won and chore.thing == "container"),
            lights=Lights(blinking=position.containers if cheering else frozenset()),
            choice="play again",
        )
