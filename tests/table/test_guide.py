import pytest

from companion.table.events import BACK, DIE, OK
from companion.table.layers.guide import GLIMPSE, NEXT_RULE
from companion.table.stack import kiosk_mode
from companion.view import Message
from companion.words import words
from companion.words.english import sentences
from tests.words.games import record

RULES = {id for id in sentences() if id.startswith("guide.")}


def note(table):
    return table.view.note and table.view.note.message.id


def rules_shown(table, actions, thinking=NEXT_RULE + GLIMPSE):
    """Each rule that is shown, with the position at that moment."""
    shown = []

    def watch(view, now):
        if view.note and view.note.message.id in RULES and (not shown or shown[-1][0] != view.note):
            shown.append((view.note, view.stage.position))

    table.running.loop.outputs.append(watch)
    for action in actions:
        table.play(action)
        table.wait(thinking)
    return shown


def test_each_rule_is_explained_once_with_a_picture_when_it_comes_up(table):
    true_when = {
        "guide.greet": lambda position: position.phase == "greet",
        "guide.power": lambda position: position.phase == "power",
        "guide.leave": lambda position: position.phase == "leave",
        "guide.lock": lambda position: position.locked,
        "guide.stay": lambda position: list(map(str, position.legal())) == ["stay"],
        "guide.pile": lambda position: position.pile <= 2,
        "guide.side-doors": lambda position: len(position.pawns) == 4,
    }
    explained = set()
    for name in ("four-win", "shut-in-a-garden", "two-shirts-must-leave"):
        players, actions = record(name)
        table.start(*players, settings={"guide": "always"})
        shown = rules_shown(table, actions)
        ids = [say.message.id for say, _ in shown]
        assert len(ids) == len(set(ids))
        assert all(1 <= len(say.picture) <= 4 for say, _ in shown)
        assert all(true_when.get(say.message.id, bool)(position) for say, position in shown)
        explained.update(ids)
    assert explained == RULES


def test_rules_that_come_up_together_take_turns(table):
    table.start("pink", "blue", dice=[4])
    table.press(DIE)
    assert note(table) == "guide.trash"
    table.wait(NEXT_RULE)
    assert note(table) == "guide.move"


def test_the_goal_is_told_during_the_opening_rolls(table):
    table.start()
    table.choose("join pink", "join blue")
    table.press(DIE)
    assert (table.screen, note(table)) == ("opening", "guide.goal")


def test_children_who_know_the_game_play_it_just_as_fast(table):
    players, actions = record("two-win")
    seen = {}
    for guide in ("always", "never"):
        table.start(*players, settings={"guide": guide})
        seen[guide] = []
        for action in actions:
            table.play(action)
            seen[guide].append((table.running.clock.now(), table.view.prompt, table.chores, table.leds))
    assert seen["always"] == seen["never"]


def test_a_rule_that_was_only_glimpsed_gets_one_more_showing(table):
    table.start("pink", "blue")
    notes = []
    for move in ("move 2", "move 2", "move 1"):
        table.play("roll 6")
        notes.append(note(table))
        table.play(move)
    assert notes == ["guide.six", "guide.six", "guide.move"]


def test_a_misplaced_shirt_and_a_hint_come_first(table):
    table.start("pink", "blue", dice=[4])
    table.press(DIE)
    table.put("blue", "D", wait=2000)
    assert note(table) == "misplaced"
    table.put("blue", "1")
    assert note(table) in RULES
    table.hold(BACK, 2100)
    table.choose("hint")
    table.wait(NEXT_RULE)
    assert note(table).startswith("hint.")


@pytest.mark.parametrize(
    ("guide", "guided"), [("first", [True, False]), ("always", [True, True]), ("never", [False, False])]
)
def test_the_setting_says_which_games_are_guided(table, guide, guided):
    found = []
    for _ in guided:
        table.start("pink", "blue", dice=[4], settings={"guide": guide})
        table.press(DIE)
        found.append(note(table) == "guide.trash")
    assert found == guided


@pytest.mark.parametrize(("guide", "again"), [("first", False), ("always", True)])
def test_playing_again_is_guided_only_if_always(table, guide, again):
    players, actions = record("empty-pile-loses")
    table.start(*players, settings={"guide": guide})
    table.play(*actions)
    table.choose("play again", "roll 4")
    assert (note(table) == "guide.trash") == again


def test_each_group_of_visitors_to_a_kiosk_is_guided(table):
    table.start("pink", "blue")  # so that the table has been played before
    table.hold(BACK, 2100)
    table.choose("new game")
    table.start(mode=kiosk_mode, settings={"kiosk.ask_after_s": 5, "kiosk.give_up_after_s": 5})
    for _ in range(2):
        assert table.screen == "attract"
        table.press(OK)
        table.choose("join pink", "join blue")
        table.press(DIE)
        assert note(table) == "guide.goal"
        table.wait(11_000)


def test_no_rule_speaks_of_cards_which_a_kiosk_may_not_have():
    assert [id for id in RULES if "card" in words(Message(id))] == []
