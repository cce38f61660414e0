"""F16 to F18."""

import pytest

from tracker.engine.state import Place
from tracker.engine.zones import Link
from tracker.games.forged.rules.movement import distance

GATE, YARD, SHOP = Place("Gate"), Place("Yard"), Place("Shop")
OVER_GATE, OVER_YARD, OVER_SHOP = (Place(each.zone, air=True) for each in (GATE, YARD, SHOP))


@pytest.mark.parametrize(("hover", "expected"), [(True, [0, 1, 2, 1, 3, 2]), (False, [0, 1, 2, 0, 2, 2])])
def test_distance(fight, hover, expected):
    fight.switch(hover_adds_range=hover)
    pairs = [(GATE, GATE), (GATE, YARD), (GATE, SHOP), (GATE, OVER_GATE), (OVER_GATE, SHOP), (OVER_GATE, OVER_SHOP)]
    assert [distance(fight.state, *pair) for pair in pairs] == expected


def test_range_is_a_maximum_along_the_shortest_way(fight):
    bolt, near, far = fight.add("Bolt", zone="Gate"), fight.add("Near", zone="Gate"), fight.add("Far", zone="Shop")
    fight.do(Link(ends=("Gate", "Shop")))
    dart = fight.card("Dart", "1", range=1, holders=[bolt])
    fight.declare(bolt, dart, near)
    fight.declare(bolt, dart, far)
    fight.resolve()
    assert (fight[near].hp, fight[far].hp) == (11, 11)


def test_a_zone_with_no_way_to_it_is_beyond_shots_moves_and_pursuit(fight):
    fight.zone("Island")
    bolt, cutter = fight.add("Bolt"), fight.add("Cutter", zone="Island")
    assert fight.refusal(bolt, "move", Place("Island")) == "too_far"
    fight.declare(bolt, "ranged", cutter)
    fight.declare(bolt, "move", cutter)
    fight.resolve()
    assert (fight.asked, fight[bolt].place) == (["out_of_range"], YARD)


@pytest.mark.parametrize(
    ("air", "flies", "place", "reason"),
    [
        (False, False, YARD, None),
        (False, False, OVER_GATE, None),
        (False, False, SHOP, "too_far"),
        (False, True, OVER_YARD, "too_far"),
        (True, False, GATE, None),
        (True, False, OVER_YARD, "too_far"),
        (True, True, OVER_YARD, None),
        (True, True, YARD, "too_far"),
    ],
)
def test_one_step(fight, air, flies, place, reason):
    assert fight.refusal(fight.add("Bolt", zone="Gate", air=air, flies=flies), "move", place) == reason


def test_a_destination_is_checked_only_when_declared(fight):
    fight.declare(fight.add("Bolt"), "move", SHOP)
    fight.do(Link(ends=("Yard", "Shop"), linked=False))
    fight.resolve()
    assert fight["Bolt"].place == SHOP


def test_a_pursuer_goes_to_where_its_quarry_ends(fight):
    first, second, quarry = fight.add("First"), fight.add("Second"), fight.add("Quarry")
    fight.declare(first, "move", second)
    fight.declare(second, "move", quarry)
    fight.declare(quarry, "move", SHOP)
    fight.resolve()
    assert {fight[who].place for who in (first, second, quarry)} == {SHOP}


@pytest.mark.parametrize(("steps", "end"), [(1, YARD), (2, SHOP), (5, OVER_SHOP)])
def test_a_pursuer_takes_up_to_the_cards_steps(fight, steps, end):
    bolt = fight.add("Bolt", zone="Gate")
    dash = fight.card("Dash", phase="movement", steps=steps, holders=[bolt])
    fight.declare(bolt, dash, fight.add("Spitter", zone="Shop", air=True))
    fight.resolve()
    assert fight[bolt].place == end


def test_nobody_pursues_the_dead(fight):
    fight.declare(fight.add("Bolt"), "move", fight.add("Scrap", zone="Shop", state="dead"))
    fight.resolve()
    assert fight["Bolt"].place == YARD


def test_two_who_chase_each_other_meet_and_a_third_follows(fight):
    third, bolt, cutter = fight.add("Third"), fight.add("Bolt"), fight.add("Cutter", zone="Shop")
    fight.declare(cutter, "move", bolt)
    fight.declare(bolt, "move", cutter)
    fight.declare(third, "move", bolt)
    fight.resolve()
    assert {fight[who].place for who in (third, bolt, cutter)} == {SHOP}


def test_between_equal_ways_the_zone_listed_first(fight):
    fight.zone("Store", "Shop", "Gate")
    fight.declare(fight.add("Bolt", zone="Store"), "move", fight.add("Cutter"))
    fight.declare(fight.add("Spitter", air=True, flies=True), "move", fight.add("Nut", zone="Shop"))
    fight.resolve()
    assert (fight["Bolt"].place, fight["Spitter"].place) == (GATE, YARD)
