"""C11 to C13, and what C5 to C7 mean in Masquerade."""

import pytest

from tests.scripted import attack, having, masquerade, power
from tracker.engine.dice import Dice
from tracker.language import set_language

PUNCH = attack("Ada", "Xan")
GUN = {"kind": "firearm", "ability": "brawl", "table_damage": 3, "magazine": 2, "automatic": True}
BURST = {"who": "Ada", "burst": "Gun", "target": "Xan", "nearby": ["Zed"], "roll": 1}
SWIFT = {"Swift": {"modifiers": {"actions": 1}}}
DEFENCES = {"Dodge": {"absorbs": "hits"}, "Shield": {"absorbs": "damage"}, "Guarded": {"guards": True}}
THORNS = {"Thorns": {"when": "attacked", "effects": [{"damage": 1}]}}
TIED = {"intuition": 4}


def aimed(*effects, **keys):
    return {"target": "any", "effects": list(effects), **keys}


def test_c11_the_price_is_paid_even_if_the_check_fails_and_the_play_counts():
    powers = {
        "Gaze": aimed({"damage": 4}, {"blood": 3, "on": "self"}, blood=2, willpower=1, cooldown=1, check={"bonus": 4})
    }
    gaze = [power("Ada", "Gaze", "Xan", roll=5)]
    fight = masquerade(gaze, gaze, powers=powers, conditions=THORNS, Xan=having(Thorns=1))
    assert (fight["Ada"]["blood"], fight["Ada"]["willpower"], fight.reasons) == (3, 1, ["not_ready"])
    assert fight.lost == {"Ada": 1}


@pytest.mark.parametrize(
    ("price", "reason"), [({"blood": 3, "willpower": 2}, "no_blood"), ({"blood": 2, "willpower": 2}, "no_willpower")]
)
def test_c11_prices_count_the_slot_s_earlier_declarations(price, reason):
    fight = masquerade([power("Ada", "Rite")] * 2, powers={"Rite": price}, conditions=SWIFT, Ada=having(Swift=1))
    assert fight.refused == [(1, 2, reason)]


def test_c11_free_powers_go_first_each_as_a_step_and_take_no_action():
    powers = {
        "One": {"free": True, "effects": [{"apply": "Strong"}]},
        "Two": {"free": True, "effects": [{"apply": "Strong", "if": "Strong"}]},
    }
    conditions = {"Strong": {"stacks": True, "modifiers": {"strength": 1}}}
    assert masquerade([PUNCH, power("Ada", "One"), power("Ada", "Two")], powers=powers, conditions=conditions).lost == {
        "Xan": 4
    }


@pytest.mark.parametrize(("roll", "succeeds"), [(6, True), (7, False)])
def test_c11_the_chance_of_a_check(roll, succeeds):
    # Strength 3 + 2, Brawl 5 and no Occult, less Willpower 2 and Stamina 1, less 1 for wounds, with −2 and +2.
    check = {"add": ["strength", "brawl", "occult"], "against": ["willpower", "stamina"], "bonus": -2}
    fight = masquerade(
        [power("Ada", "Gaze", "Xan", roll=roll, bonus=2)],
        powers={"Gaze": aimed({"apply": "Strong"}, check=check)},
        conditions={"Strong": {"modifiers": {"strength": 2, "chance": 5}}},
        Ada={"wounds": {"medium": 17}, **having(Strong=1)},
    )
    assert bool(fight.on("Xan")) == succeeds


def test_c11_natural_rolls_count_and_an_attack_takes_chance_and_defence():
    powers = {"Bolt": aimed({"damage": 4}, check={"bonus": 0})}
    assert masquerade([power("Ada", "Bolt", "Xan", roll=1)], powers=powers, options={"natural_rolls": True}).lost == {
        "Xan": 3
    }
    keys = {
        "conditions": {"Keen": {"modifiers": {"chance": 3, "defence": 1}}},
        "Ada": having(Keen=1),
        "Xan": having(Keen=1),
    }
    assert [masquerade([power("Ada", "Bolt", "Xan", roll=roll)], powers=powers, **keys).lost for roll in (2, 3)] == [
        {"Xan": 3},
        {},
    ]


def test_c11_at_health_1_no_power_can_be_used():
    assert masquerade(
        [power("Ada", "Rite")], powers={"Rite": {"free": True}}, Ada={"wounds": {"medium": 19}}
    ).reasons == ["cannot_act"]


@pytest.mark.parametrize(("pierces", "heavy"), [(False, 5 - 3), (True, 5)])
def test_c12_damage_may_be_a_rating_and_pierce_all_soak(pierces, heavy):
    powers = {"Bolt": aimed({"damage": "brawl", "wound": "heavy"}, {"damage": 2, "on": "self"}, pierces=pierces)}
    fight = masquerade([power("Ada", "Bolt", "Xan")], powers=powers, Xan={"fortitude": 1, "armour": 1})
    assert (fight["Xan"]["wounds"]["heavy"], fight["Ada"]["wounds"]["medium"]) == (heavy, 2)


@pytest.mark.parametrize(("stamina", "marked", "blood"), [(1, ["Xan", "Zed"], 6), (3, [], 5)])
def test_c12_a_weapon_s_effects_need_damage_and_reach_its_user_once(stamina, marked, blood):
    weapons = {"Gun": GUN | {"effects": [{"apply": "Mark"}, {"blood": 1, "on": "self"}]}}
    fight = masquerade(
        [BURST], weapons=weapons, conditions={"Mark": {}}, Xan={"stamina": stamina}, Zed={"stamina": stamina}
    )
    assert ([name for name in ("Xan", "Zed") if fight.on(name)], fight["Ada"]["blood"]) == (marked, blood)


def test_c12_healing_takes_only_wounds_from_before_the_step():
    plays = [PUNCH, power("Bram", "Mend", "Xan")]
    fight = masquerade(
        plays,
        powers={"Mend": aimed({"heal": 9, "wound": "light"})},
        Bram=TIED,
        Xan={"wounds": {"light": 1, "medium": 1}},
    )
    assert fight["Xan"]["wounds"] == {"light": 2, "medium": 1, "heavy": 0}


def test_c12_blood_moves_by_prices_then_drains_then_the_net_within_its_bounds():
    powers = {
        "Bite": aimed({"drain": 3}),
        "Surge": {"blood": 1, "effects": [{"blood": 2}]},
        "Rot": aimed({"blood": -9}),
    }
    plays = [power("Bram", "Bite", "Xan"), power("Xan", "Surge"), power("Ada", "Bite", "Xan"), power("Zed", "Rot")]
    fight = masquerade(plays, powers=powers, Ada={"max_blood": 7}, Bram=TIED, Xan=TIED)
    assert [fight[name]["blood"] for name in ("Ada", "Bram", "Xan", "Zed")] == [7, 6, 2, 0]


@pytest.mark.parametrize(
    ("bearer", "modifier", "amount", "chance", "damage"),
    [
        ("Ada", "strength", 2, 5, 4),
        ("Ada", "potence", 1, 5, 3),
        ("Ada", "potence", -5, 5, 2),
        ("Ada", "dexterity", -9, 2, 2),
        ("Ada", "chance", 2, 7, 2),
        ("Ada", "damage", 1, 5, 3),
        ("Ada", "penalty", 2, 3, 2),
        ("Ada", "penalty", -2, 5, 2),
        ("Xan", "dexterity", 1, 4, 2),
        ("Xan", "defence", 2, 3, 2),
        ("Xan", "stamina", -9, 5, 3),
        ("Xan", "fortitude", 1, 5, 1),
        ("Xan", "armour", 1, 5, 1),
        ("Xan", "armour", -9, 5, 2),
        ("Xan", "vulnerability", 3, 5, 5),
    ],
)
def test_c13_modifiers(bearer, modifier, amount, chance, damage):
    keys = {"conditions": {"Odd": {"modifiers": {modifier: amount}}}, bearer: having(Odd=1)}
    assert [masquerade([attack("Ada", "Xan", roll=roll)], **keys).lost for roll in (chance, chance + 1)] == [
        {"Xan": damage},
        {},
    ]


def test_c13_no_modifier_moves_anyone_in_the_order():
    fight = masquerade([], conditions={"Keen": {"modifiers": {"intuition": 9}}}, Zed=having(Keen=1))
    assert fight.result["order"] == [["Ada"], ["Bram"], ["Xan"], ["Zed"]]


@pytest.mark.parametrize(("extra", "refused"), [(1, [3]), (-1, [1, 2, 3]), (-5, [1, 2, 3])])
def test_c13_actions(extra, refused):
    fight = masquerade([PUNCH] * 3, conditions={"Odd": {"modifiers": {"actions": extra}}}, Ada=having(Odd=1))
    assert fight.refused == [(1, number, "already_acted") for number in refused]


SHOT, RELOAD, HEAL = attack("Ada", "Xan", "Gun"), {"who": "Ada", "reload": "Gun"}, {"who": "Ada", "heal": "light"}


@pytest.mark.parametrize(
    ("plays", "reasons", "ammo"),
    [
        ([SHOT, SHOT, RELOAD, SHOT], ["no_ammo"], 2),
        ([SHOT, RELOAD, SHOT], [], 1),
        ([BURST, SHOT], ["no_ammo"], 0),
        ([HEAL, HEAL, HEAL], ["nothing_to_heal"], 2),
    ],
)
def test_c13_a_slot_s_actions_share_one_magazine_and_the_same_wounds(plays, reasons, ammo):
    fight = masquerade(plays, weapons={"Gun": GUN}, conditions=SWIFT, Ada={"wounds": {"light": 3}, **having(Swift=3)})
    assert (fight.reasons, fight["Ada"]["ammo"]["Gun"]) == (reasons, ammo)


@pytest.mark.parametrize("action", [SHOT, RELOAD])
def test_c5_a_weapon_that_is_not_granted_can_be_neither_fired_nor_reloaded(action):
    keys = {"weapons": {"Gun": GUN}, "conditions": {"Armed": {"grants": ["Gun"]}}}
    assert masquerade([action], Ada={"weapons": []}, **keys).reasons == ["not_granted"]
    assert masquerade([action], Ada={"weapons": [], **having(Armed=1)}, **keys).reasons == []


def test_c5_one_who_cannot_be_targeted_is_still_caught_by_a_burst():
    keys = {"weapons": {"Gun": GUN}, "conditions": {"Mist": {"forbids": ["being_targeted"]}}, "Zed": having(Mist=1)}
    fight = masquerade([attack("Ada", "Zed"), BURST, attack("Xan", "Zed")], **keys)
    assert (fight.refused, fight.lost["Zed"]) == ([(1, 1, "target_hidden")], 10 + 2)


def test_c3_a_miss_takes_a_use_and_is_no_hit_but_sets_off_attacked():
    fight = masquerade(
        [power("Ada", "Aim"), attack("Ada", "Xan", roll=10)],
        powers={"Aim": {"free": True, "effects": [{"apply": "Keen", "uses": 1}]}},
        conditions={**DEFENCES, **THORNS, "Keen": {"modifiers": {"chance": 1}}},
        Xan=having(Dodge=1, Thorns=1),
    )
    assert (fight.lost, fight.on("Ada"), fight.on("Xan")["Dodge"]) == ({"Ada": 1}, {}, 1)


def test_c6_a_burst_is_one_hit_whose_bullets_each_take_the_modifiers():
    conditions = {**DEFENCES, "Might": {"modifiers": {"damage": 1}}}
    fight = masquerade(
        [BURST],
        weapons={"Gun": GUN},
        conditions=conditions,
        Ada=having(Might=1),
        Xan=having(Dodge=1),
        Zed=having(Shield=4),
    )
    assert fight.lost == {"Zed": 5 * 3 - 4}
    assert "damage 3 − 1 + 1 Might = 3, ×5 − 4 Shield = 11" in fight.log


def test_c6_a_guard_takes_the_roll_to_hit_but_not_a_burst():
    keys = {"weapons": {"Gun": GUN}, "conditions": DEFENCES, "powers": {"Guard": aimed({"apply": "Guarded"})}}
    keys["Zed"] = {"dexterity": 5, "intuition": 9}
    guard = power("Zed", "Guard", "Xan")
    assert [masquerade([guard, attack("Ada", "Xan", roll=roll)], **keys).lost for roll in (3, 4)] == [{"Zed": 2}, {}]
    assert masquerade([guard, BURST | {"nearby": []}], **keys).lost == {"Xan": 10}


def test_c7_upkeep_comes_before_the_first_slot_and_round_end_after_the_last():
    keys = {"Ada": {"wounds": {"medium": 18}, **having(Sun=1)}}
    for when, reasons in (("upkeep", ["cannot_act"]), ("round_end", [])):
        conditions = {"Sun": {"when": when, "effects": [{"damage": "1d2", "wound": "heavy"}, {"blood": -1}]}}
        fight = masquerade({"plays": [PUNCH], "triggers": {"Ada": {"Sun": [1]}}}, conditions=conditions, **keys)
        assert (fight.reasons, fight["Ada"]["wounds"]["heavy"], fight["Ada"]["blood"]) == (reasons, 1, 4)


def test_c7_falls_comes_at_health_1_and_from_the_gm_s_damage_too():
    conditions = {"Frenzy": {"when": "falls", "area": "enemies", "effects": [{"damage": 3, "if": "vampire"}]}}
    keys = {"conditions": conditions, "Xan": {"wounds": {"medium": 17}, **having(Frenzy=1)}, "Bram": {"kind": "mortal"}}
    assert masquerade([PUNCH], **keys).lost == {"Xan": 19, "Ada": 3}
    fight = masquerade(**keys)
    fight.do(fight.session.rules.harm((fight.id("Xan"),), Dice(bonus=2)))
    assert fight.lost == {"Xan": 19, "Ada": 3}


@pytest.mark.parametrize(("language", "chance", "damage"), [("en", "chance", "damage"), ("ru", "", "")])
def test_the_log_names_every_number_of_an_attack(language, chance, damage):
    set_language(language)
    conditions = {
        **DEFENCES,
        "Fury": {"modifiers": {"strength": 2, "chance": -1}},
        "Hide": {"modifiers": {"armour": 1}},
    }
    log = masquerade([PUNCH], conditions=conditions, Ada=having(Fury=1), Xan=having(Hide=1, Shield=2)).log
    assert f"{chance} 3 + 5 − 3 − 1 Fury = 4" in log
    assert f"{damage} 3 − 1 + 2 Fury − 1 Hide − 2 Shield = 1" in log
    assert ("chance" in log) == (language == "en")
