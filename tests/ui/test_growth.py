import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from tracker.engine.rounds import EndFight
from tracker.errors import InputError
from ui.games.forged.growth_tables import thresholds_from


def fields(gm, name, kind):
    return [each for each in gm.dialog().findChildren(kind) if each.isVisible() and each.accessibleName() == name]


def retype(gm, field, text):
    gm.click(field)
    gm.press("Ctrl+A")
    gm.type(text)


def award(gm, field, amount):
    retype(gm, field, str(amount))
    gm.press("Return")


def choose(gm, *path):
    """Entries of the menu that is open, from the outermost."""
    for text in path:
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(action for action in menu.actions() if action.text() == text))
        if QApplication.activePopupWidget() is menu:
            gm.press("Return")


@pytest.fixture
def growth(gm):
    """The dialog, after the sample fight, with Bolt chosen from a gang of four."""
    gm.model.do([EndFight()])
    gm.model.select([gm["Bolt"].id])
    gm.menu("Growth…")
    return gm.dialog()


def test_experience_is_split_as_previewed_and_buys_an_advance(gm, growth):
    gm.type("83")
    assert "(83 + 0 carried) ÷ 4 = 20 each, 3 left" in gm.texts(growth)
    gm.press("Return")
    assert "(0 + 3 carried) ÷ 4 = 0 each, 3 left" in gm.texts(growth)
    assert gm.button("Take anyway Steam Jet (sample)")
    gm.click(gm.button("Take Piston Punch (sample)"))
    assert (gm["Bolt"].sheet.cards[0], gm["Nut"].sheet.cards[0]) == ("sample_piston", "melee")
    assert "experience 20, the next at 50" in gm.texts(growth)


def test_promotion_does_what_its_preview_says_and_is_undone(gm, growth):
    award(gm, growth.points, 3)
    assert "HP 16 → 20 · AP 3 → 3 · extra dice 0 → 1 · Melee Attack 2d2 → 3d2" in gm.texts(growth)
    gm.double_click(gm.button("Promote"))
    assert (gm["Bolt"].max_hp, gm["Bolt"].sheet.extra_dice, gm["Bolt"].sheet.rank) == (20, 1, "xi")
    for _time in range(3):
        gm.click(gm.button("Undo"))
    assert (gm["Bolt"].max_hp, gm["Bolt"].sheet.rank_points, gm.state.clock.ended) == (16, 0, True)


def test_the_gm_can_promote_early_and_the_log_says_so(gm, growth):
    gm.click(growth.members)
    gm.press("End")
    gm.click(gm.button("Promote anyway"))
    assert gm.log()[-2:] == ["Nut goes ahead by the GM's ruling", "Nut rises to the rank Ξ Xi"]


def test_a_basic_card_is_improved_replaced_and_restored_for_one_fighter(gm, growth):
    gm.click(gm.button("Change… Melee Attack"))
    choose(gm, "By race", "Improve This Card…")
    retype(gm, gm.dialog().effects[0].amount, "2d6")
    gm.press("Return")
    own = gm.state.cards[gm["Bolt"].sheet.cards[0]]
    assert (own.title, str(own.effects[0].dice), own.source) == ("Melee Attack+", "2d6", "race")
    assert str(gm.state.cards[gm["Nut"].sheet.cards[0]].effects[0].dice) == "2d2"
    gm.click(gm.button("Change… Melee Attack+"))
    choose(gm, "By class", "Ladle")
    gm.click(gm.button("Change… Ladle"))
    choose(gm, "Back to the Basic Card")
    assert gm["Bolt"].sheet.cards == ("melee", "ranged", "move", "first_aid")


def test_the_tables_are_edited_as_one_step(gm, growth):
    gm.click(gm.button("Edit ranks and advances…"))
    editor, steps = gm.dialog(), gm.model.session.history.cursor
    retype(gm, fields(gm, "Rank", QLineEdit)[3], "<b>Rivet")
    retype(gm, fields(gm, "+HP", QSpinBox)[3], "9")
    retype(gm, editor.thresholds, "5 15")
    gm.click(gm.button("Add a rank"))
    gm.click(gm.button("Add an advance…"))
    gm.type("Rust Cloud")
    gm.press("Return")
    gm.click(gm.button("OK"))
    tables = gm.state.growth
    assert (tables.thresholds, len(tables.ladder), tables.advances[-1].card.name) == ((5, 15), 6, "Rust Cloud")
    assert gm.model.session.history.cursor == steps + 1
    assert "→  <b>Rivet" in gm.texts(growth)
    assert any(text.startswith("HP 16 → 25") for text in gm.texts(growth))


def test_a_rank_in_use_stays_and_another_hands_on_its_advances_and_the_line(gm, growth):
    def remove(row):
        gm.click(gm.button("Edit ranks and advances…"))
        gm.click(fields(gm, "Remove", type(gm.button("×")))[row])
        gm.click(gm.button("OK"))

    gm.click(gm.button("Promote anyway"))
    remove(2)
    assert (gm.state.growth.mind, gm.state.growth.advance("sample_steam").rank) == ("mu", "mu")
    remove(2)
    assert "A rank that a fighter holds cannot be removed." in gm.texts(gm.dialog())
    assert len(gm.state.growth.ladder) == 4


@pytest.mark.parametrize("text", ["20, fifty", "-5", "2.5", "50 20", "1 " * 201])
def test_bad_thresholds_are_refused(text):
    with pytest.raises(InputError, match="Thresholds"):
        thresholds_from(text)


def test_masquerade_has_no_growth(gm):
    gm.load("masquerade")
    gm.press("Ctrl+G")
    assert gm.dialog() is None
