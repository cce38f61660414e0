"""F8 to F10."""

import pytest

from tracker.engine.dice import Dice
from tracker.engine.state import Place
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.fighter import Trauma


def healing(amount):
    return Effect("heal", Dice.parse(amount))


@pytest.fixture
def suffer(fight):
    """Play cards of one effect each on a victim, all in one phase, and return what is left of it."""
    fight.add("Nut")
    fight.add("Overseer", side="foes", ap=9)

    def play(victim, *effects, roll=()):
        for number, effect in enumerate(effects):
            card = fight.card(f"Card {number}", effect, range=1, holders=["Overseer"])
            fight.declare("Overseer", card, victim, roll=roll)
        fight.resolve()
        return fight[victim]

    return play


@pytest.mark.parametrize("effect", ["1d4-3", healing("1d4-3")])
def test_a_result_below_zero_is_zero(fight, suffer, effect):
    assert suffer(fight.add("Bolt", hp=5), effect, roll=1).hp == 5


def test_healing_and_damage_are_summed_before_anyone_falls(fight, suffer):
    bolt = suffer(fight.add("Bolt", hp=2), "4", healing("3"))
    assert (bolt.hp, bolt.state, bolt.traumas) == (1, "conscious", 0)


def test_healing_is_cut_to_the_maximum_only_after_the_sum(fight, suffer):
    assert suffer(fight.add("Bolt", hp=11), healing("6"), "4").hp == 12


def test_overheat_is_summed_before_it_stops_at_zero(fight, suffer):
    bolt = fight.add("Bolt", overheat=1)
    assert suffer(bolt, Effect("overheat", amount=-5), Effect("overheat", amount=3)).overheat == 0


@pytest.mark.parametrize(("overflow", "hp"), [(False, 0), (True, -7)])
def test_a_knockout_gives_one_trauma_however_many_blows_land(fight, suffer, overflow, hp):
    fight.switch(knockout_overflow=overflow)
    bolt = suffer(fight.add("Bolt", hp=3), "5", "5")
    assert (bolt.state, bolt.hp, bolt.light_traumas, bolt.max_hp) == ("unconscious", hp, 1, 8)


def test_one_that_does_not_regenerate_dies_instead(fight, suffer):
    assert suffer(fight.add("Cutter", hp=3, regenerates=False), "3").state == "dead"


def test_a_knockout_kills_one_with_four_hp(fight, suffer):
    assert suffer(fight.add("Spitter", max_hp=4), "4").state == "dead"


@pytest.mark.parametrize(("rule", "traumas"), [("per_hit", 3), ("per_phase", 2), ("manual", 1)])
def test_hitting_the_fallen(fight, suffer, rule, traumas):
    fight.switch(extra_traumas=rule)
    awl = suffer(fight.fallen("Awl", max_hp=20), "2", "3", "0")
    assert (awl.hp, awl.light_traumas) == (-5, traumas)


def test_a_card_with_two_damage_effects_is_one_hit(fight, suffer):
    fight.declare("Overseer", fight.card("Shears", "1", "1", holders=["Overseer"]), fight.fallen("Awl"))
    assert suffer("Awl").light_traumas == 2


def test_negative_hp_alone_never_kill(fight, suffer):
    awl = suffer(fight.fallen("Awl"), "500")
    assert (awl.state, awl.hp) == ("unconscious", -500)


def test_traumas_kill_at_a_maximum_of_zero(fight, suffer):
    assert suffer(fight.fallen("Awl"), "1", "1").state == "dead"


def test_each_trauma_takes_four_from_the_maximum_and_hp_follow(fight, suffer):
    bolt = suffer(fight.add("Bolt"), Effect("light_trauma"), Effect("heavy_trauma", name="bent axle"))
    assert (bolt.hp, bolt.max_hp, bolt.state) == (4, 4, "conscious")
    assert bolt.sheet.heavy_traumas == (Trauma("bent axle"),)


@pytest.mark.parametrize(("amount", "state"), [("3", "unconscious"), ("4", "conscious")])
def test_three_is_not_half_of_seven(fight, suffer, amount, state):
    assert suffer(fight.fallen("Awl", max_hp=11), healing(amount)).state == state


def test_nobody_wakes_without_healing(fight, suffer):
    awl = suffer(fight.fallen("Awl", hp=3), Effect("light_trauma"))
    assert (awl.hp, awl.wakes_at, awl.state) == (3, 2, "unconscious")


def test_healing_wakes_even_when_damage_outweighs_it(fight, suffer):
    awl = suffer(fight.fallen("Awl", hp=3), healing("1"), "2")
    assert (awl.hp, awl.max_hp, awl.state) == (2, 4, "conscious")


@pytest.mark.parametrize("regenerates", [True, False])
def test_the_fallen_drop_from_the_air_unharmed(fight, suffer, regenerates):
    bolt = suffer(fight.add("Bolt", hp=1, air=True, regenerates=regenerates), "1")
    assert (bolt.place, bolt.hp) == (Place("Yard"), 0)
