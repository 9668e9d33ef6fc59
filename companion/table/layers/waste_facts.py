"""Each container brings a fact about sorting waste."""

from __future__ import annotations

from dataclasses import replace

from companion.rules.names import Zone
from companion.rules.position import Position
from companion.settings.town import Town
from companion.table.screen import Layer, Screen
from companion.table.turn.prompts import PILE_LOW
from companion.view import BoardStage, EndingStage, Millis, View

FACT_LASTS: Millis = 12_000


def has_room(view: View) -> bool:
    """Whether a lesson may be the note. A low pile gives way, since the board shows that too."""
    return view.note in (None, PILE_LOW)


class WasteFacts(Layer):
    """Also gives every screen the town's bin colours."""

    def __init__(self, inner: Screen, town: Town) -> None:
        super().__init__(inner)
        self._town = town
        self._before: Position | None = None
        self._garden: Zone | None = None  # whose fact is due
        self._shown_at: Millis | None = None

    def view(self) -> View:
        view = self.inner.view()
        if self._town.bins:
            view = replace(view, look=replace(view.look, bins=self._town.bins))
        stage = view.stage
        if view.screen not in ("game", "over") or not isinstance(stage, BoardStage | EndingStage):
            self._before = None
            return view
        self._follow(stage.position)
        if not self._garden or not has_room(view):
            return view
        if self._shown_at is None:
            self._shown_at = self.scene.now
        if stage.position.phase != "won" and self.scene.waited(self._shown_at, FACT_LASTS):
            self._garden = None
            return view
        return replace(view, note=self._town.fact(self._garden, self.scene.settings.language))

    def _follow(self, position: Position) -> None:
        before, self._before = self._before, position
        if before and before.phase == "greet" and (placed := position.containers - before.containers):
            self._garden, self._shown_at = min(placed), None
        elif self._garden not in position.containers or position.phase == "lost":
            self._garden = None
