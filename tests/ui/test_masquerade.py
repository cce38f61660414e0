"""Masquerade's own widgets, by mouse and keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from tracker.games.masquerade.rules.state import Wounds
from ui.games.masquerade.sheet import AbilitiesAndWeapons
from ui.panels.sheet import Sheet

AFTER_A_FIGHT = """
rules = "masquerade"
[[fighters]]
name = "Ann"
side = "us"
strength = 2
dexterity = 2
stamina = 2
intuition = 2
blood = 9
willpower = 1
wounds = { light = 2, medium = 2, heavy = 2 }
[[fighters]]
name = "Bob"
side = "us"
strength = 2
dexterity = 2
stamina = 2
intuition = 2
wounds = { medium = 8 }
[end]
"""


@pytest.fixture
def masq(gm):
    """The sample, at Kolya's turn: he has a slot to himself."""
    gm.load("masquerade")
    gm.press("P", "P", "Space")
    assert gm.model.fighter.name == "Kolya"
    return gm


def fill(gm, field, text):
    field.setFocus()
    gm.press("Ctrl+A")
    gm.type(text)


def choose(gm, combo, value):
    combo.setFocus()
    steps = combo.findData(value) - combo.currentIndex()
    gm.press(*["Down" if steps > 0 else "Up"] * abs(steps))


def tick(gm, box):
    box.setFocus()
    gm.press("Space")


def sheet_of(gm):
    bar = gm.window.tabs.widget.tabBar()
    gm.click(bar.mapToGlobal(bar.tabRect(1).center()))
    return gm.window.findChild(AbilitiesAndWeapons)


def click_in_sheet(gm, widget):
    area = next(each for each in gm.window.findChildren(QScrollArea) if each.isAncestorOf(widget))
    area.ensureWidgetVisible(widget)
    gm.settle()
    gm.click(widget)


def test_an_untied_attack_is_a_drop_a_digit_and_enter(masq):
    masq.lift(masq.card("Pistol"))
    masq.move(masq.token("Dukt"))
    assert masq.model.aiming.preview.lines[0].startswith("roll 1–4 · 2 medium")
    masq.drop(masq.token("Dukt"))
    masq.press("4", "Return")
    assert masq["Dukt"].wounds == Wounds(medium=2)
    assert masq.model.fighter.name == "Lev"


def test_a_bonus_given_under_the_die_keeps_the_typed_digit(masq):
    masq.drag(masq.card("Pistol"), masq.token("Dukt"))
    masq.type("6")
    for _twice in range(2):
        masq.click(masq.button("Raise the chance by 1"))
    assert "bonus +2" in masq.texts()
    assert any("roll 1–6" in text for text in masq.texts())
    masq.press("Return")
    assert (masq["Dukt"].health, masq["Kolya"].bonus) == (5, 0)


def test_a_penalty_given_before_the_drop(masq):
    masq.press("N")
    masq.type("-2")
    masq.press("Return")
    masq.drag(masq.card("Pistol"), masq.token("Dukt"))
    masq.press("3", "Return")
    assert masq.log()[-1] == "Kolya misses Dukt"


def test_fire_is_heavy_and_soak_is_the_gms_choice(masq):
    for soaked, heavy in ((False, 4), (True, 5)):
        masq.press("D", "4", "Tab", "Down")
        if soaked:
            tick(masq, masq.window.tray.form.soaked)
        masq.press("Return")
        assert masq["Kolya"].wounds == Wounds(heavy=heavy)


def test_the_days_of_torpor_are_asked_when_it_begins(masq):
    masq.press("D", "7", "Return")
    masq.type("12")
    masq.press("Return")
    assert masq["Kolya"].torpor_days == 12


def test_an_extra_action_brings_a_fighter_back_at_once(masq):
    masq.click(masq.row("Rita"))
    masq.press("X")
    assert masq.model.turn.waiting == (masq["Rita"].id,)


def test_improvising_in_words_takes_the_action(masq):
    masq.click(masq.card("Improvise"))
    masq.type("bars the <b>door")
    masq.press("Return")
    assert masq.log()[-1] == "Kolya: bars the <b>door"
    assert masq.model.fighter.name == "Lev"


def test_improvising_with_numbers_is_an_attack(masq):
    masq.press("I")
    masq.type("forklift")
    form = masq.window.tray.form
    fill(masq, form.damage, "6")
    choose(masq, form.target, masq["Dukt"].id)
    choose(masq, form.ability, "throwing")
    masq.press("Return", "3", "Return")
    assert masq["Dukt"].wounds == Wounds(medium=3)


def test_the_sheet_sets_abilities_and_ammunition_and_offers_a_resort(masq):
    sheet = sheet_of(masq)
    sheet.ratings["firearms"].setFocus()
    masq.press("Up", "Up")
    fill(masq, sheet.new_ability, "Stealth")
    masq.press("Return")
    pistol = masq.state.cards[masq["Kolya"].sheet.cards[0]]
    fill(masq, sheet.ammo[pistol.id], "3")
    masq.press("Return")
    assert masq["Kolya"].sheet.abilities == {"firearms": 6, "throwing": 3, "brawl": 1, "stealth": 1}
    assert masq["Kolya"].ammo(pistol) == 3
    masq.press("Ctrl+Z")
    assert sheet.ammo[pistol.id].value() == 8

    fill(masq, masq.window.findChild(Sheet).editors["sheet.dexterity"].input, "1")
    masq.press("Return")
    assert masq["Kolya"].initiative == 7
    click_in_sheet(masq, masq.button("Re-sort initiative"))
    assert masq["Kolya"].initiative == 5


def test_a_certificate_is_held_to_its_range_and_takes_damage_from_the_edited_table(masq):
    click_in_sheet(masq, masq.button("edit", sheet_of(masq)))
    editor = masq.dialog()
    fill(masq, editor.modifier, "9")
    masq.press("Tab")
    assert editor.modifier.value() <= 5
    choose(masq, editor.kind, "explosive")
    assert editor.modifier.value() == 5
    assert "This kind allows 5 to 15." in masq.texts(editor)

    masq.click(masq.button("Damage table…"))
    session = masq.dialog()
    masq.click(masq.button("Remove", session.lines[0]))
    masq.click(masq.button("Add a line"))
    masq.press("Return")
    assert "Fill in: Name" in masq.texts(session)
    masq.type("Mine")
    fill(masq, session.lines[-1].damage, "11")
    masq.press("Return")
    rows = {row.title: row for row in masq.state.damage_table.values()}
    assert "Pistol (sample)" not in rows
    assert "Shotgun (sample)" in rows

    choose(masq, masq.dialog().table_row, rows["Mine"].id)
    masq.click(editor.ok)
    weapon = masq.state.cards[masq["Kolya"].sheet.cards[0]]
    assert (weapon.kind, weapon.modifier, weapon.table_damage, weapon.ability) == ("explosive", 5, 11, "throwing")


def test_a_new_weapon_goes_to_the_hand(masq):
    sheet = sheet_of(masq)
    menu = masq.button("Add a weapon", sheet).menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    masq.type("Stake")
    masq.press("Return")
    assert masq.card("Stake").offer.kind == "Melee 0"


@pytest.fixture
def aftermath(gm):
    gm.load(AFTER_A_FIGHT)
    gm.click(gm.button("Healing and Downtime…"))
    return gm.dialog()


def test_the_aftermath_heals_one_level_at_a_shown_price_and_undoes_it(gm, aftermath):
    gm.click(gm.button("2 light for 1 blood"))
    gm.click(gm.button("1 medium for 1 blood, 5 min"))
    assert (gm["Ann"].wounds, gm["Ann"].blood) == (Wounds(0, 1, 2), 7)
    gm.press("Ctrl+Z")
    assert (gm["Ann"].wounds, gm["Ann"].blood) == (Wounds(0, 2, 2), 8)


def test_days_pass_at_the_price_shown_and_torpor_runs_out(gm, aftermath):
    ann, bob = aftermath.recovery_rows.values()
    choose(gm, ann.sleep, "2")
    fill(gm, bob.days, "2")
    choose(gm, aftermath.span.kind, "days")
    assert ann.later.text() == "If this time passes: heals 2 light, 2 medium, 2 heavy; pays 9 blood, 1 Willpower"
    ann.mends_light.click()
    assert ann.later.text() == "If this time passes: heals 2 medium, 2 heavy; pays 8 blood, 1 Willpower"
    assert bob.later.text() == "If this time passes: torpor for 1 day more"
    assert gm["Ann"].blood == 9
    gm.click(gm.button("Let it pass"))
    assert (gm["Ann"].wounds, gm["Ann"].blood, gm["Ann"].willpower) == (Wounds(light=2), 1, 0)
    gm.click(gm.button("Let it pass"))
    assert gm["Bob"].health == 1
    assert "Time since the fight: 2 days, 0 min" in gm.texts(aftermath)


def test_the_aftermath_says_why_not_and_lets_the_gm_overrule(gm, aftermath):
    _ann, bob = aftermath.recovery_rows.values()
    fill(gm, bob.blood, "3")
    gm.click(bob.feed)
    assert "Feeding: Bob. The fighter is in no state to do that." in gm.texts(aftermath)
    gm.click(gm.button("Do it anyway"))
    assert gm["Bob"].blood == 3


def test_the_aftermath_closes_when_the_end_is_undone(gm, aftermath):
    gm.click(aftermath.undo)
    assert gm.dialog() is None
    assert not gm.window.menus["Healing and Downtime…"].isEnabled()


def test_the_sample_is_played_to_its_end_in_a_real_window(real_gm):
    gm = real_gm
    gm.load("masquerade")

    def type_dice(*rolls):
        for roll in rolls:
            gm.type(str(roll))
            gm.press("Return")

    # A tie: one press resolves nothing until both have declared, and then both blows land.
    gm.drag(gm.card("Claws"), gm.token("Seamstress"))
    gm.press("space")
    assert gm.model.session.pause is None
    assert gm.model.fighter.name == "Seamstress"
    gm.drag(gm.card("Claws"), gm.row("Rita"))
    gm.press("space")
    type_dice(4, 3)
    assert (gm["Rita"].wounds, gm["Seamstress"].wounds) == (Wounds(medium=3), Wounds(medium=3))

    gm.drag(gm.card("Pistol"), gm.token("Gunman"))
    type_dice(0)
    assert gm.log()[-1] == "Kolya misses Gunman"

    # A burst on the Floor, with the ally who stands there unticked.
    gm.drag(gm.card("Rifle: burst"), gm.token("Thug 1"))
    gm.press("p", "space")
    questions = gm.window.tray.questions
    ally = gm.button("Vasya", questions)
    assert ally.isChecked()
    assert ally.accessibleDescription().startswith("ally")
    gm.click(ally.mapToGlobal(ally.rect().center()))
    gm.click(list(questions.rows.values())[-1].editor)
    type_dice(4)
    gm.type("9")
    gm.press("Return")
    assert [gm[name].wounds.medium for name in ("Thug 1", "Thug 2", "Dukt", "Vasya")] == [15, 15, 8, 0]
    assert gm["Dukt"].torpor_days == 9

    def foes():
        return [each for each in gm.model.roster() if each.side == gm["Dukt"].side and each.health]

    for _step in range(80):
        fighter, pause = gm.model.fighter, gm.model.session.pause
        if pause:
            type_dice(1)
        elif not foes():
            break
        elif not gm.model.turn.waiting:
            gm.press("space")
        elif fighter.name in ("Rita", "Kolya", "Vasya"):
            gm.drag(gm.window.hand.cards[0], gm.token(foes()[0].name))
        else:
            gm.press("p")
    assert not foes()
    gm.press("ctrl+e")
    assert gm.state.clock.ended

    gm.press("ctrl+j")
    gm.click(gm.button("1 medium for 1 blood, 5 min"))
    assert (gm["Rita"].health, gm["Rita"].blood) == (5, 8)


def test_a_changed_house_rule_shows_at_once_in_the_status_of_a_fighter_whose_record_is_the_same(gm):
    gm.load(AFTER_A_FIGHT)
    bob = gm["Bob"]

    def row_says():
        return gm.window.roster.indexAt(gm.window.roster.viewport().mapFromGlobal(gm.row("Bob"))).data(
            Qt.ItemDataRole.AccessibleTextRole
        )

    assert "torpor" in row_says()
    gm.menu("Title and House Rules…")
    gm.dialog().switches.editors["medium_limit"].input.setValue(1)
    gm.click(gm.button("OK"))
    assert gm["Bob"] is bob
    assert row_says() == "Bob: us, 0/7, dead"
    gm.press("Ctrl+Z")
    assert "torpor" in row_says()
