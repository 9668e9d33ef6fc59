"""A game in progress."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from companion.rules.actions import Leave, Move, Power, Roll, Skip
from companion.rules.chores import Chore
from companion.rules.game import Game
from companion.table.effects import Save
from companion.table.events import BACK, NEXT, OK, Advised, Button, Event, Pause, Tick
from companion.table.scene import Scene
from companion.table.screen import Bookmark, Screen
from companion.table.sightings import NEVER
from companion.table.turn import prompts
from companion.table.turn.arrivals import Arrivals
from companion.table.turn.chore_list import ChoreList
from companion.table.turn.coaching import Coaching
from companion.table.turn.misplaced import Misplaced
from companion.view import ARROW, BoardStage, Icon, Lights, Message, Millis, Say, Tumble, View
from companion.view.choice import Choice, PushFrom, zone_of
from companion.view.hint_words import hint_say

LOW_PILE = 1
REMINDER: Millis = 4000  # how long "first, step on a mat" stands in for the prompt
LONGEST_THOUGHT: Millis = 300_000  # a longer gap is a break, and not part of the game's length


class Play(Screen):
    in_a_game = True
    numbered = False  # a class votes by number, so no hint may change where NEXT starts

    def __init__(
        self,
        scene: Scene,
        game: Game,
        *,
        paused: Callable[[Play], Screen],
        ended: Callable[[Play], Screen],
        cards: bool = True,
    ) -> None:
        super().__init__(scene)
        self._game, self._paused, self._ended = game, paused, ended
        self._chores = ChoreList(scene, game.position, cards)
        self._misplaced = Misplaced(scene, game.position)
        self._aside = None if game.actions else prompts.first_aside(game.position, cards)
        self._rolled_at = NEVER
        self._arrivals = Arrivals(self)
        self._counted_to = scene.now
        self._begin_step()
        scene.sightings.use_all()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def chores(self) -> tuple[Chore, ...]:
        return self._chores.chores

    @property
    def roll_is_due(self) -> bool:
        return self._game.position.phase == "roll"

    @property
    def offers_choices(self) -> bool:
        return not self.roll_is_due and self._game.position.actor not in self._game.coached

    def bookmark(self) -> Bookmark:
        game = self._game

        def go_back() -> Screen:
            self.become(replace(game, revision=self.scene.last_revision + 1), taken_back=True)
            return self

        return go_back

    def handle(self, event: Event) -> Screen:
        match event:
            case Pause():
                return self._paused(self)
            case Advised() if advice := self._coaching.hear(event):
                self._choice.suggested = advice.action
                if self._coaching.wanted:
                    self._choice.highlight(advice.action)
            case Tick():
                self._arrivals.follow()
                self._let_the_coach_play()
                if self._hesitating():
                    self._coaching.ask(wanted=False)
                return self._ended(self) if self._game.outcome else self
        return super().handle(event)

    def press(self, button: Button) -> Screen:
        self._reminded_at = NEVER
        self._arrivals.press(button)
        if button is NEXT:
            self._choice.next()
        elif button is OK and (action := self._choice.ok()):
            self.become(self._game.play(action))
        elif button is BACK and (self._coachs_turn() or not self._choice.back()):
            self.take_back()
        return self

    def take(self, option: str) -> None:
        """As NEXT and OK would."""
        if self._choice.pick(option):
            self.press(OK)

    def too_early(self) -> None:
        """DIE was pressed while a move is due."""
        if self._choice.mats and self.scene.reads_shirts:
            self._reminded_at = self.scene.now

    def take_back(self) -> None:
        if self._game.actions:
            self.become(self._game.take_back(), taken_back=True)

    def hint(self) -> None:
        self._coaching = Coaching(self.scene, self._game.position)
        self._coaching.ask()
        if self._game.position.phase == "roll":
            self._aside = prompts.ROLL_FIRST

    def _begin_step(self) -> None:
        self.step_at, self._reminded_at = self.scene.now, NEVER
        self._choice = Choice(self._game.position, self.numbered)
        self._coaching = Coaching(self.scene, self._game.position)

    def become(self, game: Game, taken_back: bool = False) -> None:
        before, now = self._game, self.scene.now
        seconds, spare = divmod(min(now - self._counted_to, LONGEST_THOUGHT), 1000)
        self._game, self._counted_to = replace(game, seconds=game.seconds + seconds), now - spare
        if game.turns != before.turns:
            self._rolled_at = NEVER if taken_back else now
        skipped_by_moving = game.actions[len(before.actions) :][:-1] == (Skip(),)
        self._aside = prompts.SKIPPED if skipped_by_moving else None
        self._chores.follow(before, game, taken_back)
        self._misplaced.follow(game.position)
        self._begin_step()
        self.scene.do(Save(self._game))

    def roll(self) -> None:
        self.become(self._game.play(Roll(self._game.next_face)))

    def _let_the_coach_play(self) -> None:
        """It rolls and pushes by itself, slowly enough to follow. Moving its pawn is the child's part."""
        if not self._coachs_turn():
            return
        self._coaching.ask()
        pace, advice = self.scene.settings.timings.coach_ms, self._coaching.advice
        push = advice.action if advice and isinstance(advice.action, Power | Skip) else None
        if self._game.position.phase == "roll" and self.scene.waited(self.step_at, pace):
            self.roll()
        elif push and self.scene.waited(self._coaching.advised_at, pace):
            self.become(self._game.play(push))

    def _coachs_turn(self) -> bool:
        position = self._game.position
        return position.actor in self._game.coached and position.phase != "greet" and not position.over

    def _hesitating(self) -> bool:
        if self._game.position.phase == "roll" or len(self._choice.legal) < 2 or self._choice.begun:
            return False
        return self.scene.waited(self.step_at, self.scene.settings.timings.hint_ms)

    def _asking(self) -> prompts.Asking:
        scene, mats = self.scene, self._choice.mats
        if not scene.reads_shirts or mats <= scene.sightings.dead:
            return "buttons"
        slow = bool(mats) and scene.waited(self.step_at, scene.settings.timings.slow_move_ms)
        if slow and mats & scene.sightings.dead:
            return "buttons"
        if not scene.reached(self._reminded_at + REMINDER):
            return "first"
        others = set(self.shirts) - {self._game.position.actor}
        taken = scene.sightings.garbled | {
            zone for shirt, zone in scene.sightings.mats.items() if shirt in others
        }
        choosing = self._choice.highlighted and len(mats) > 1
        if slow and mats & taken and not choosing:
            return "crowded"
        return "mat"

    def _prompt(self) -> Say:
        position, option = self._game.position, self._choice.highlighted
        if not self._coachs_turn():
            return prompts.turn_prompt(position, self._choice, self._asking())
        pawn = Icon("shirt", position.actor)
        if isinstance(option, Move | Leave) and self.scene.reads_shirts:
            return Say(Message("coach.move", position.actor), (pawn, ARROW, Icon("mat", option.zone)))
        if option and position.phase in ("move", "leave"):
            return prompts.option_prompt(option, position.actor)
        return Say(Message("coach.thinks", position.actor), (Icon("coach"), pawn))

    def _note(self) -> Say | None:
        position, advice = self._game.position, self._coaching.advice
        if advice and advice.action == self._choice.pointed_at:
            return hint_say(advice)
        return self._aside or (prompts.PILE_LOW if position.pile <= LOW_PILE and self._choice.mats else None)

    def view(self) -> View:
        position, option, taken = self._game.position, self._choice.pointed_at, self._choice.highlighted
        misplaced = self._misplaced.shirts()
        shown_shirt, belongs = misplaced[0] if misplaced else (None, None)
        # A move that is the only one needs no pointing at, unless a button has to take it.
        plain = len(self._choice.mats) == len(self._choice.legal) == 1 and self.scene.reads_shirts
        source = option.source if isinstance(option, PushFrom | Power) else self._choice.source
        rolls = [action for action in self._game.actions[-12:] if isinstance(action, Roll)]
        blinking = (belongs, None if plain else zone_of(option) or source)
        stage = BoardStage(
            position,
            die=Tumble(rolls[-1].face, self._rolled_at) if rolls else None,
            highlight=zone_of(option),
            push=(source, option.target if isinstance(option, Power) else None) if source else None,
            misplaced=shown_shirt,
            pile_low=position.pile <= LOW_PILE,
        )
        return View(
            "game",
            stage,
            self._prompt(),
            player=position.player,
            chores=tuple(chore for chore in self.chores if not (chore.shirt and chore.shirt == shown_shirt)),
            note=prompts.misplaced_note(*misplaced[0]) if misplaced else self._note(),
            lights=Lights(self._choice.mats, self._chores.blinking() | {zone for zone in blinking if zone}),
            choice=str(taken) if taken else None,
            misplaced=misplaced,
        )
