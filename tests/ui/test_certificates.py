"""Numbered certificates in the window."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.importing.reading import INPUTS
from tests.ui.test_masquerade import sheet_of
from tracker.engine.edits import SetValue
from tracker.engine.rounds import EndFight
from tracker.games.masquerade.rules.certificates import holder_of, numbered
from ui.features.printing.certificates import certificates_in, printed
from ui.games.masquerade.handing import CertificateHandle

FIGHT = """
rules = "masquerade"
zones = ["Двор", "Крыша"]
weapons = [
  { name = "Автомат АК", kind = "firearm", ability = "firearms", table_damage = 6, magazine = 30 },
  { name = "Нож", kind = "melee", ability = "melee" },
]
[[fighters]]
name = "Шериф Громов"
side = "Камарилья"
strength = 3
dexterity = 3
stamina = 4
intuition = 3
weapons = ["Автомат АК", "Нож"]
fired = { "Автомат АК" = 7 }
[[fighters]]
name = "Вася Кувалда"
side = "Камарилья"
strength = 4
dexterity = 2
stamina = 3
intuition = 3
[[fighters]]
name = "Охотник Матвей"
side = "Охотники"
zone = "Крыша"
strength = 2
dexterity = 2
stamina = 2
intuition = 2
"""


def paste_table(gm):
    QApplication.clipboard().setText((INPUTS / "certificates.csv").read_text("utf-8-sig"))
    gm.press("Ctrl+V")
    return gm.dialog()


def open_sheet(gm, name):
    gm.click(gm.row(name))
    sheet_of(gm)


@pytest.fixture
def armed(gm):
    gm.load(FIGHT)
    gm.click(paste_table(gm).ok)
    open_sheet(gm, "Шериф Громов")
    return gm


def handle(gm, number):
    found = next(
        each for each in gm.window.findChildren(CertificateHandle) if each.isVisible() and each.card.number == number
    )
    next(area for area in gm.window.findChildren(QScrollArea) if area.isAncestorOf(found)).ensureWidgetVisible(found)
    gm.settle()
    return found


def holding(gm, number):
    card = numbered(gm.state, number)
    holder = holder_of(gm.state, card.id)
    return holder.name, holder.ammo(card)


def test_a_table_is_imported_to_its_holders_in_one_step(gm):
    gm.load(FIGHT)
    before = gm.state
    dialog = paste_table(gm)
    assert dialog.found_title.text() == "Read: 8 certificates"
    assert "Коля Эстет" in dialog.notes.item(0).text()
    gm.click(dialog.ok)
    assert [*map(gm.state.name_of, gm["Шериф Громов"].sheet.cards)] == ["Нож", "Автомат АК №103", "Кол №107"]
    assert holding(gm, "103") == ("Шериф Громов", 23)
    gm.press("Ctrl+Z")
    assert gm.state == before


@pytest.mark.parametrize("onto", ["row", "token"])
def test_a_drag_from_the_sheet_hands_it_over(armed, onto):
    gm = armed
    gm.drag(handle(gm, "103"), getattr(gm, onto)("Вася Кувалда"))
    assert holding(gm, "103") == ("Вася Кувалда", 23)
    assert not gm.state.declarations
    gm.press("Ctrl+Z")
    assert holding(gm, "103") == ("Шериф Громов", 23)


def test_a_drop_on_its_holder_or_on_a_zone_changes_nothing(armed):
    gm, before = armed, armed.state
    gm.drag(handle(gm, "103"), gm.row("Шериф Громов"))
    gm.drag(handle(gm, "103"), gm.zone("Крыша"))
    assert gm.state == before


def test_two_keys_loot_everything_for_the_other_side(armed):
    gm = armed
    gm.model.do([SetValue(subject=gm["Шериф Громов"].id, field="wounds.heavy", value=14)])
    gm.click(gm.row("Шериф Громов"))
    gm.press("G", "Return")
    assert [holding(gm, "103"), holding(gm, "107")] == [("Охотник Матвей", 23), ("Охотник Матвей", None)]


def test_the_editor_shows_the_number_apart_and_refuses_a_taken_one(armed):
    gm = armed
    handle(gm, "103")
    edits = [
        each for each in gm.window.findChildren(type(gm.button("edit"))) if each.text() == "edit" and each.isVisible()
    ]
    gm.click(edits[1])
    editor = gm.dialog()
    assert (editor.name.text(), editor.number.text()) == ("Автомат АК", "103")
    for number in ("107", "203"):
        gm.click(editor.number)
        gm.press("Ctrl+A")
        gm.type(number)
        gm.click(editor.ok)
        assert numbered(gm.state, number).name == ("Кол" if number == "107" else "Автомат АК")
    assert numbered(gm.state, "203").title == "Автомат АК №203"


def test_they_are_printed_with_a_box_for_each_round(armed, tmp_path):
    gm = armed
    certificates = certificates_in(gm.model.rules, gm.state)
    assert [each.card.number for each in certificates] == [str(number) for number in range(101, 109)]
    text = "\n".join(
        paragraph.text for paragraph in printed(gm.model.rules, certificates[2], gm.state.cards).paragraphs
    )
    assert {"№103", "Holder: Шериф Громов", "Damage: 6 + 2"} <= set(text.splitlines())
    assert (text.count("☒"), text.count("☐")) == (7, 23)
    gm.menu("Certificates as PDF…")
    gm.dialog()
    gm.press("Ctrl+A")
    gm.type(str(tmp_path / "certificates.pdf"))
    gm.press("Return")
    assert (tmp_path / "certificates.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("why", ["fallen", "ended"])
def test_a_drag_from_the_hand_of_one_who_cannot_strike_moves_the_certificate(armed, why):
    gm = armed
    fall = SetValue(subject=gm["Шериф Громов"].id, field="wounds.heavy", value=14)
    gm.model.do([fall if why == "fallen" else EndFight()])
    gm.lift(gm.card("Автомат АК №103"))
    gm.move(gm.row("Охотник Матвей"))
    assert gm.model.aiming.preview.lines[0].startswith("Loot it" if why == "fallen" else "Hand it over")
    gm.drop(gm.row("Охотник Матвей"))
    assert (holding(gm, "103"), gm.state.declarations) == (("Охотник Матвей", 23), {})


def test_in_a_fight_a_drag_from_the_hand_strikes_and_with_shift_hands_over(real_gm):
    gm = real_gm
    gm.load(FIGHT.replace("magazine = 30", 'magazine = 30, number = "103"'))
    gm.click(gm.row("Шериф Громов"))
    gm.xdotool("keydown", "shift")
    gm.drag(gm.card("Автомат АК №103"), gm.row("Вася Кувалда"))
    gm.xdotool("keyup", "shift")
    assert (holding(gm, "103"), gm.state.declarations) == (("Вася Кувалда", 23), {})
    gm.click(gm.row("Вася Кувалда"))
    gm.drag(gm.card("Автомат АК №103"), gm.row("Охотник Матвей"))
    assert (holding(gm, "103"), len(gm.state.declarations)) == (("Вася Кувалда", 23), 1)
