"""Masquerade's worked cases with conditions, played from the hand, and powers on the sheet."""

import json
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.test_campaign import found_campaign, next_fight
from tests.ui.test_masquerade import click_in_sheet, fill, sheet_of
from tracker.engine.rounds import EndFight
from ui.panels.sheet import Sheet
from ui.widgets.painting import shorten

CASES = Path(__file__).parents[1] / "cases"


def set_up(gm, case):
    gm.load((CASES / f"masquerade-c-{case}.toml").read_text(encoding="utf-8").partition("[[rounds]]")[0])


def end_with_the_result_of(gm, case):
    gm.model.do([EndFight()])
    expected = json.loads((CASES / f"masquerade-c-{case}.json").read_text(encoding="utf-8"))["fighters"]
    result = gm.model.rules.summarise(gm.state)["fighters"]
    assert {name: {key: result[name][key] for key in facts} for name, facts in expected.items()} == expected


def chips(gm, name):
    return [
        widget.chip.text for widget in gm.window.timeline.chips if widget.isVisible() and widget.chip.who == gm[name].id
    ]


def test_blood_and_speed(gm):
    set_up(gm, "blood-and-speed")
    gm.click(gm.row("Agata"))
    gm.click(gm.card("Boost"))
    gm.click(gm.card("Boost"))
    assert (gm["Agata"].blood, gm.card("Bare hands").offer.figure) == (6, "5")
    assert "Ready in round 2." in gm.card("Boost").accessibleName()
    gm.click(gm.card("Boost"))
    assert gm["Agata"].blood == 6
    gm.click(gm.card("Celerity"))
    assert chips(gm, "Agata")[-2:] == ["declaring…", "extra action"]
    gm.drag(gm.card("Bare hands"), gm.row("Hans"))
    assert (gm.model.session.pause, gm.model.fighter.name) == (None, "Agata")
    gm.drag(gm.card("Bare hands"), gm.row("Hans"))
    gm.press("5", "Return", "1", "Return")
    assert (gm["Hans"].health, gm.model.fighter.name) == (3, "Hans")
    gm.press("P")

    assert (gm.state.clock.round, chips(gm, "Agata")) == (2, ["declaring…"])
    gm.drag(gm.card("Bare hands"), gm.row("Hans"))
    gm.press("2", "Return")
    gm.click(gm.row("Hans"))
    assert gm.card("Boost").offer.refusal == "cannot_act"
    end_with_the_result_of(gm, "blood-and-speed")


def test_gaze_and_stake(gm):
    set_up(gm, "gaze-and-stake")
    gm.click(gm.row("Rat"))
    gm.click(gm.card("Vanish"))
    assert gm.model.fighter.name == "Agata"
    gm.drag(gm.card("Bare hands"), gm.row("Rat"))
    assert gm.model.notice.text == "A condition hides the target."
    gm.press("P")
    gm.lift(gm.card("Gaze"))
    gm.move(gm.row("Agata"))
    assert gm.model.aiming.preview.lines[0] == "check: roll 1–4"
    gm.drop(gm.row("Agata"))
    gm.press("4", "Return")

    assert gm.state.clock.round == 2
    gm.press("P")
    gm.drag(gm.card("Bare hands"), gm.row("Hans"))
    assert any("roll 1–3" in text for text in gm.texts())
    gm.press("4", "Return", "P")

    gm.press("1", "Return", "3", "Return")  # the stake, at the only enemy
    assert (chips(gm, "Agata"), gm.model.fighter.name) == (["Staked"], "Hans")
    gm.click(gm.row("Agata"))
    assert "Forbidden: Staked." in gm.card("Bare hands").accessibleName()
    gm.click(gm.row("Hans"))
    gm.drag(gm.card("Drink"), gm.row("Agata"))
    end_with_the_result_of(gm, "gaze-and-stake")


def choose_from(gm, button, entry):
    """Open a button's menu, choose an entry, and return all the entries."""
    entries = []

    def choose():
        menu = QApplication.activePopupWidget()
        entries.extend(action.text() for action in menu.actions())
        gm.click(menu.mapToGlobal(menu.actionGeometry(menu.actions()[entries.index(entry)]).center()))

    QTimer.singleShot(0, button, choose)
    button.showMenu()
    gm.settle()
    return entries


def test_the_sheet_gives_and_takes_powers_apart_from_weapons(gm):
    set_up(gm, "gaze-and-stake")
    gm.click(gm.row("Agata"))
    part = sheet_of(gm)
    assert choose_from(gm, gm.button("Add a power"), "Gaze") == ["New…", "Gaze", "Vanish", "Drink"]
    assert gm.card("Gaze").offer.aimed
    assert choose_from(gm, gm.button("Add a weapon"), "Stake") == ["New…", "Stake"]
    labels = sorted(part.findChildren(QLabel), key=lambda label: label.mapTo(part, label.rect().topLeft()).y())
    from_the_top = [label.text() for label in labels if label.isVisible()]
    assert from_the_top[-4:] == ["Weapons", "Stake", "Powers", "Gaze"]
    click_in_sheet(gm, gm.button("Remove Gaze", part))
    assert [gm.state.name_of(card) for card in gm["Agata"].sheet.cards] == ["Stake"]


def test_a_new_power_from_the_sheet_is_in_the_hand(gm):
    set_up(gm, "gaze-and-stake")
    gm.click(gm.row("Agata"))
    sheet_of(gm)
    choose_from(gm, gm.button("Add a power"), "New…")
    fill(gm, gm.dialog().name, "Awe")
    gm.press("Return")
    assert gm.card("Awe").offer.draft.action == "power"


def test_the_sheet_shows_what_conditions_change_beside_its_own_numbers(gm):
    set_up(gm, "blood-and-speed")
    gm.click(gm.row("Agata"))
    part = sheet_of(gm)
    gm.click(gm.card("Boost"))
    assert "With conditions: Strength 4; initiative 7, soak 2" in gm.texts(part)
    assert gm.window.findChild(Sheet).editors["sheet.strength"].value() == 3


def test_the_most_blood_may_be_empty(gm):
    set_up(gm, "gaze-and-stake")
    gm.click(gm.row("Agata"))
    sheet_of(gm)
    field = gm.window.findChild(Sheet).editors["sheet.max_blood"].input
    assert field.text() == ""
    for typed, most in (("12", 12), ("-1", 12), ("0", 0)):
        fill(gm, field, typed)
        gm.press("Return")
        assert gm["Agata"].sheet.max_blood == most
    field.setFocus()
    gm.press("Ctrl+A", "Backspace", "Return")
    assert (gm["Agata"].sheet.max_blood, field.text()) == (None, "")
    assert gm.log()[-1] == "Agata: Maximum blood 0 → —"


def test_a_narrow_card_keeps_the_ability_and_what_conditions_add(gm):
    metrics = gm.model.theme.metrics(10.5)
    assert shorten(metrics, "Фехтование 4+1", metrics.horizontalAdvance("Фехтов… 4+1")).endswith("… 4+1")


def test_boosted_strength_is_gone_in_the_campaigns_next_fight(gm):
    set_up(gm, "blood-and-speed")
    gm.click(gm.row("Agata"))
    gm.click(gm.card("Boost"))
    assert gm.card("Bare hands").offer.figure == "4"
    found_campaign(gm)
    next_fight(gm)
    gm.click(gm.row("Agata"))
    assert (gm.state.clock.round, gm["Agata"].blood, gm["Agata"].tags) == (0, 7, ())
    assert gm.card("Bare hands").offer.figure == "3"
    gm.click(gm.card("Boost"))
    assert gm.card("Bare hands").offer.figure == "4"
