"""Gathers a lesson's games from the store, and puts names to them for the debrief."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from companion.base.mistake import Mistake
from companion.classroom.debrief import Team, TeamGame
from companion.lessons.lesson import PHONELESS, Lesson
from companion.lessons.orders import WHOLE_CLASS, Label
from companion.lessons.teams import animal
from companion.rules.game import Game
from companion.store.games import reading
from companion.view import Message
from companion.words import words

UNDATED = "undated"


def team_name(number: int, language: str) -> str:
    if number == WHOLE_CLASS:
        return words(Message("lesson.class"), language)
    name, which = animal(number)
    return words(Message(f"team.{name}"), language) + (f" {which}" if which > 1 else "")


def played_in(folder: Path, lesson: Lesson, names: Mapping[int, str], language: str) -> list[TeamGame]:
    def children(ids: list[int] | tuple[int, ...]) -> tuple[str, ...]:
        return tuple(names[id] for id in ids if id in names)

    found = []
    for label, game in sorted(_games(folder, f"{lesson.id}/"), key=lambda each: each[0].team):
        title = team_name(label.team, language)
        teams: tuple[Team, ...] = (Team(title, children(label.pupils)),)
        if label.team == WHOLE_CLASS:
            shirts = zip(game.setup.players, lesson.teams, strict=False)
            teams = tuple(
                Team(_shirt(shirt, language), children(team.pupils), shirt) for shirt, team in shirts
            )
        found.append(TeamGame(title, game, teams))
    return _numbered(found, language)


def days_alone(folder: Path) -> list[str]:
    """The days on which lessons were run without a phone, the latest first."""
    with reading(folder) as games:
        days = {stored.day or UNDATED for stored in games.labelled(PHONELESS) if stored.row.turns}
    return sorted(days, reverse=True)


def played_phoneless(folder: Path, day: str, language: str) -> list[TeamGame]:
    games = list(_games(folder, PHONELESS, day))
    lessons = list(dict.fromkeys(label.lesson for label, _ in games))
    found = []
    for label, game in games:
        which = f" ({lessons.index(label.lesson) + 1})" if len(lessons) > 1 else ""
        title = team_name(label.team, language) + which
        teams: tuple[Team, ...] = (Team(title),)
        if label.team == WHOLE_CLASS:
            teams = tuple(Team(_shirt(shirt, language) + which, (), shirt) for shirt in game.setup.players)
        found.append(TeamGame(title, game, teams))
    return _numbered(found, language)


def _shirt(shirt: str, language: str) -> str:
    return words(Message(f"name.{shirt}"), language)


def _games(folder: Path, prefix: str, day: str | None = None) -> Iterator[tuple[Label, Game]]:
    with reading(folder) as games:
        for stored in games.labelled(prefix):
            label = Label.read(stored.row.label)
            if label and stored.row.turns and day in (None, stored.day or UNDATED):
                with suppress(Mistake):
                    yield label, stored.row.game()


def _numbered(played: list[TeamGame], language: str) -> list[TeamGame]:
    """A team that played twice has two stories to tell apart."""
    totals, seen = Counter(each.title for each in played), Counter[str]()
    numbered = []
    for each in played:
        seen[each.title] += 1
        counted = words(Message("debrief.game", count=seen[each.title], text=each.title), language)
        title = counted if totals[each.title] > 1 else each.title
        numbered.append(TeamGame(title, each.game, each.teams))
    return numbered
