"""Race, class and rewards: on the sheet, in the advances and in Growth's proposal."""

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from tests.ui.test_growth import fields, retype
from tracker.engine.edits import RemoveFighter, SetValue
from tracker.engine.rounds import EndFight
from tracker.games.forged.rules.growth import SetGrowth, TakeAdvance
from tracker.games.forged.rules.ladder import Advance, sample_growth
from tracker.players.building import view_of
from tracker.players.viewer import Viewer
from ui.widgets.card_face import CardFace

FIGHT = """
rules = "forged"
conditions = [{ name = "Rust", modifiers = { vulnerability = 1 } }]
cards = [{ name = "Brine", effects = [{ apply = "Rust" }] }]
fighters = [
  { name = "Bolt", side = "Gang", max_hp = 9, ap = 3, xp = 20, race = "Hound", class = "Guard" },
  { name = "Nut", side = "Gang", max_hp = 9, ap = 3, xp = 20, race = "Swarm" },
  { name = "Scrap", side = "Gang", max_hp = 9, ap = 3, dead = true, reward_xp = 1000 },
  { name = "Boss", side = "Foes", max_hp = 9, ap = 3, dead = true, reward_xp = 40, reward_rank_points = 1 },
  { name = "Tick", side = "Foes", max_hp = 9, ap = 3, dead = true, reward_xp = 4 },
  { name = "Drone", side = "Foes", max_hp = 9, ap = 3, hp = 0, unconscious = true, reward_xp = 6 },
  { name = "Runner", side = "Foes", max_hp = 9, ap = 3, fled = true, reward_xp = 200 },
  { name = "Guard", side = "Foes", max_hp = 9, ap = 3, reward_xp = 300, reward_rank_points = 5 },
]
"""


@pytest.fixture(autouse=True)
def fight(gm):
    gm.load(FIGHT)


def open_growth(gm, name="Bolt"):
    gm.model.select([gm[name].id])
    gm.menu("Growth…")
    return gm.dialog()


def offered(gm):
    names = (button.accessibleName() for button in gm.dialog().findChildren(QAbstractButton) if button.isVisible())
    return [name for name in names if name.startswith("Take")]


def test_a_race_is_typed_for_all_the_selected_in_one_step_and_can_be_cleared(gm):
    gm.model.select([gm["Bolt"].id, gm["Nut"].id])
    gm.press("S")
    race = next(field for field in gm.window.findChildren(QLineEdit) if field.accessibleName() == "Race")
    race.setFocus()
    gm.press("Tab", "Tab")
    assert (gm["Bolt"].sheet.race, gm["Nut"].sheet.race) == ("Hound", "Swarm")
    race.setFocus()
    gm.type("Kiln")
    gm.press("Return")
    assert (gm["Bolt"].sheet.race, gm["Nut"].sheet.race) == ("Kiln", "Kiln")
    race.setFocus()
    gm.press("Ctrl+A", "Delete", "Return")
    assert (gm["Bolt"].sheet.race, gm["Nut"].sheet.race) == ("", "")
    gm.model.undo()
    gm.model.undo()
    assert (gm["Bolt"].sheet.race, gm["Nut"].sheet.race) == ("Hound", "Swarm")


def test_growth_offers_only_the_advances_that_fit(gm):
    open_growth(gm)
    gm.click(gm.button("Edit ranks and advances…"))
    retype(gm, fields(gm, "Race", QLineEdit)[0], "Kiln")
    retype(gm, fields(gm, "Class", QLineEdit)[1], "Medic")
    gm.click(gm.button("OK"))
    assert [(advance.race, advance.class_) for advance in gm.state.growth.advances[:2]] == [("Kiln", ""), ("", "Medic")]
    assert offered(gm)[0] == "Take Spring Legs (sample)"
    assert not gm.model.do([TakeAdvance(who=gm["Bolt"].id, advance="sample_piston")])
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="sheet.race", value="KILN")])
    gm.settle()
    assert offered(gm)[:2] == ["Take Piston Punch (sample)", "Take Spring Legs (sample)"]


def test_an_advance_shows_the_name_of_its_condition(gm):
    brine = next(card for card in gm.state.cards.values() if card.name == "Brine")
    gm.model.do([SetGrowth(growth=replace(sample_growth(), advances=(Advance(card=brine),)))])
    faces = open_growth(gm).findChildren(CardFace)
    assert faces[0].offer.figure.startswith("Rust")


def test_the_rewards_of_the_defeated_are_proposed_once_and_can_be_changed(gm):
    gm.model.do([RemoveFighter(who=gm["Tick"].id)])
    growth = open_growth(gm)
    assert (growth.xp.value(), growth.points.value()) == (0, 0)
    growth.reject()
    gm.model.do([EndFight()])
    growth = open_growth(gm)
    assert (growth.xp.value(), growth.points.value()) == (50, 1)
    assert "Rewards for the defeated (3): experience 50 · rank points 1" in gm.texts(growth)
    gm.type("60")
    gm.click(growth.points.button)
    assert (growth.xp.value(), growth.points.value()) == (60, 0)
    gm.click(growth.xp.button)
    assert (gm["Bolt"].sheet.xp, gm["Bolt"].sheet.rank_points) == (50, 1)
    growth.reject()
    assert open_growth(gm).xp.value() == 0


def test_no_player_sees_a_reward_even_of_their_own_side(gm):
    gm.model.do([SetValue(subject=gm[name].id, field="sheet.reward_xp", value=7654) for name in ("Bolt", "Guard")])
    assert b"7654" in msgspec.json.encode(view_of(gm.model.session, Viewer.gm()))
    seen = msgspec.json.encode(view_of(gm.model.session, Viewer.of_sides(*gm.state.sides)))
    assert b"7654" not in seen
    assert b"Reward" not in seen
