"""Words each request for what the table has.

Screens ask as on the table with lit mats. Here `X` becomes `tap.X` or `unlit.X`, if there is such a sentence.
"""

from __future__ import annotations

from dataclasses import replace

from companion.table.scene import TAPPING, Scene
from companion.view import ARROW, NEXT_BUTTON, OK_BUTTON, Icon, Message, Say, View
from companion.words.english import sentences

_ONLY_ON_A_SCREEN = ("menu", "cardboard")  # these have no tokens


def tap_icon(scene: Scene) -> Icon:
    return Icon("token" if scene.way == "token" else "tap")


def reworded(view: View, scene: Scene) -> View:
    prompt, note = _reworded(view.prompt, scene), view.note and _reworded(view.note, scene)
    if prompt is view.prompt and note is view.note:
        return view
    known = view.known | {prompt.message.id} if view.prompt.message.id in view.known else view.known
    return replace(view, prompt=prompt, note=note, known=known)


def as_asked(message: Message) -> Message:
    """The sentence that a screen asked for, from the one that was said."""
    return replace(message, id=message.id.removeprefix("tap.").removeprefix("unlit."))


def _reworded(say: Say, scene: Scene) -> Say:
    id, way = say.message.id, scene.way
    if way in TAPPING and f"tap.{id}" in sentences() and _can_be_tapped(say, scene):
        tap = Icon("tap") if id in _ONLY_ON_A_SCREEN else tap_icon(scene)
        return Say(replace(say.message, id=f"tap.{id}"), _tapped(say.picture, tap), say.rank)
    if not (way == "mat" and scene.has_lights) and f"unlit.{id}" in sentences():
        return replace(say, message=replace(say.message, id=f"unlit.{id}"))
    return say


def _can_be_tapped(say: Say, scene: Scene) -> bool:
    if scene.can_touch:
        return True
    buttons = (icon.value for icon in say.picture if icon.name == "button" and icon != NEXT_BUTTON)
    return say.message.id not in _ONLY_ON_A_SCREEN and all(name in scene.settings.tokens for name in buttons)


def _tapped(picture: tuple[Icon, ...], tap: Icon) -> tuple[Icon, ...]:
    """A tap stands in for the walk to a zone, and for NEXT and OK."""
    if NEXT_BUTTON in picture:
        return tuple(tap if icon == NEXT_BUTTON else icon for icon in picture if icon != OK_BUTTON)
    if picture[-2:-1] == (ARROW,) and (place := picture[-1]).name in ("mat", "zone"):
        return (*picture[:-2], tap, Icon("zone", place.value) if place.value else place)
    return picture
