"""Counts each finished game towards the journey, and shows the children where they are on it."""

from __future__ import annotations

from dataclasses import replace

from companion.rules.journey import JOURNEY, STEPS, Progress
from companion.table.effects import KeepProgress
from companion.table.events import Event, Tick
from companion.table.screen import Layer, Screen
from companion.view import Milestone, Millis, View

OTHER_CHILDREN: Millis = 600_000  # after so long with no hand, whoever comes may never have played


class Journey(Layer):
    """With `keeps`, the progress outlasts a restart."""

    def __init__(self, inner: Screen, keeps: bool) -> None:
        super().__init__(inner)
        self._keeps, self._kept = keeps, self.scene.progress
        self._game_id = ""
        self._before: Progress = self.scene.progress  # that game, since BACK can take its ending back
        self._ended = self._deserted = False

    def handle(self, event: Event) -> Screen:
        super().handle(event)
        if isinstance(event, Tick):
            self._count()
            scene, deserted = self.scene, self.scene.reached(self.scene.touched_at + OTHER_CHILDREN)
            scene.group += self._deserted and not deserted and self._keeps
            self._deserted = deserted
        return self

    def view(self) -> View:
        scene, view = self.scene, self.inner.view()
        if not (scene.step if self.game else scene.level == JOURNEY):
            return view
        progress = scene.progress
        return replace(view, journey=Milestone(progress.step, len(STEPS), progress.games, progress.wins))

    def _count(self) -> None:
        scene, game = self.scene, self.game
        if game and game.id != self._game_id:
            self._game_id, self._before, self._ended = game.id, scene.progress, game.position.over
        if game and game.position.over != self._ended:
            self._ended, scene.progress = (
                game.position.over,
                self._before.after(game.outcome, bool(scene.step)),
            )
        if self._keeps and scene.progress != self._kept:
            self._kept = scene.progress
            scene.do(KeepProgress(scene.progress))
