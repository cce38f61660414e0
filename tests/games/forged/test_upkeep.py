"""F11 to F13, and F15."""

import pytest

from tracker.games.forged.rules.fighter import Trauma


@pytest.fixture(autouse=True)
def keeper(fight):
    fight.add("Nut")


def test_the_fallen_regenerate_until_half_and_then_act_with_full_ap(fight):
    awl = fight.fallen("Awl", hp=-1)
    fight.upkeep({awl: 4})
    assert (fight[awl].hp, fight[awl].state) == (3, "unconscious")
    fight.upkeep({awl: 1})
    assert (fight[awl].hp, fight[awl].state, fight[awl].ap) == (4, "conscious", 3)
    fight.upkeep()
    assert fight[awl].hp == 4


def test_overheat_burns_from_the_first_round_and_cools_by_one(fight):
    spark, seen = fight.add("Spark", overheat=3), []
    for _round in range(4):
        fight.upkeep()
        seen.append((fight[spark].hp, fight[spark].overheat))
    assert seen == [(9, 2), (7, 1), (6, 0), (6, 0)]


def test_overheat_burns_the_fallen_and_gives_no_trauma(fight):
    awl = fight.fallen("Awl", overheat=5)
    fight.upkeep({awl: 1})
    assert (fight[awl].hp, fight[awl].light_traumas) == (-4, 1)


@pytest.mark.parametrize("order", ["overheat_first", "regeneration_first"])
def test_one_felled_by_overheat_regenerates_only_next_round(fight, order):
    fight.switch(upkeep_order=order)
    spark = fight.add("Spark", hp=2, overheat=3)
    fight.upkeep()
    assert (fight[spark].hp, fight[spark].state, fight[spark].light_traumas) == (0, "unconscious", 1)


@pytest.mark.parametrize(("order", "state"), [("overheat_first", "unconscious"), ("regeneration_first", "conscious")])
def test_each_step_of_upkeep_is_settled_on_its_own(fight, order, state):
    fight.switch(upkeep_order=order)
    awl = fight.fallen("Awl", hp=2, overheat=2)
    fight.upkeep({awl: 2})
    assert (fight[awl].hp, fight[awl].state) == (2, state)


def test_upkeep_passes_over_those_who_fled(fight):
    awl = fight.fallen("Awl", overheat=2, fled=True)
    fight.upkeep()
    assert (fight[awl].hp, fight[awl].overheat) == (0, 2)


@pytest.mark.parametrize(("rule", "hp"), [("wake", [1, 5, 7, 0]), ("full_heal", [12, 9, 12, 0])])
def test_after_the_fight(fight, rule, hp):
    fight.switch(after_fight=rule)
    party = [
        fight.add("Bolt", hp=1, light_traumas=2, overheat=4),
        fight.fallen("Awl", hp=-6, max_hp=13, heavy_traumas=(Trauma("bent axle"),)),
        fight.fallen("Spark", hp=7),
        fight.add("Scrap", hp=0, light_traumas=3, state="dead"),
    ]
    fight.end()
    assert [fight[each].hp for each in party] == hp
    assert [fight[each].state for each in party] == ["conscious", "conscious", "conscious", "dead"]
    assert [fight[each].traumas for each in party] == [0, 1, 0, 3]
    assert fight["Bolt"].overheat == 0


def test_nothing_is_declared_once_the_fight_is_over(fight):
    fight.upkeep()
    fight.end()
    assert fight.refusal("Nut", "melee", "Nut") == "fight_over"


def test_recovery_tells_only_what_changed(fight):
    fight.add("Nut", hp=3, light_traumas=1)
    fight.end()
    assert "Nut recovers after the fight (maximum 8 → 12)" in fight.log
