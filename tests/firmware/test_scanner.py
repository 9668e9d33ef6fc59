"""Sweeps, snapshots, and readers in trouble."""

from contextlib import closing
from itertools import pairwise

import pytest

from tests.firmware.model.board import Board
from tests.firmware.model.quirks import Quirks
from tests.firmware.model.tag import Tag
from tests.firmware.pico import Pico, install, payload_of

PINK, BLUE = "04A1B2C3D4E5F6", "04112233445566"
EVERY_SELECT = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 14, 15, 17, 21, 26, 27, 28]


def test_even_the_first_snapshot_is_whole(pico):
    pico.board.place(0, Tag(PINK))
    pico.board.place(8, Tag(BLUE))
    assert pico.snapshot() == [PINK, *"-------", BLUE]


def test_a_change_is_told_before_the_next_reader_is_visited(pico):
    pico.snapshot()
    for tags, field in [([Tag(PINK)], PINK), ([], "-")]:
        pico.board.place(2, *tags)
        pico.run(500, until=lambda: 2 in pico.board.air.fields)
        told = len(pico.board.lines)
        pico.run(500, until=lambda: 3 in pico.board.air.fields)
        assert [payload_of(text).split()[3] for _, text in pico.board.lines[told:]] == [field]


@pytest.mark.parametrize("reader", [0, 4, 8])
def test_one_read_is_never_in_two_snapshots(pico, reader):
    pico.snapshot()
    glimpse = Tag(PINK)
    pico.board.place(reader, glimpse)
    pico.run(500, until=lambda: glimpse.reads)
    pico.run(2)
    pico.board.place(reader)
    pico.board.place((reader + 1) % 9, Tag(BLUE))  # brings on another snapshot before the reader's next turn
    pico.run(500)
    assert [fields[reader] for _, fields in pico.said("TAGS")].count(PINK) == glimpse.reads == 1


@pytest.mark.parametrize("stay_ms", range(20, 100, 15))
def test_a_pawn_that_slides_past_is_not_shown_for_as_long_as_an_arrival_takes(pico, stay_ms):
    for reader in range(1, 9):  # with these to read, a sweep takes longer than an arrival
        pico.board.place(reader, Tag(f"0400000000000{reader}"))
    pico.settled()
    pico.board.place(0, Tag(PINK))
    pico.run(stay_ms)
    pico.board.place(0)
    pico.run(500)
    times = [at for at, fields in pico.said("TAGS") if fields[0] == PINK]
    assert times[-1] - times[0] < 100_000


@pytest.mark.parametrize("idle_miso", ["high", "low", "floating"])
def test_a_dead_reader_is_told_of_and_the_others_go_on_until_it_is_mended(power_up, idle_miso):
    pico = power_up(Quirks(idle_miso=idle_miso))
    pico.board.place(3, Tag(PINK))
    pico.board.place(4, Tag(BLUE))
    pico.settled()
    pico.board.chips[3].connected = False
    assert pico.settled() == [*"---x", BLUE, *"----"]
    pico.board.chips[3].connected = True
    assert pico.settled() == [*"---", PINK, BLUE, *"----"]


def test_a_reader_that_dies_with_its_field_on_is_silenced_before_the_next_is_used(pico):
    pico.board.place(3, Tag(PINK))
    pico.run(500, until=lambda: 3 in pico.board.air.fields)
    pico.board.chips[3].connected = False
    assert pico.settled() == [*"---x-----"]


def test_a_pico_with_no_readers_still_answers(pico):
    for chip in pico.board.chips:
        chip.connected = False
    pico.send("HELLO")
    pico.run(1000)
    assert len(pico.said("TABLE")) == 1
    assert 10 < len(pico.said("TAGS")) <= 20
    assert pico.snapshot() == [*"xxxxxxxxx"]


def test_a_chip_that_never_wakes_hardly_slows_the_others(pico):
    pico.snapshot()
    pico.board.chips[2].quirks = Quirks(waking_us=10**9)
    pico.board.chips[2].brown_out(pico.board.now)
    pico.run(2000)
    assert pico.snapshot() == [*"--x------"]
    assert len(pico.said("TAGS")) > 30


@pytest.mark.parametrize("waking_us", [500, 40_000])
def test_a_brown_out_at_any_moment_is_mended_by_the_next_sweep(power_up, waking_us):
    pico = power_up(Quirks(waking_us=waking_us), selects=[0, 1])
    pico.board.place(0, Tag(PINK))
    for moment_ms in range(20):
        pico.run(500, until=lambda: 0 in pico.board.air.fields)
        pico.run(moment_ms * 0.9)
        pico.board.chips[0].brown_out(pico.board.now)
        pico.snapshot()
        pico.snapshot()
        assert pico.snapshot() == [PINK, "-"]
    assert all("x" not in fields for _, fields in pico.said("TAGS"))


def test_a_chip_that_is_too_hot_counts_as_dead_until_it_cools(pico):
    pico.board.place(1, Tag(PINK))
    pico.board.chips[1].overheat(pico.board.now)
    assert pico.settled() == [*"-x-------"]
    pico.board.chips[1].hot = False
    assert pico.settled()[1] == PINK


def test_a_chip_that_has_gone_deaf_with_no_sign_is_mended_in_time(power_up):
    pico = power_up(selects=[0])
    pico.snapshot()
    pico.board.chips[0].deaf = True
    pico.board.place(0, Tag(PINK))
    assert pico.settled() == ["-"]
    pico.run(6000)
    assert pico.snapshot() == [PINK]


def test_a_board_that_cannot_read_ntags_shows_only_the_card_that_came_with_it(pico):
    pico.board.chips[0].reads_ntags = False
    pico.board.place(0, Tag(PINK), Tag("11223344"))
    assert pico.settled()[0] == "11223344"


def test_a_board_that_holds_miso_takes_only_its_own_bus_with_it(power_up):
    pico = power_up(second_bus=[5, 6, 7, 8])
    pico.board.chips[6].holds_miso = True
    pico.board.place(0, Tag(PINK))
    assert pico.settled() == [PINK, *"----x-xx"]


def test_a_second_bus_mends_an_overloaded_one(power_up):
    assert power_up(Quirks(bus_limit=6)).settled() == [*"xxxxxxxxx"]
    pico = power_up(Quirks(bus_limit=6), second_bus=[5, 6, 7, 8], bus_khz=500, gain=38)
    pico.board.place(7, Tag(PINK))
    assert pico.settled() == [*"-------", PINK, "-"]
    assert {chip.registers[0x26] >> 4 for chip in pico.board.chips} == {5}


def test_eighteen_crowded_readers_keep_within_a_line_and_keep_the_link_up(power_up):
    pico = power_up(selects=EVERY_SELECT, second_bus=EVERY_SELECT[9:])
    pico.send("HELLO")
    pico.settled()
    for reader in range(18):
        pico.board.place(reader, *[Tag(f"04{tag:02}{reader:016}") for tag in range(3)])
        pico.run(300)
    pico.run(2000)
    fields = pico.snapshot()
    assert pico.said("TABLE")[0][1][:2] == ["1", "18"]
    assert len(fields) == 18
    assert all(field.count(",") == 2 for field in fields)
    assert any(field.endswith(",?") for field in fields)
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(pico.said("TAGS"))) < 1e6


@pytest.mark.parametrize("selects", [[], [16], "012", [0, 0], [[0]]])
def test_damaged_settings_give_the_standard_wiring(interpreter, tmp_path, selects):
    (install(tmp_path) / "settings.json").write_text(f'{{"selects": {selects!r}}}')
    with closing(Pico(tmp_path, Board(Quirks()))) as pico:
        assert pico.snapshot() == [*"---------"]
