"""How good a position is, and the ways in which a turn can end. No die is ever consulted."""

from __future__ import annotations

from statistics import fmean
from typing import NamedTuple

from companion.coach.features import features
from companion.coach.network import Network, Outlook, trained
from companion.rules.actions import Action
from companion.rules.position import Position

BEAM = 24  # the most half-played turns that are followed from one action to the next
CLOSE = 0.05  # actions whose worth is this near to the best get a second look
CONTENDERS = 3  # but no more than this many
_TURN_IS_OVER = ("roll", "won", "lost")


class Plan(NamedTuple):
    """One way to play the rest of a turn."""

    actions: tuple[Action, ...]
    end: Position
    outlook: Outlook


def win_chance(position: Position) -> float:
    """An estimate, for good play from here on. Where a choice is due, it is that of the safest choice."""
    return max(plan.outlook.chance for plan in plans(position, trained()))


def outlook(position: Position, network: Network) -> Outlook:
    if position.over:
        return Outlook(1.0, 1.0) if position.phase == "won" else Outlook(0.0, 0.0)
    return network.outlook(features(position))


def worth(outlook: Outlook) -> float:
    """Going by the chance alone, the coach would sweep for ever rather than risk a walk to a garden."""
    return outlook.chance + outlook.soon


def best_plan(position: Position, network: Network) -> Plan:
    return max(plans(position, network), key=lambda plan: worth(plan.outlook))


def careful_plan(position: Position, network: Network) -> Plan:
    return settled(close_plans(position, network), network)


def close_plans(position: Position, network: Network) -> list[Plan]:
    """The best plan, and then those that begin otherwise and are nearly as good."""
    ranked = sorted(plans(position, network), key=lambda plan: -worth(plan.outlook))
    contenders: dict[Action, Plan] = {}
    for plan in ranked:
        if len(contenders) < CONTENDERS and worth(plan.outlook) >= worth(ranked[0].outlook) - CLOSE:
            contenders.setdefault(plan.actions[0], plan)
    return list(contenders.values())


def settled(close: list[Plan], network: Network) -> Plan:
    """A close call is settled by trying all six faces of the next turn."""
    if len(close) == 1 or close[0].end.over:
        return close[0]
    return max(close, key=lambda plan: _worth_a_turn_later(plan.end, network))


def _worth_a_turn_later(position: Position, network: Network) -> float:
    return fmean(worth(best_plan(rolled, network).outlook) for _, rolled in position.successors())


def plans(position: Position, network: Network) -> list[Plan]:
    """A plan for each position in which the turn can end, the shortest first."""
    ends: dict[Position, tuple[Action, ...]] = {}
    reached: dict[Position, tuple[Action, ...]] = {position: ()}
    while reached:
        under_way = []
        for here, actions in reached.items():
            if here.phase in _TURN_IS_OVER:
                ends.setdefault(here, actions)
            else:
                under_way.append((here, actions))
        if len(under_way) > BEAM:
            under_way.sort(key=lambda line: -_promise(line[0], network))
        reached = {}
        for here, actions in under_way[:BEAM]:
            # Backwards, so that `skip` comes before a push that is no better.
            for action, after in reversed(here.successors()):
                reached.setdefault(after, (*actions, action))
    return [Plan(actions, end, outlook(end, network)) for end, actions in ends.items()]


def _promise(position: Position, network: Network) -> float:
    """A rough worth for a half-played turn. The network has never seen a greeting that is still due."""
    return (position.phase == "greet") + worth(outlook(position, network))
