"""What happens to a round's plays between their declaration and their phase."""

import pytest

from tests.odds.staging import script
from tracker.engine.edits import SetValue

BLOCK = {"name": "Block", "absorbs": "damage"}
GUARD = {"name": "Guard", "phase": "fast", "target": "self", "effects": [{"apply": "Block", "level": "1d4"}]}


@pytest.fixture
def gm(gm):
    gm.load(script("forged", {"A1": {"cards": ["Guard"]}, "B1": {"ap": 1}}, cards=[GUARD], conditions=[BLOCK]))
    gm.press("E")
    return gm


def test_a_fast_card_declared_while_the_normal_dice_are_asked_still_goes_first(gm):
    gm.press("Space")
    gm.type("4")
    gm.click(gm.card("Guard"))
    assert not gm.model.session.pause
    gm.press("Space")
    gm.type("3")
    gm.press("Return", "Space")
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["4"]
    gm.press("Return")
    assert gm["A1"].hp == 12 - (4 - 3)


@pytest.mark.parametrize(("order", "reason"), [("B1 -99", "unconscious or dead"), ("", "has fled")])
def test_the_chip_of_one_who_can_no_longer_act_says_so(gm, order, reason):
    if order:
        gm.press("Ctrl+K")
        gm.type(order)
        gm.press("Return")
    else:
        gm.model.do([SetValue(subject=gm["B1"].id, field="fled", value=True)])
    gm.settle()
    assert reason in gm.chip("Melee Attack").chip.warning
