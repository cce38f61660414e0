import pytest

from tracker.engine.edits import SetValue


@pytest.mark.parametrize("alone", [True, False])
def test_a_basic_card_edited_on_a_sheet_changes_for_that_fighter_unless_the_gm_says_otherwise(gm, alone):
    gm.press("S")
    gm.button("Edit Melee Attack").click()
    gm.dialog().range.setValue(2)
    gm.button("Only for Bolt").setChecked(alone)
    gm.click(gm.button("OK"))
    ranges = [gm.state.cards[gm[name].sheet.cards[0]].range for name in ("Bolt", "Awl")]
    assert ranges == [2, 0 if alone else 2]


def test_damage_with_a_minus_is_not_silently_nothing(gm):
    gm.press("D")
    gm.type("-7")
    gm.press("Return")
    assert "Write the amount without a minus." in gm.texts()
    assert not gm.log()


def test_an_improvised_blow_goes_at_a_foe_nearby_in_a_phase_still_to_come(gm):
    gm.press("1", "Return", "Space", "2", "Return", "I")
    gm.type("kick")
    gm.press("Tab", "Tab", "1", "Return", "Space")
    assert (gm["Bolt"].hp, gm["Cutter 1"].hp) == (16, 3)


def test_loading_proposes_what_fits(gm):
    (kit,) = gm["Bolt"].sheet.slots
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="sheet.baggage", value={kit: 5})])
    gm.menu("Load the Slots…")
    gm.press("Return")
    assert [declaration.items for declaration in gm.state.declarations.values()] == [(kit, kit)]


def test_a_side_that_is_yet_to_declare_goes_by_its_name(gm):
    gm.press("1", "Return")
    assert gm.model.turn.hint == "Yet to declare: Awl, Spark, Nut, Patrol."
