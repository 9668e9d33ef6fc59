"""Puts a policy's screens inside the layers. An event passes inwards, and a view outwards."""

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


def play_mode(scene: Scene, start: Start) -> Screen:
    home = Home(scene, start)
    home.set_up = partial(setup_guide, scene)
    return _stacked(Layer(home.first_screen()), start, in_kiosk=False)


def kiosk_mode(scene: Scene, start: Start, broken_settings: str | None = None) -> Screen:
    kiosk = Kiosk(scene, start)
    if broken_settings:
        first: Screen = BrokenSettings(scene, broken_settings, kiosk.first_screen, start.unfinished)
    else:
        first = kiosk.first_screen()
    # Inside the lesson's layer, since a lesson has more patience.
    return _stacked(Idle(first, kiosk.give_up), start, in_kiosk=True)


def _stacked(screens: Layer, start: Start, in_kiosk: bool) -> Screen:
    """From the inside out, each with the reason for its place."""
    # A lesson stands in for the policy's screens, and gets all that follows.
    lesson = LessonLayer(screens, start, in_kiosk)
    # Both add a note where there is room, and the inner one comes first: a fact has only one chance.
    taught = Guide(WasteFacts(lesson), start.first_game)
    # It turns DIE into OK for all that children use, and rewords their finished prompts.
    scanned = OneSwitch(taught)
    # It must see the buttons as they really are.
    watched = PartWatch(scanned)
    # Its menu opens over anything, and is never scanned or taught.
    return Operator(watched, in_kiosk, lesson.entries)
