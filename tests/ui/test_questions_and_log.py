import pytest
from PySide6.QtWidgets import QScrollArea

from tracker.engine.edits import SetValue


def three_blows(gm):
    gm.press("1", "Return", "1", "Return", "1", "Down", "Return", "Space")


def line(gm, text):
    log = gm.window.log
    rect = next(rect for index, rect in log.visible() if gm.log()[index] == text)
    return log.viewport().mapToGlobal(rect.center())


def test_a_phase_asks_its_dice_together_and_takes_totals_faces_or_nothing(gm):
    three_blows(gm)
    assert len(gm.window.tray.questions.rows) == 3
    gm.type("3")
    gm.press("Return")
    gm.type("1 1")
    gm.press("Return", "Return")
    assert gm["Cutter 1"].hp == 1
    assert 2 <= gm["Cutter 2"].hp <= 4
    arithmetic = [event.line(gm.model.labels).arithmetic for _step, event in gm.window.log.lines]
    assert arithmetic[1:3] == ["Melee Attack · 2d2: typed 3 · 6 → 3", "Melee Attack · 2d2: typed 1 + 1 · 3 → 1"]


def test_an_impossible_roll_is_named_and_nothing_is_lost(gm):
    three_blows(gm)
    gm.type("9")
    gm.press("Return")
    assert "2d2 cannot give 9: the faces add up to between 2 and 4" in gm.texts()
    gm.type("4")
    gm.press("Return", "Return")
    assert "Bolt hits Cutter 1 for 4" in gm.log()


def test_undo_keeps_the_dice_unless_the_gm_says_otherwise(gm):
    three_blows(gm)
    gm.press("Return")
    after = gm.state
    gm.press("Ctrl+Z", "Space", "Space", "Return")
    assert gm.state == after
    gm.press("Ctrl+Alt+Z", "Space")
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["", "", ""]


def test_a_side_can_roll_without_asking(gm):
    menu = gm.right_click(gm.window.roster.centre_of(gm["Bolt"].side))
    gm.click(menu.mapToGlobal(menu.actionGeometry(menu.actions()[0]).center()))
    three_blows(gm)
    assert gm.model.session.pause is None
    assert gm["Cutter 2"].hp < 6


def test_a_lost_target_is_aimed_elsewhere(gm):
    gm.press("1", "Return")
    gm.click(gm.row("Cutter 1"))
    gm.press("Del", "Space")
    assert "The target has left the fight." in gm.texts()
    gm.press("Down", "Return")
    gm.type("4")
    gm.press("Return")
    assert gm["Cutter 2"].hp == 2


def test_a_fallen_side_can_be_spared(gm):
    gm.click(gm.window.roster.centre_of(gm["Bolt"].side))
    gm.press("D")
    gm.type("20")
    gm.press("Return", "Space", *("1", "Return") * 4)
    assert "Gang: nobody is conscious" in gm.texts()
    gm.press("Down", "Return")
    assert gm["Bolt"].state == "unconscious"
    assert gm.state.clock.round == 2


def test_the_gm_can_act_while_questions_are_open(gm):
    three_blows(gm)
    gm.type("3")
    gm.model.do([SetValue(subject=gm["Cutter 1"].id, field="sheet.max_hp", value=20)])
    gm.press("Return", "Return")
    assert "Bolt hits Cutter 1 for 3" in gm.log()
    assert 13 <= gm["Cutter 1"].hp <= 15


def test_a_log_line_previews_its_moment_and_can_be_rewound_to(gm):
    gm.press("D", "3", "Return", "D", "5", "Return")
    gm.click(line(gm, "Bolt takes 3 damage"))
    assert gm["Bolt"].hp == 13
    gm.drag(gm.card("Melee Attack"), gm.token("Cutter 1"))
    assert not gm.model.session.state.declarations
    gm.press("Esc")
    assert gm["Bolt"].hp == 8

    gm.press("PgUp", "PgUp")
    gm.click(gm.button("Rewind to here"))
    assert (gm["Bolt"].hp, gm.model.past, gm.log()) == (13, None, ["Bolt takes 3 damage"])
    assert gm.window.menus["Redo"].text() == "Redo: Damage: Bolt"
    gm.press("Ctrl+Y")
    assert gm["Bolt"].hp == 8


def test_a_roll_is_corrected_from_its_log_line_as_one_step(gm):
    three_blows(gm)
    for total in "432":
        gm.type(total)
        gm.press("Return")
    gm.press("Space")
    before = gm.state
    assert gm["Cutter 1"].state == "dead"
    gm.click(line(gm, "Bolt hits Cutter 1 for 4"))
    gm.press("F2")
    gm.type("2")
    assert gm.dialog().outcome.body.text() == "Cutter 1: dead → badly hurt; HP 0 → 1"
    gm.press("Return")
    assert (gm["Cutter 1"].hp, gm.state.clock.round) == (1, 2)
    assert "Bolt hits Cutter 1 for 4" not in gm.log()
    gm.press("Ctrl+Z")
    assert gm.state == before
    assert "Bolt hits Cutter 1 for 4" in gm.log()


def test_a_corrected_target_can_only_adjust_the_present(gm):
    gm.press("1", "Return", "Space", "4", "Return")
    gm.click(line(gm, "Bolt hits Cutter 1 for 4"))
    gm.click(gm.button("Correct · F2"))
    combo = gm.dialog().fields.targets[0][1]
    combo.setFocus()
    gm.type("Cutter")
    assert combo.currentText() == "Cutter 2"
    gm.click(gm.button("Only adjust the present"))
    assert (gm["Cutter 1"].hp, gm["Cutter 2"].hp) == (6, 2)
    assert gm.log()[1:] == ["Bolt hits Cutter 1 for 4", "Cutter 1: HP 2 → 6", "Cutter 2: HP 6 → 2"]


def test_the_map_rings_whoever_is_ticked(gm):
    gm.load("masquerade")
    gm.press("P", "P", "Space", "P")
    gm.drag(gm.card("Rifle: burst"), gm.token("Thug 1"))
    gm.press("P", "Space")
    gm.click(gm.button("Vasya"))
    assert set(map(gm.state.name_of, gm.model.aiming.ticked)) == {"Thug 1", "Thug 2", "Dukt"}
    gm.press("Esc")
    assert not gm.model.aiming.ticked


@pytest.mark.parametrize("width", range(270, 340, 14))
def test_the_tray_does_not_scroll_while_there_is_room(gm, width):
    gm.window.roster.parentWidget().setSizes([292, 1050 - width, width])
    gm.click(gm.row("Overseer"))
    gm.press(*("2", "Return") * 3, "Space")
    assert gm.window.tray.questions.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    gm.press("Esc", "D", "Tab", "End")
    assert gm.window.tray.form.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_the_map_shows_the_blows_that_are_asked_about_for_as_long_as_they_are(gm):
    gm.press("1", "Return", "Down")
    assert gm.window.map.arrows == []
    gm.press("Space")
    assert len(gm.window.map.arrows) == 1
    assert "Bolt: Melee Attack → Cutter\N{NO-BREAK SPACE}1" in gm.texts()
    gm.press("Esc")
    assert gm.window.map.arrows == []


def test_undo_takes_back_a_typed_roll_and_then_closes_the_questions(gm):
    three_blows(gm)
    before = gm.state
    gm.type("3")
    gm.press("Ctrl+Z")
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["", "", ""]
    gm.press("Ctrl+Z")
    assert (gm.model.session.pause, gm.state) == (None, before)
