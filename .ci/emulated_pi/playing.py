"""One game through the GPIO pins: begun on a small panel, cut off by the power, and won on HDMI."""

from __future__ import annotations

from companion.admin.service.files import DATA
from emulated_pi.host import expect, wait_for
from emulated_pi.pi import Pi
from emulated_pi.senses import (
    expect_the_game_on_the_display,
    lit_zones,
    pixels_of,
    seconds_of_sound,
    watch_leds,
)

_TO_THE_GARDEN = ("greet A", "move A", "move 2", "skip")  # best first
_MAGENTA = (170, 0, 170)  # of the console


def _act(pi: Pi) -> None:
    position = pi.position()
    if position["phase"] == "roll":
        pi.press("die", pi.record)
    else:
        pi.pick(next(action for action in _TO_THE_GARDEN if action in position["legal"]))
        pi.press("ok", pi.record)


def _play_until(pi: Pi, phase: str) -> None:
    for _ in range(20):
        if pi.position()["phase"] == phase:
            return
        _act(pi)
    expect(False, f"the game never came to {phase!r}:\n{pi.record()}")


def two_shirts_join_and_one_takes_a_turn(pi: Pi) -> None:
    pi.wait_for_screen("attract")
    pi.press("next")
    pi.take("join pink")
    pi.take("join blue")
    pi.press("die")
    for face in (2, 1):  # as from a real die, so that there is no tie
        if pi.status()[0] == "opening":
            pi.take(f"roll {face}")
    wait_for("the game to be stored", pi.record)
    _play_until(pi, "move")
    _play_until(pi, "roll")
    expect(pi.position()["pawns"] == {"pink": "2", "blue": "1"}, f"the game is:\n{pi.record()}")


def the_panel_shows_the_game(pi: Pi) -> None:
    expect_the_game_on_the_display(pi, "4-panel")


def the_console_stays_off_the_panel(pi: Pi) -> None:
    pi.machine.run(r"printf '\033[45m\033[2J\033[H login:\033[0m' >/dev/tty1")
    expect(pixels_of(_MAGENTA, pi.keep_picture("5-console")) < 1000, "the console drew over the picture")


def after_a_power_cut_the_game_is_there(pi: Pi) -> None:
    settings = f"{DATA}/settings.toml"
    pi.machine.run(f"sed -i 's|/dev/fb0|kms|' {settings} && sync {settings} {DATA}")
    before = pi.record()
    _act(pi)  # so that the cut comes just after a write
    played = pi.record()
    pi.power_on("hdmi")
    pi.wait_for_screen("resume")
    pi.keep_picture("6-resume")
    expect(pi.record() == played != before, f"the game was:\n{played}\nand is:\n{pi.record()}")
    watch_leds(pi, on=True)
    pi.press("ok")


def hdmi_shows_the_game(pi: Pi) -> None:
    expect_the_game_on_the_display(pi, "7-hdmi")


def the_leds_light_the_legal_moves(pi: Pi) -> None:
    _play_until(pi, "move")
    legal = {action.removeprefix("move ") for action in pi.position()["legal"]}
    wait_for(f"the LEDs {sorted(legal)}, and no others", lambda: lit_zones(pi) == legal, 60)
    watch_leds(pi, on=False)


def _wait_for_sound(pi: Pi, *recordings: str) -> None:
    def heard() -> bool:
        if any(seconds_of_sound(pi.folder / name) > 0.3 for name in recordings):
            return True
        pi.press("next")  # the table says each choice
        return False

    wait_for(f"sound in {' or '.join(recordings)}", heard, 120, every=2)


def the_usb_speaker_sounds_though_it_is_the_second_card(pi: Pi) -> None:
    cards = "cat /proc/asound/card[01]/id"
    wait_for("the jack, and then the speaker", lambda: pi.machine.attempt(cards)[1] == "Intel\nAudio")
    _wait_for_sound(pi, "usb.wav", "jack.wav")
    jack = seconds_of_sound(pi.folder / "jack.wav")
    expect(not jack, f"{jack:.1f} s of sound went to the jack, and not to the USB speaker")


def a_replugged_speaker_sounds_again(pi: Pi) -> None:
    pi.machine.tell_qemu("device_del", id="speaker")
    wait_for("the speaker to go", lambda: pi.machine.succeeds("test ! -e /dev/snd/pcmC1D0p"))
    (pi.folder / "usb.wav").replace(pi.folder / "usb-before.wav")
    pi.machine.tell_qemu("device_add", driver="usb-audio", id="speaker", audiodev="usb")
    _wait_for_sound(pi, "usb.wav")


def the_game_is_won(pi: Pi) -> None:
    _play_until(pi, "won")
    pi.keep_picture("8-won")
    expect(pi.query("SELECT outcome FROM games") == "won", "the stored games are not one won game")
    restarts = pi.machine.run("systemctl show --value --property=NRestarts trashfree")
    expect(restarts == "0", f"the table was restarted {restarts} times")


CHECKS = (
    two_shirts_join_and_one_takes_a_turn,
    the_panel_shows_the_game,
    the_console_stays_off_the_panel,
    after_a_power_cut_the_game_is_there,
    hdmi_shows_the_game,
    the_leds_light_the_legal_moves,
    the_usb_speaker_sounds_though_it_is_the_second_card,
    a_replugged_speaker_sounds_again,
    the_game_is_won,
)
