"""The steps of installing and uninstalling. Each is safe to take twice."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

from companion.admin.doctor.disk import FORGETFUL, file_system
from companion.admin.service.files import (
    COMMAND,
    DATA,
    FILES,
    GROUPS,
    HOME,
    PACKAGES,
    PROGRAM,
    UNIT_FILE,
    USER,
    VENV,
)
from companion.admin.service.source import given_source, running_source
from companion.admin.service.system import System
from companion.base.mistake import Mistake
from companion.devices.chip import on_a_pi
from companion.settings.file import SettingsFile

_OFFLINE = "Check the network, and run this again. To do without one, see docs/install.md"


def check_allowed(system: System, option: str) -> None:
    if system.dry_run:
        return
    if not on_a_pi():
        raise Mistake(
            "this is not a Raspberry Pi", "Run it on the table's Pi, or add --dry-run to see the steps"
        )
    if os.geteuid():
        raise Mistake("only root may change the system", f"Run 'sudo python3 run.py service {option}'")
    if file_system(system.path("/etc")) in FORGETFUL:
        remedy = "Switch the read-only overlay off and reboot first, as docs/install.md says"
        raise Mistake("the system is read-only, so this would be undone at the next start", remedy)


def install(system: System, given: Path | None = None) -> None:
    is_installed_copy = Path(sys.prefix).resolve() == system.path(VENV).resolve()
    source = given_source(given) if given else None if is_installed_copy else running_source()
    _add_packages(system)
    if source:
        _add_program(system, source)
    if given:  # perhaps another version, which knows its own packages and files
        system.run(system.path(PROGRAM), "service", "--install")
        return
    _add_user(system)
    _add_data(system)
    for name, text in FILES.items():
        system.write(name, text)
    if not system.has(COMMAND):
        system.link(COMMAND, PROGRAM)
    system.run("udevadm", "control", "--reload")
    system.run("udevadm", "trigger", "--subsystem-match=tty")
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "enable", "trashfree")
    system.run("sync")  # tables are switched off at the wall
    system.run(
        "systemctl", "restart", "trashfree", remedy="It is installed. See why with 'journalctl -u trashfree'"
    )


def uninstall(system: System) -> None:
    """The data folder and the apt packages stay."""
    had_unit = system.has(UNIT_FILE)
    if had_unit:
        system.run("systemctl", "disable", "--now", "trashfree")
    for name in FILES:
        system.remove(name)
    if had_unit:
        system.run("udevadm", "control", "--reload")
        system.run("systemctl", "daemon-reload")
    if system.ask("getent", "passwd", USER):
        if system.has(DATA):  # or the next user with that number could read it
            system.run("chown", "--recursive", "root:root", system.path(DATA).resolve())
        system.run("userdel", USER)
    if had_unit:
        system.run("systemctl", "start", "getty@tty1")
    if system.links(COMMAND, PROGRAM):
        system.remove(COMMAND)
    system.remove(HOME)  # last, since this very program may be running from it


def _add_packages(system: System) -> None:
    """With none missing, apt is left alone, and so no network is needed."""
    listed = system.ask("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n", *PACKAGES)
    if missing := [name for name in PACKAGES if f"{name} installed" not in listed.splitlines()]:
        system.run("apt-get", "update", remedy=_OFFLINE)
        patience = ("-o", "DPkg::Lock::Timeout=300")  # a new Pi runs apt by itself
        system.run(
            "apt-get", "install", "--yes", "--no-install-recommends", *patience, *missing, remedy=_OFFLINE
        )


def _add_program(system: System, source: Path) -> None:
    system.run(system.path("/usr/bin/python3"), "-m", "venv", "--system-site-packages", system.path(VENV))
    pip = (system.path(f"{VENV}/bin/python"), "-m", "pip", "install", "--disable-pip-version-check")
    if source.suffix == ".whl":
        with_libraries = any(not other.match("trashfree-*") for other in source.parent.glob("*.whl"))
        offline = ("--no-index", "--find-links", source.parent) if with_libraries else ()
        system.run(*pip, *offline, source, remedy=_OFFLINE)
        system.run(*pip, "--force-reinstall", "--no-deps", source)  # pip skips a version number that it has
    else:  # the venv keeps its own builder, so that the next time needs no network
        system.run(*pip, "hatchling", remedy=_OFFLINE)
        system.run(*pip, "--no-build-isolation", source, remedy=_OFFLINE)


def _add_user(system: System) -> None:
    for group in (*GROUPS, USER):  # the unit would not start if one were missing
        if not system.ask("getent", "group", group):
            system.run("groupadd", "--system", group)
    if not system.ask("getent", "passwd", USER):
        account = ("--gid", USER, "--home-dir", DATA, "--no-create-home", "--shell", "/usr/sbin/nologin")
        system.run("useradd", "--system", *account, USER)
    system.run("usermod", "--append", "--groups", ",".join(GROUPS), USER)


def _add_data(system: System) -> None:
    data = system.path(DATA).resolve()
    system.run("install", "--directory", "--mode=750", data)
    if not system.has(f"{DATA}/settings.toml"):
        for path in _builders_settings(system):
            if not system.has(f"{DATA}/{path.name}"):
                system.run("cp", "--recursive", path, data)
    system.run("chown", "--recursive", f"{USER}:{USER}", data)


def _builders_settings(system: System) -> list[Path]:
    """What `trashfree setup` wrote for whoever called sudo, so that the table need not be set up twice."""
    builder = os.environ.get("SUDO_USER")
    account = system.ask("getent", "passwd", builder).split(":") if builder else []
    if len(account) < 6:
        return []
    file = SettingsFile(None, system.path(f"{account[5]}/.local/share/trashfree"))
    names = ["voice"]
    with suppress(Mistake):  # the kiosk shows a broken file's mistake
        settings = file.read()
        names += [Path(name).parts[0] for name in (settings.board, settings.facts) if Path(name).parts]
    beside = [file.path.parent / name for name in names if name not in ("/", "..")]
    return [path for path in (*beside, file.path) if os.path.exists(path)]
