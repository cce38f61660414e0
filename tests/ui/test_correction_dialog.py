"""Whatever the GM typed or ruled at a step can be corrected from that step's line."""

import pytest
from PySide6.QtWidgets import QScrollArea

from tests.ui.test_questions_and_log import line, three_blows
from tracker.engine.edits import SetValue

BURST = """
rules = "masquerade"
weapons = [{ name = "Rifle", kind = "firearm", ability = "guns", table_damage = 4, magazine = 30, automatic = true }]
fighters = [
  { name = "Lev", side = "a", strength = 2, dexterity = 5, stamina = 3, intuition = 4, weapons = ["Rifle"] },
  { name = "Thug", side = "b", strength = 3, dexterity = 1, stamina = 3, intuition = 1 },
  { name = "Dukt", side = "b", strength = 3, dexterity = 1, stamina = 3, intuition = 1 },
]
rounds = [{ plays = [{ who = "Lev", burst = "Rifle", target = "Thug", roll = 1 }] }]
"""


def correct(gm, text):
    gm.click(line(gm, next(each for each in gm.log() if each.startswith(text))))
    gm.press("F2")
    return gm.dialog()


def choose(combo, text):
    assert combo.findText(text) >= 0
    combo.setCurrentIndex(combo.findText(text))
    combo.activated.emit(combo.currentIndex())


def wounds(gm):
    return [gm[name].wounds.total > 0 for name in ("Thug", "Dukt")]


def test_a_burst_aimed_elsewhere_catches_its_new_target_only(gm):
    gm.load(BURST)
    assert wounds(gm) == [True, False]
    choose(correct(gm, "Lev hits Thug").fields.targets[0][1], "Dukt")
    gm.click(gm.button("Accept"))
    assert wounds(gm) == [False, True]


def test_whom_a_burst_caught_can_be_corrected(gm):
    gm.load(BURST)
    correct(gm, "Lev hits Thug")
    gm.button("Dukt").click()
    gm.click(gm.button("Accept"))
    assert wounds(gm) == [True, True]


def test_a_dropped_card_can_go_ahead_after_all_and_its_line_shows_nothing_else(gm):
    gm.drag(gm.card("Melee Attack"), gm.token("Cutter 1"))
    gm.drag(gm.card("Melee Attack"), gm.token("Overseer"))
    gm.press("Space", "Return", "Return")
    dialog = correct(gm, "Bolt does not get to play")
    assert (len(dialog.fields.rolls), len(dialog.fields.targets)) == (0, 1)
    choose(dialog.fields.rulings[0].editor, "Play it anyway")
    (needed,) = dialog.asked.values()
    needed.focus()
    gm.type("4")
    gm.press("Return")
    assert gm["Overseer"].hp == 12


def test_a_death_offers_the_rolls_that_led_to_it(gm):
    three_blows(gm)
    for total in "432":
        gm.type(total)
        gm.press("Return")
    assert [roll.answer().total for roll in correct(gm, "Cutter 1 dies").fields.rolls] == [4, 3]


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_a_mistyped_amount_is_corrected(gm, game):
    gm.load(game)
    gm.press("D", "2", "Return")
    meant = gm.state.fighters
    gm.press("Ctrl+Z", "D", "5", "Return", "PgUp")
    assert gm.model.session.state.fighters != meant
    gm.click(line(gm, gm.log()[-1]))
    gm.press("F2", "2", "Return")
    assert gm.state.fighters == meant


def test_a_value_set_by_hand_is_corrected_in_its_place(gm):
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="overheat", value=7)])
    sheet = correct(gm, "Bolt: Overheat").fields.sheet
    assert (sheet.field.value, sheet.value.value()) == ("overheat", 7)
    sheet.value.input.setValue(1)
    gm.click(gm.button("Accept"))
    assert gm["Bolt"].overheat == 1


def test_a_value_given_late_can_hold_since_the_start(gm):
    gm.load(BURST)
    gm.model.do([SetValue(subject=gm["Thug"].id, field="sheet.armour", value=3)])
    gm.model.do([SetValue(subject=gm["Thug"].id, field="blood", value=1)])
    sheet = correct(gm, "Thug: Blood").fields.sheet
    choose(sheet.field, "Armour")
    choose(sheet.since, "it joined the fight")
    gm.click(gm.button("Accept"))
    assert wounds(gm) == [False, False]


def test_the_result_is_in_view_at_the_largest_text(gm):
    gm.load(BURST)
    gm.menu("200%")
    gm.press("PgUp", "F2")
    assert gm.dialog().findChild(QScrollArea).horizontalScrollBar().maximum() == 0
