"""Classes: reading a list, showing it before it is stored, and erasing."""

from __future__ import annotations

from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.base.mistake import Mistake, quoted
from companion.classroom.limits import LONGEST_NAME
from companion.classroom.page.site import site
from companion.classroom.register import Class

pages = Blueprint("classes", __name__)


@pages.post("/classes/read")
def read() -> str:
    from companion.classroom.roster import read_roster

    file, pasted = request.files.get("file"), request.form.get("pasted", "")
    if file and file.filename and pasted.strip():
        raise Mistake("there is both a file and a pasted list", "Give one at a time")
    if file and file.filename:
        names = read_roster(file.read(), file.filename)
    elif pasted.strip():
        names = read_roster(pasted.encode(), "the pasted list", "utf-8")
    else:
        raise Mistake("there is no list yet", "Paste the names, or choose a file")
    twins = [name for name, count in Counter(names).items() if count > 1]
    return render_template(
        "read.html", names=names, twins=twins, class_=_to(), title=request.form.get("title", "")
    )


@pages.post("/classes")
def store() -> ResponseReturnValue:
    names = [name for line in request.form.get("names", "").split("\n") if (name := _name(line))]
    if not names:
        raise Mistake("there are no names", "Write one on each line")
    to = _to()
    id = site().coordinator.register.add_pupils(
        to.id if to else _name(request.form.get("title", "")) or "My class", names
    )
    site().coordinator.names_changed()
    return redirect(f"/classes/{id}", 303)


@pages.get("/classes/<int:id>/children")
def children(id: int) -> str:
    return render_template("children.html", class_=site().class_or_404(id))


@pages.route("/classes/<int:id>/erase", methods=["GET", "POST"])
def erase_class(id: int) -> ResponseReturnValue:
    class_, coordinator = site().class_or_404(id), site().coordinator
    if request.method != "POST":
        return render_template("erase.html", class_=class_)
    try:
        coordinator.register.erase_class(id)
    finally:
        coordinator.names_changed()
    return redirect("/", 303)


@pages.route("/classes/<int:id>/children/<int:pupil>/erase", methods=["GET", "POST"])
def erase_pupil(id: int, pupil: int) -> ResponseReturnValue:
    class_, coordinator = site().class_or_404(id), site().coordinator
    if pupil not in class_.pupils:
        abort(404)
    if request.method != "POST":
        return render_template("erase.html", class_=class_, name=class_.pupils[pupil])
    for lesson, class_id, _ in coordinator.register.lessons():
        if class_id == id and any(pupil in team.pupils for team in lesson.teams):
            with coordinator.changing(lesson.id) as changed:
                changed.regroup({pupil: None})
    try:
        coordinator.register.erase_pupil(pupil)
    finally:
        coordinator.names_changed()
    return redirect(f"/classes/{id}/children", 303)


def _to() -> Class | None:
    id = request.form.get("class", type=int)
    return site().class_or_404(abs(id)) if id else None


def _name(typed: str) -> str:
    name = " ".join("".join(" " if letter < " " else letter for letter in typed).split())
    if len(name) > LONGEST_NAME:
        raise Mistake(f"{quoted(name)} is too long for a name", f"Keep to {LONGEST_NAME} letters")
    return name
