from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.importing.reading import INPUTS
from tracker.library.file import Library

EMPTY = 'rules = "forged"'


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V")
    return gm.dialog()


def drop_file(gm, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    point = gm.window.mapFromGlobal(gm.window.map.mapToGlobal(gm.window.map.rect().center()))
    rest = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(point), *rest), QDropEvent(QPointF(point), *rest)):
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()
    return gm.dialog()


def lines(widget):
    return "\n".join(widget.item(index).text() for index in range(widget.count()))


def choose(gm, box, text):
    gm.click(box)
    gm.type(text)
    gm.press("Return")
    assert box.currentText() == text


def cell(page, row, column):
    view = page.view
    return view.viewport().mapToGlobal(view.visualRect(view.model().index(row, column)).center())


def test_a_dropped_roster_shows_its_mapping_and_joins_in_one_step(gm):
    gm.load(EMPTY)
    before = gm.state
    dialog = drop_file(gm, INPUTS / "roster-forged.csv")
    assert [box.currentText() for box in dialog.pages[0].boxes] == ["Name", "Side", "HP", "AP", "Overheat", "Notes"]
    assert gm.state == before
    gm.click(gm.button("Import"))
    assert (gm["Болт"].hp, gm["Болт"].max_hp, gm["Искра"].overheat) == (11, 16, 2)
    assert not Library(gm.model.rules).data.characters
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_an_ambiguous_column_waits_for_the_gm(gm):
    gm.load("masquerade")
    dialog = paste(gm, "Имя\tСил\tЛов\tВын\tИнт\nГлеб\t2\t3\t3\t4")
    assert "Column “Инт”: it may mean “Intuition”" in lines(dialog.notes)
    assert not dialog.ok.isEnabled()
    choose(gm, dialog.pages[0].boxes[4], "Intuition")
    gm.click(dialog.side)
    gm.type("Guests")
    gm.click(dialog.ok)
    assert (gm["Глеб"].initiative, gm.state.name_of(gm["Глеб"].side)) == (7, "Guests")


def test_wrong_cells_are_corrected_in_place(gm):
    dialog = paste(gm, "Name\tHP\nRat\tlots\nBat\t3")
    assert "“lots” is not a whole number" in lines(dialog.notes)
    gm.click(dialog.numbers["ap"])
    gm.type("2")
    assert not dialog.ok.isEnabled()
    gm.click(cell(dialog.pages[0], 1, 1))
    gm.type("4/9")
    gm.press("Return")
    assert gm.dialog() is dialog
    gm.click(cell(dialog.pages[0], 2, 0))
    gm.click(cell(dialog.pages[0], 2, 1), Qt.KeyboardModifier.ShiftModifier)
    gm.press("Del")
    gm.click(dialog.ok)
    assert (gm["Rat"].hp, gm["Rat"].max_hp, gm["Rat"].ap) == (4, 9, 2)
    assert "Bat" not in [fighter.name for fighter in gm.state.fighters.values()]


def test_cells_without_headers_are_mapped_by_hand(gm):
    dialog = paste(gm, "Rat\t4\t2\nMole\t3\t1")
    assert not dialog.ok.isEnabled()
    gm.click(gm.button("Read it as a table"))
    page = dialog.pages[0]
    page.header.setFocus()
    gm.press("Down")
    choose(gm, page.boxes[1], "HP")
    choose(gm, page.boxes[2], "AP")
    gm.click(dialog.ok)
    assert (gm["Rat"].hp, gm["Mole"].ap) == (4, 1)


def test_pasted_cards_go_to_the_selected_fighter_and_the_library(gm):
    before = gm.state
    gm.click(gm.row("Cutter 1"))
    dialog = paste(gm, (INPUTS / "cards.txt").read_text("utf-8"))
    assert "“Дымовая Завеса”: no effect was understood" in lines(dialog.notes)
    gm.click(gm.button("Give the cards to: Cutter 1"))
    gm.click(gm.button("Keep in the library"))
    gm.click(dialog.ok)
    assert gm.card("Rivet Gun").offer.figure == "1d4"
    assert list(map(gm.state.name_of, gm["Cutter 1"].sheet.baggage)) == ["Ремкомплект"]
    assert "Форсаж" in [card.name for card in Library(gm.model.rules).data.cards.values()]
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_a_typed_card_is_read_as_it_stands_when_import_is_pressed(gm, qtbot):
    gm.press("Ctrl+I")
    dialog = gm.dialog()
    gm.type("Saw (AP: 2, fast) Deals 1d6 damage.")
    qtbot.waitUntil(dialog.ok.isEnabled)
    gm.type(" Range 3.")
    gm.click(dialog.ok)
    assert [(card.cost, card.range) for card in gm.state.cards.values() if card.name == "Saw"] == [(2, 3)]


def test_templates_can_go_to_the_library_alone(gm):
    before = gm.state
    dialog = drop_file(gm, INPUTS / "roster-forged.csv")
    gm.click(gm.button("Add to this fight"))
    assert not dialog.ok.isEnabled()
    gm.click(gm.button("Keep in the library"))
    choose(gm, dialog.where.role, "as enemy templates")
    gm.click(dialog.ok)
    assert gm.state == before
    assert {"Болт", "Шило", "Искра"} <= {template.name for template in Library(gm.model.rules).data.templates.values()}


def test_a_file_that_cannot_be_read_says_why(gm, tmp_path):
    (tmp_path / "gang.xlsx").write_bytes(b"PK\x03\x04")
    dialog = drop_file(gm, tmp_path / "gang.xlsx")
    assert "gang.xlsx: it is damaged" in lines(dialog.notes)
    assert not dialog.ok.isEnabled()


def test_an_exported_roster_opens_in_another_fight(gm, tmp_path):
    path = tmp_path / "gang.csv"
    summary = gm.model.rules.summarise(gm.state)
    gm.menu("Export the Roster as CSV…")
    gm.press("Ctrl+A")
    gm.type(str(path))
    gm.press("Return")
    gm.load(EMPTY)
    gm.press("Ctrl+I")
    gm.click(gm.button("Open a file…"))
    gm.type(str(path))
    gm.press("Return")
    gm.click(gm.button("Import"))
    assert gm.model.rules.summarise(gm.state) == summary


def test_the_gm_is_told_what_the_library_would_lose(gm):
    gm.menu("Search the Library")
    gm.window.setFocus()
    dialog = paste(gm, "Name;HP;AP\nanvil;9;2\nWarden;9;2\nNewt;3;1")

    def warnings():
        return [text for text in gm.texts(dialog) if "replaces" in text]

    assert not warnings()
    dialog.where.to_library.click()
    assert warnings() == ["This replaces what the library has: anvil"]
    dialog.where.role.setCurrentIndex(1)
    assert warnings() == ["This replaces what the library has: Warden"]
