import pytest

from tests.libraries import named
from tests.library_gm import add, choose, entry, library
from tests.ui.test_drops import dragged_entry, drop
from tests.ui.test_orders import order
from tracker.engine.state import ordered
from tracker.library.file import Library


def levels(bearer):
    return {tag.text: tag.level for tag in bearer.tags}


def test_a_condition_is_dropped_on_a_token_or_a_zone_in_one_undo(gm):
    before = gm.state
    data = dragged_entry(gm, "Shield")
    library(gm).count.setValue(6)
    drop(gm, data, gm.token("Bolt"))
    assert levels(gm["Bolt"]) == {"Shield": 6}
    gm.menu("Undo")
    assert gm.state == before
    drop(gm, dragged_entry(gm, "Smoke"), gm.zone("Store"))
    assert levels(named(gm.state.zones, "Store")) == {"Smoke": 1}
    assert not any(fighter.tags for fighter in gm.state.fighters.values())


def test_enter_applies_a_condition_to_the_selected_and_not_to_their_zone(gm):
    gm.click(gm.token("Bolt"))
    add(gm, "Stunned")
    assert levels(gm["Bolt"]) == {"Stunned": 1}
    assert not any(zone.tags for zone in gm.state.zones.values())


def test_a_power_is_given_with_all_that_it_needs(gm):
    gm.load("masquerade")
    before = gm.state.cards
    add(gm, "Grow Claws")
    assert gm.state.name_of(gm.model.fighter.sheet.cards[-1]) == "Grow Claws"
    assert sorted(card.name for card in ordered(gm.state.cards) if card.id not in before) == [
        "Clawed",
        "Claws",
        "Grow Claws",
    ]


def test_a_summoned_fighter_is_edited_on_a_sheet(gm):
    gm.click(entry(gm, "Turret"))
    gm.click(gm.button("Edit, copy, export or delete"))
    choose(gm, "Edit…")
    editor = gm.dialog()
    gm.type("Tower")
    gm.click(editor.sheet.editors["sheet.max_hp"])
    gm.press("Ctrl+A")
    gm.type("9")
    gm.click(gm.button("Save", editor))
    cards = Library(gm.model.rules).data.cards
    tower = cards[named(cards, "Deploy Turret").effects[0].template]
    assert (tower.name, tower.template.sheet.max_hp, tower.template.hp) == ("Tower", 9, 9)


@pytest.mark.parametrize(("text", "wanted"), [("Bolt stunned 1", "Stunned"), ("Bolt shield 6", "Shield")])
def test_an_order_finds_a_sample_condition(gm, text, wanted):
    order(gm, text)
    (tag,) = gm["Bolt"].tags
    assert gm.state.cards[tag.condition].name == wanted
