import pytest
from PySide6.QtCore import Qt

from tests.ui.real_fights import open_at
from tracker.engine.edits import add_copies
from ui.panels.sheet import Sheet

DUEL = """
rules = "forged"
fighters = [
    { name = "Bolt", side = "Gang", max_hp = 9, ap = 3 },
    { name = "Rust", side = "Patrol", max_hp = 9, ap = 3 },
]
"""


@pytest.fixture
def duel(gm):
    gm.load(DUEL)
    if not gm.state.clock.round:
        gm.press("Space")
    return gm


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_shoot_out_shows_everyone_with_the_sheet_and_the_log(gm, tmp_path, language):
    open_at(gm, tmp_path, "shoot-out", 12, language)
    lineup = gm.window.map.lineup
    assert lineup.cards.keys() == gm.state.fighters.keys()
    assert all(lineup.rect().contains(card.geometry()) for card in lineup.cards.values())
    assert lineup.plan.shape != "token"
    gm.click(gm.token("Крыса"))
    assert gm.window.centre.findChild(Sheet).editors["name"].input.text() == "Крыса"
    assert gm.window.log.isVisible()


def test_cards_are_selected_and_take_drops_as_tokens_do(duel):
    gm = duel
    gm.click(gm.token("Rust"))
    gm.click(gm.token("Bolt"), Qt.KeyboardModifier.ControlModifier)
    assert gm.model.selection == (gm["Rust"].id, gm["Bolt"].id)
    gm.click(gm.token("Bolt"))
    assert gm.model.selection == (gm["Bolt"].id,)
    gm.drag(gm.card("Melee Attack"), gm.token("Rust"))
    assert gm.chip("Bolt · Melee Attack → Rust")
    assert gm.right_click(gm.token("Rust")) is gm.window.menus.menus["fighter"]


def test_the_sheet_is_edited_in_the_centre_and_returns_to_its_tab_with_the_first_zone(duel):
    gm = duel
    gm.click(gm.token("Bolt"))
    gm.press("S", "Ctrl+A", "7", "Return")
    assert gm.window.log.isVisible()
    assert "Bolt" in gm.log()[-1]
    assert "7" in gm.log()[-1]
    gm.click(gm.button("+ Zone"))
    gm.type("Yard")
    gm.press("Return")
    assert gm.window.map.lineup is None
    assert gm.window.centre.findChild(Sheet) is None
    gm.click(gm.row("Bolt"))
    gm.press("S")
    assert gm.window.tabs.findChild(Sheet).isVisible()
    gm.model.undo()
    gm.settle()
    assert gm.window.centre.findChild(Sheet).isVisible()
    assert gm.window.map.lineup.isVisible()


def test_a_hundred_fighters_stay_in_view(duel):
    gm = duel
    gm.model.do(add_copies(gm.state, gm["Rust"], 98))
    gm.settle()
    lineup = gm.window.map.lineup
    assert sum(lineup.rect().contains(card.geometry()) for card in lineup.cards.values()) == 100
