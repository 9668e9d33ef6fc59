"""Explains each rule when it first comes up. It only adds a note, so it can hold nobody up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.rules.actions import Leave, Move, Roll, Stay
from companion.rules.game import Game
from companion.rules.names import GARDENS, Zone
from companion.rules.position import CARRIED, Position
from companion.table.events import Event, Tick
from companion.table.layers.waste_facts import has_room
from companion.table.screen import Layer, Screen
from companion.view import ARROW, BACK_BUTTON, POWER, Icon, Message, Millis, Say, View

GLIMPSE: Millis = 1500  # a rule that was gone sooner than this gets one more showing
NEXT_RULE: Millis = 9000  # when several come up together
_THIN_PILE = 2
_SETTLED_IN = 5  # turns, after which there is room in one's head for BACK


def _rule(name: str, *picture: Icon) -> Say:
    return Say(Message(f"guide.{name}"), picture)


_GOAL = _rule("goal", Icon("container", "B"), Icon("container", "C"), ARROW, Icon("trophy"))


def rules_in_play(game: Game) -> Iterator[Say]:
    """The rules that can be seen at work just now, the most pressing first."""
    position = game.position
    pawn = Icon("shirt", position.actor)
    if position.phase == "greet":
        yield _rule("greet", Icon("greet"), ARROW, Icon("container", _unserved(position, 2)))
    if position.phase == "power":
        yield _rule("power", Icon("zone", game.setup.board.own_room(position.player)), POWER, Icon("cards"))
    if position.phase == "leave":
        yield _rule("leave", Icon("lock"), pawn, ARROW, Icon("door"))
    if position.locked:
        yield _rule("lock", Icon("cards", game.setup.rules.lock_at), ARROW, Icon("lock"))
    if position.legal() == (Stay(),):
        yield _rule("stay", Icon("lock"), pawn, Icon("stay"))
    match game.actions[-1:]:
        case (Roll(6),):
            yield _rule("six", Icon("die", 6), Icon("tick"))
        case (Roll(face),):
            yield _rule("trash", Icon("die", face), Icon("cards"), ARROW, Icon("zone", str(face)))
        case (Move() | Leave(),) if position.pile > game.positions[-2].pile:
            yield _rule("collect", Icon("cards", CARRIED), ARROW, Icon("pile"))
    if position.phase == "move" and position.legal() != (Stay(),):
        yield _rule("move", pawn, ARROW, Icon("door"))
        if game.setup.board.open_doors(len(position.pawns)) != game.setup.board.open_doors(2):
            yield _rule("side-doors", Icon("door"), Icon("cross"))
    if position.phase == "roll":
        yield _GOAL
        # Nobody would go to a garden without knowing why, so this one cannot wait for its moment.
        if game.actions:
            yield _rule("meet", Icon("greet"), ARROW, Icon("container", _unserved(position, 1)))
    if position.pile <= _THIN_PILE:
        yield _rule("pile", Icon("pile"), Icon("warning"))
    if position.phase == "roll" and game.turns >= _SETTLED_IN:
        yield _rule("back", BACK_BUTTON)


def _unserved(position: Position, shirts: int) -> Zone:
    """A garden with no container, and if there is one, with so many shirts in it."""
    free = [garden for garden in GARDENS if garden not in position.containers]
    return max(free, key=lambda garden: len(position.shirts_in(garden)) >= shirts)


class Guide(Layer):
    def __init__(self, inner: Screen, first_game: bool) -> None:
        super().__init__(inner)
        self._newcomers = first_game
        self._told: Counter[str] = Counter()  # by message: 1 for a glimpse, and 2 or more once it is told
        self._step: object = None
        self._rule: Say | None = None
        self._shown_at: Millis = 0
        self._was_over = False

    def handle(self, event: Event) -> Screen:
        super().handle(event)
        core, game, wanted = self.core, self.game, self.scene.settings.guide
        over = bool(game and game.outcome)
        if core.resting:
            self._newcomers, self._rule = True, None
            self._told.clear()
        elif wanted == "always" and not over and (self._was_over or core.joining):
            self._told.clear()
        self._was_over = over
        if isinstance(event, Tick) and (wanted == "always" or (wanted == "first" and self._newcomers)):
            self._choose(self._rules(), game and (game.id, game.revision))
        return self

    def view(self) -> View:
        return replace(self.inner.view(), note=self._rule) if self._rule else self.inner.view()

    def _rules(self) -> list[Say]:
        core, game = self.core, self.game
        if not (core.in_a_game or core.roll_is_due) or not has_room(self.inner.view()):
            return []
        one_switch = self.scene.settings.access.one_switch
        rules = rules_in_play(game) if game else [_GOAL]
        return [rule for rule in rules if not (one_switch and BACK_BUTTON in rule.picture)]

    def _choose(self, rules: list[Say], step: object) -> Say | None:
        """A rule stays until the game moves on, or another has waited long enough."""
        untold = [rule for rule in rules if self._told[rule.message.id] < 2 and rule != self._rule]
        if self._rule:
            moved_on = step != self._step or self._rule not in rules
            if not moved_on and not (untold and self.scene.waited(self._shown_at, NEXT_RULE)):
                return self._rule
            name = self._rule.message.id
            self._told[name] += 1 if self.scene.now - self._shown_at < GLIMPSE else 2
            untold = [rule for rule in rules if self._told[rule.message.id] < 2]
        self._rule, self._step, self._shown_at = untold[0] if untold else None, step, self.scene.now
        return self._rule
