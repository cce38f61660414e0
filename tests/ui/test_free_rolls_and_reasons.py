"""A free roll goes to the log at once, and direct damage and healing say why."""

import pytest

from tests.ui.last_word import GAMES, ask_dice, lost, order
from tracker.wording.log import log_text


@pytest.fixture(params=GAMES, autouse=True)
def _game(gm, request):
    gm.load(GAMES[request.param])


def test_an_order_rolls_at_once_and_harms_nobody(gm):
    before = gm.state
    order(gm, "Ben rolls 2d1+3 to climb")
    assert (gm.log()[-1], gm.state, gm.model.session.pause) == ("Ben rolls 5", before, None)
    assert "GM: to climb" in log_text(gm.model.session)


def test_a_roll_from_the_menu_leaves_the_open_question_and_its_typed_dice(gm):
    ask_dice(gm)
    gm.type("2")
    gm.menu("Free Roll…")
    gm.type("7")
    gm.press("Return")
    assert "A roll needs dice, such as 2d4." in gm.texts(gm.window.tray.form)
    gm.type("d1")
    gm.press("Return")
    assert gm.log()[-1] == "A roll of 7"
    gm.press("Return")
    assert lost(gm) == [0, 0, 2]


def test_the_forms_of_damage_and_healing_take_a_reason(gm):
    gm.click(gm.row("Ben"))
    for key, amount, reason in (("D", "3", "rockfall"), ("H", "1", "rest")):
        gm.press(key, amount)
        gm.click(gm.window.tray.form.reason)
        gm.type(reason)
        gm.press("Return")
        assert f"GM: {reason}" in log_text(gm.model.session)
    assert lost(gm) == [0, 2, 0]


def test_an_order_of_damage_takes_a_reason(gm):
    order(gm, "Ogre -3 because fell off the gantry")
    assert lost(gm) == [0, 0, 3]
    assert "GM: fell off the gantry" in log_text(gm.model.session)
