"""Puts a policy's screens inside the layers that every mode shares."""

from __future__ import annotations

from functools import partial

from companion.table.home import Home, Start
from companion.table.kiosk.policy import Kiosk
from companion.table.layers.guide import Guide
from companion.table.layers.idle import Idle
from companion.table.layers.lesson import LessonLayer
from companion.table.layers.one_switch import OneSwitch
from companion.table.layers.operator import Operator
from companion.table.layers.part_watch import PartWatch
from companion.table.layers.waste_facts import WasteFacts
from companion.table.operator.problems import BrokenSettings
from companion.table.scene import Scene
from companion.table.screen import Layer, Screen
from companion.table.setup import setup_guide
from companion.words import LANGUAGES


def play_mode(scene: Scene, start: Start) -> Screen:
    home = Home(scene, start)
    home.set_up = partial(setup_guide, scene)
    return _layered(Layer(home.first_screen()), start, in_kiosk=False)


def kiosk_mode(scene: Scene, start: Start, broken_settings: str | None = None) -> Screen:
    kiosk = Kiosk(scene, start)
    if broken_settings:
        first: Screen = BrokenSettings(scene, broken_settings, kiosk.first_screen, start.unfinished)
    else:
        first = kiosk.first_screen()
    return _layered(Idle(first, kiosk.give_up), start, in_kiosk=True)


def _layered(screens: Layer, start: Start, in_kiosk: bool) -> Screen:
    classroom = LessonLayer(screens, start, in_kiosk)
    table = PartWatch(OneSwitch(Guide(WasteFacts(classroom, start.town), start.first_game)))
    return Operator(table, in_kiosk, LANGUAGES, classroom.entries)
