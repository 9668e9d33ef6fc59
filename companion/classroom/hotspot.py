"""The Pi's own Wi-Fi, through NetworkManager, for schools whose network keeps devices apart."""

from __future__ import annotations

import re
import secrets
import socket
import subprocess
from contextlib import suppress

from companion.base.mistake import Mistake

CONNECTION = "trashfree-lesson"
_PATIENCE = 40  # seconds


def new_password() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


def start(password: str) -> tuple[str, str]:
    """Returns the network's name, and the text of a QR code with which a phone joins it."""
    host = re.sub("[^a-z0-9-]", "", socket.gethostname().lower().partition(".")[0])
    name = (host if host.startswith("trashfree") else f"trashfree-{host}")[:32]
    stop()
    _nmcli(
        "device", "wifi", "hotspot", "con-name", CONNECTION, "ssid", name, "band", "bg", "password", password
    )
    return name, f"WIFI:T:WPA;S:{name};P:{password};;"


def stop() -> None:
    """NetworkManager then goes back to the network that it had."""
    with suppress(Mistake):  # there may be none to stop
        _nmcli("connection", "delete", "id", CONNECTION)


def _nmcli(*words: str) -> None:
    try:
        done = subprocess.run(
            ["nmcli", *words], stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=False
        )
    except OSError:
        raise Mistake("This computer has no NetworkManager", "Use the school's network instead") from None
    except subprocess.TimeoutExpired:
        raise Mistake("NetworkManager does not answer", "Restart the table, and try again") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split()).removeprefix("Error: ").rstrip(".")
        raise Mistake(f"NetworkManager says: {said[:120]}", "See Wi-Fi in docs/classroom.md")
