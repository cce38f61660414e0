"""A fight from before reminders plays as it did: its cards' texts go to the log, and stop nothing."""

import json

import pytest
from msgspec.structs import replace

from tests.ui.last_word import GAMES, ask_dice, order, roll
from tests.ui.test_reminders import listed
from tracker.engine.edits import PutCard
from tracker.scripts.loading import play_script
from tracker.storage import encounter


@pytest.fixture
def open_as(gm, tmp_path):
    def open_(game, version):
        content = json.loads(encounter.encode(play_script(GAMES[game], seed=1).session))
        path = tmp_path / "fight.encounter"
        path.write_text(json.dumps(content | {"version": version}), "utf-8")
        gm.start(path)

    return open_


@pytest.mark.parametrize(("version", "beat", "reminders"), [(1, 0, 0), (2, -1, 1)])
def test_only_a_new_fight_stops_for_a_card_s_text(gm, open_as, version, beat, reminders):
    open_as("forged", version)
    order(gm, "Ann Hook Ogre, Club Ogre")
    gm.press("Ctrl+Return")
    assert (gm.state.clock.beat, len(listed(gm))) == (beat, reminders)
    assert "Ann plays Hook on Ogre" in gm.log()


@pytest.mark.parametrize("game", GAMES)
def test_an_old_text_stays_quiet_once_saved_again(gm, open_as, game):
    open_as(game, 1)
    gm.model.load(encounter.decode(encounter.encode(gm.model.session).decode()))
    ask_dice(gm, "Ann Hook Ogre")
    assert not any("Reminder" in text for text in gm.texts(gm.window.tray.questions))
    roll(gm, 2)
    assert listed(gm) == []


def test_a_text_that_is_written_anew_is_a_reminder(gm, open_as):
    open_as("forged", 1)
    hook = next(card for card in gm.state.cards.values() if card.name == "Hook")
    gm.model.do([PutCard(card=replace(hook, text="Trips"))])
    ask_dice(gm, "Ann Hook Ogre")
    roll(gm, 2)
    assert listed(gm) == ["Ann → Ogre · Hook: Trips"]
