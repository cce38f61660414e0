"""F21."""

import pytest

from tracker.engine.dice import Dice
from tracker.games.forged.rules.cards import Effect


@pytest.fixture(autouse=True)
def supplies(fight):
    fight.item("Kit", Effect("heal", Dice(1, 4)))
    fight.item("Bomb", "3", target="any")
    fight.add("Bolt", hp=5, slots=("Kit", "Bomb"), baggage={"Kit": 3, "Bomb": 1})
    fight.add("Cutter", side="foes")


def test_from_a_slot_it_is_free_fast_and_used_up(fight):
    fight.declare("Bolt", "Kit", action="use_slot", roll=3)
    assert fight.refusal("Bolt", "Kit", action="use_slot") == "no_item"
    fight.resolve("fast")
    assert (fight["Bolt"].hp, fight["Bolt"].ap, fight["Bolt"].sheet.slots) == (8, 3, ("Bomb",))


def test_from_baggage_it_costs_one(fight):
    fight.declare("Bolt", "Bomb", "Cutter", action="use_baggage")
    fight.resolve("fast")
    assert (fight["Cutter"].hp, fight["Bolt"].ap, fight["Bolt"].sheet.baggage) == (9, 2, {"Kit": 3})


def test_it_is_self_only_unless_it_says_otherwise(fight):
    assert fight.refusal("Bolt", "Kit", fight.add("Nut"), action="use_slot") == "self_only"


def test_a_dropped_one_is_kept(fight):
    fight.declare("Bolt", "Bomb", fight.add("Spitter", side="foes", zone="Shop"), action="use_slot")
    fight.resolve()
    assert fight["Bolt"].sheet.slots == ("Kit", "Bomb")


def test_loading_fills_what_is_free_after_this_phases_uses_in_the_order_named(fight):
    fight.declare("Bolt", action="load", items=("Bomb", "Kit", "Kit"))
    fight.declare("Bolt", "Kit", action="use_slot", roll=1)
    fight.resolve("fast")
    bolt = fight["Bolt"]
    assert (sorted(bolt.sheet.slots), bolt.sheet.baggage, bolt.ap) == (["Bomb", "Bomb", "Kit"], {"Kit": 2}, 2)


def test_no_more_than_three_are_loaded(fight):
    assert fight.refusal("Bolt", action="load", items=("Kit", "Kit", "Kit", "Bomb")) == "too_many"


def test_baggage_is_counted_across_declarations(fight):
    fight.declare("Bolt", action="load", items=("Kit", "Kit"))
    assert fight.refusal("Bolt", "Kit", fight.add("Nut"), action="give", count=2) == "no_item"
    assert fight.refusal("Bolt", "Kit", action="use_baggage") is None


def test_what_is_loaded_waits_for_the_next_round(fight):
    nut = fight.add("Nut", baggage={"Kit": 1})
    fight.declare(nut, action="load", items=("Kit",))
    assert fight.refusal(nut, "Kit", action="use_slot") == "no_item"
    fight.resolve("fast")
    assert fight.refusal(nut, "Kit", action="use_slot") == "phase_passed"
    fight.upkeep()
    assert fight.refusal(nut, "Kit", action="use_slot") is None


def test_any_number_goes_from_baggage_to_baggage_even_to_the_fallen(fight):
    fight.declare("Bolt", "Kit", fight.fallen("Awl"), action="give", count=3)
    fight.resolve("fast")
    assert (fight["Bolt"].sheet.baggage, fight["Awl"].sheet.baggage, fight["Bolt"].ap) == ({"Bomb": 1}, {"Kit": 3}, 2)


@pytest.mark.parametrize("receiver", ["Bolt", "Cutter"])
def test_only_to_another_of_the_same_side(fight, receiver):
    assert fight.refusal("Bolt", "Kit", receiver, action="give") == "not_ally"


def test_a_hand_over_has_no_range(fight):
    fight.declare("Bolt", "Kit", fight.add("Nut", zone="Gate"), action="give")
    fight.resolve()
    assert (fight.asked, fight["Nut"].sheet.baggage) == (["out_of_range"], {})
