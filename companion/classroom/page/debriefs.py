"""Afterwards: the debrief, each game's replay, and the downloads."""

from __future__ import annotations

from flask import Blueprint, Response, abort, render_template, request

from companion.classroom.debrief import Debrief, TeamGame, debrief, story_of
from companion.classroom.page.lessons import download, paper
from companion.classroom.page.site import site
from companion.classroom.results import played_in, played_phoneless
from companion.lessons.lesson import PHONELESS

pages = Blueprint("debriefs", __name__)


@pages.get("/lessons/<id>/debrief")
def show(id: str) -> str:
    from companion.art.fonts import unprintable

    title, day, played = _gathered(id)
    names = {name for each in played for team in each.teams for name in team.children}
    return render_template(
        "debrief.html",
        id=id,
        alone=id.startswith(PHONELESS),
        debrief=debrief(title, day, played, site().settings.language),
        games=[each.game.id for each in played],
        unprintable=unprintable(sorted(names)),
    )


@pages.get("/lessons/<id>/games/<game>")
def replay(id: str, game: str) -> str:
    played = next((each for each in _gathered(id)[2] if each.game.id == game), None) or abort(404)
    story = story_of(played, site().settings.language)
    step = min(max(request.args.get("step", 0, type=int), 0), len(story.steps) - 1)
    return render_template("replay.html", id=id, story=story, number=step)


@pages.get("/lessons/<id>/debrief.pdf")
def pdf(id: str) -> Response:
    from companion.classroom.debrief.pdf import debrief_pdf

    return download(debrief_pdf(_debrief(id), paper(), site().bins), "debrief.pdf")


@pages.get("/lessons/<id>/debrief.csv")
def csv(id: str) -> Response:
    from companion.classroom.debrief.sheet import debrief_csv

    return download(debrief_csv(_debrief(id)), "debrief.csv")


def _debrief(id: str) -> Debrief:
    return debrief(*_gathered(id), site().settings.language)


def _gathered(id: str) -> tuple[str, str, list[TeamGame]]:
    folder, language = site().coordinator.folder, site().settings.language
    if id.startswith(PHONELESS):
        day = id.removeprefix(PHONELESS)
        return "B Trash Free", day, played_phoneless(folder, day, language) or abort(404)
    (lesson, _, day), class_ = site().lesson_or_404(id)
    return class_.name, day, played_in(folder, lesson, class_.pupils, language)
