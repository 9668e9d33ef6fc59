"""What the table asks the loop to do. Results come back as events."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.journey import Progress
from companion.rules.position import Position


@dataclass(frozen=True)
class Effect:
    pass


@dataclass(frozen=True)
class Save(Effect):
    game: Game


@dataclass(frozen=True)
class AskCoach(Effect):
    position: Position


@dataclass(frozen=True)
class WriteSettings(Effect):
    changes: Mapping[str, object]  # by dotted key
    board: Board | None = None  # for the file that the `board` key names


@dataclass(frozen=True)
class Quit(Effect):
    pass


@dataclass(frozen=True)
class KeepProgress(Effect):
    progress: Progress
