"""The one next thing to do in a turn, as a sentence and a picture."""

from __future__ import annotations

from typing import Literal, TypeAlias

from companion.rules.actions import Greet, Leave, Move, Power, Roll, Skip, Stay
from companion.rules.names import RECEPTION, Shirt, Zone
from companion.rules.position import Position
from companion.view import ARROW, BACK_BUTTON, DIE_BUTTON, NEXT_BUTTON, OK_BUTTON, POWER, Icon, Message, Say
from companion.view.choice import Choice, Option, PushFrom, zone_of

# How a move is asked for: on a mat, by buttons, because DIE came too early, or on a crowded mat.
Asking: TypeAlias = Literal["mat", "buttons", "first", "crowded"]

SKIPPED = Say(Message("power.skipped"), (Icon("skip"), BACK_BUTTON, POWER))
PILE_LOW = Say(Message("pile.low"), (Icon("warning"), Icon("pile")))
ROLL_FIRST = Say(Message("roll.first"), (DIE_BUTTON, ARROW, Icon("hint")))


def first_aside(start: Position, cards: bool) -> Say:
    if cards and any(start.trash):
        return Say(Message("lay-out"), (Icon("look"), Icon("cards", 1)))
    return Say(Message("lay-out.shirts"), (Icon("shirt"), ARROW, Icon("zone", RECEPTION)))


def turn_prompt(position: Position, choice: Choice, asking: Asking) -> Say:
    shirt = position.actor
    pawn = Icon("shirt", shirt)
    if asking == "crowded":
        return Say(Message("move.crowded"), (Icon("one-at-a-time"), pawn, ARROW, Icon("mat")))
    if asking == "first":
        return Say(Message("move.first", shirt), (pawn, ARROW, Icon("mat")))
    option = choice.highlighted
    only_mat = asking == "mat" and isinstance(option, Move | Leave) and len(choice.options) == 1
    if option and not only_mat:
        return option_prompt(option, shirt)
    if position.phase == "roll":
        return Say(Message("roll", shirt), (pawn, DIE_BUTTON))
    if choice.source:
        return Say(
            Message("power.where"), (Icon("zone", choice.source), ARROW, Icon("question"), NEXT_BUTTON)
        )
    if position.phase == "power":
        return Say(Message("power", shirt), (pawn, POWER, NEXT_BUTTON))
    how = (ARROW, Icon("mat", zone_of(option))) if asking == "mat" else (NEXT_BUTTON, OK_BUTTON)
    if position.phase == "leave":
        return Say(
            Message("leave" if asking == "mat" else "leave.buttons", shirt), (Icon("lock"), pawn, *how)
        )
    return Say(Message("move" if asking == "mat" else "move.buttons", shirt), (pawn, *how))


def option_prompt(option: Option, shirt: Shirt) -> Say:
    pawn, zone = Icon("shirt", shirt), Icon("zone", zone_of(option))
    match option:
        case Roll(face):
            return Say(Message("roll.face", count=face), (Icon("die", face), OK_BUTTON))
        case Move() | Leave():
            return Say(Message("move.to", shirt, option.zone), (pawn, ARROW, zone, OK_BUTTON))
        case PushFrom(source):
            return Say(Message("power.from", zone=source), (POWER, zone, OK_BUTTON))
        case Power(source, target):
            return Say(Message("power.to", zone=target), (Icon("zone", source), ARROW, zone, OK_BUTTON))
        case Skip():
            return Say(Message("power.skip"), (Icon("skip"), OK_BUTTON))
        case Stay():
            return Say(Message("stay", shirt), (pawn, Icon("stay"), OK_BUTTON))
        case Greet(garden):
            return Say(Message("greet"), (Icon("greet"), Icon("container", garden), OK_BUTTON))


def misplaced_note(shirt: Shirt, zone: Zone) -> Say:
    return Say(Message("misplaced", shirt, zone), (Icon("shirt", shirt), ARROW, Icon("zone", zone)))
