"""Lights each zone in turn, and asks what was seen."""

from __future__ import annotations

from companion.rules.names import ZONES
from companion.table.events import BACK, NEXT, OK, Button
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.table.setup.step import CROSS, TICK, YES_OR_NO, Leave, SetupStep, out_of
from companion.view import OK_BUTTON, Icon, Lights, MapStage, Mark, Message, Say, View

LIGHT = Icon("light")


class AnyLights(SetupStep):
    """Spares a table with no LEDs nine questions."""

    def press(self, button: Button) -> Screen:
        if button is OK:
            return EachLight(self.scene, self.leave)
        if button is NEXT:
            return self.leave(Message("setup.none"))
        return self.leave(None) if button is BACK else self

    def view(self) -> View:
        prompt = Say(Message("setup.lights.any"), (LIGHT, Icon("question")))
        lights = Lights(steady=frozenset(ZONES))
        return View(
            "setup-lights", MapStage(self.scene.board), prompt, note=YES_OR_NO, lights=lights, choice="yes"
        )


class EachLight(SetupStep):
    """Lights one zone at a time, and asks whether it shows."""

    def __init__(self, scene: Scene, leave: Leave) -> None:
        super().__init__(scene, leave)
        self._answers: list[bool] = []

    def press(self, button: Button) -> Screen:
        answers = self._answers
        if button is BACK and not answers:
            return AnyLights(self.scene, self.leave)
        if button is BACK:
            answers.pop()
        elif button in (OK, NEXT):
            remedy_shown = len(answers) == len(ZONES)
            if not remedy_shown:
                answers.append(button is OK)
            if remedy_shown or sum(answers) == len(ZONES):
                return self.leave(out_of(sum(answers), len(ZONES)))
        return self

    def view(self) -> View:
        answers = dict(zip(ZONES, self._answers, strict=False))
        marks = tuple(Mark(zone, TICK if good else CROSS) for zone, good in answers.items())
        zone = next((zone for zone in ZONES if zone not in answers), None)
        if zone:
            prompt, note = Say(Message("setup.lights.one", zone=zone), (LIGHT, Icon("zone", zone))), YES_OR_NO
        else:  # the faulty ones stay on, to be mended while they are watched
            prompt, note = Say(Message("setup.lights.remedy")), Say(Message("setup.go-on"), (OK_BUTTON,))
        lights = Lights(steady=frozenset([zone] if zone else (z for z in ZONES if not answers[z])))
        stage = MapStage(self.scene.board, marks, zone)
        return View(
            "setup-lights", stage, prompt, note=note, lights=lights, choice="yes" if zone else "go on"
        )
