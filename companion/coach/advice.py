"""A hint: what the coach would do, and why."""

from __future__ import annotations

import random
from dataclasses import dataclass

from companion.coach.judge import careful_plan, close_plans, settled
from companion.coach.network import trained
from companion.coach.reasons import Reason, reason_for
from companion.rules.actions import Action, Power
from companion.rules.position import Position

CHOICES = ("leave", "power", "move", "greet")  # the phases in which there is something to advise


@dataclass(frozen=True)
class Advice:
    action: Action
    reason: Reason
    then: Action | None = None  # what the coach would do next in this turn
    good: frozenset[Action] = frozenset()  # all that are about as good as the advice


def advise(position: Position) -> Advice:
    """The same position always gets the same advice. A position holds no dice, so no roll can be foreseen."""
    if position.phase not in CHOICES:
        raise ValueError(f"nobody has a choice in the phase {position.phase!r}")
    close = close_plans(position, trained())
    plan, good = settled(close, trained()), frozenset(each.actions[0] for each in close)
    action = plan.actions[0]
    if isinstance(action, Power):
        # Its reason may promise the move that follows, which must then be the next hint.
        rest = careful_plan(position.play(action), trained())
        plan = rest._replace(actions=(action, *rest.actions))
    return Advice(action, reason_for(position, plan), next(iter(plan.actions[1:]), None), good)


def coach(position: Position, chance: random.Random) -> Action:
    """The coach as a simulated player, which leaves nothing to chance."""
    legal = position.legal()
    return legal[0] if len(legal) == 1 else careful_plan(position, trained()).actions[0]
