"""The shape of a screen, and of a layer around one."""

from __future__ import annotations

from abc import ABC, abstractmethod

from companion.rules.game import Game
from companion.rules.names import SHIRTS, Shirt
from companion.table.events import Button, Event, Press
from companion.table.scene import Scene
from companion.view import View


class Screen(ABC):
    """An event goes in and the next screen comes out. Where it leads is given to it by its mode."""

    joining = False  # a shirt that is lifted for only a second can arrive again
    watches_readers = False  # it gets every snapshot, and not only those with news

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.since = scene.now

    def handle(self, event: Event) -> Screen:
        return self.press(event.button) if isinstance(event, Press) else self

    def press(self, button: Button) -> Screen:
        return self

    @abstractmethod
    def view(self) -> View: ...

    @property
    def game(self) -> Game | None:
        """The game that is running, just over, or waiting to be resumed."""
        return None

    @property
    def shirts(self) -> tuple[Shirt, ...]:
        """Those whose tags matter now."""
        return self.game.setup.players if self.game else SHIRTS

    @property
    def core(self) -> Screen:
        """The screen inside all the layers."""
        return self


class Layer(Screen):
    """Stays while the screens inside it come and go, and may alter their events and views."""

    def __init__(self, inner: Screen) -> None:
        super().__init__(inner.scene)
        self.inner = inner

    def handle(self, event: Event) -> Screen:
        self.inner = self.inner.handle(event)
        return self

    def view(self) -> View:
        return self.inner.view()

    @property
    def game(self) -> Game | None:
        return self.inner.game

    @property
    def shirts(self) -> tuple[Shirt, ...]:
        return self.inner.shirts

    @property
    def core(self) -> Screen:
        return self.inner.core
