"""Trading a join code for an account."""

from __future__ import annotations

import http.client
import ssl
from contextlib import closing
from urllib.parse import urlencode

from msgspec.structs import replace

from companion.base.mistake import Mistake
from companion.classroom import messages
from companion.lessons import join_code

_PATIENCE_S = 8


def join(typed: str, before: messages.Account | None) -> messages.Account:
    code = join_code.read(typed)
    form = {"secret": code.secret} | ({"name": before.name, "password": before.password} if before else {})
    where = f"{code.host}:{code.port}"
    try:
        with closing(http.client.HTTPConnection(code.host, code.port, timeout=_PATIENCE_S)) as hub:
            hub.request(
                "POST", "/join", urlencode(form), {"Content-Type": "application/x-www-form-urlencoded"}
            )
            answer = hub.getresponse()
            data = answer.read(messages.LARGEST + 1)
    except (OSError, http.client.HTTPException):
        raise Mistake(f"no hub answers at {where}", "Check that it is running, on the same network") from None
    if answer.status == 429:
        raise Mistake("the hub has had too many wrong codes", "Wait a minute, and try again")
    if answer.status == 403:
        raise Mistake("the hub refuses this code, or is full", "Get a new one from its Tables page")
    try:
        account = messages.decode(data, messages.Account)
        if account.authority:
            ssl.create_default_context(cadata=account.authority)
    except (Mistake, ssl.SSLError, ValueError, TypeError):
        raise Mistake(f"what answers at {where} is no hub", "Get a new code from the Tables page") from None
    return replace(account, host=account.host or code.host)
