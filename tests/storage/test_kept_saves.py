"""Libraries, exports and campaigns as each version of their formats wrote them. These files are never rewritten."""

from pathlib import Path

import pytest

from tests.shelves import PIXEL, named
from tracker.engine.state import ordered
from tracker.storage.campaign import file as campaign_file
from tracker.storage.campaign.party import party
from tracker.storage.library import Library
from tracker.storage.library import file as library_file

SAVES = Path(__file__).parents[1] / "saves"


@pytest.mark.parametrize(
    ("name", "entries"), [("forged-1", 21), ("forged-export-1", 4), ("masquerade-1", 19), ("masquerade-export-1", 3)]
)
def test_a_stored_library_opens(name, entries):
    rules, added = library_file.import_file(SAVES / f"{name}.library")
    shelf = Library(rules).shelf
    assert added == entries
    assert shelf.images[named(shelf.characters, "Ёж").portrait] == PIXEL


@pytest.mark.parametrize(("game", "health"), [("forged", 17 / 20), ("masquerade", 4 / 7)])
def test_a_stored_campaign_opens(game, health):
    rules, campaign = campaign_file.CODEC.decode((SAVES / f"{game}-1.campaign").read_text("utf-8"))
    state = party(rules, campaign)
    sat_out = ordered(state.fighters)[-1]
    assert [bool(each.outcome) for each in campaign.chapters] == [True, True, False]
    assert (rules.status(state, sat_out).health, campaign.images[sat_out.portrait]) == (health, PIXEL)
