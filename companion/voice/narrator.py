"""Works out what there is to hear from one view after another. It has no clock and makes no sound."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from companion.rules.position import Position
from companion.view import (
    BoardStage,
    EndingStage,
    LineupStage,
    ListStage,
    Message,
    Millis,
    PosterStage,
    View,
)
from companion.view.chore_words import chore_say

Sound: TypeAlias = Literal["die", "lock", "container", "win", "loss"]
_FRESH: Millis = 1000  # an older roll is only being shown again


class Line(NamedTuple):
    """A sentence on the display. The same one on another occasion is said again."""

    message: Message
    occasion: object = None


def lines_of(view: View) -> list[Line]:
    """In the order in which to say them: what happened, what to do with the cardboard, why, and what next."""
    stage = view.stage
    roll = stage.die if isinstance(stage, BoardStage) else None
    lines: list[Line] = []
    match stage:
        case EndingStage(position):
            lines.append(Line(Message(f"{position.phase}.title")))
        case ListStage(title, items, highlighted):
            lines.append(Line(title))
            if highlighted is not None and items:
                lines.append(Line(items[highlighted].label, (highlighted, items[highlighted].value)))
        case PosterStage(_, title, texts):
            lines += (Line(text) for text in (title, *texts) if text)
        case LineupStage(_, str(level), True):
            lines.append(Line(Message(f"level.{level}")))
    lines += (Line(chore_say(chore).message, roll) for chore in view.chores)
    if view.note:
        lines.append(Line(view.note.message))
    return list(dict.fromkeys([*lines, prompt_of(view)]))


def prompt_of(view: View) -> Line:
    roll = view.stage.die if isinstance(view.stage, BoardStage) else None
    return Line(view.prompt.message, (view.prompt.picture, roll))


def browsing(before: View, after: View) -> bool:
    """Whether a player only moved to another choice, and so wants to hear that and nothing older."""
    same_place = before.screen == after.screen and _position(before) == _position(after)
    return same_place and before.choice != after.choice


def sounds_between(before: View, after: View, now: Millis) -> list[Sound]:
    old, new = _position(before), _position(after)
    if isinstance(after.stage, EndingStage):
        just_ended = old and new and not old.over and now - after.stage.since < _FRESH
        return ["win" if after.stage.position.phase == "won" else "loss"] if just_ended else []
    sounds: list[Sound] = []
    if any(now - at < _FRESH for at in _rolls(after) - _rolls(before)):
        sounds.append("die")
    if old and new and before.screen == after.screen:
        if new.containers > old.containers:
            sounds.append("container")
        if set(new.locked) - set(old.locked):
            sounds.append("lock")
    return sounds


def _position(view: View) -> Position | None:
    return view.stage.position if isinstance(view.stage, BoardStage | EndingStage) else None


def _rolls(view: View) -> set[Millis]:
    match view.stage:
        case BoardStage(die=die) if die:
            return {die.at}
        case LineupStage(seats):
            return {seat.die.at for seat in seats if seat.die}
        case _:
            return set()
