"""Running the host's programs, and waiting for conditions."""

from __future__ import annotations

import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class CheckFailed(Exception):
    """The emulated Pi did not do what it should, or could not be built."""


def run(*words: str | Path, stdin: bytes = b"", cwd: Path | None = None) -> bytes:
    command = [str(word) for word in words]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, check=False)
    if done.returncode:
        said = (done.stdout + done.stderr)[-3000:].decode(errors="replace")
        raise CheckFailed(f"'{shlex.join(command)[:300]}' failed on the host:\n{said}")
    return done.stdout


def trashfree(*words: str | Path, stdin: str = "") -> str:
    """This checkout's command, on the host."""
    return run(sys.executable, "-m", "companion", *words, stdin=stdin.encode()).decode()


def wait_for(what: str, look: Callable[[], T | None], seconds: float = 180, every: float = 0.3) -> T:
    """Returns the first true value of `look`. The deadline only ends a run that has failed."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise CheckFailed(f"waited {seconds:.0f} s in vain for {what}")
        time.sleep(every)
    return seen


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
