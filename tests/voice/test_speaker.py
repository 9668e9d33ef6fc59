import pytest

from companion.devices.speaker import LET_GO, LOOK_AGAIN, REPEAT_AFTER
from companion.table.events import BACK, DIE, NEXT, OK
from companion.table.stack import kiosk_mode
from tests.voice.ears import CLIP, SOUND, Ears
from tests.words.games import record

SOUNDS = {"die", "lock", "container", "win", "loss"}


@pytest.fixture
def ears():
    return Ears()


@pytest.fixture
def start(table, ears):
    def start(*players, dice=(), settings=(), **more):
        settings = {"guide": "never", **dict(settings)}
        table.start(*players, dice=dice, settings=settings, equip=ears.equip, **more)

    return start


def settled(table, ears):
    table.wait(3 * CLIP + SOUND + 1000)
    return ears.heard()


def test_a_roll_rattles_then_the_chore_and_the_prompt_are_said(table, ears, start):
    start("pink", "blue", dice=[4])
    assert settled(table, ears) == ["lay-out", "roll_pink"]
    table.press(DIE)
    assert settled(table, ears) == ["die", "chore.from-pile_4_1", "move_pink"]
    assert ears.times[-2] - ears.times[-3] == SOUND
    assert ears.cut_off == []


def test_play_goes_on_during_speech_and_cuts_off_what_is_stale(table, ears, start):
    start("pink", "blue", dice=[6])
    table.press(DIE)
    table.wait(SOUND)
    table.put("pink", "2")
    assert table.record == ["roll 6", "move 2"]
    assert ears.cut_off[-1] == "move_pink"
    assert ears.heard()[-1] == "roll_blue"


def test_a_prompt_that_went_stale_while_waiting_is_never_said(table, ears, start):
    start("pink", "blue", dice=[4])
    settled(table, ears)
    table.press(DIE)
    table.put("pink", "2")
    assert settled(table, ears) == ["die", "chore.from-pile_4_1", "roll_blue"]


def test_next_names_its_choice_at_once(table, ears, start):
    start("pink", "blue", dice=[4])
    table.press(DIE)
    table.wait(SOUND + 100)
    table.press(NEXT)
    assert ears.heard()[-2:] == ["chore.from-pile_4_1", "move.to_pink_2"]
    table.press(NEXT)
    assert settled(table, ears) == ["move.to_pink_3"]


def test_the_same_chore_is_said_again_for_another_roll(table, ears, start):
    start("pink", "blue", dice=[4, 4])
    table.press(DIE)
    table.put("pink", "2")
    table.lift("pink")
    settled(table, ears)
    table.press(DIE)
    assert settled(table, ears) == ["die", "chore.from-pile_4_1", "move_blue"]


@pytest.mark.parametrize("patience", [1, 3])
def test_the_prompt_is_repeated_once_when_nobody_acts(table, ears, start, patience):
    start("pink", "blue", settings={"access.patience": patience})
    table.wait(120_000)
    assert ears.heard() == ["lay-out", "roll_pink", "roll_pink"]
    assert ears.times[2] - ears.times[1] - CLIP == pytest.approx(REPEAT_AFTER * patience, abs=200)


def test_a_shirt_on_a_mat_puts_off_the_repeat(table, ears, start):
    start("pink", "blue")
    table.wait(12_000)
    table.put("blue", "1")
    table.wait(REPEAT_AFTER - 1000)
    assert ears.heard() == ["lay-out", "roll_pink"]


def play_record(table, ears, start, name, **settings):
    players, actions = record(name)
    start(*players, settings=settings)
    for action in actions:
        table.play(action)
        table.wait(2 * SOUND)
    return ears.heard() + settled(table, ears)


def test_a_won_game_has_its_sounds_and_its_facts(table, ears, start):
    heard = play_record(table, ears, start, "two-win")
    rolls = sum(action.startswith("roll") for action in table.record)
    assert [heard.count(sound) for sound in ("die", "container", "win", "loss")] == [rolls, 3, 1, 0]
    title, chore, fact, prompt = heard[heard.index("win") + 1 :][:4]
    assert (title, prompt) == ("won.title", "won")
    assert chore.startswith("chore.container_") and fact.startswith("fact.")


def test_a_lock_and_a_loss_have_sounds(table, ears, start):
    assert play_record(table, ears, start, "two-shirts-must-leave").count("lock") == 1
    assert play_record(table, ears, start, "empty-pile-loses")[-3:] == ["loss", "lost.title", "lost"]
    table.hold(BACK, 2100)
    table.press(OK)
    assert "loss" not in settled(table, ears)


def test_taking_back_and_pausing_do_not_rattle_the_die(table, ears, start):
    start("pink", "blue", dice=[4, 5])
    table.play("roll 4", "move 2", "roll 5")
    settled(table, ears)
    table.press(BACK)
    table.hold(BACK, 2100)
    table.press(OK)
    assert "die" not in settled(table, ears)


def test_a_calm_table_makes_no_sounds_and_fades_its_speech_in(table, ears, start):
    heard = play_record(table, ears, start, "two-win", **{"access.calm": True})
    assert "won.title" in heard and not SOUNDS & set(heard)
    assert min(ears.fades) > 0


def test_without_speech_only_the_sounds_are_left(table, ears, start):
    assert set(play_record(table, ears, start, "empty-pile-loses", **{"sound.speech": False})) <= SOUNDS
    assert ears.times


def test_volume_0_never_opens_the_device(table, ears, start):
    start("pink", "blue", settings={"sound.volume": 0})
    table.press(DIE)
    table.wait(30_000)
    assert ears.tries == 0


def test_the_attract_mode_is_silent_until_somebody_comes(table, ears, start):
    start(mode=kiosk_mode)
    table.wait(30_000)
    assert (table.screen, ears.tries) == ("attract", 0)
    table.press(OK)
    assert ears.heard() == ["join.mat"]


def test_the_pause_menu_is_read_out_and_each_volume_can_be_heard(table, ears, start):
    start("pink", "blue")
    settled(table, ears)
    table.hold(BACK, 2100)
    assert settled(table, ears) == ["pause", "pause.go-on", "menu"]
    table.choose("volume")
    assert ears.heard() == ["pause.hint", "pause.check", "pause.volume", "pause.volume"]
    assert ears.level == 100


def test_one_switch_play_speaks_at_each_choice(table, ears, start):
    start("pink", "blue", dice=[6], settings={"access.one_switch": True})
    table.press(DIE)
    assert settled(table, ears).count("switch.this") == 3


def test_it_speaks_the_language_of_the_display(table, ears, start):
    start("pink", "blue", settings={"language": "pt"})
    assert ears.files[0].parent.name == "pt"


def test_own_recordings_come_before_ours(table, ears, start):
    folder = table.data / "voice" / "en"
    folder.mkdir(parents=True)
    (folder / "Roll_Pink.WAV").touch()
    (folder / "lay-out.txt").touch()
    start("pink", "blue")
    table.wait(2 * CLIP)
    assert [file.name for file in ears.files] == ["lay-out.ogg", "Roll_Pink.WAV"]


def test_no_sound_device_is_no_error_and_one_plugged_in_later_is_found(table, ears, start):
    ears.plugged = False
    start("pink", "blue", dice=[6])
    table.press(DIE)
    assert (ears.tries, table.view.signs, table.record) == (1, frozenset(), ["roll 6"])
    ears.plugged = True
    table.wait(LOOK_AGAIN)
    ears.heard()
    table.put("pink", "2")
    assert ears.heard() == ["roll_blue"]


def test_a_long_silence_lets_go_of_the_device(table, ears, start):
    start("pink", "blue", dice=[6])
    table.wait(LET_GO + 30_000)
    assert not ears.is_open
    table.press(DIE)
    assert ears.heard()[-1] == "die"
