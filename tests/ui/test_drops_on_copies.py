"""Cards, pictures and certificates dropped on a folded copy, and on a fighter's card in a fight with no map."""

import re

import pytest
from PySide6.QtCore import QSize

from tests.odds.staging import script
from tests.ui.real_fights import open_at
from tests.ui.test_certificates import FIGHT, handle, holding, paste_table
from tests.ui.test_drops import dragged_entry, dragged_png, drop, holders
from ui.panels.fighter_card import look_of
from ui.panels.lineup import plan_for
from ui.widgets.theme import Theme

THUG = """[[fighters]]
name = "Thug {}"
side = "Охотники"
strength = 2
dexterity = 2
stamina = 2
intuition = 2
"""
SPOTS = pytest.mark.parametrize("spot", ["row", "token"])


def with_folded_copies(gm):
    gm.load(script("forged", {"A1": {}, **{f"Cutter {number}": {} for number in range(1, 21)}}))
    assert gm.window.map.lineup
    assert gm.row("Cutter 2").y() == gm.row("Cutter 3").y()


@SPOTS
def test_a_card_from_the_library_goes_to_that_copy_alone(gm, spot):
    with_folded_copies(gm)
    drop(gm, dragged_entry(gm, "Sledge"), getattr(gm, spot)("Cutter 3"))
    assert holders(gm, "Sledge") == ["Cutter 3"]


@SPOTS
def test_a_character_from_the_library_joins(gm, spot):
    with_folded_copies(gm)
    drop(gm, dragged_entry(gm, "Anvil"), getattr(gm, spot)("Cutter 3"))
    assert (len(gm.state.fighters), gm["Anvil"].place) == (22, None)


@SPOTS
def test_a_picture_is_the_portrait_of_that_copy_alone(gm, tmp_path, spot):
    with_folded_copies(gm)
    drop(gm, dragged_png(tmp_path), getattr(gm, spot)("Cutter 3"))
    assert [fighter.name for fighter in gm.state.fighters.values() if fighter.portrait] == ["Cutter 3"]


@SPOTS
def test_a_certificate_is_handed_to_that_copy(gm, spot):
    thugs = "".join(THUG.format(number) for number in range(1, 21))
    gm.load(re.sub(r"\nzones? = .*", "", FIGHT) + thugs)
    gm.click(paste_table(gm).ok)
    gm.click(gm.row("Шериф Громов"))
    assert gm.row("Thug 2").y() == gm.row("Thug 3").y()
    gm.drag(handle(gm, "103"), getattr(gm, spot)("Thug 3"))
    assert holding(gm, "103")[0] == "Thug 3"


def test_large_text_keeps_the_names_on_the_cards(gm, tmp_path):
    open_at(gm, tmp_path, "shoot-out", 3)
    sides = {}
    for fighter in gm.model.roster():
        sides.setdefault(fighter.side, {})[fighter.id] = look_of(gm.model, fighter)
    assert plan_for(sides, QSize(466, 200), Theme(scale=1.5), largest=1.3).shape == "line"
