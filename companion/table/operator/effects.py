"""The effects of the operator's menu, and the events that answer them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from companion.table.effects import Effect
from companion.table.events import Event


class Figures(NamedTuple):
    """The games of one day, or of one power-on whose date is unknown. With neither, it is the total."""

    day: str | None
    power_on: int | None
    started: int
    won: int
    lost: int
    abandoned: int
    turns: int  # of them all
    seconds: int


@dataclass(frozen=True)
class CountGames(Effect):
    pass


@dataclass(frozen=True)
class Counted(Event):
    figures: tuple[Figures, ...]  # the latest first


@dataclass(frozen=True)
class ExportFigures(Effect):
    pass


@dataclass(frozen=True)
class Exported(Event):
    result: Literal["saved", "no-stick", "failed"]


@dataclass(frozen=True)
class AskDate(Effect):
    pass


@dataclass(frozen=True)
class Dated(Event):
    when: datetime  # the best guess, which may be far off


@dataclass(frozen=True)
class SetDate(Effect):
    when: datetime


@dataclass(frozen=True)
class ShutDown(Effect):
    pass
