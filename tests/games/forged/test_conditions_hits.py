"""C6 and C7 in Forged: guards, armour, dodges, shields and triggers, and how the log adds them up."""

import pytest

from tests.scripted import forged, giving, having, play
from tracker.engine.dice import Dice
from tracker.engine.records import MAX_STAT
from tracker.language import set_language

DEFENCES = {
    "Might": {"modifiers": {"damage": 1}},
    "Marked": {"modifiers": {"vulnerability": 1}},
    "Plates": {"modifiers": {"armour": 1}},
    "Rust": {"modifiers": {"armour": -1}},
    "Shield": {"absorbs": "damage"},
    "Dodge": {"absorbs": "hits"},
    "Ward": {"absorbs": "damage"},
    "Guarded": {"guards": True},
    "Escorted": {"guards": True},
}
BLOW, SHOT = play("Ada", "Blow", "Xan"), play("Ada", "Shot", "Xan")
HOT = {"Hot": {"effects": [{"damage": 5}, {"overheat": 2}, {"overheat": 1, "on": "self"}]}}
FALLEN = {"unconscious": True, "hp": -10}
GUARDING = {"Guard": giving("Guarded"), "Escort": giving("Escorted")}


def defended(*rounds, **keys):
    return forged(*rounds, conditions=DEFENCES, **keys)


def trigger(when, *effects, **keys):
    return {"when": when, "effects": list(effects), **keys}


def test_c6_a_guard_takes_the_attack_with_its_tests_and_effects():
    cards = {**GUARDING, "Hot": {"effects": [{"damage": 5}, {"overheat": 2, "if": "Plates"}]}}
    fight = defended([play("Zed", "Guard", "Xan"), play("Ada", "Hot", "Xan")], cards=cards, Zed=having(Plates=1))
    assert (fight.lost, fight["Zed"]["overheat"]) == ({"Zed": 4}, 2)


@pytest.mark.parametrize(
    ("guard", "keys", "card"),
    [
        ("Zed", {"zone": "Shop"}, "Blow"),
        ("Zed", {"air": True}, "Blow"),
        ("Ada", {}, "Blow"),
        ("Xan", {}, "Blow"),
        ("Bram", {}, "Blast"),
    ],
)
def test_c6_no_guard_acts_from_elsewhere_as_attacker_or_target_or_against_an_area(guard, keys, card):
    cards = {**GUARDING, "Blast": {"area": "enemies", "effects": [{"damage": 5}]}}
    assert (
        defended([play(guard, "Guard", "Xan"), play("Ada", card, "Xan")], cards=cards, **{guard: keys}).lost["Xan"] == 5
    )


def test_c6_the_first_guard_defined_that_stands_acts_and_its_own_guard_does_nothing():
    guards = [play("Bram", "Escort", "Xan"), play("Zed", "Guard", "Xan"), play("Bram", "Guard", "Zed")]
    fight = defended([*guards, BLOW], cards=GUARDING)
    assert fight.lost == {"Zed": 5}
    assert defended([*guards, BLOW], [BLOW], cards=GUARDING, Zed={"hp": 5, "regenerates": False}).lost == {
        "Zed": 20,
        "Bram": 5,
    }


@pytest.mark.parametrize(
    ("victim", "pierces", "damage"),
    [
        ({"Marked": 2, "Plates": 3}, False, 5),
        ({"Plates": 9}, False, 0),
        ({"Plates": 1, "Rust": 4}, False, 6),
        ({"Plates": 9, "Shield": 1}, True, 5),
    ],
)
def test_c6_a_hit_is_one_sum_whatever_its_number_of_effects(victim, pierces, damage):
    cards = {"Blow": {"pierces": pierces, "effects": [{"damage": 2}, {"damage": 3}]}}
    assert defended([BLOW], cards=cards, Ada=having(Might=1), Xan=having(**victim)).lost.get("Xan", 0) == damage


def test_c6_a_dodge_takes_the_largest_hit_and_shields_go_in_the_order_defined():
    fight = defended([SHOT, BLOW], Xan=having(Ward=2, Dodge=1, Shield=2))
    assert (fight.lost, fight.on("Xan")) == ({}, {"Ward": 1})


def test_c6_of_equal_hits_the_first_in_the_roster_is_dodged_with_its_effects_on_the_victim():
    fight = defended([play("Bram", "Blow", "Xan"), play("Ada", "Hot", "Xan")], cards=HOT, Xan=having(Dodge=1))
    assert (fight.lost, fight["Xan"]["overheat"], fight["Ada"]["overheat"]) == ({"Xan": 5}, 0, 1)


def test_c6_the_fallen_do_not_dodge_and_a_hit_with_no_damage_leaves_its_effects_but_no_trauma():
    fight = defended([play("Ada", "Hot", "Xan")], cards=HOT, Xan=FALLEN | having(Dodge=1, Shield=5))
    assert (fight["Xan"]["light_traumas"], fight["Xan"]["overheat"], fight.on("Xan")) == (0, 2, {"Dodge": 1})


def test_c6_no_other_damage_is_a_hit():
    conditions = {**DEFENCES, "Fire": trigger("upkeep", {"damage": 2})}
    cards = {"Strain": {"effects": [{"damage": 4, "on": "self"}]}}
    held = {"Plates": 9, "Dodge": 1, "Shield": 9, "Fire": 1, "Might": 1}
    fight = forged([play("Ada", "Strain")], conditions=conditions, cards=cards, Ada={"overheat": 1, **having(**held)})
    fight.do(fight.session.rules.harm((fight.id("Ada"),), Dice(bonus=8)))
    assert (fight.lost, fight.on("Ada")) == ({"Ada": 1 + 2 + 4 + 8}, held)


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "2d4: typed 6 + 1 Marked − 1 Plates − 4 Shield = 2"), ("ru", " 6 + 1 Marked − 1 Plates − 4 Shield = 2")],
)
def test_the_log_names_every_number_of_a_hit(language, line):
    set_language(language)
    cards = {"Saw": {"effects": [{"damage": "2d4"}]}}
    assert (
        line
        in defended([play("Ada", "Saw", "Xan", rolls=[6])], cards=cards, Xan=having(Marked=1, Plates=1, Shield=4)).log
    )


def test_c7_upkeep_fires_within_the_overheat_step_which_cools_only_the_hot():
    fight = forged(
        [],
        conditions={"Forge": trigger("upkeep", {"overheat": "level"})},
        Ada=having(Forge=2),
        Bram={"overheat": 3, **having(Forge=2)},
    )
    assert (fight.lost, fight["Ada"]["overheat"], fight["Bram"]["overheat"]) == ({"Bram": 3}, 2, 4)


def test_c7_the_last_round_ends_too_before_anything_expires():
    conditions = {"Acid": trigger("round_end", {"damage": "level"})}
    fight = forged(
        [play("Ada", "Hex", "Xan")], conditions=conditions, cards={"Hex": giving("Acid", "slow", level=3, rounds=0)}
    )
    assert (fight.lost, fight.on("Xan")) == ({"Xan": 3}, {})


def test_c7_hits_needs_damage_and_attacked_does_not():
    conditions = {**DEFENCES, "Venom": trigger("hits", {"overheat": 1}), "Thorns": trigger("attacked", {"damage": 1})}
    fight = forged(
        [BLOW, SHOT, BLOW], conditions=conditions, Ada=having(Venom=1), Xan=having(Thorns=1, Dodge=1, Plates=3)
    )
    assert (fight.lost, fight["Xan"]["overheat"]) == ({"Xan": 2, "Ada": 3}, 1)


def test_c7_thorns_set_off_no_thorns_and_do_not_work_for_the_fallen():
    keys = {"conditions": {"Thorns": trigger("attacked", {"damage": 1})}, "Ada": having(Thorns=1)}
    assert forged([BLOW], Xan=having(Thorns=1), **keys).lost == {"Xan": 5, "Ada": 1}
    assert "Ada" not in forged([BLOW], Xan=FALLEN | having(Thorns=1), **keys).lost


def test_c7_a_trigger_s_dice_are_rolled_once_a_round_for_each_bearer_with_no_extra_dice():
    plays = [BLOW, play("Ada", "Jab", "Xan"), play("Bram", "Blow", "Zed")]
    fight = forged(
        {"plays": plays, "triggers": {"Xan": {"Thorns": [1]}, "Zed": {"Thorns": [4]}}},
        {"plays": [BLOW], "triggers": {"Xan": {"Thorns": [3]}}},
        conditions={"Thorns": trigger("attacked", {"damage": "1d4"})},
        cards={"Jab": {"phase": "fast", "effects": [{"damage": 1}]}},
        Xan={"extra_dice": 2, **having(Thorns=1)},
        Zed=having(Thorns=1),
    )
    assert (fight.lost["Ada"], fight.lost["Bram"]) == (1 + 1 + 3, 4)


@pytest.mark.parametrize(("area", "caught"), [(True, ["Ada", "Zed"]), ("allies", ["Zed"]), ("enemies", ["Ada"])])
def test_c7_an_area_takes_in_the_target_s_place_but_never_the_bearer(area, caught):
    conditions = {"Fumes": trigger("upkeep", {"damage": 2}, {"damage": 1, "on": "self"}, area=area)}
    assert forged([], conditions=conditions, Xan=having(Fumes=1), Bram={"air": True}).lost == dict.fromkeys(
        caught, 2
    ) | {"Xan": 1}


def test_c7_falls_runs_in_a_chain_by_what_was_in_force_even_for_the_dead():
    bomb = {"hp": 4, "regenerates": False, **having(Bomb=1)}
    conditions = {"Bomb": trigger("falls", {"damage": 4}, area=True)}
    fight = forged([BLOW], conditions=conditions, Xan=bomb, Zed=bomb)
    assert (fight.lost["Ada"], fight["Zed"]["state"]) == (8, "dead")
    by_hand = forged(conditions=conditions, Xan=bomb, Zed=bomb)
    by_hand.do(by_hand.session.rules.harm((by_hand.id("Xan"),), Dice(bonus=4)))
    assert by_hand.lost["Ada"] == 8


def test_c7_each_fighter_falls_once_in_a_chain():
    conditions = {"Spite": trigger("falls", {"heal": 8, "on": "self"}, {"damage": 9}, area="allies")}
    spiteful = {"hp": 5, **having(Spite=1)}
    fight = forged([BLOW], conditions=conditions, Xan=spiteful, Zed=spiteful)
    assert [(fight[name]["state"], fight[name]["hp"]) for name in ("Xan", "Zed")] == [
        ("unconscious", 0),
        ("conscious", 8),
    ]


def test_c7_a_side_dies_only_after_the_chain_and_its_death_sets_nothing_off():
    conditions = {"Rise": trigger("falls", {"heal": 8}), "Bomb": trigger("falls", {"damage": 4}, area=True)}
    keys = {"conditions": conditions, "Zed": FALLEN | having(Bomb=1)}
    assert forged([BLOW], Xan={"hp": 5, **having(Rise=1)}, **keys)["Xan"]["state"] == "conscious"
    fight = forged([BLOW], Xan={"hp": 5}, **keys)
    assert (fight["Zed"]["state"], fight["Ada"]["hp"]) == ("dead", 20)


def test_c7_a_side_can_die_at_the_round_s_end():
    weak = {"hp": 1, **having(Acid=1)}
    assert (
        forged([], conditions={"Acid": trigger("round_end", {"damage": 1})}, Xan=weak, Zed=weak)["Xan"]["state"]
        == "dead"
    )


def test_a_level_and_a_condition_s_share_of_a_sum_stop_at_the_largest_number():
    growing = trigger("upkeep", {"apply": "Giant", "level": "level"}, stacks=True)
    conditions = {"Giant": growing | {"modifiers": dict.fromkeys(("damage", "ap", "dice", "range"), MAX_STAT)}}
    fight = forged(*[[]] * 12, [BLOW], conditions=conditions, Ada=having(Giant=MAX_STAT))
    assert fight.on("Ada") == {"Giant": MAX_STAT}
    assert f"hits Xan for {5 + MAX_STAT}" in fight.log
