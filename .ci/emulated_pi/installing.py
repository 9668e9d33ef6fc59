"""From a blank card to the kiosk, on a bad day: no network at first, and then a power cut."""

from __future__ import annotations

from companion.admin.card.boot_files import BOOT, LOG, UNIT
from companion.admin.service.files import VENV
from companion.view import Message
from companion.words import words
from emulated_pi.card import HOSTNAME, OUT_OF_REACH, USER
from emulated_pi.host import expect, wait_for
from emulated_pi.pi import Pi
from emulated_pi.senses import pixels_of

_YELLOW = (255, 255, 85)  # of the console


def _wait_until(pi: Pi, what: str, command: str, seconds: float) -> None:
    def holds() -> bool:
        crashed = pi.machine.attempt(f"grep -s -A 30 Traceback {BOOT}/{LOG}")[1]
        expect(not crashed, f"the install crashed:\n{crashed}")
        return pi.machine.succeeds(command)

    wait_for(what, holds, seconds, every=3)


def _said(name: str) -> str:
    return words(Message(f"setup.card.{name}"), "pt")


def it_says_on_the_display_that_there_is_no_network(pi: Pi) -> None:
    pi.power_on()
    if pi.release == "bookworm":
        wait_for("the reboot after Imager's script", pi.machine.is_off, 600)
        pi.power_on()
    _wait_until(pi, "the first try to fail", f"grep -qF '{_said('offline')}' {BOOT}/{LOG}", 900)
    wait_for("a warning on the display", lambda: pixels_of(_YELLOW, pi.keep_picture("1-no-network")) > 300)


def imagers_own_set_up_has_run(pi: Pi) -> None:
    found = pi.machine.run(f"cat /etc/hostname; id --name --user {USER}").split()
    expect(found == [HOSTNAME, USER], f"the host and the user are {found}")
    pi.machine.run("rm -f /usr/lib/systemd/system-generators/cloud-init*; sync")  # it slows every boot


def it_goes_on_when_the_network_comes(pi: Pi) -> None:
    pi.machine.run(f"mv {OUT_OF_REACH} /srv/internet")
    _wait_until(pi, "apt to install lgpio, and the venv to be begun", f"test -e {VENV}/pyvenv.cfg", 600)
    pi.keep_picture("2-installing")


def after_a_power_cut_it_ends_in_the_kiosk(pi: Pi) -> None:
    pi.power_on()
    _wait_until(pi, "the install to end", f"test ! -e /etc/systemd/system/{UNIT}", 1800)
    pi.wait_for_screen("attract")


def a_laptop_finds_only_the_log(pi: Pi) -> None:
    wait_for("the log's last line", lambda: _said("done") in pi.machine.run(f"sync; tail {BOOT}/{LOG}"))
    log = pi.boot_partition.read(LOG)
    (pi.folder / LOG).write_text(log)
    expect(_said("offline") in log and _said("done") in log, f"{LOG} does not tell both power-ons")
    ours = [name for name in pi.boot_partition.names() if "trashfree" in name]
    expect(ours == [LOG], f"the boot partition still has {ours}")
    expect("systemd." not in pi.boot_partition.read("cmdline.txt"), "cmdline.txt still starts the install")


CHECKS = (
    it_says_on_the_display_that_there_is_no_network,
    imagers_own_set_up_has_run,
    it_goes_on_when_the_network_comes,
    after_a_power_cut_it_ends_in_the_kiosk,
    a_laptop_finds_only_the_log,
)
