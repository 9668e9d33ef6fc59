"""The policy of `trashfree kiosk`."""

from __future__ import annotations

from companion.rules.game import Game
from companion.rules.journey import JOURNEY, Progress
from companion.rules.names import Shirt
from companion.table.home import Home, Start
from companion.table.kiosk.attract import Attract
from companion.table.kiosk.tidy import ThenTidy, Tidy
from companion.table.operator.effects import CountVisit
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.table.screens.join import Party
from companion.table.screens.menu import Entry
from companion.table.screens.over import Over
from companion.table.screens.play import Play
from companion.view import Icon, Item, Message
from companion.view.choice import after
from companion.words import LANGUAGES


class Kiosk(Home):
    """As at home, but whatever visitors choose or earn lasts only for their visit."""

    in_kiosk = True

    def __init__(self, scene: Scene, start: Start) -> None:
        super().__init__(scene, start)
        self.cards = scene.settings.kiosk.cards and scene.has_cardboard
        self._nothing_begun = False  # somebody has woken the kiosk, and has not started a game yet

    def at_rest(self) -> Screen:
        def invite() -> Screen:
            self._nothing_begun = True
            return self.join(Party())

        self._end_the_visit()
        return Attract(self.scene, invite)

    def give_up(self, screen: Screen) -> Screen:
        if self._nothing_begun:
            self.scene.do(CountVisit("join" if screen.played or self.scene.level != JOURNEY else "story"))
        self.abandon(screen.game)
        return self.at_rest()

    def new_group(self, first: Shirt) -> Screen:
        self._end_the_visit()
        return self.join(Party((first,)))

    def play(self, game: Game) -> Screen:
        self._nothing_begun = False
        return super().play(game)

    def settings_entries(self) -> list[Entry]:
        scene = self.scene

        def next_language() -> None:
            scene.visitors_language = after(scene.language, list(LANGUAGES))

        item = Item(
            Message("pause.language"), Icon("language"), Message("text", text=LANGUAGES[scene.language])
        )
        return [Entry("language", item, next_language)]

    def ended(self, play: Play) -> Screen:
        def tidy(asked: bool) -> Screen:
            return Tidy(self.scene, play.game, lambda: self.again(play.game, tidied=True), asked)

        if not self.cards:
            return super().ended(play)
        over = super().ended(play) if play.journey_step else Over(play, lambda: tidy(True), self.paused)
        return ThenTidy(over, lambda: tidy(False))

    def _end_the_visit(self) -> None:
        scene, self._nothing_begun = self.scene, False
        scene.level, scene.progress, scene.visitors_language = scene.usual_level, Progress(), None
        scene.group += 1
