"""Back up and Restore in the operator's menu, and the last good settings."""

import pytest

from companion.cli import main
from companion.runtime.clocks import Stopped
from companion.table.events import OK
from companion.table.stack import kiosk_mode
from tests.devices.usb import Usb
from tests.store.damaging import ids_in
from tests.table.test_operator import open_the_menu, shown


@pytest.fixture
def usb(tmp_path, monkeypatch):
    return Usb(tmp_path, monkeypatch)


def test_a_backup_in_the_middle_of_a_game_brings_that_moment_back(table, usb):
    table.start("pink", "blue", mode=kiosk_mode).play("roll 6", "move 2")
    open_the_menu(table).choose("back up", "without names")
    assert "Plug in a USB stick" in table.prompt
    stick = usb.plug_in()
    table.wait(1000)
    table.press(OK, OK)
    assert ("Backed up" in table.prompt, len(list(stick.iterdir()))) == (True, 1)

    table.start("green", "yellow", mode=kiosk_mode).play("roll 3")
    open_the_menu(table).choose("language", "language", "language", "volume", "restore")
    assert list(shown(table).values()) == ["1 game"]
    table.choose("backup 1", "no", "backup 1", "yes")
    assert "Restored" in table.prompt
    with pytest.raises(Stopped):
        table.wait(5000)
    table.start(mode=kiosk_mode)
    assert (table.record, table.view.look.volume, table.signs) == (["roll 6", "move 2"], 70, [])
    assert len(ids_in(table.data / "replaced-1")) == 2


def test_a_damaged_backup_is_refused_and_an_earlier_one_is_still_offered(table, usb):
    stick = usb.plug_in()
    open_the_menu(table.start(mode=kiosk_mode)).choose("restore")
    assert "has no backup" in table.prompt
    for _ in range(2):
        assert main(["backup", "--data", str(table.data)]) == 0
    latest = max(stick.iterdir())
    latest.write_bytes(latest.read_bytes()[:300])
    table.wait(1000)
    table.choose("try again", "backup 2", "yes")
    assert "That backup is damaged" in table.prompt
    table.wait(5000)
    table.choose("done", "restore", "backup 1")
    usb.pull_out()
    min(stick.iterdir()).unlink()
    table.choose("yes")
    assert table.screen == "no-stick" and not list(table.data.glob("re*"))
