"""What must hold of every menu entry and every dialog, whichever feature brings it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QMenu, QPushButton, QScrollArea

from tracker.language import _
from ui.features.players.menu import OpenScreen
from ui.settings import remember
from ui.widgets.file_dialogs import export

GAMES = ["forged", "masquerade"]


def start(gm, game, size=100, language="en"):
    remember("text_size", size)
    gm.start(language=language)
    gm.load(game)
    gm.press("D", "3", "Return")


def dialogs(gm):
    """Each dialog that an entry opens, while it is open."""
    for message, action in list(gm.window.menus.entries):
        if action.isEnabled() and message.endswith("…") and message != "Forecast…":
            gm.menu(message)
            if dialog := gm.dialog():
                if not isinstance(dialog, QFileDialog):
                    yield dialog
                dialog.reject()
            gm.window.tray.close_form()
            gm.settle()


def cut_off(dialog):
    areas = [area for area in dialog.findChildren(QScrollArea) if area.isVisible()]
    faults = ["scrolls sideways" for area in areas if area.widget().width() > area.viewport().width()]
    faults += ["larger than the screen"] * (dialog.size().boundedTo(dialog.screen().size()) != dialog.size())
    for box in dialog.findChildren(QComboBox):
        if box.isVisible() and box.fontMetrics().horizontalAdvance(box.currentText()) > box.width():
            faults.append(box.currentText())
    buttons = [button for button in dialog.findChildren(QPushButton) if button.isVisible()]
    faults += [button.text() for button in buttons if button.width() < button.sizeHint().width()]
    return [f"{dialog.windowTitle()}: {fault}" for fault in faults]


@pytest.mark.parametrize(("game", "size"), [("forged", 80), ("forged", 200), ("masquerade", 200)])
def test_no_dialog_or_menu_is_cut_off(gm, game, size):
    start(gm, game, size, "ru")
    QApplication.clipboard().setText("Name\tHP\nRat\t4")
    gm.menu("End the Fight")
    found = {dialog.windowTitle(): cut_off(dialog) for dialog in dialogs(gm)}
    if game == "forged":
        gm.menu("Growth…")
        gm.click(gm.button(_("Edit ranks and advances…")))
        found["tables"] = cut_off(gm.dialog())
    assert len(found) >= 10
    assert [fault for faults in found.values() for fault in faults] == []
    assert max(menu.sizeHint().height() for menu in gm.window.menus.menus.values()) <= 730


def test_every_dialog_has_a_title_like_a_menu_entry(gm):
    start(gm, "masquerade")
    gm.menu("End the Fight")
    words = {word for dialog in dialogs(gm) for word in dialog.windowTitle().split()}
    assert {word for word in words if word.islower()} <= {"a", "and", "of", "or", "the"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moment", ["empty", "past", "ended"])
def test_an_enabled_entry_can_work(gm, game, moment):
    start(gm, game)
    if moment == "empty":
        gm.menu("New Encounter…")
        gm.press("Return")
    else:
        gm.press({"past": "PgUp", "ended": "Ctrl+E"}[moment])
    menus = gm.window.menus
    for message in ("Resolve", "Roll Out the Round", "End the Fight", "Improvise…", "Withdraw the Last Declaration"):
        assert not menus[message].isEnabled(), message
    for inner in gm.window.menuBar().findChildren(QMenu):
        if inner.menuAction().isEnabled():
            inner.aboutToShow.emit()
            assert inner.actions(), inner.title()


def test_entries_stand_in_their_groups_whichever_feature_adds_them(gm):
    texts = [action.text() or "|" for action in gm.window.menus.menus["fight"].actions() if action.isVisible()]
    assert texts[:5] == ["Resolve", "Roll Out the Round", "Free Roll…", "Forecast…", "|"]
    assert texts[-4:] == ["|", "End the Fight", "Growth…", "|"]


def test_large_text_leaves_the_column_to_the_chart(gm):
    start(gm, "forged", 200)
    gm.press("F6")
    charts = gm.window.tabs.page(3)
    assert charts.chart.view.viewport().visibleRegion().boundingRect().height() > 250
    gm.press("L")
    assert gm.window.meters.height() > 100


def test_about_does_not_block(gm):
    gm.menu("About Phaseline")
    assert "A combat tracker for Forged and Masquerade." in gm.texts(gm.dialog())
    gm.press("Esc")
    assert gm.dialog() is None


def test_an_export_proposes_a_name_that_every_system_allows(gm, tmp_path):
    remember("folder", str(tmp_path))
    told = []
    export(gm.window, "Export", "CSV (*.csv)", 'Who?\n"Us": a/b..csv', lambda: b"1", told.append)
    gm.dialog().accept()
    assert (tmp_path / "Who Us a b.csv").read_bytes() == b"1"
    assert told == [f"Saved to {tmp_path / 'Who Us a b.csv'}"]


def test_the_players_screen_has_no_timer_after_the_fight_and_closes_with_escape(gm):
    gm.load("masquerade")
    gm.menu("Players' Screen")
    screen = gm.window.kept[OpenScreen].screen
    assert screen.stage.dial.isVisible()
    gm.menu("End the Fight")
    assert not screen.stage.dial.isVisible()
    QTest.keyClick(screen, Qt.Key.Key_Escape)
    assert gm.window.kept[OpenScreen].screen is None
