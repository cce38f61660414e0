"""The cast's window, with the real cast of forty."""

import csv
import io

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.cast_gm import (
    INPUTS,
    cell,
    certificate,
    certificates,
    drop,
    edit,
    fight,
    from_the_two_files,
    member,
    names,
    open_cast,
    section,
    shown,
    start_fight,
)
from tests.library_gm import name_file
from tests.ui.test_campaign import found_campaign, hurt, manage
from tests.ui.test_importing import lines
from tracker.campaign.file import campaigns
from tracker.engine.state import ordered
from ui.features.campaign.open_fights import FightStrip
from ui.features.files.controller import DocumentController


@pytest.fixture
def page(gm):
    return from_the_two_files(gm)


def sides(gm):
    fighters = ordered(gm.state.fighters)
    return [[one.name for one in fighters if one.side == side.id] for side in ordered(gm.state.sides)]


def sort_by(gm, page, title):
    header = page.view.horizontalHeader()
    page.view.scrollTo(page.view.rows.index(0, section(page, title)))
    gm.click(header.mapToGlobal(QPoint(header.sectionViewportPosition(section(page, title)) + 12, 10)))


def test_two_against_three_takes_twelve_inputs_with_every_key_between_names_counted(gm, page):
    gm.press("Escape")
    inputs = ["Ctrl+M", "кувалда", "Return", "петров ник", "Tab", "волк", "Return", "еж", "Return", "шут", "Return"]
    inputs += ["Return"]
    for step in inputs:
        gm.press(step) if step.isascii() else gm.type(step)
    assert (len(inputs), gm.dialog()) == (12, None)
    assert sides(gm) == [["Вася Кувалда", "Коля Эстет"], ["Волк", "Ёж", "Шут"]]


def test_three_sides_are_picked_by_clicks_and_keys(gm, page):
    gm.click(gm.button("Another side"))
    gm.type("орлов")
    gm.press("Down", "Up", "Return")
    for name, side in (("Марго", "1"), ("Крыса", "1"), ("Крыса", "2"), ("Волк", "2"), ("Волк", "2")):
        gm.click(cell(gm, page, name, side))
    gm.click(cell(gm, page, "Шут"))
    gm.press("1", "Ctrl+Return")
    assert sides(gm) == [["Марго", "Шут"], ["Крыса"], ["Граф Орлов"]]


def test_an_unknown_name_starts_nothing_and_stays_to_be_mended(gm, page):
    gm.type("вася, дракула")
    gm.press("Return", "Ctrl+Return")
    assert "Nobody in the cast matches “дракула”." in gm.texts(page)
    assert (page.lineup.sides[0].field.text(), page.cast.file.content.fights) == (" дракула", [])
    gm.press("Escape", "Backspace")
    assert (page.cast.picks, len(names(page))) == ({}, 40)


def test_naming_a_side_of_a_small_cast_replaces_the_whole_gang(gm):
    found_campaign(gm)
    gm.click(open_cast(gm).lineup.sides[0].field)
    start_fight(gm, "bolt", "nut")
    assert sides(gm) == [["Bolt"], ["Nut"]]


def test_search_and_sorting(gm, page):
    gm.press("Ctrl+F")
    gm.type("бруджа иван")
    assert names(page) == ["Вася Кувалда", "Шериф Громов"]
    gm.press("Ctrl+A", "Backspace")
    sort_by(gm, page, "Поколение")
    generations = [shown(page, name, "Поколение")[0] for name in names(page)]
    assert generations == [*sorted(generations[:32], key=int), *[""] * 8]
    edit(gm, page, "Шут", "Blood", "1")
    sort_by(gm, page, "Blood")
    assert names(page)[0] == "Шут"


def test_cells_are_edited_in_place_and_undone_one_by_one(gm, page):
    edit(gm, page, "Крыса", "Health", "1", "2", "1")
    edit(gm, page, "Крыса", "Blood", "14-5")
    edit(gm, page, "Крыса", "Клан", "<b>Каитифф")
    edit(gm, page, "Крыса", "Character", "Мышь")
    columns = ("Health", "Blood", "Клан", "State")
    assert shown(page, "Мышь", *columns) == ("3/7", "9/14", "<b>Каитифф", "wounded −1")
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert shown(page, "Крыса", *columns) == ("3/7", "9/14", "Носферату", "wounded −1")
    assert campaigns(page.cast.rules)[0].content == page.cast.file.content


def test_leaving_a_cell_keeps_its_number_and_escape_does_not(gm, page):
    for typed, leave in (("5", lambda: gm.click(page.search)), ("6", lambda: gm.press("Escape"))):
        gm.double_click(cell(gm, page, "Крыса", "Blood"))
        gm.type(typed)
        leave()
        assert shown(page, "Крыса", "Blood") == ("5/14",)


def test_a_bad_edit_says_why_and_changes_nothing(gm, page):
    before = page.cast.file.content
    edit(gm, page, "Крыса", "Character", "шут")
    assert "The cast already has a character called “шут”." in gm.texts(page)
    edit(gm, page, "Крыса", "Blood", "much")
    assert any(text.startswith("Blood: ") for text in gm.texts(page))
    gm.press("Escape")
    assert (page.cast.file.content, gm.dialog().page) == (before, page)


def test_wounds_that_bring_torpor_ask_for_its_length(gm, page):
    edit(gm, page, "Крыса", "Health", "0", "7")
    assert gm.dialog().model.session.pause
    gm.type("5")
    gm.press("Return")
    gm.click(gm.button("Save"))
    assert shown(page, "Крыса", "State") == ("in torpor until night 6",)
    gm.click(cell(gm, page, "Крыса", "2"))
    assert "Крыса: in torpor until night 6" in gm.texts(page)


def test_a_character_is_added_edited_on_the_whole_sheet_and_retired(gm, page):
    gm.click(gm.button("Add…"))
    gm.type("Гость")
    gm.press("Return")
    gm.click(gm.button("Sheet…"))
    gm.click(gm.dialog().sheet.editors["sheet.strength"].input)
    gm.type("5")
    gm.click(gm.button("Save"))
    assert member(page, "Гость").sheet.strength == 5
    gm.click(cell(gm, page, "Вася Кувалда"))
    gm.press("Shift+Down", "Del")
    assert (names(page)[-3:], len(page.cast.table.active)) == (["Гость", "Вася Кувалда", "Коля Эстет"], 39)
    gm.press("Ctrl+Z")
    assert len(page.cast.table.active) == 41


def test_a_corrected_sheet_shows_what_differs_and_leaves_wounds_alone(gm, page, tmp_path):
    edit(gm, page, "Коля Эстет", "Health", "0", "2")
    dialog = drop(gm, INPUTS / "cast.csv")
    assert (lines(dialog.found), dialog.ok.isEnabled()) == ("", False)
    text = (
        (INPUTS / "cast.csv").read_text("utf-8-sig").replace("Николай;Тореадор;12;вампир;2", "Ник;Тореадор;12;вампир;3")
    )
    (tmp_path / "new.csv").write_text(text, "utf-8")
    dialog.load(tmp_path / "new.csv")
    assert lines(dialog.found) == "Коля Эстет\nStrength: 2 → 3\nИгрок: Петров Николай → Петров Ник"
    gm.click(dialog.ok)
    kolya = member(page, "Коля Эстет")
    assert (kolya.sheet.strength, kolya.wounds.medium, kolya.notes) == (3, 2, "")
    assert "Weapons: Катана" in member(page, "Князь Владимир").notes  # who has no certificate for it


def test_an_exported_cast_is_safe_and_imports_equal(gm, page, tmp_path):
    edit(gm, page, "Крыса", "Игрок", "=1+1")
    edit(gm, page, "Крыса", "Health", "1", "2")
    gm.click(gm.button("Export…"))
    name_file(gm, tmp_path / "out.csv")
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert (len(rows), [text for row in rows for text in row if text.startswith("=")]) == (41, [])
    assert lines(drop(gm, tmp_path / "out.csv").found) == ""
    gm.press("Escape")

    def described(page):
        state = page.cast.table.state
        return [
            (replace(one, id="", origin="", sheet=replace(one.sheet, cards=())), {*map(state.name_of, one.sheet.cards)})
            for one in page.cast.table.members
        ], certificates(page)

    before = described(page)
    manage(gm, "New Cast from a Spreadsheet…")
    gm.click(gm.button("Open a file…"))
    name_file(gm, tmp_path / "out.csv")
    gm.click(gm.button("Make the cast"))
    assert (gm.dialog().campaign.currentText(), described(gm.dialog().page)) == ("out · Masquerade", before)


def test_the_ordinary_import_leads_to_a_cast_of_the_right_game(gm):
    drop(gm, INPUTS / "cast.csv")
    gm.click(gm.button("Into a campaign's cast…"))
    gm.click(gm.button("Make the cast"))
    assert (gm.dialog().campaign.currentText(), len(names(gm.dialog().page))) == ("cast · Masquerade", 40)


def test_a_doubtful_header_stops_a_new_cast_until_it_is_settled(gm):
    gm.load("masquerade")
    open_cast(gm)
    gm.click(gm.button("From a spreadsheet…"))
    QApplication.clipboard().setText("Имя\tСила\tЛов\tВын\tИнт\nАда\t2\t3\t2\t4")
    gm.click(gm.button("Paste"))
    assert (gm.dialog().ok.isEnabled(), gm.dialog().notes_title.text()) == (False, "Settle these first")


def test_a_certificate_is_issued_handed_over_and_withdrawn_by_keys(gm, page):
    gm.click(cell(gm, page, "Князь Владимир"))
    gm.press("Ctrl+N")
    gm.type("кат")
    gm.press("Return", "Return")  # the first takes the completion
    assert certificates(page)["109"] == ("Катана", "Князь Владимир")
    assert member(page, "Князь Владимир").notes == "Не выдавать, что диаблерист"
    assert page.cast.table.certificates[-1].card.modifier == 4
    gm.press("G")
    gm.type("попова")
    gm.press("Return")
    assert shown(page, "Марго", "Certificates") == ("Катана",)
    gm.click(certificate(page, "109"))
    gm.press("Return", "Return")
    assert certificates(page)["109"] == ("Катана", "at the desk")
    gm.press("Del")
    assert "109" not in certificates(page)


def test_a_taken_number_is_refused(gm, page):
    gm.press("Ctrl+N")
    gm.type("Нож")
    gm.click(gm.dialog().cells["number"])
    gm.press("Ctrl+A")
    gm.type("103")
    gm.press("Return")
    assert "The number 103 is taken by “Автомат АК”." in gm.texts(gm.dialog())


def test_importing_certificates_again_takes_none_back_unasked(gm, page):
    gm.drag(certificate(page, "102"), cell(gm, page, "Марго"))
    gm.click(certificate(page, "106"))
    gm.press("Del")
    dialog = drop(gm, INPUTS / "certificates.csv")
    assert (lines(dialog.found), dialog.ok.isEnabled()) == ("", False)
    assert "is listed for Коля Эстет, but stays where it is: Марго" in lines(dialog.notes)
    gm.click(dialog.take_back)
    assert lines(dialog.found) == "Катана №102\nHolder: Марго → Коля Эстет"
    gm.click(dialog.ok)
    assert (certificates(page)["102"][1], "106" in certificates(page)) == ("Коля Эстет", False)


def test_certificates_are_printed(gm, page, tmp_path):
    gm.click(gm.button("PDF…"))
    name_file(gm, tmp_path / "all.pdf")
    assert (tmp_path / "all.pdf").read_bytes().startswith(b"%PDF")


def test_a_latecomer_is_completed_by_player_and_joins_the_side_that_is_named(gm, page):
    start_fight(gm, "вася", "коля")
    gm.press("A")
    gm.type("попова")
    gm.press("Down", "Return")
    form = gm.window.tray.form
    assert form.name.text() == "Марго"
    gm.press("Tab", "Down", "Return")
    assert (sides(gm), gm["Марго"].blood) == ([["Вася Кувалда"], ["Коля Эстет", "Марго"]], 15)


@pytest.mark.parametrize("restart", [False, True])
def test_open_fights_lose_nothing_played_saved_or_not(gm, page, tmp_path, restart):
    start_fight(gm, "вася", "коля")
    assert not gm.window.findChild(FightStrip).isVisible()
    gm.window.kept[DocumentController].save(tmp_path / "first.encounter")
    hurt(gm, "Коля Эстет", 2)
    for pair in (("шут", "волк"), ("ника", "зоя")):
        open_cast(gm)
        start_fight(gm, *pair)
    hurt(gm, "Зоя", 3)
    if restart:
        gm.start()
    seen = []
    for _fight in range(3):
        gm.press("Ctrl+Tab")
        seen.append((gm.state.title, [one.health for one in ordered(gm.state.fighters)], gm.dialog()))
    assert seen == [("Fight 1", [7, 5], None), ("Fight 2", [7, 7], None), ("Fight 3", [7, 4], None)]
    tabs = gm.window.findChild(FightStrip).tabs
    gm.click(tabs.mapToGlobal(tabs.tabRect(0).center()))
    assert gm.window.kept[DocumentController].document.path == tmp_path / "first.encounter"


def test_an_open_fight_is_discarded_and_an_ended_one_set_aside(gm, page):
    start_fight(gm, "вася", "коля")
    hurt(gm, "Коля Эстет", 2)
    open_cast(gm)
    start_fight(gm, "шут", "волк")
    gm.click(gm.button("discard…"))
    gm.click(gm.button("Discard"))
    assert (gm.state.title, gm.window.findChild(FightStrip).isVisible()) == ("Fight 1", False)
    gm.press("Ctrl+E")
    gm.click(gm.button("Write back"))
    page = open_cast(gm)
    fight(gm, page, "Fight 1")
    gm.click(gm.button("Set aside"))
    assert (page.fights.list.count(), shown(page, "Коля Эстет", "Health")) == (1, ("7/7",))
    gm.click(gm.button("Count it again"))
    assert shown(page, "Коля Эстет", "Health") == ("5/7",)


def test_a_corrected_certificate_shows_only_what_differs(gm, page, tmp_path):
    table = (INPUTS / "certificates.csv").read_text("utf-8-sig").replace("холодное;;4", "холодное;;3")
    (tmp_path / "again.csv").write_text(table, "utf-8")
    drop(gm, tmp_path / "again.csv")
    assert lines(gm.dialog().found) == "Катана №102\nDamage: Strength + 4 → Damage: Strength + 3"


def test_the_list_of_certificates_has_room_for_their_names(page):
    tree = page.certificates.tree
    assert all(tree.columnWidth(at) >= tree.sizeHintForColumn(at) for at in (0, 1))
