import pytest

from tests.library_gm import add, start_empty
from tests.ui.test_campaign import found_campaign, hurt, kept, next_fight
from tests.ui.test_importing import lines, paste
from tests.ui.test_orders import order


@pytest.fixture
def without_anvil(gm):
    """A campaign's second fight, from which the wounded Anvil has been removed."""
    start_empty(gm, "forged")
    add(gm, "Fuse")
    add(gm, "Anvil")
    hurt(gm, "Anvil", 6)
    found_campaign(gm)
    next_fight(gm)
    gm.click(gm.row("Anvil"))
    gm.press("Del")


def fill_form(gm, name):
    gm.menu("Add a Fighter…")
    gm.type(name)


def by_form(gm, name):
    fill_form(gm, name)
    assert "Anvil: as the campaign “Saga” has it" in gm.texts(gm.window.tray)
    gm.press("Return")


def by_order(gm, name):
    order(gm, f"add {name}")


@pytest.mark.parametrize("route", [add, by_form, by_order])
def test_a_member_is_the_same_by_every_route(gm, without_anvil, route):
    route(gm, "anvil")
    assert [(fighter.name, fighter.hp) for fighter in gm.model.roster()] == [("Fuse", 12), ("Anvil", 14)]
    gm.menu("End the Fight")
    gm.click(gm.button("Write back"))
    assert kept(gm, "Anvil").hp == 14


def test_the_form_brings_a_template_unless_a_new_sheet_is_asked_for(gm):
    fill_form(gm, "warden")
    gm.press("Return")
    fill_form(gm, "Compactor")
    gm.click(gm.button("Start a new sheet instead"))
    gm.press("Return")
    assert (gm["Warden"].hp, gm["Compactor"].hp) == (14, 12)


def test_an_import_warns_of_a_member_and_numbers_only_those_who_are_there(gm, without_anvil):
    dialog = paste(gm, "Name\tSide\tHP\tAP\nAnvil\tParty\t9\t2\nFUSE\tParty\t9\t2\n")
    warnings = [line for line in lines(dialog.notes).splitlines() if "replace the campaign's" in line]
    assert [warning.partition(":")[0] for warning in warnings] == ["• Anvil"]
    gm.click(gm.button("Import"))
    assert [fighter.name for fighter in gm.model.roster()] == ["Fuse", "Anvil", "FUSE 2"]
