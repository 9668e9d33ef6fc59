"""Planning a lesson, and the teacher's hand on it while it runs."""

from __future__ import annotations

import datetime
import random
import secrets

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.base.mistake import Mistake
from companion.classroom.coordinator import Coordinator
from companion.classroom.page.live import first_look
from companion.classroom.page.site import site
from companion.classroom.register import StoredLesson
from companion.lessons.lesson import MOST_MINUTES, Kind, Lesson

pages = Blueprint("lessons", __name__)


@pages.post("/classes/<int:id>/lessons")
def plan(id: int) -> ResponseReturnValue:
    class_, form = site().class_or_404(id), request.form
    kind: Kind = "stations" if form.get("kind") == "stations" else "class"
    lesson = Lesson(secrets.token_hex(6), kind, "short", site().settings.levels["short"], 30)
    _set(lesson)
    away = set(form.getlist("away", type=int))
    here = [pupil for pupil in class_.pupils if pupil not in away]
    random.shuffle(here)
    lesson.make_teams(here, min(4, max(2, form.get("size", 4, type=int))))
    site().coordinator.register.add_lesson(StoredLesson(lesson, id, datetime.date.today().isoformat()))
    return redirect(f"/lessons/{lesson.id}", 303)


@pages.get("/lessons/<id>")
def show(id: str) -> str:
    stored, class_ = site().lesson_or_404(id)
    return render_template("lesson.html", lesson=stored.lesson, class_=class_, **first_look(id))


@pages.route("/lessons/<id>/teams", methods=["GET", "POST"])
def teams(id: str) -> ResponseReturnValue:
    (lesson, *_), class_ = site().lesson_or_404(id)
    places = {pupil: team.number for team in lesson.teams for pupil in team.pupils}
    if request.method != "POST":
        return render_template("teams.html", lesson=lesson, class_=class_, places=places)
    asked = {pupil: request.form.get(f"child-{pupil}", type=int) for pupil in class_.pupils}
    with site().coordinator.changing(id) as lesson:
        lesson.regroup({pupil: place or None for pupil, place in asked.items() if place is not None})
    return redirect(f"/lessons/{id}", 303)


@pages.post("/lessons/<id>/settings")
def settings(id: str) -> ResponseReturnValue:
    with site().coordinator.changing(id) as lesson:
        _set(lesson)
    return redirect(f"/lessons/{id}", 303)


@pages.post("/lessons/<id>/do")
def do(id: str) -> ResponseReturnValue:
    coordinator = site().coordinator
    with coordinator.changing(id) as lesson:
        _do(coordinator, lesson, request.form.get("do", "").split())
    return redirect(f"/lessons/{id}" + "/debrief" * (request.form["do"] == "finish"), 303)


@pages.get("/lessons/<id>/paper-board.pdf")
def paper_board(id: str) -> Response:
    from companion.printing.paper_board import paper_board_pdf

    (lesson, *_), _ = site().lesson_or_404(id)
    pdf = paper_board_pdf(site().board, lesson.rules, site().settings.language, paper(), site().bins)
    return download(pdf, "paper-board.pdf")


def paper() -> str:
    return "letter" if request.args.get("paper") == "letter" else "a4"


def download(data: bytes, name: str) -> Response:
    kind = "application/pdf" if name.endswith(".pdf") else "text/csv"
    return Response(data, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _set(lesson: Lesson) -> None:
    form, levels = request.form, site().settings.levels
    level, minutes = form.get("level", ""), form.get("minutes", 0, type=int)
    if level not in levels:
        raise Mistake("there is no such level", "Pick one from the list")
    if not 1 <= minutes <= MOST_MINUTES:
        raise Mistake("that is no time limit", f"Give whole minutes, from 1 to {MOST_MINUTES}")
    lesson.level, lesson.rules, lesson.minutes = level, levels[level], minutes
    lesson.same_dice = "same_dice" in form
    lesson.share_time = "share_time" in form and lesson.kind == "stations"


def _do(coordinator: Coordinator, lesson: Lesson, words: list[str]) -> None:
    """A button names what it was for, so a second tap, or a page that is behind, harms no other team."""
    tables = {str(seat.number): table for table, seat in lesson.seats.items()}
    teams = {str(team.number): team for team in lesson.teams if team.state != "playing"}
    match words:
        case ["start" | "pause" | "rest" | "finish" | "more-time" as command]:
            lesson.obey(command)
        case ["skip" | "queue" as verb, number]:
            if number in teams:
                teams[number].state = "skipped" if verb == "skip" else "waiting"
        case ["take-back" | "end" | "next" | "move" as command, sitting]:
            if watched := coordinator.tables.get(table := tables.get(sitting, "")):
                lesson.obey(command, table, watched.game if str(watched.status.sitting) == sitting else None)
        case _:
            abort(400)
