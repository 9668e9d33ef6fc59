"""The installer runs against a scratch root, with a PATH that holds nothing but fake commands."""

import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import companion
from companion.admin.doctor import disk
from companion.admin.service import files, install
from companion.admin.service import system as system_module
from companion.admin.service.system import System
from companion.cli import main
from companion.devices.ports import PICO_USB_ID
from companion.runtime.operator_effects import MEDIA

CHECKOUT = Path(companion.__file__).resolve().parent.parent
COMMANDS = (
    "apt-get dpkg-query getent groupadd useradd usermod userdel install cp chown udevadm systemctl sync"
)
# One script under many names. It keeps packages, users and groups as files, and refuses as the real ones do.
FAKE = """#!/bin/sh
name=${0##*/}; PATH=/usr/bin:/bin; for last; do :; done
case $name in getent | dpkg-query) ;; *) echo "$name $*" >> "$STATE/log" ;; esac
[ -e "$STATE/fail-$name" ] && exit 100
case $name in
  apt-get) for word; do echo "$word installed" >> "$STATE/packages"; done ;;
  dpkg-query) cat "$STATE/packages" ;;
  getent) cat "$STATE/$1-$2" ;;
  groupadd) set -C; echo "$last:x" > "$STATE/group-$last" ;;
  useradd) set -C; echo "$last:x" > "$STATE/passwd-$last" ;;
  userdel) rm "$STATE/passwd-$last" "$STATE/group-$last" ;;
  install) mkdir -p "$last" ;;
  cp) cp -R "$2" "$3" ;;
  python3) mkdir -p "$last/bin"; ln -sf "$0" "$last/bin/python"; ln -sf "$0" "$last/bin/trashfree" ;;
esac
"""


class FreshPi:
    def __init__(self, folder):
        self.root, self.state = folder / "root", folder / "state"
        self.bin = self.root / "usr/bin"
        self.bin.mkdir(parents=True)
        self.state.mkdir()
        (self.bin / "python3").write_text(FAKE)
        (self.bin / "python3").chmod(0o755)
        for name in COMMANDS.split():
            (self.bin / name).symlink_to("python3")

    def service(self, *words):
        (self.state / "log").write_text("")
        return main(["service", *map(str, words)])

    @property
    def ran(self):
        return (self.state / "log").read_text().replace(str(self.root), "")

    def at(self, name):
        return self.root / name.lstrip("/")

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the installer is for Linux")
    pi = FreshPi(tmp_path)
    monkeypatch.setenv("PATH", str(pi.bin))
    monkeypatch.setenv("STATE", str(pi.state))
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setattr(system_module, "System", lambda dry_run: System(dry_run, pi.root))
    monkeypatch.setattr(install, "on_a_pi", lambda: True)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(disk, "MOUNTS", pi.state / "mounts")
    return pi


def test_one_command_installs_everything_on_a_fresh_pi(pi):
    assert pi.service("--install") == 0
    in_order = [
        "apt-get update",
        "python3-lgpio",
        "fonts-noto-core",
        "python3 -m venv --system-site-packages /opt/trashfree/venv",
        f"--no-build-isolation {CHECKOUT}",
        "useradd --system",
        "--groups gpio,video,render,input,dialout,audio trashfree",
        "chown --recursive trashfree:trashfree /var/lib/trashfree",
        "udevadm control --reload",
        "systemctl daemon-reload",
        "systemctl enable trashfree",
        "systemctl restart trashfree",
    ]
    assert sorted(in_order, key=pi.ran.index) == in_order
    assert {name: pi.at(name).read_text() for name in files.FILES} == files.FILES
    assert pi.at(files.COMMAND).readlink() == pi.at(files.PROGRAM)


def test_a_second_run_changes_nothing_and_leaves_apt_alone(pi):
    pi.service("--install")
    pi.at(f"{files.DATA}/settings.toml").write_text("# mine")
    before = pi.files()
    assert pi.service("--install") == 0
    assert pi.files() == before
    assert "apt-get" not in pi.ran


def test_a_dry_run_tells_the_steps_of_a_real_one_and_takes_none(pi, capfd):
    for option in ("--install", "--uninstall"):
        before = pi.files()
        assert pi.service(option, "--dry-run") == 0
        assert (pi.files(), pi.ran) == (before, "")
        told = capfd.readouterr().out
        pi.service(option)
        assert capfd.readouterr().out == told
        assert "systemctl daemon-reload" in told


def test_uninstalling_takes_away_all_but_the_data_and_can_be_repeated(pi):
    before = pi.files()
    pi.service("--install")
    games = pi.at(f"{files.DATA}/games.sqlite")
    games.write_bytes(b"games")
    assert pi.service("--uninstall") == 0
    assert pi.files() == before | {games: b"games"}
    assert not os.path.lexists(pi.at(files.COMMAND))
    assert pi.ran.index("disable --now") < pi.ran.index("root:root") < pi.ran.index("userdel")
    assert (pi.service("--uninstall"), pi.ran) == (0, "")
    assert pi.service("--install") == 0


def test_somebody_elses_command_of_that_name_is_left_alone(pi):
    pi.at(files.COMMAND).parent.mkdir(parents=True)
    pi.at(files.COMMAND).write_text("mine")
    assert (pi.service("--install"), pi.service("--uninstall")) == (0, 0)
    assert pi.at(files.COMMAND).read_text() == "mine"


def test_a_step_that_fails_stops_it_with_a_remedy_and_the_next_run_finishes(pi, capfd):
    (pi.state / "fail-apt-get").touch()
    assert pi.service("--install") == 2
    assert "'apt-get update' failed with status 100. Check the network" in capfd.readouterr().err
    assert not pi.at(files.UNIT_FILE).exists()
    (pi.state / "fail-apt-get").unlink()
    assert pi.service("--install") == 0


def test_the_builders_set_up_is_carried_over_once(pi, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "ada")
    (pi.state / "passwd-ada").write_text("ada:x:1000:1000::/home/ada:/bin/bash\n")
    own = pi.at("/home/ada/.local/share/trashfree")
    own.mkdir(parents=True)
    for name, text in {
        "settings.toml": 'board = "my board.toml"',
        "my board.toml": "",
        "games.sqlite": "",
    }.items():
        (own / name).write_text(text)
    pi.service("--install")
    assert sorted(os.listdir(pi.at(files.DATA))) == ["my board.toml", "settings.toml"]
    (own / "settings.toml").write_text("# later")
    pi.service("--install")
    assert "my board" in pi.at(f"{files.DATA}/settings.toml").read_text()


def test_an_upgrade_from_a_stick_asks_no_index_and_the_new_version_finishes_it(pi, tmp_path):
    pi.service("--install")
    for name in ("trashfree-1.1.0-py3-none-any.whl", "pyserial-3.5-py2.py3-none-any.whl"):
        (tmp_path / name).touch()
    assert pi.service("--install", "--from", tmp_path) == 0
    assert f"--no-index --find-links {tmp_path} {tmp_path}/trashfree-1.1.0" in pi.ran
    assert pi.ran.endswith("trashfree service --install\n")


def test_the_installed_copy_mends_the_system_without_pip(pi, monkeypatch):
    pi.service("--install")
    pi.at(files.UNIT_FILE).write_text("broken")
    monkeypatch.setattr(sys, "prefix", str(pi.at(files.VENV)))
    assert pi.service("--install") == 0
    assert (pi.at(files.UNIT_FILE).read_text(), "pip" in pi.ran) == (files.UNIT, False)


@pytest.mark.parametrize("why", ["not a Raspberry Pi", "only root", "read-only", "has no trashfree in it"])
def test_it_refuses_before_changing_anything(pi, monkeypatch, capfd, why):
    monkeypatch.setattr(install, "on_a_pi", lambda: why != "not a Raspberry Pi")
    monkeypatch.setattr(os, "geteuid", lambda: 1000 * (why == "only root"))
    disk.MOUNTS.write_text(f"root / {'overlay' if why == 'read-only' else 'ext4'} rw 0 0\n")
    assert (pi.service("--install", "--from", pi.state), pi.ran) == (2, "")
    assert why in capfd.readouterr().err


def test_the_unit_passes_systemds_own_check_which_a_misspelt_one_does_not(tmp_path, capsys):
    if not shutil.which("systemd-analyze"):
        assert os.environ.get("CI") != "true", "CI must install systemd"
        pytest.skip("systemd is not installed")

    def verify(text):
        (unit := tmp_path / "trashfree.service").write_text(text)
        command = ["systemd-analyze", "verify", "--recursive-errors=no", unit]
        return subprocess.run(command, capture_output=True, text=True)

    assert main(["service", "--print"]) == 0
    printed = capsys.readouterr().out
    verified = verify(printed)
    assert verified.returncode == 0, verified.stderr
    assert verify(printed.replace("WatchdogSec", "WatchdogSecs")).returncode != 0


def test_the_units_command_is_one_that_starts_a_kiosk(tmp_path, capsys):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(files.UNIT)
    service = unit["Service"]
    assert (service["Type"], service["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == (
        "notify",
        "always",
        "0",
    )
    assert f"/var/lib/{service['StateDirectory']}" == files.DATA
    assert f"/run/{service['RuntimeDirectory']}" == files.RUNTIME
    (script := tmp_path / "hands").write_text("show\n")
    words = service["ExecStart"].partition("trashfree ")[2].split()
    assert (
        main([*(str(tmp_path) if word == files.DATA else word for word in words), "--script", str(script)])
        == 0
    )
    assert '"screen": "attract"' in capsys.readouterr().out


def test_the_udev_rules_agree_with_where_the_table_looks():
    assert (
        'ATTRS{{idVendor}}=="{:04x}", ATTRS{{idProduct}}=="{:04x}"'.format(*PICO_USB_ID) in files.UDEV_RULES
    )
    assert files.UDEV_RULES.split()[-1].startswith(MEDIA)
