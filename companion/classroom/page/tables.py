"""A hub's tables: letting them join, and removing one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.base.mistake import Mistake
from companion.classroom import messages
from companion.classroom.addresses import reachable
from companion.classroom.page.sign_in import TooManyGuesses
from companion.classroom.page.site import site
from companion.lessons.join_code import JoinCode

if TYPE_CHECKING:
    from companion.classroom.hub.hub import Hub

pages = Blueprint("tables", __name__)


def _hub() -> Hub:
    return site().hub or abort(404)


@pages.get("/tables")
def show() -> str:
    hub, coordinator, (bound, port) = _hub(), site().coordinator, site().bound
    # The address by which she came is known to work, unless she is at the hub's own keyboard.
    came_by = request.host.partition(":")[0]
    host = came_by if _is_shared(came_by) else reachable(bound)
    code = JoinCode(host, port, secret) if (secret := hub.admissions.secret) else None
    with coordinator.lock:
        tables = {name: table.status.here for name, table in coordinator.tables.items()}
    return render_template("tables.html", hub=hub, code=code, tables=tables, host=host)


@pages.post("/tables")
def change() -> ResponseReturnValue:
    match request.form.get("do", "").split():
        case ["open"]:
            _hub().admissions.open()
        case ["close"]:
            _hub().admissions.close()
        case ["remove", name]:
            _hub().remove(name)
        case _:
            abort(400)
    return redirect("/tables", 303)


@pages.post("/join")
def join() -> Response:
    form = request.form
    try:
        before = form.get("name", ""), form.get("password", "")
        account = _hub().admit(form.get("secret", ""), request.remote_addr or "", *before)
    except Mistake as mistake:
        status = 429 if isinstance(mistake, TooManyGuesses) else 403
        return Response(status=status)
    return Response(messages.encode(account), mimetype="application/json")


def _is_shared(host: str) -> bool:
    parts = host.split(".")
    numeric = len(parts) == 4 and all(part.isdecimal() and str(int(part)) == part for part in parts)
    return numeric and max(map(int, parts)) < 256 and parts[0] not in ("0", "127")
