import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

from tests.benchmarks.playing import fight
from tests.orders.ordering import CAMPAIGN_ROUNDS, Foundry
from tests.ui.test_orders import declared, paste, write
from tracker.engine.edits import MoveToken
from tracker.storage import encounter
from ui.features.files.menu import begin


def in_view(dialog):
    return " ".join(label.text() for label in dialog.lines.findChildren(QLabel) if label.isVisible())


def test_the_campaigns_chat_is_pasted_and_its_doubts_come_back_with_the_file(gm, tmp_path):
    begin(gm.window, Foundry().session)
    assert "Skipped: Поднимаю щит · тяну" in in_view(paste(gm, CAMPAIGN_ROUNDS[0]))
    gm.press("Ctrl+Return")
    assert len(declared(gm)) == 28
    paste(gm, "Турель: жонглирует")
    gm.press("Ctrl+Return")
    path = tmp_path / "foundry.encounter"
    path.write_bytes(encounter.encode(gm.model.session))
    gm.load("forged")
    assert "1 pasted order is still in doubt." not in gm.texts()
    gm.start(path)
    assert "1 pasted order is still in doubt." in gm.texts()
    gm.click(gm.button("Discard"))
    assert gm.model.session.orders_in_doubt == ()


def test_a_whole_chat_opens_at_the_fight_s_round(gm):
    begin(gm.window, Foundry().session)
    chat = "Ход 7\n" + "Шило: Уклонение\n" * 40 + "".join(CAMPAIGN_ROUNDS)
    assert "Skipped: Поднимаю щит · тяну" in in_view(paste(gm, chat))
    assert gm.dialog().editor.firstVisibleBlock().text() == "=== ХОД 1 ==="
    gm.press("Ctrl+Return")
    assert (len(declared(gm)), gm.model.session.orders_in_doubt) == (28, ())


def test_the_suggested_targets_follow_the_fight(gm):
    begin(gm.window, Foundry().session)

    def suggested():
        gm.press("Ctrl+K")
        field = QApplication.focusWidget()
        field.setText("Бастион: Гарпун")
        labels = [choice.label for choice in field.parent().preview.choices]
        gm.press("Esc")
        return labels

    assert "Дрон-Сварщик 1" not in suggested()
    gm.model.do([MoveToken(who=gm["Дрон-Сварщик 1"].id, place=gm["Бастион"].place)])
    assert "Дрон-Сварщик 1" in suggested()


def test_a_long_round_is_read_in_slices_scrolls_and_is_accepted_whole(gm):
    begin(gm.window, fight(80, steps=1))
    dialog = paste(gm, "\n".join(f"{fighter.name}: ranged Patrol 1" for fighter in gm.model.roster()))
    while dialog.reading:
        gm.settle()
    assert ("Gang 0:" in in_view(dialog), "Patrol 79:" in in_view(dialog)) == (True, False)
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    turn = QWheelEvent(
        QPointF(), QPointF(), QPoint(), QPoint(0, -120), buttons, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(dialog.lines, turn)
    assert "Gang 0:" not in in_view(dialog)
    dialog.editor.setFocus()
    gm.press("End")
    gm.type(" x2")
    gm.press("Ctrl+Return")
    assert (len(declared(gm)), declared(gm)[:2]) == (81, ["Gang 0 Ranged Attack Patrol 1"] * 2)


def test_an_order_for_a_large_group_is_checked_and_given_for_all_of_it(gm):
    begin(gm.window, fight(20, steps=1))
    write(gm, "Gang 18: ranged x3 Patrol 1")
    gm.press("Return")
    preview = write(gm, "all: quickly ranged Patrol 1")
    gm.press("Return")
    assert (len(declared(gm)), "Gang 18: Not enough AP" in preview.words.text()) == (3, True)
    gm.press("Esc")
    write(gm, "all patrols: ranged Gang 0")
    gm.press("Return")
    assert len(declared(gm)) == 13


def test_long_names_do_not_spoil_the_markup_of_a_reading(gm):
    begin(gm.window, Foundry().session)
    dialog = paste(gm, "Шило: Контратака")
    (shown,) = (QLabel.text(label) for label in dialog.lines.findChildren(QLabel) if "Шило" in label.text())
    assert "Контратака</span><br><b>Шило</b>" in shown


@pytest.mark.parametrize(
    ("choice", "who"), [(None, ["Awl"]), ("Leave It Out", ["Awl"]), ("It Still Stands", ["Awl", "Bolt"])]
)
def test_a_line_left_in_doubt_is_never_declared_unasked_with_the_next_paste(gm, choice, who):
    gm.model.session.keep_orders_in_doubt(["Bolt: melee Cutter 1"])
    QApplication.clipboard().setText("Awl: melee Cutter 2")
    gm.press("Ctrl+Shift+V")
    if choice:
        gm.click(gm.button(choice))
    gm.press("Ctrl+Return")
    assert sorted(gm.state.name_of(one.who) for one in gm.state.declarations.values()) == who
    assert len(gm.model.session.orders_in_doubt) == (choice is None)
