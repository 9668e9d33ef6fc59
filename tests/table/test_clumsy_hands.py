import random

import pytest

from companion.bench._clumsy_hands import ClumsyHands
from companion.rules.record import read_record, record_text
from companion.scripting.script import messages_of
from companion.store.games import reading
from companion.table.stack import kiosk_mode, play_mode
from companion.words import words


@pytest.mark.parametrize("seed", range(24))
def test_whatever_hands_do_the_game_stays_true_and_buttons_can_finish_it(table, seed):
    chance = random.Random(seed)
    table.start(mode=kiosk_mode if seed % 3 == 0 else play_mode, seed=str(seed))
    hands, revisions = ClumsyHands(table.script, chance), {}
    for _ in range(300):
        hands.fumble(clumsiness=0.45)
        assert all(words(message) for message in messages_of(table.view))
        if game := table.game:
            assert sum(game.position.trash) + game.position.pile == game.setup.rules.cards
            assert game.revision >= revisions.get(game.id, 0)
            revisions[game.id] = game.revision
    table.unplug()
    assert hands.finish_with_buttons()
    last = table.game
    assert read_record(record_text(last.setup, last.actions)).positions[-1] == last.position
    with reading(table.data) as games:
        stored = [stored.row.game() for stored in games.all()]
    assert stored[-1] == last
    assert {game.id for game in stored} >= set(revisions)


@pytest.mark.parametrize("seed", range(6))
def test_silence_flicker_and_noise_alone_never_change_the_game(table, seed):
    chance = random.Random(seed)
    table.start("pink", "blue", seed=str(seed))
    hands = ClumsyHands(table.script, chance)
    for _ in range(7):
        hands.fumble(clumsiness=0)
    table.wait(500)
    before = table.game
    for _ in range(60):
        chance.choice([hands._flicker, hands._pull_the_cable, hands._knock_a_reader, hands._make_noise])()
        table.wait(chance.randint(400, 5000))
    assert table.game == before
