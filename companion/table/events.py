"""What happens to the table. Each event is stamped where it is captured."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from companion.rules.position import Position
from companion.view import Message, Millis

if TYPE_CHECKING:
    from companion.coach.advice import Advice


class Button(StrEnum):
    DIE = "die"
    NEXT = "next"
    OK = "ok"
    BACK = "back"


DIE, NEXT, OK, BACK = Button.DIE, Button.NEXT, Button.OK, Button.BACK


@dataclass(frozen=True)
class Event:
    at: Millis


@dataclass(frozen=True)
class Tick(Event):
    """Time has passed. One also follows every other event."""


@dataclass(frozen=True)
class ButtonDown(Event):
    button: Button


@dataclass(frozen=True)
class ButtonUp(Event):
    button: Button


@dataclass(frozen=True)
class Press(Event):
    """What a button means, made by the table from its ups and downs."""

    button: Button


@dataclass(frozen=True)
class Pause(Event):
    """BACK was held."""


@dataclass(frozen=True)
class Reading:
    """What one reader says."""

    uids: tuple[str, ...] = ()
    garbled: bool = False  # something answered and could not be read
    dead: bool = False


@dataclass(frozen=True)
class Snapshot(Event):
    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class PicoAnswered(Event):
    understood: bool  # false when it speaks another version of the protocol


@dataclass(frozen=True)
class Saved(Event):
    id: str
    revision: int


@dataclass(frozen=True)
class SaveFailed(Event):
    pass


@dataclass(frozen=True)
class Trouble(Event):
    """Something that a grown-up should know: the cause and the remedy, or none once it is mended."""

    about: str
    text: str | None


@dataclass(frozen=True)
class Advised(Event):
    position: Position
    advice: Advice


@dataclass(frozen=True)
class Told(Event):
    """A sentence was heard whole or, where nothing is spoken, was shown for long enough."""

    message: Message
