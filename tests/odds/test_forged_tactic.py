"""Worked cases of Forged's tactic. The cards have names that tell it nothing."""

import pytest

from tests.odds.drafts import ROW, commands, drafted
from tests.odds.staging import Stage
from tracker.odds.forecast import play_out

TOUGH = {"max_hp": 99}
CONDITIONS = [
    {"name": "Shield", "absorbs": "damage"},
    {"name": "Stun", "forbids": ["acting"]},
    {"name": "Rage", "modifiers": {"damage": 1}},
    {"name": "Cover", "guards": True},
    {"name": "Fire", "when": "upkeep", "effects": [{"damage": 6}]},
    {"name": "Smoke", "only": "distant", "forbids": ["being_targeted"]},
    {"name": "Plates", "modifiers": {"armour": 1}},
]


def with_card(card, own=(), others=(), **keys):
    """A1, who has the card X and 1 AP, faces B1."""
    fighters = {"A1": {"cards": ["X"], "ap": 1, **dict(own)}, "B1": TOUGH, **dict(others)}
    return Stage("forged", fighters, cards=[{"name": "X", **card}], conditions=CONDITIONS, **keys)


@pytest.mark.parametrize("conditions", [[], CONDITIONS])
def test_blows_are_spread_once_a_target_is_bound_to_fall(conditions):
    fighters = {"A1": {}, "A2": {}, "B1": {"hp": 2}, "B2": {"hp": 5}, "B3": {}}
    stage = Stage("forged", fighters, conditions=conditions)
    assert drafted(stage, "A1", "A2") == ["Melee Attack B1"] + ["Melee Attack B2"] * 2 + ["Melee Attack B3"] * 3


def test_it_counts_the_blows_that_its_side_has_declared():
    stage = Stage("forged", {"A1": {"ap": 1}, "A2": {}, "B1": {"hp": 2}, "B2": {}})
    assert drafted(stage, "A1") == ["Melee Attack B1"]
    stage.declare("A2", "melee", "B1")
    assert drafted(stage, "A1") == ["Melee Attack B2"]


def test_it_spends_its_ap_on_the_most_damage_and_never_fells_an_ally():
    cards = [
        {"name": "Slam", "cost": 2, "effects": [{"damage": 7}]},
        {"name": "Nip", "cost": 0, "effects": [{"damage": 1}]},
        {"name": "Blast", "area": True, "effects": [{"damage": 50}]},
    ]
    hero = {"cards": ["Slam", "Nip", "Blast"]}
    stage = Stage("forged", {"A1": hero, "A2": {}, "B1": TOUGH}, cards=cards)
    assert drafted(stage, "A1") == ["Melee Attack B1", "Nip B1", "Slam B1"]


def test_a_consumable_is_kept_unless_it_does_real_good():
    items = [{"name": name, "target": "any", "effects": [{"damage": size}]} for name, size in (("Pin", 1), ("Axe", 9))]
    stage = Stage("forged", {"A1": {"ap": 0, "slots": ["Pin", "Axe"]}, "B1": TOUGH}, items=items)
    assert drafted(stage, "A1") == ["use_slot Axe B1"]


@pytest.mark.parametrize(
    ("zone", "plays"),
    [
        ("0", ["Melee Attack B1"] * 3),
        ("1", ["Melee Attack B1 late", "Melee Attack B1 late", "Move B1"]),
        ("2", ["Move B1", "Ranged Attack B1", "Ranged Attack B1"]),
        ("5", ["Move B1", "Ranged Attack B1 late", "Ranged Attack B1 late"]),
    ],
)
def test_it_closes_in_and_strikes_on_the_way(zone, plays):
    assert drafted(Stage("forged", {"A1": {}, "B1": {"zone": zone, **TOUGH}}, **ROW), "A1") == plays


def test_a_marksman_stays_where_it_is():
    stage = with_card({"range": 3, "effects": [{"damage": 4}]}, {"ap": 2}, {"B1": {"zone": "2", **TOUGH}}, **ROW)
    assert drafted(stage, "A1") == ["X B1"] * 2


def test_it_revives_an_ally_and_leaves_a_fallen_enemy_alone():
    down = {"unconscious": True, "hp": -1}
    stage = Stage("forged", {"A1": {"ap": 5}, "A2": down, "B1": down, "B2": TOUGH})
    assert set(drafted(stage, "A1")) == {"First Aid A2", "Melee Attack B2"}


SHIELD = {"phase": "fast", "target": "self", "effects": [{"apply": "Shield", "level": 8, "rounds": 0}]}
STUN = {"effects": [{"apply": "Stun", "rounds": 1}]}
RAGE = {"phase": "fast", "effects": [{"apply": "Rage", "level": 3, "rounds": 1}]}
HEAL = {"effects": [{"heal": 6}]}
BLAST = {"target": "zone", "range": 1, "effects": [{"damage": 2}]}
HOT = {"effects": [{"damage": 9}, {"overheat": 2, "on": "self"}]}
CROWD = {f"B{number}": TOUGH for number in range(1, 4)}
BLOW = "Melee Attack B1"


@pytest.mark.parametrize(
    ("card", "own", "others", "play"),
    [
        (SHIELD, {}, {}, "X"),
        (SHIELD, {}, {"B1": {"ap": 0, **TOUGH}}, BLOW),
        ({**SHIELD, "phase": "normal"}, {}, {}, BLOW),  # it would come up after the blows
        (STUN, {}, {}, "X B1"),
        (STUN, {}, {"B1": {"conditions": {"Stun": 1}, **TOUGH}}, BLOW),
        (STUN, {}, {"B1": {"ap": 0, **TOUGH}}, BLOW),
        (RAGE, {}, {"A2": {"ap": 4}}, "X A2"),
        (HEAL, {}, {"A2": {"max_hp": 20, "hp": 3}}, "X A2"),
        (HEAL, {}, {"A2": {"max_hp": 20, "hp": 19}}, BLOW),
        (BLAST, {}, CROWD, "X 0"),
        (BLAST, {}, {}, BLOW),
        (BLAST, {}, {**CROWD, "A2": {}, "A3": {}}, BLOW),
        (BLAST, {}, {**CROWD, "B4": TOUGH, "A2": {"unconscious": True, "hp": -99, "ap": 0}}, BLOW),
        (HOT, {}, {}, "X B1"),
        (HOT, {"overheat": 5}, {}, BLOW),
        ({"effects": [{"overheat": "clear"}]}, {"overheat": 5}, {}, "X A1"),
        ({"effects": [{"remove": "Fire"}]}, {"conditions": {"Fire": 1}}, {}, "X A1"),
        ({"pierces": True, "effects": [{"damage": 2}]}, {}, {"B1": {"conditions": {"Plates": 3}, **TOUGH}}, "X B1"),
        ({"phase": "fast", "effects": [{"apply": "Cover", "rounds": 0}]}, TOUGH, {"A2": {"hp": 2}}, "X A2"),
    ],
)
def test_a_card_is_played_when_its_effects_are_worth_it(card, own, others, play):
    assert drafted(with_card(card, own, others, **ROW), "A1") == [play]


def test_one_stun_is_enough():
    stage = with_card(STUN, others={"A2": {"cards": ["X"], "ap": 1}})
    assert drafted(stage, "A1", "A2") == [BLOW, "X B1"]


def test_summons_are_called_but_never_multiply_without_end():
    card = {"target": "self", "effects": [{"summon": "Imp"}]}
    stage = with_card(card, {"ap": 5}, templates=[{"name": "Imp", "max_hp": 9, "ap": 3, "cards": ["X"]}])
    assert drafted(stage, "A1") == [BLOW] * 3 + ["X"] * 2
    assert play_out(stage.rules, stage.state, 1, 0).timeouts == 0


def test_it_steps_out_of_a_fire():
    stage = Stage("forged", {"A1": {}, "B1": TOUGH}, conditions=CONDITIONS, zone_conditions={"0": {"Fire": 1}}, **ROW)
    assert "Move 1" in drafted(stage, "A1")


def test_it_does_not_shoot_at_one_whom_smoke_hides():
    fighters = {"A1": {"without": ["move"], "ap": 1}, "B1": {"zone": "1", "hp": 1}, "B2": {"zone": "2"}}
    stage = Stage("forged", fighters, conditions=CONDITIONS, zone_conditions={"1": {"Smoke": 1}}, **ROW)
    assert drafted(stage, "A1") == ["Ranged Attack B2"]


def habitual(habit, **others):
    gunner = {"habit": habit, "ap": 1, "without": ["melee", "move"]}
    enemies = {"B1": {"zone": "1", "max_hp": 30}, "B2": {"zone": "2", "hp": 4, "ap": 0}, "B3": {"zone": "3", "ap": 9}}
    return Stage("forged", {"A1": gunner, **enemies, "B4": {"zone": "4", "max_hp": 40}, **others}, **ROW)


@pytest.mark.parametrize(("habit", "target"), [("", "B3"), ("nearest", "B1"), ("weakest", "B2"), ("revenge", "B1")])
def test_a_habit_picks_the_target(habit, target):
    assert drafted(habitual(habit), "A1") == [f"Ranged Attack {target}"]


def test_a_grudge_is_borne_against_whoever_hit_last():
    stage = habitual("revenge")
    stage.declare("B4", "ranged", "A1")
    stage.resolve()
    stage.resolve()
    assert drafted(stage, "A1") == ["Ranged Attack B4"]


@pytest.mark.parametrize(
    ("zone", "plays"), [("1", ["Melee Attack B1", "Move 2"]), ("4", ["Ranged Attack B1", "Ranged Attack B1"])]
)
def test_one_who_keeps_away_backs_off_and_never_closes(zone, plays):
    stage = Stage("forged", {"A1": {"habit": "keep_away", "ap": 2, "zone": zone}, "B1": {"zone": "1", **TOUGH}}, **ROW)
    assert drafted(stage, "A1") in (plays, [plays[0], "Move 0"])


def test_a_guard_goes_to_the_frailest_ally_rather_than_the_enemy():
    fighters = {"A1": {"habit": "guard", "ap": 1, "zone": "1"}, "A2": {"hp": 3}, "A3": {"zone": "2"}}
    assert drafted(Stage("forged", {**fighters, "B1": {"zone": "2"}}, **ROW), "A1") == ["Move A2"]


def test_a_larger_crowd_soon_beats_a_smaller():
    stage = Stage("forged", {f"{side}{n}": {} for side, size in (("A", 15), ("B", 10)) for n in range(size)})
    estimate = play_out(stage.rules, stage.state, 1, 0)
    assert estimate.wins == {stage.id("A"): 1}
    assert estimate.over_by(50) <= 6


def test_a_pursuer_follows_the_one_whom_it_will_strike():
    rats = {f"A{number}": {"ap": 2, "zone": "0", "without": ["ranged"]} for number in range(1, 9)}
    plated = {"zone": "1", "hp": 6, "conditions": {"Plates": 2}}
    stage = Stage("forged", {**rats, "B1": plated, "B2": {"zone": "1", "hp": 8}}, conditions=CONDITIONS, **ROW)
    aims = {}
    for command in commands(stage, *rats):
        aims.setdefault(command.declaration.who, []).append(stage.state.name_of(command.declaration.target))
    assert {tuple(targets) for targets in aims.values()} == {("B1", "B1"), ("B2", "B2")}


def test_it_does_not_flee_a_harmful_zone_into_a_worse_one():
    conditions = [*CONDITIONS, {"name": "Embers", "when": "upkeep", "effects": [{"damage": 4}]}]
    shooter = {"zone": "0", "without": ["melee"]}
    zones = {"0": {"Embers": 1}, "1": {"Fire": 1}}
    fighters = {"A1": shooter, "B1": {"zone": "2", **TOUGH}}
    stage = Stage("forged", fighters, conditions=conditions, zone_conditions=zones, **ROW)
    assert drafted(stage, "A1") == ["Ranged Attack B1"] * 3
