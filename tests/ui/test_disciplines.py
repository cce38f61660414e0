"""M19 on the sheet and in the editor, and a power as text."""

from PySide6.QtWidgets import QApplication, QMenu, QSpinBox

from tests.importing.reading import import_result
from tests.ui.test_card_editor import begin, card_named, confirm, edit, say
from tests.ui.test_library import library
from tests.ui.test_masquerade import fill, sheet_of
from tracker.games.masquerade.rules.disciplines import Discipline
from tracker.games.masquerade.rules.weapons import Power, Weapon
from ui.games.masquerade.rating_boxes import DisciplineBox
from ui.panels.sheet import Sheet


def held(gm, name):
    return [gm.state.cards[id_].name for id_ in gm[name].sheet.cards]


def test_a_discipline_brings_its_powers_in_one_step(gm):
    gm.load("masquerade")
    gm.click(gm.row("Lev"))
    sheet = sheet_of(gm)
    fill(gm, sheet.new_ability, "Protean")
    gm.press("Return")
    assert held(gm, "Lev") == ["Rifle"]
    before = gm.state
    fill(gm, sheet.ratings["protean"], "2")
    gm.press("Return")
    assert held(gm, "Lev") == ["Rifle", "Grow Claws"]
    assert gm.model.notice.text == "The discipline brings these powers: Grow Claws."
    gm.model.undo()
    assert gm.state == before


def test_a_power_is_given_a_discipline_that_is_a_field_of_the_sheet(gm):
    begin(gm, "masquerade")
    editor = edit(gm, Weapon(id="fresh", name="Leap", power=Power()))
    say(gm, "discipline 2")
    fill(gm, editor.findChild(DisciplineBox), "potence")
    assert confirm(gm) is not editor
    assert card_named(gm.state.cards, "Leap").power.discipline == Discipline("potence", 2)
    gm.click(gm.row("Bolt"))
    sheet_of(gm)
    spins = gm.window.findChild(Sheet).findChildren(QSpinBox)
    fill(gm, next(spin for spin in spins if spin.accessibleName() == "Potence"), "3")
    gm.press("Return")
    assert held(gm, "Bolt") == ["Leap"]


def test_a_power_is_copied_from_the_library_and_pasted_into_the_fight(gm):
    gm.load("masquerade")
    panel = library(gm)
    gm.type("Grow Claws")
    menu = QMenu()
    panel._fill_more(menu)
    next(action for action in menu.actions() if action.text() == "Copy as Text").trigger()
    assert QApplication.clipboard().text().splitlines()[1] == "Clawed (condition) grants “Claws”"
    gm.click(gm.row("Lev"))
    gm.press("Ctrl+V")
    gm.dialog().where.deliver()
    assert card_named(gm.state.cards, "Grow Claws").power.discipline == Discipline("protean", 2)


def test_a_forged_card_is_copied_too(gm):
    panel = library(gm)
    card = next(card for card in panel.controller.data.cards.values() if card.playable)
    assert card.name in [read.name for read in import_result(panel.controller.as_text([card.id])).written]
