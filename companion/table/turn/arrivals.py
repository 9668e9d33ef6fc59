"""What a shirt's arrival in a zone means for the game, and what DIE means while one is landing."""

from __future__ import annotations

from typing import Protocol

from companion.rules.actions import Action, Leave, Move, Skip
from companion.rules.game import Game
from companion.rules.names import Shirt, Zone
from companion.rules.position import Position
from companion.table.events import DIE, Button
from companion.table.scene import Scene
from companion.view import Millis

SECOND_LOOK: Millis = 250


class Turns(Protocol):
    """The game in progress, as arrivals need it."""

    scene: Scene
    step_at: Millis  # when the present step of the turn began

    @property
    def game(self) -> Game: ...

    def become(self, game: Game) -> None: ...

    def roll(self) -> None: ...

    def too_early(self) -> None: ...


def step_to(position: Position, shirt: Shirt, zone: Zone) -> Action | None:
    """The legal `move` or `leave` that takes this shirt there."""
    action = Leave(shirt, zone) if position.phase == "leave" else Move(zone)
    return action if shirt == position.actor and action in position.legal() else None


def arrive(game: Game, shirt: Shirt, zone: Zone, may_skip: bool) -> Game | None:
    """The game once the arrival is used, or None if it must keep waiting."""
    position = game.position
    if position.zone_of(shirt) == zone:
        return game
    if action := step_to(position, shirt, zone):
        return game.play(action)
    if may_skip and position.phase == "power" and (action := step_to(position.play(Skip()), shirt, zone)):
        return game.play_all([Skip(), action])
    moved_last = game.actions and isinstance(game.actions[-1], Move | Leave)
    if moved_last and (action := step_to(game.positions[-2], shirt, zone)):
        return game.take_back().play(action)  # a change of mind
    return None


class Arrivals:
    """Plays the shirts' arrivals and the presses of DIE, in the order that the children meant."""

    def __init__(self, turns: Turns) -> None:
        self._turns, self._scene, self._sightings = turns, turns.scene, turns.scene.sightings
        self._die_at: Millis | None = None  # a press that has yet to be answered

    def follow(self) -> None:
        self._use_arrivals()
        self._finish_the_press()

    def press(self, button: Button) -> None:
        """Quick children press the die while the last shirt is still landing."""
        now, position = self._scene.now, self._turns.game.position
        self._die_at = now if button is DIE else None
        zone = self._sightings.about_to_arrive(position.actor, now)
        if button is DIE and zone and step_to(position, position.actor, zone):
            self._sightings.hurry(position.actor, now)
            self._use_arrivals()
        self._finish_the_press()

    def _use_arrivals(self) -> None:
        turns = self._turns
        while not turns.game.outcome:
            for shirt, arrival in self._sightings.waiting(turns.game.position.setup.players):
                if game := arrive(turns.game, shirt, arrival.zone, may_skip=arrival.at > turns.step_at):
                    arrival.waiting = False
                    if game is not turns.game:
                        turns.become(game)
                    break
            else:
                return

    def _finish_the_press(self) -> None:
        """A glimpse must not skip a superpower or change a mind, so the press waits for a second look."""
        if self._die_at is None or (self._landing() and not self._scene.reached(self._die_at + SECOND_LOOK)):
            return
        pressed_at, self._die_at = self._die_at, None
        if self._turns.game.position.phase == "roll":
            self._turns.roll()
            self._use_arrivals()
        elif self._turns.step_at < pressed_at:
            self._turns.too_early()

    def _landing(self) -> bool:
        game, now = self._turns.game, self._scene.now
        zones = {shirt: self._sightings.about_to_arrive(shirt, now) for shirt in game.position.setup.players}
        games = (arrive(game, shirt, zone, may_skip=True) for shirt, zone in zones.items() if zone)
        return any(after and after is not game for after in games)
