"""The GM's hand."""

import pytest

from tracker.engine.dice import Dice
from tracker.engine.edits import add_copies
from tracker.errors import InputError
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.commands import Affect, ChangeAp, Stock, harm, heal
from tracker.games.forged.rules.fighter import Trauma


@pytest.fixture(autouse=True)
def pair(fight):
    fight.add("Bolt")
    fight.add("Nut", hp=6)


def test_damage_to_several_takes_one_roll(fight):
    fight.attempt(harm(("Bolt", "Nut"), Dice(2, 6)))
    [roll] = fight.session.pause.questions
    fight.session.answer({roll.key: roll.dice.read("7")})
    assert (fight["Bolt"].hp, fight["Nut"].state, fight["Nut"].light_traumas) == (5, "unconscious", 1)


@pytest.mark.parametrize(("rule", "traumas"), [("per_hit", 2), ("per_phase", 2), ("manual", 1)])
def test_damage_counts_as_a_hit_on_the_unconscious(fight, rule, traumas):
    fight.switch(extra_traumas=rule)
    fight.do(harm((fight.fallen("Awl"),), Dice(bonus=1)))
    assert fight["Awl"].light_traumas == traumas


def test_healing_wakes_and_stops_at_the_maximum(fight):
    fight.do(heal((fight.fallen("Awl"),), Dice(bonus=50)))
    assert (fight["Awl"].hp, fight["Awl"].state) == (8, "conscious")


def test_the_dead_are_past_healing(fight):
    assert fight.attempt(heal((fight.add("Scrap", state="dead"),), Dice(bonus=5))) == "target_dead"


def test_a_heavy_trauma_has_a_name_and_a_note(fight):
    fight.do(Affect(id="a", targets=("Bolt",), effect=Effect("heavy_trauma", name="bent axle"), note="Limps."))
    assert (fight["Bolt"].sheet.heavy_traumas, fight["Bolt"].hp) == ((Trauma("bent axle", "Limps."),), 8)


def test_ap_go_from_one_fighter_to_another_or_not_at_all(fight):
    fight.do(ChangeAp(who="Nut", amount=2), ChangeAp(who="Bolt", amount=-2))
    assert fight.attempt(ChangeAp(who="Nut", amount=2), ChangeAp(who="Bolt", amount=-2)) == "no_ap"
    assert (fight["Bolt"].ap, fight["Nut"].ap) == (1, 5)


def test_stocking(fight):
    kit = fight.item("Kit")
    fight.do(Stock(who="Bolt", card=kit, count=3, slot=True), Stock(who="Bolt", card=kit, count=40))
    assert fight.attempt(Stock(who="Bolt", card=kit, count=1, slot=True)) == "too_many"
    assert fight.attempt(Stock(who="Bolt", card=kit, count=-41)) == "no_item"
    fight.do(Stock(who="Bolt", card=kit, count=-1, slot=True), Stock(who="Bolt", card=kit, count=-40))
    assert (fight["Bolt"].sheet.slots, fight["Bolt"].sheet.baggage) == ((kit, kit), {})


@pytest.mark.parametrize(
    ("who", "field", "value", "expected"),
    [
        ("Bolt", "hp", 99, ("conscious", 12, 12)),
        ("Bolt", "hp", -2, ("unconscious", -2, 8)),
        ("Bolt", "sheet.max_hp", 20, ("conscious", 20, 20)),
        ("Nut", "sheet.max_hp", 20, ("conscious", 6, 20)),
        ("Bolt", "light_traumas", 1, ("conscious", 8, 8)),
        ("Bolt", "light_traumas", 3, ("dead", 0, 0)),
        ("Awl", "hp", -5, ("unconscious", -5, 8)),
        ("Awl", "hp", 4, ("conscious", 4, 8)),
        ("Awl", "state", "conscious", ("conscious", 1, 8)),
    ],
)
def test_the_rest_of_a_fighter_follows_a_changed_value(fight, who, field, value, expected):
    fight.fallen("Awl")
    fight.set(who, field, value)
    assert (fight[who].state, fight[who].hp, fight[who].max_hp) == expected


def test_a_value_out_of_bounds_changes_nothing(fight):
    with pytest.raises(InputError, match="1 or more"):
        fight.set("Bolt", "sheet.max_hp", 0)
    assert fight["Bolt"].max_hp == 12


def test_none_of_it_moves_the_turn_or_repeats_an_upkeep(fight):
    spark = fight.add("Spark", overheat=2)
    fight.declare("Bolt", "melee", "Nut", roll=2)
    fight.resolve("normal")
    clock = fight.state.clock
    fight.do(*add_copies(fight.state, fight[spark], 2), harm(("Nut",), Dice(bonus=1)), ChangeAp(who="Bolt", amount=1))
    sparks = [(fighter.name, fighter.hp, fighter.ap) for fighter in fight.state.fighters.values() if fighter.overheat]
    assert sparks == [("Spark", 12, 3), ("Spark 2", 12, 3), ("Spark 3", 12, 3)]
    assert fight.state.clock == clock
