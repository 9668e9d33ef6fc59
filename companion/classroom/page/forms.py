"""A form does what it said, once: however often it is sent, and however long it has been open."""

from __future__ import annotations

import hashlib
import threading
from collections import OrderedDict

from flask import Blueprint, Response, g, request
from werkzeug.datastructures import Headers

pages = Blueprint("forms", __name__)
_REMEMBERED = 100  # forms
_one_at_a_time = threading.Lock()
_redirects: OrderedDict[bytes, Headers] = OrderedDict()  # where the latest forms led, by a digest of each


def edited(name: str) -> bool:
    """Whether she changed that field. The others may be out of date, and must not undo newer changes."""
    return request.form.get(name, "") != request.form.get(f"was-{name}")


@pages.before_app_request
def answer_a_repeat() -> Response | None:
    """`once` is new each time that a form is shown."""
    if request.method != "POST" or "once" not in request.form:
        return None
    g.sent = hashlib.sha256(ascii((request.path, request.form.to_dict(flat=False))).encode()).digest()
    _one_at_a_time.acquire()
    return Response(status=303, headers=headers) if (headers := _redirects.get(g.sent)) else None


@pages.after_app_request
def remember(response: Response) -> Response:
    if "sent" in g and response.status_code == 303:
        _redirects[g.sent] = Headers([h for h in response.headers if h[0] in ("Location", "Set-Cookie")])
        if len(_redirects) > _REMEMBERED:
            _redirects.popitem(last=False)
    return response


@pages.teardown_app_request
def let_the_next_in(error: BaseException | None) -> None:
    if g.pop("sent", None):
        _one_at_a_time.release()
