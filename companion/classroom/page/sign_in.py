"""Who may see the page: whoever has used a code, each of which works once."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable

from companion.base.mistake import Mistake
from companion.classroom.register import Register

CODE_S = 600
SIGNED_IN_S = 12 * 3600
GUESSES_EACH, GUESSES_IN_ALL = 5, 30  # wrong ones a minute
_SYMBOLS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none looks like another
_MOST_CODES = 5


class TooManyGuesses(Mistake):
    pass


class Guesses:
    """One child who hammers at it cannot lock the teacher out, and a crowd cannot try many."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque()

    def attempt(self, who: str, is_right: Callable[[], bool]) -> bool:
        with self._lock:
            now = self._clock()
            while self._wrong and self._wrong[0][0] <= now - 60:
                self._wrong.popleft()
            own = sum(guesser == who for _, guesser in self._wrong)
            if own >= GUESSES_EACH or len(self._wrong) >= GUESSES_IN_ALL:
                raise TooManyGuesses("there have been too many wrong codes", "Wait a minute, and try again")
            if not (right := is_right()):
                self._wrong.append((now, who))
            return right


def same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def form_token(cookie: str) -> str:
    """Another site can make a browser send the cookie, but cannot read it to work this out."""
    return _digest(f"form {cookie}")


class SignInCodes:
    def __init__(self, register: Register, clock: Callable[[], float] = time.monotonic) -> None:
        self._register, self._clock = register, clock
        self._guesses = Guesses(clock)
        self._codes: deque[tuple[str, float]] = deque(maxlen=_MOST_CODES)
        self.on_use: Callable[[], None] = lambda: None

    def new_code(self) -> str:
        code = "".join(secrets.choice(_SYMBOLS) for _ in range(6))
        self._codes.append((code, self._clock() + CODE_S))
        return code

    def sign_in(self, typed: str, who: str) -> str:
        """Returns the browser's cookie."""
        code = re.sub(r"[\s-]", "", typed).upper()

        def use() -> bool:
            for known, until in list(self._codes):
                if same(known, code) and self._clock() < until:
                    self._codes.remove((known, until))
                    return True
            return False

        if not self._guesses.attempt(who, use):
            raise Mistake("that code is wrong, used or too old", "Check it, or ask for a new one")
        cookie, now = secrets.token_urlsafe(), time.time()
        self._register.sign_in(_digest(cookie), now, now + SIGNED_IN_S)
        self.on_use()
        return cookie

    def knows(self, cookie: str) -> bool:
        return self._register.is_signed_in(_digest(cookie), time.time())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
