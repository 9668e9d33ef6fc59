"""A lesson's effects, and the events that answer them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.lessons.lesson import Lesson
from companion.lessons.orders import Orders, Status
from companion.rules.game import Game
from companion.table.effects import Effect
from companion.table.events import Event

Service: TypeAlias = Literal["page", "wifi", "hub"]


@dataclass(frozen=True)
class Remember(Effect):
    """Keep this for the next start."""

    orders: Orders  # without names
    phoneless: Lesson | None


@dataclass(frozen=True)
class Remembered(Event):
    orders: Orders
    phoneless: Lesson | None


@dataclass(frozen=True)
class Recall(Effect):
    """Fetch the stored games whose label begins so."""

    prefix: str


@dataclass(frozen=True)
class Recalled(Event):
    prefix: str
    games: tuple[Game, ...]


@dataclass(frozen=True)
class Ordered(Event):
    orders: Orders


@dataclass(frozen=True)
class Report(Effect):
    status: Status


@dataclass(frozen=True)
class Open(Effect):
    service: Service
    code: str = ""  # the hub's


@dataclass(frozen=True)
class Close(Effect):
    service: Service


@dataclass(frozen=True)
class Opened(Event):
    service: Service
    lines: tuple[str, ...] = ()  # what the teacher needs to type
    qr: str | None = None


@dataclass(frozen=True)
class Failed(Event):
    service: Service
    why: str


@dataclass(frozen=True)
class SignedIn(Event):
    """The code on the display has been used."""
