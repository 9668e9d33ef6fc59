"""The policy of `trashfree play`: which screen follows which. The kiosk's builds on it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.rules.dice import Dice
from companion.rules.game import Game
from companion.rules.names import Shirt
from companion.rules.position import Setup
from companion.settings.town import Town
from companion.table.effects import Save
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.table.screens.join import Join, Party
from companion.table.screens.lay_out import Resume
from companion.table.screens.opening import Opening
from companion.table.screens.over import Over
from companion.table.screens.pause import pause_menu
from companion.table.screens.play import Play


@dataclass(frozen=True)
class Start:
    """What the command line and the store say about the first game."""

    players: tuple[Shirt, ...] = ()
    faces: tuple[int, ...] = ()
    dice_code: str | None = None
    unfinished: Game | None = None
    first_game: bool = False  # nothing was ever played on this table
    town: Town = field(default_factory=Town)


class Home:
    """Makes each screen, and tells it where it leads."""

    cards = True  # the cardboard cards and containers are in use
    volume_in_pause = True

    def __init__(self, scene: Scene, start: Start) -> None:
        self.scene, self._start = scene, start
        # The next game's, so that its opening rolls cannot be fished.
        self._dice = self._new_dice(start.faces)
        scene.level, scene.town = self.level, start.town
        self.set_up: Callable[[Callable[[], Screen]], Screen] | None = None  # the guide, given its way out

    @property
    def level(self) -> str:
        return self.scene.settings.home_level

    def first_screen(self) -> Screen:
        game = self._start.unfinished
        if self._start.players:
            self.abandon(game)
            return self.begin(Party(self._start.players))
        if game:
            levels = self.scene.settings.levels
            self.scene.level = next((name for name in levels if levels[name] == game.setup.rules), self.level)
            return Resume(self.scene, game, self.play, self.new_game)
        return self.at_rest()

    def at_rest(self) -> Screen:
        return self.join(Party())

    def join(self, party: Party) -> Screen:
        guide = self.set_up
        return Join(self.scene, party, self.opening, (lambda: guide(self.at_rest)) if guide else None)

    def opening(self, party: Party) -> Screen:
        return Opening(self.scene, party, self._dice, self.begin, self.join)

    def begin(self, party: Party) -> Screen:
        dice, self._dice = self._dice, self._new_dice()
        setup = Setup(party.shirts, self.scene.board, self.scene.settings.levels[self.scene.level])
        game = Game.start(self.scene.random_id(), setup, dice, coached=party.coached)
        self.scene.do(Save(game))
        return self.play(game)

    def play(self, game: Game) -> Screen:
        return Play(self.scene, game, paused=self.paused, ended=self.ended, cards=self.cards)

    def paused(self, behind: Screen) -> Screen:
        return pause_menu(behind, lambda: self.new_game(behind.game), self.volume_in_pause)

    def ended(self, play: Play) -> Screen:
        return Over(play, lambda: self.again(play.game), self.paused)

    def again(self, game: Game) -> Screen:
        party = Party(game.setup.players, game.coached)
        return self.begin(party) if self._start.players else self.opening(party)

    def new_game(self, old: Game | None) -> Screen:
        self.abandon(old)
        return self.join(Party())

    def abandon(self, game: Game | None) -> None:
        if game and not game.outcome:
            self.scene.do(Save(game.abandon()))

    def _new_dice(self, faces: tuple[int, ...] = ()) -> Dice:
        code = self._start.dice_code
        return Dice(code.strip().casefold() if code else self.scene.random_id(), faces)
