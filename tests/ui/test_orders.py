from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from tests.orders.ordering import words
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered
from ui.features.orders.order_line import OrderLine

ORDERS = (Path(__file__).parents[1] / "inputs" / "orders.txt").read_text("utf-8")


def line(gm):
    return gm.window.findChild(OrderLine)


def write(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)
    return line(gm).preview


def order(gm, *texts):
    for text in texts:
        write(gm, text)
        gm.press("Return")


def declared(gm):
    return words(gm.state, ordered(gm.state.declarations))


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+Shift+V")
    return gm.dialog()


def test_the_preview_follows_the_typing_and_changes_nothing(gm):
    before = gm.state
    preview = write(gm, "bolt -1")
    assert "16/16 → 15/16" in preview.words.text()
    gm.type("2")
    assert ("16/16 → 4/16" in preview.words.text(), gm.state) == (True, before)
    gm.press("Return")
    assert (gm["Bolt"].hp, preview.isVisible(), line(gm).field.text()) == (4, False, "")


def test_tab_completes_each_name(gm):
    gm.press("Ctrl+K")
    for start in ("spa", "bo", "cu"):
        gm.type(start)
        gm.press("Tab")
    assert line(gm).field.text() == "Spark: Boost Cutter 1 "
    gm.press("Return")
    assert declared(gm) == ["Spark Boost Cutter 1"]


def test_enter_does_nothing_until_a_doubt_is_settled(gm):
    preview = write(gm, "bolt ranged spitter")
    gm.press("Return")
    assert (declared(gm), "Which one" in preview.words.text()) == ([], True)
    gm.press("Down", "Down", "Return", "Return")
    assert declared(gm) == ["Bolt Ranged Attack Spitter 2"]


def test_a_refusal_is_overruled_with_the_mouse(gm):
    preview = write(gm, "s1 ranged x2 bolt")
    assert "Not enough AP" in preview.words.text()
    item = preview.list.topLevelItem([choice.label for choice in preview.choices].index("Overrule"))
    gm.click(preview.list.viewport().mapToGlobal(preview.list.visualItemRect(item).center()))
    gm.press("Return")
    assert declared(gm) == ["Spitter 1 Ranged Attack Bolt"] * 2


def test_a_group_is_selected_by_name_and_takes_one_order(gm):
    order(gm, "cutters", "ranged awl")
    assert declared(gm) == [f"Cutter {number} Ranged Attack Awl" for number in (1, 2, 3)]
    gm.press("Ctrl+Z")
    assert declared(gm) == []


def test_shift_enter_keeps_the_line_open_and_ctrl_enter_is_enter(gm):
    write(gm, "bolt -1")
    gm.press("Shift+Return")
    gm.type("awl -2")
    gm.press("Ctrl+Return")
    assert (gm["Bolt"].hp, gm["Awl"].hp) == (15, 10)


@pytest.mark.parametrize("text", ["paste a round", "вставить заявки"])
def test_a_menu_action_by_name_in_either_language(gm, text):
    order(gm, text)
    assert gm.dialog().windowTitle() == "A Round of Orders"


def test_actions_of_submenus_and_names_that_could_be_orders(gm):
    order(gm, "move to store air")
    assert gm.state.place_name(gm["Bolt"].place) == "Store, air"
    order(gm, "add a fighter")
    assert (len(gm.state.fighters), gm.window.tray.form is not None) == (10, True)


def test_an_order_typed_under_the_wrong_layout_is_offered(gm):
    write(gm, "ищде -7")
    gm.press("Tab", "Return")
    assert gm["Bolt"].hp == 9


def test_a_template_of_the_library_is_added(gm):
    from tracker.library.samples import sample_library

    present = {fighter.name.split()[0] for fighter in gm.state.fighters.values()}
    template = next(each for each in sample_library(gm.model.rules).templates.values() if each.name not in present)
    order(gm, f"add 2 {template.name}")
    assert gm[f"{template.name} 2"].hp == template.hp


def test_a_given_roll_is_filled_in(gm):
    order(gm, "spark boost overseer (6)")
    gm.press("Space")
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["6"]
    gm.press("Return")
    assert gm["Overseer"].hp == 10


def test_names_stay_text_in_the_preview(gm):
    gm.model.do([SetValue(subject=gm["Awl"].id, field="name", value="<img src=x>")])
    assert "<img" not in write(gm, "bolt melee img").words.text()
    assert "&lt;img src=x&gt;" in line(gm).preview.words.text()


def test_a_pasted_round_is_settled_by_keys_and_is_one_step(gm):
    gm.start(language="ru")
    gm.load("forged")
    before = gm.state
    dialog = paste(gm, ORDERS)
    assert gm.state == before
    gm.press("Tab", "Return")
    assert "Плевун 2 после движения" in dialog.editor.toPlainText()
    gm.press("Return", "Down", "Return")  # whom the Overseer's ladle is for
    gm.press("Return")
    assert (len(gm.state.declarations), gm.dialog()) == (15, None)
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_lines_in_doubt_are_kept_for_later(gm):
    paste(gm, "Bolt: melee Cutter 1\nAwl: juggles")
    gm.press("Ctrl+Return")
    assert (declared(gm), "1 pasted order is still in doubt." in gm.texts()) == (["Bolt Melee Attack Cutter 1"], True)
    order(gm, "orders in doubt")
    assert gm.dialog().editor.toPlainText() == "Awl: juggles"
    gm.press("Return", "Return")
    assert (declared(gm)[1], "1 pasted order is still in doubt." in gm.texts()) == ("Awl juggles", False)


def test_several_lines_pasted_into_the_order_line_become_a_draft(gm):
    QApplication.clipboard().setText("Bolt: jump\nAwl: jump")
    gm.press("Ctrl+K", "Ctrl+V")
    assert [each.standing for each in gm.dialog().draft.lines] == ["ready", "ready"]
    gm.press("Esc")
    assert declared(gm) == []


def test_what_is_typed_into_a_draft_is_read_before_it_is_accepted(gm):
    paste(gm, "")
    gm.press("Ctrl+Return")
    assert "No line is ready." in gm.texts(gm.dialog())
    gm.type("bolt jump")
    gm.press("Ctrl+Return")
    assert declared(gm) == ["Bolt Move Yard, air"]


def test_repeat_for_a_fighter_a_side_and_everyone(gm):
    order(gm, "bolt, awl: ranged overseer", "overseer ranged bolt")
    gm.press("Ctrl+Return")
    order(gm, "awl")
    gm.press("Shift+R")
    assert (gm.state.clock.round, declared(gm)) == (2, ["Awl Ranged Attack Overseer"])
    order(gm, "repeat patrol")
    assert declared(gm)[1:] == ["Overseer Ranged Attack Bolt"]
    gm.click(gm.button("Repeat last round · R"))
    assert declared(gm)[2:] == ["Bolt Ranged Attack Overseer"]


def test_rolling_out_a_round_stops_for_a_ruling(gm):
    order(gm, "spark boost c1 (6)", "bolt melee c1", "nut move yard")
    gm.press("Ctrl+Return")
    assert [question.topic for question in gm.model.session.pause.questions] == ["target_dead"]
    gm.press("Ctrl+Return")
    assert (gm.model.session.pause, gm.state.clock.round, gm["Nut"].place) == (None, 1, gm["Bolt"].place)


def test_one_key_lists_every_shortcut(gm):
    gm.press("F1")
    page = gm.dialog().page.toPlainText()
    keyed = [entry for entry in gm.window.menus.entries if entry.action.shortcuts() and entry.action.isVisible()]
    assert len(keyed) > 30
    assert [each.message for each in keyed if each.message.rstrip("…") not in page] == []
    gm.press("F1")
    assert gm.dialog() is None


def test_a_name_before_an_action_of_the_fighter_menu_says_whom_it_is_for(gm):
    order(gm, "cutter 2-3 hidden")
    assert [fighter.name for fighter in ordered(gm.state.fighters) if fighter.hidden] == ["Cutter 2", "Cutter 3"]


def test_an_action_is_found_by_its_submenu_and_the_arrows_never_leave_enter_idle(gm):
    preview = write(gm, "sample masq")
    assert len(preview.choices) == 1
    gm.press("Down", "Return")
    assert gm.model.rules.id == "masquerade"


def test_repeat_is_offered_only_once_a_round_has_been_played_out(gm):
    repeat = gm.window.menus["Repeat Last Round"]
    order(gm, "bolt ranged overseer", "nut move yard")
    gm.press("Space", "Return")
    assert not repeat.isEnabled()
    gm.press("Space")
    assert repeat.isEnabled()
