"""F14."""

import pytest

from tracker.engine.dice import Dice
from tracker.games.forged.rules.commands import heal


@pytest.fixture(autouse=True)
def last_blow(fight):
    fight.add("Bolt", hp=2, max_hp=20)
    fight.add("Cutter", hp=2, side="foes")
    fight.declare("Cutter", "melee", "Bolt", roll=2)


def test_a_side_with_nobody_conscious_dies(fight):
    fight.fallen("Awl")
    fight.resolve()
    assert fight.asked == ["side_death"]
    assert [fight[who].state for who in ("Bolt", "Awl", "Cutter")] == ["dead", "dead", "conscious"]


def test_both_sides_can_die_together(fight):
    fight.declare("Bolt", "melee", "Cutter", roll=2)
    fight.resolve()
    assert (fight["Bolt"].state, fight["Cutter"].state) == ("dead", "dead")


def test_it_is_checked_only_after_the_whole_upkeep(fight):
    awl = fight.fallen("Awl", hp=3)
    fight.set("Bolt", "overheat", 2)
    fight.upkeep({awl: 1})
    assert (fight.asked, fight["Bolt"].state, fight[awl].state) == ([], "unconscious", "conscious")


def test_upkeep_can_end_a_side(fight):
    fight.set("Bolt", "overheat", 2)
    fight.upkeep()
    assert fight["Bolt"].state == "dead"


def test_a_conscious_member_who_fled_keeps_the_side_alive(fight):
    fight.add("Nut", fled=True)
    fight.resolve()
    assert (fight.asked, fight["Bolt"].state) == ([], "unconscious")


def test_a_spared_side_is_not_asked_about_again(fight):
    fight.resolve(side_death="spare")
    fight.upkeep({"Bolt": 1})
    assert (fight.asked, fight["Bolt"].state) == (["side_death"], "unconscious")


def test_until_a_member_has_woken(fight):
    fight.resolve(side_death="spare")
    fight.upkeep({"Bolt": 1})
    fight.do(heal(("Bolt",), Dice(bonus=7)))
    fight.declare("Cutter", fight.card("Ram", "8", holders=["Cutter"]), "Bolt")
    fight.resolve()
    assert (fight.asked, fight["Bolt"].state) == (["side_death"] * 2, "dead")
