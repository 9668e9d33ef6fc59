"""Explains each rule when it first comes up. It only adds a note, so it can hold nobody up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.rules.actions import Leave, Move, Roll, Stay
from companion.rules.game import Game
from companion.rules.names import GARDENS, Zone
from companion.rules.position import CARRIED, Position
from companion.table.layers.waste_facts import has_room
from companion.table.screen import Layer, Screen
from companion.view import ARROW, BACK_BUTTON, POWER, BoardStage, Icon, Message, Millis, Say, View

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

    def view(self) -> View:
        view, game, wanted = self.inner.view(), self.game, self.scene.settings.guide
        over = bool(game and game.outcome)
        if view.screen == "attract":
            self._newcomers, self._rule = True, None
            self._told.clear()
        elif wanted == "always" and not over and (self._was_over or view.screen == "join"):
            self._told.clear()
        self._was_over = over
        if wanted == "never" or (wanted == "first" and not self._newcomers):
            return view
        rules: list[Say] = []
        if view.screen == "opening":
            rules = [_GOAL]
        elif view.screen == "game" and game and isinstance(view.stage, BoardStage):
            rules = list(rules_in_play(game))
        if self.scene.settings.access.one_switch:
            rules = [rule for rule in rules if BACK_BUTTON not in rule.picture]
        rule = self._choose(rules if has_room(view) else [], game and (game.id, game.revision))
        return replace(view, note=rule) if rule else view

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
