"""Asks for each button in turn. Time moves it on, since no button can be relied on yet."""

from __future__ import annotations

from companion.table.events import Button, ButtonDown, ButtonUp, Event, Tick
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.table.setup.step import Leave, SetupStep, out_of
from companion.view import BACK_BUTTON, Icon, Item, ListStage, Message, Millis, Say, View

GIVE_UP: Millis = 15_000  # on one button
STUCK: Millis = 4000
READ_RESULT: Millis = 15_000


class ButtonTest(SetupStep):
    def __init__(self, scene: Scene, leave: Leave, broken: set[Button]) -> None:
        """Those that fail are added to `broken`."""
        super().__init__(scene, leave)
        self._broken = broken
        self._verdicts: dict[Button, str] = {}
        self._down: dict[Button, Millis] = {}
        self._heard: set[Button] = set()
        self._wrong: Button | None = None  # came instead of the one that was asked for
        self._asked_at = scene.now
        self._read = False

    @property
    def _asked(self) -> Button | None:
        return next((button for button in Button if button not in self._verdicts), None)

    def handle(self, event: Event) -> Screen:
        match event:
            case ButtonDown():
                self._down[event.button] = event.at
            case ButtonUp() if self._down.pop(event.button, None) is not None:
                self._pressed(event.button)
            case Tick():  # leaving on the release would pass its `Press` to the next screen
                return self._go_on()
        return super().handle(event)

    def _pressed(self, button: Button) -> None:
        self._heard.add(button)
        if not (asked := self._asked):
            self._read = True
        elif button is asked:
            self._judge(asked, "works")
        elif self._wrong:
            self._judge(asked, "swapped")
        else:
            self._wrong = button

    def _judge(self, button: Button, verdict: str) -> None:
        self._verdicts[button], self._wrong, self._asked_at = verdict, None, self.scene.now
        if button not in self._heard:
            self._broken.add(button)

    def _go_on(self) -> Screen:
        scene = self.scene
        if asked := self._asked:
            if asked in self._down and scene.waited(self._down[asked], STUCK):
                self._judge(asked, "stuck")
            elif scene.waited(self._asked_at, GIVE_UP):
                self._judge(asked, "silent")
            return self
        if self._faults() and not self._read and not scene.waited(self._asked_at, READ_RESULT):
            return self
        return self.leave(out_of(len(Button) - len(self._faults()), len(Button)))

    def _faults(self) -> dict[Button, str]:
        # Only a button that was heard at some time can be on another's pin.
        return {
            button: "silent" if verdict == "swapped" and button not in self._heard else verdict
            for button, verdict in self._verdicts.items()
            if verdict != "works"
        }

    def view(self) -> View:
        asked, faults, note = self._asked, self._faults(), None
        said = {button: Message(f"setup.{name}") for button, name in (self._verdicts | faults).items()}
        items = tuple(Item(Message(f"setup.{b}"), Icon("button", b.value), said.get(b)) for b in Button)
        if asked:
            prompt = Say(Message(f"setup.press.{asked}"), (Icon("button", asked.value),))
            note = Say(Message("setup.hold-back"), (BACK_BUTTON,))
            if self._wrong:
                note = Say(Message("setup.other-button"), (Icon("button", self._wrong.value),))
        else:
            button, verdict = next(iter(faults.items()))
            prompt = Say(Message(f"setup.{verdict}.remedy"), (Icon("warning"), Icon("button", button.value)))
        stage = ListStage(Message("setup.buttons"), items, list(Button).index(asked) if asked else None)
        return View("setup-buttons", stage, prompt, note=note)
