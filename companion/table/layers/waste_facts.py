"""Each container brings a fact about sorting waste."""

from __future__ import annotations

from dataclasses import replace

from companion.rules.names import Zone
from companion.rules.position import Position
from companion.table.events import Event
from companion.table.screen import Layer, Screen
from companion.table.turn.prompts import PILE_LOW
from companion.view import BoardStage, EndingStage, Millis, View

FACT_LASTS: Millis = 12_000


def has_room(view: View) -> bool:
    """Whether a rule or a fact may be the note. A low pile gives way, since the board shows that too."""
    return view.note in (None, PILE_LOW)


class WasteFacts(Layer):
    def __init__(self, inner: Screen) -> None:
        super().__init__(inner)
        self._before: Position | None = None
        self._garden: Zone | None = None  # whose fact is due
        self._shown_at: Millis | None = None

    def handle(self, event: Event) -> Screen:
        super().handle(event)
        position = self.game.position if self.game else None
        before, self._before = self._before, position
        if not position or position.phase == "lost":
            self._garden = None
        elif before and before.phase == "greet" and (placed := position.containers - before.containers):
            self._garden, self._shown_at = min(placed), None
        elif self._garden not in position.containers:
            self._garden = None
        elif self._shown_at is None:
            self._shown_at = self.scene.now if self._fits(self.inner.view()) else None
        elif position.phase != "won" and self.scene.waited(self._shown_at, FACT_LASTS):
            self._garden = None
        return self

    def view(self) -> View:
        view, scene = self.inner.view(), self.scene
        if not self._garden or not self._fits(view):
            return view
        return replace(view, note=scene.town.fact(self._garden, scene.settings.language))

    def _fits(self, view: View) -> bool:
        shown = isinstance(view.stage, BoardStage) and self.core.in_a_game
        return (shown or isinstance(view.stage, EndingStage)) and has_room(view)
