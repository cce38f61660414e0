"""The script keys of conditions: all are generated, and a wrong one gets a clear error."""

from contextlib import suppress
from random import Random

import pytest

from tests.fights import GAMES
from tests.random_conditions import as_toml, random_keys
from tests.scripted import attack, forged, giving, having, masquerade, play, power
from tracker.errors import InputError
from tracker.games.forged import script_keys as forged_keys
from tracker.games.masquerade import script_keys as masquerade_keys
from tracker.scripts.loading import play_script

ODD = {"Odd": {}}
ODD_VALUES = (0, -1, 9999, -9999, 10**12, 1.5, True, "", "level", "dealt", "self", "zone", "Amber", "99d99", [], {})


def effect(**keys):
    return {"conditions": ODD, "cards": {"Hex": {"effects": [keys]}}}


def condition(**keys):
    return {"conditions": {"Odd": keys}}


def rite(*effects, **keys):
    return {"conditions": ODD, "powers": {"Rite": {"effects": list(effects), **keys}}}


@pytest.mark.parametrize(
    ("keys", "plays", "fault"),
    [
        (effect(apply="Even"), [], "Hex.*no condition named “Even”"),
        (effect(damage=1, unless="Even"), [], "Hex.*Even"),
        (effect(apply="Odd", remove="Odd"), [], "exactly one"),
        (effect(apply="Odd", turns=1), [], "counts “rounds”"),
        (effect(damage=1, uses=1), [], "“uses” goes only with “apply”"),
        (effect(damage=1, on="zone"), [], "on a zone"),
        (effect(apply="Odd", on="zone", unless="Odd"), [], "no test"),
        (effect(damage="level"), [], "only a condition"),
        (effect(heal="dealt"), [], "dealt"),
        (effect(move="charge"), [], "a charge"),
        (effect(summon="Imp"), [], "no template named “Imp”"),
        (condition(modifiers={"strength": 1}), [], "Odd.*strength"),
        (condition(unless="vampire"), [], "Odd.*vampire"),
        (condition(grants=["Axe"]), [], "Odd.*Axe"),
        (condition(effects=[{"damage": 1}]), [], "needs “when”"),
        (condition(when="hits", effects=[{"move": "push"}]), [], "a trigger cannot"),
        ({"Ada": having(Even=1)}, [], "Even"),
        ({"conditions": ODD, "zone_conditions": {"Moon": {"Odd": 1}}}, [], "Moon"),
        ({"conditions": ODD, "cards": {"Born": giving("Odd", "passive")}}, [play("Ada", "Born")], "passive"),
        ({"Ada": {"cards": []}}, [play("Ada", "Blow", "Xan")], "does not have"),
        ({}, [play("Ada", "Blow", at="Yard")], "play 1.*not aimed at a zone"),
        ({}, [play("Ada", "move", at="Shop")], "play 1.*not aimed at a zone"),
        ({}, [play("Ada", "Blow", targets=["Xan", "Zed"])], "one fighter for each strike"),
        ({}, {"triggers": {"Ada": {"Even": [1]}}}, "Even"),
        (
            condition(when="upkeep", effects=[{"damage": "1d4"}]) | {"Ada": having(Odd=1)},
            {"triggers": {"Ada": {"Odd": [5]}}},
            "round 1, Odd of Ada",
        ),
    ],
)
def test_a_bad_forged_script(keys, plays, fault):
    with pytest.raises(InputError, match=fault):
        forged(plays, **keys)


@pytest.mark.parametrize(
    ("keys", "plays", "fault"),
    [
        (rite(), [power("Ada", "Rite", "Xan")], "only on its user"),
        (rite(), [attack("Ada", "Xan", "Rite")], "not played with"),
        (rite() | {"Ada": {"powers": []}}, [power("Ada", "Rite")], "does not have"),
        (rite(free=True, target="any"), [], "Rite.*free power"),
        (rite({"damage": 1}, {"damage": 2}), [], "more than one damage"),
        (rite({"damage": "1d4"}), [], "not dice"),
        (rite({"apply": "Odd", "rounds": 1}), [], "counts “turns”"),
        (rite(check={}), [power("Ada", "Rite", roll=11)], "round 1, play 1"),
        (condition(when="hits", effects=[{"drain": 1}]), [], "a trigger cannot"),
        (
            {"weapons": {"Axe": {"kind": "melee", "ability": "melee", "effects": [{"damage": 1}]}}},
            [],
            "cannot be damage",
        ),
    ],
)
def test_a_bad_masquerade_script(keys, plays, fault):
    with pytest.raises(InputError, match=fault):
        masquerade(plays, **keys)


def tables(value):
    """Yield every table within a script's keys."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables(inner)


@pytest.mark.parametrize("game", GAMES)
def test_a_script_with_any_odd_value_plays_or_is_bad_input(game):
    played = 0
    for seed in range(150):
        keys, random = random_keys(game, seed % 10), Random(seed)
        table = random.choice([table for table in tables(keys) if table])
        table[random.choice(list(table))] = random.choice(ODD_VALUES)
        with suppress(InputError):
            played += play_script(as_toml(keys | {"rounds": [{}, {}]}), seed).session.state.clock.round == 2
    assert 10 < played < 140


@pytest.mark.parametrize(
    ("game", "kinds", "unused"),
    [
        ("forged", (forged_keys.ConditionKeys, forged_keys.EffectKeys, forged_keys.CardKeys), "turns source replaces"),
        (
            "masquerade",
            (masquerade_keys.ConditionKeys, masquerade_keys.EffectKeys, masquerade_keys.PowerKeys),
            "rounds discipline",
        ),
    ],
)
def test_random_fights_use_every_key(game, kinds, unused):
    used = {key for seed in range(12) for table in tables(random_keys(game, seed)) for key in table}
    assert {key for kind in kinds for key in kind.__struct_encode_fields__} - used == {"flavour", *unused.split()}
