"""The figures on the display: all games, then a page for each day."""

from __future__ import annotations

from companion.table.events import BACK, NEXT, OK, Button, Event
from companion.table.operator.effects import Counted, CountGames, Exported, ExportFigures, Figures
from companion.table.screen import Screen
from companion.view import (
    NEXT_BUTTON,
    OK_BUTTON,
    Icon,
    IconName,
    Item,
    ListStage,
    Message,
    PosterStage,
    Say,
    View,
)


class FiguresScreen(Screen):
    def __init__(self, behind: Screen) -> None:
        super().__init__(behind.scene)
        self._behind = behind
        self._pages: list[Figures] = []
        self._page = 0
        self._status = "operator.figures.keys"
        self.scene.do(CountGames())

    def handle(self, event: Event) -> Screen:
        if isinstance(event, Counted):
            totals = (sum(getattr(page, name) for page in event.figures) for name in Figures._fields[2:])
            self._pages = [Figures(None, None, *totals), *event.figures]
        elif isinstance(event, Exported):
            self._status = f"operator.figures.{event.result}"
        return super().handle(event)

    def press(self, button: Button) -> Screen:
        if button is NEXT and self._pages:
            self._page, self._status = (self._page + 1) % len(self._pages), "operator.figures.keys"
        elif button is OK:
            self._status = "operator.wait"
            self.scene.do(ExportFigures())
        return self._behind if button is BACK else self

    def view(self) -> View:
        if not self._pages:
            return View("figures", PosterStage((Icon("figures"),)), Say(Message("operator.wait")))
        page = self._pages[self._page]
        games = max(1, page.started)
        rows: list[tuple[Message, IconName, object]] = [
            (Message("operator.figures.started"), "play", page.started),
            (Message("operator.figures.won"), "trophy", page.won),
            (Message("operator.figures.lost"), "pile", page.lost),
            (Message("operator.figures.abandoned"), "door", page.abandoned),
            (
                Message("operator.figures.length"),
                "date",
                f"{page.turns / games:.0f} / {page.seconds / games / 60:.0f}",
            ),
        ]
        items = tuple(
            Item(label, Icon(icon), Message("text", text=str(value))) for label, icon, value in rows
        )
        prompt = Say(Message(self._status), (NEXT_BUTTON, OK_BUTTON, Icon("usb")))
        return View("figures", ListStage(_title(page), items), prompt, choice="save to usb")


def _title(page: Figures) -> Message:
    if page.day:
        return Message("text", text=page.day)
    if page.power_on:
        return Message("operator.figures.power-on", text=str(page.power_on))
    return Message("operator.figures.all")
