"""Whether a cardboard game lies beside the display. With none, there are no chores."""

from __future__ import annotations

from collections.abc import Callable

from companion.table.events import BACK, NEXT, OK, Button
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.table.screens.menu import Entry
from companion.view import NEXT_BUTTON, OK_BUTTON, Icon, Item, Message, PickStage, Say, Target, View
from companion.view.choice import after

_ANSWERS = ("yes", "no")
_ITEMS = (Item(Message("cardboard.yes"), Icon("cardboard")), Item(Message("cardboard.no"), Icon("screen")))


class AskCardboard(Screen):
    """Asks once, in two pictures. The answer is kept in the settings."""

    def __init__(self, scene: Scene, then: Callable[[], Screen]) -> None:
        super().__init__(scene)
        self._then = then
        self._highlighted: int | None = None

    @property
    def offers_choices(self) -> bool:
        return True

    def press(self, button: Button) -> Screen:
        if button is OK and self._highlighted is not None:
            return self._answer(self._highlighted)
        if button in (NEXT, BACK):
            self._highlighted = after(self._highlighted, range(len(_ITEMS))) if button is NEXT else None
        return self

    def choose(self, target: Target) -> Screen:
        picked = target.kind == "entry" and int(target.name) < len(_ITEMS)
        return self._answer(int(target.name)) if picked else self

    def _answer(self, index: int) -> Screen:
        self.scene.change({"cardboard": _ANSWERS[index] == "yes"})
        return self._then()

    def view(self) -> View:
        stage = PickStage(_ITEMS, self._highlighted)
        if self._highlighted is None:
            return View("cardboard", stage, Say(Message("cardboard"), (Icon("question"), NEXT_BUTTON)))
        answer, icon = _ANSWERS[self._highlighted], _ITEMS[self._highlighted].icon
        prompt = Say(Message(f"cardboard.{answer}.ask"), (*filter(None, [icon]), OK_BUTTON))
        return View("cardboard", stage, prompt, choice=f"cardboard {answer}")


def cardboard_entry(scene: Scene) -> Entry:
    has = scene.has_cardboard
    item = Item(Message("cardboard.yes"), Icon("cardboard"), Message("menu.on" if has else "menu.off"))
    return Entry("cardboard", item, lambda: scene.change({"cardboard": not has}))
