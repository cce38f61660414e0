"""Worked cases of Masquerade's tactic."""

import pytest
from msgspec.structs import replace

from tests.odds.drafts import ROW, drafted
from tests.odds.staging import Stage
from tracker.engine.edits import PutCard, SetValue

GUN = {"name": "Gun", "kind": "firearm", "ability": "firearms", "table_damage": 4, "magazine": 9, "automatic": True}
GUNNER = {"abilities": {"firearms": 9}, "weapons": ["Gun"]}
BRUTE = {"strength": 6, "abilities": {"brawl": 8}, "health": 30}
CONDITIONS = [{"name": "Stun", "forbids": ["acting"]}, {"name": "Swift", "modifiers": {"actions": 1}}]


def stage_of(fighters, **keys):
    return Stage("masquerade", fighters, weapons=[GUN], conditions=CONDITIONS, **keys)


def test_shots_are_spread_once_a_target_is_bound_to_fall():
    stage = stage_of({"A1": GUNNER, "A2": GUNNER, "B1": {"health": 3}, "B2": {"health": 3}})
    assert drafted(stage, "A1", "A2") == ["Gun B1", "Gun B2"]


@pytest.mark.parametrize(("ally_in", "choice"), [("0", "burst Gun B2"), ("1", "Gun B2")])
def test_it_shoots_whom_it_can_hurt_and_fires_no_burst_into_an_ally(ally_in, choice):
    enemies = {"B1": {"zone": "1", "health": 3, "armour": 9}, "B2": {"zone": "1", "health": 50}}
    assert drafted(stage_of({"A1": GUNNER, "A2": {"zone": ally_in}, **enemies}, **ROW), "A1") == [choice]


def test_it_reloads_rather_than_use_its_fists():
    gunner = {**GUNNER, "fired": {"Gun": 9}, "strength": 3, "abilities": {"firearms": 9, "brawl": 3}}
    assert drafted(stage_of({"A1": gunner, "B1": {}}), "A1") == ["reload Gun"]


def test_the_immobilised_heals_and_is_kept_from_rising():
    stage = stage_of({"A1": GUNNER, "B1": {"wounds": {"light": 6}, "blood": 3}, "B2": {"armour": 9}})
    assert drafted(stage, "B1") == ["heal"]
    assert drafted(stage, "A1") == ["Gun B1"]
    stage.session.do([SetValue(subject=stage.id("B1"), field="blood", value=0)])
    assert drafted(stage, "A1") == ["pass"]


GAZE = {"name": "X", "blood": 1, "target": "any", "effects": [{"apply": "Stun", "turns": 2}]}
HASTE = {"name": "X", "blood": 1, "free": True, "effects": [{"apply": "Swift", "turns": 1}]}
MEND = {"name": "X", "blood": 1, "target": "any", "effects": [{"heal": 3}]}
PUNCH = "Bare hands B1"


@pytest.mark.parametrize(
    ("power", "blood", "others", "plays"),
    [
        (GAZE, 9, {}, ["X B1"]),
        (GAZE, 0, {}, [PUNCH]),
        (GAZE, 9, {"B1": {"health": 30}}, [PUNCH]),
        (HASTE, 9, {}, [PUNCH, PUNCH, "X"]),
        (HASTE, 1, {}, [PUNCH]),
        (MEND, 9, {"A2": {**BRUTE, "health": 7, "wounds": {"medium": 6}}}, ["X A2"]),
        (MEND, 9, {"A2": {}}, [PUNCH]),
    ],
)
def test_a_power_is_used_when_it_is_worth_its_blood(power, blood, others, plays):
    user = {"strength": 3, "abilities": {"brawl": 7}, "powers": ["X"], "blood": blood}
    assert drafted(stage_of({"A1": user, "B1": BRUTE, **others}, powers=[power]), "A1") == plays


@pytest.mark.parametrize(("habit", "target"), [("", "B3"), ("nearest", "B1"), ("weakest", "B2")])
def test_a_habit_picks_the_target(habit, target):
    enemies = {"B1": {"zone": "1", "health": 9}, "B2": {"zone": "2", "health": 5}, "B3": {**GUNNER, "zone": "3"}}
    stage = stage_of({"A1": {"strength": 4, "abilities": {"brawl": 8}, "habit": habit}, **enemies}, **ROW)
    assert drafted(stage, "A1") == [f"Bare hands {target}"]


@pytest.mark.parametrize(
    ("ability", "number", "choice"),
    [("throwing", "7", "Bare hands B1"), ("throwing", "", "reload Shell"), ("firearms", "7", "reload Shell")],
)
def test_it_reloads_every_explosive_that_the_rules_let_it(ability, number, choice):
    shell = {"name": "Shell", "kind": "explosive", "ability": ability, "modifier": 5, "magazine": 1}
    own = {"weapons": ["Shell"], "fired": {"Shell": 1}, "strength": 3, "abilities": {ability: 9, "brawl": 3}}
    stage = Stage("masquerade", {"A1": own, "B1": {}}, weapons=[shell])
    card = stage.state.cards[stage.id("Shell")]
    assert stage.session.do([PutCard(card=replace(card, number=number))]) is None
    assert drafted(stage, "A1")[0].startswith(choice)
