"""C1 to C5 in Forged: what is in force, applying and ending it, and what it refuses."""

import pytest

from tests.scripted import forged, giving, having, play
from tracker.engine.edits import SetValue

MIGHT = {"Might": {"modifiers": {"damage": 1}}}
STACKING = {"Might": {"modifiers": {"damage": 1}, "stacks": True}}
BLOW = play("Ada", "Blow", "Xan")


def test_c1_a_modifier_is_multiplied_by_the_level():
    assert forged([BLOW], conditions=MIGHT, Ada=having(Might=3)).lost == {"Xan": 8}


@pytest.mark.parametrize(("key", "hp", "damage"), [("if", 10, 5), ("if", 9, 6), ("unless", 10, 6), ("unless", 9, 5)])
def test_c1_a_condition_is_in_force_only_on_one_who_passes_its_test(key, hp, damage):
    rage = {"Might": {**MIGHT["Might"], key: "below_half"}}
    assert forged([BLOW], conditions=rage, Ada={"hp": hp, **having(Might=1)}).lost["Xan"] == damage


@pytest.mark.parametrize(
    ("test", "keys"),
    [("overheated", {"overheat": 2}), ("hovering", {"air": True}), ("unconscious", {"unconscious": True, "hp": -9})],
)
def test_c1_each_test_picks_out_its_fighters(test, keys):
    cards = {"Mark": {"target": "zone", "radius": 1, "effects": [{"apply": "Might", "if": test}]}}
    fight = forged([play("Ada", "Mark", at="Yard")], conditions=MIGHT, cards=cards, Xan=keys)
    assert (fight.on("Xan"), fight.on("Zed")) == ({"Might": 1}, {})


def test_c1_only_a_lasting_condition_outlives_the_fight_with_what_is_left_of_it():
    conditions = {"Curse": {"lasting": True}, "Daze": {}}
    plays = [play("Ada", "Hex", "Xan")]
    fight = forged(
        plays, [], conditions=conditions, cards={"Hex": giving("Curse", rounds=4)}, Xan=having(Daze=1), end={}
    )
    assert fight.on("Xan") == {"Curse": 1}
    assert fight.fighter("Xan").tags[0].rounds_left == 3


@pytest.mark.parametrize(("conditions", "bonus"), [(MIGHT, 4), (STACKING, 2 + 4 + 1 + 3)])
def test_c2_of_several_ways_the_highest_counts_or_their_sum(conditions, bonus):
    fight = forged(
        [BLOW],
        conditions=conditions,
        cards={"Born": giving("Might", "passive", level=4)},
        zone_conditions={"Yard": {"Might": 3}},
        Ada={"cards": ["Blow", "Born"], "heavy_traumas": [{"name": "might"}], "max_hp": 24, **having(Might=2)},
    )
    assert fight.lost == {"Xan": 5 + bonus}
    assert fight.on("Ada") == {"Might": 2}


def test_c2_a_zone_s_condition_reaches_its_air_and_no_other_zone():
    plays = [play("Ada", "Shot", "Xan"), play("Bram", "Shot", "Zed")]
    fight = forged(
        plays, conditions=MIGHT, zone_conditions={"Yard": {"Might": 1}}, Ada={"air": True}, Bram={"zone": "Gate"}
    )
    assert fight.lost == {"Xan": 4, "Zed": 3}


@pytest.mark.parametrize(
    ("aura", "lost"), [("allies", {"Xan": 3, "Zed": 4, "Bram": 3}), ("enemies", {"Xan": 3, "Zed": 3, "Bram": 4})]
)
@pytest.mark.parametrize("keys", [{}, {"zones": [], "links": []}], ids=["map", "no map"])
def test_c2_an_aura_reaches_one_side_and_never_its_bearer(aura, lost, keys):
    plays = [play("Ada", "Shot", "Xan"), play("Bram", "Shot", "Zed"), play("Xan", "Shot", "Bram")]
    assert (
        forged(plays, conditions={"Might": {**MIGHT["Might"], "aura": aura}}, Ada=having(Might=1), **keys).lost == lost
    )


@pytest.mark.parametrize("bearer", [{"zone": "Gate"}, {"unconscious": True, "hp": -9}, {"fled": True}])
def test_c2_an_aura_needs_its_bearer_standing_in_the_zone(bearer):
    fight = forged([BLOW], conditions={"Might": {**MIGHT["Might"], "aura": "allies"}}, Bram=bearer | having(Might=1))
    assert fight.lost["Xan"] == 5


def test_c2_a_shield_on_a_zone_absorbs_nothing():
    assert forged([BLOW], conditions={"Ward": {"absorbs": "damage"}}, zone_conditions={"Yard": {"Ward": 3}}).lost == {
        "Xan": 5
    }


@pytest.mark.parametrize(("phase", "damage"), [("fast", 2), ("normal", 5)])
def test_c2_a_shield_must_be_faster_than_the_blow(phase, damage):
    cards = {"Cover": giving("Ward", phase, level=3)}
    assert forged([play("Xan", "Cover"), BLOW], conditions={"Ward": {"absorbs": "damage"}}, cards=cards).lost == {
        "Xan": damage
    }


@pytest.mark.parametrize("level", [0, -1, "1d2-5"])
def test_c3_a_level_below_1_does_nothing(level):
    assert forged([play("Ada", "Hex")], conditions=MIGHT, cards={"Hex": giving("Might", level=level)}).on("Ada") == {}


def test_c3_within_a_step_removing_comes_before_applying():
    cards = {"Hex": giving("Might"), "Purge": {"phase": "fast", "effects": [{"remove": "Might"}]}}
    keys = {"conditions": STACKING, "cards": cards, "Xan": having(Might=4)}
    assert forged([play("Bram", "Purge", "Xan")], **keys).on("Xan") == {}
    assert forged([play("Ada", "Hex", "Xan"), play("Bram", "Purge", "Xan")], **keys).on("Xan") == {"Might": 1}


@pytest.mark.parametrize(("conditions", "level"), [(MIGHT, 3), (STACKING, 5)])
def test_c3_applied_again_it_has_the_better_of_everything_and_the_last_source(conditions, level):
    cards = {
        "One": giving("Might", level=3, rounds=1, uses=4),
        "Two": giving("Might", "slow", level=2, rounds=5, uses=1),
    }
    fight = forged([play("Ada", "One", "Xan"), play("Bram", "Two", "Xan")], conditions=conditions, cards=cards)
    (tag,) = fight.fighter("Xan").tags
    assert (tag.level, tag.last_round, tag.uses, tag.source) == (level, 6, 4, fight.id("Bram"))


def test_c3_no_limit_beats_any_and_within_a_step_the_first_in_the_roster_is_the_source():
    cards = {"One": giving("Might", rounds=0, uses=1), "Two": giving("Might")}
    fight = forged([play("Bram", "Two", "Xan"), play("Ada", "One", "Xan")], conditions=MIGHT, cards=cards)
    (tag,) = fight.fighter("Xan").tags
    assert (tag.last_round, tag.uses, tag.source) == (None, None, fight.id("Ada"))


def test_c3_the_dead_hold_none():
    cards = {"Hex": {"effects": [{"damage": 20}, {"apply": "Might"}]}}
    fight = forged(
        [play("Ada", "Hex", "Xan")], conditions=MIGHT, cards=cards, Xan={"regenerates": False, **having(Might=1)}
    )
    assert fight.fighter("Xan").tags == ()
    assert "conditions" not in fight["Xan"]


@pytest.mark.parametrize(("rounds", "lost"), [(0, 6 + 5 + 5), (1, 6 + 6 + 5)])
def test_c3_rounds_count_from_the_one_after_this(rounds, lost):
    cards = {"Hex": giving("Might", rounds=rounds)}
    assert forged([play("Ada", "Hex"), BLOW], [BLOW], [BLOW], conditions=MIGHT, cards=cards).lost == {"Xan": lost}


def test_c3_an_attack_after_the_last_use_gets_no_damage_dice_or_trigger_but_armour_holds():
    aim = {"modifiers": {"damage": 1, "dice": 1, "armour": 2}, "when": "hits", "effects": [{"overheat": 1}]}
    plays = [play("Ada", "Hex"), play("Ada", "ranged", "Xan", rolls=[4]), play("Ada", "ranged", "Zed", rolls=[2])]
    fight = forged([*plays, play("Xan", "Blow", "Ada")], conditions={"Aim": aim}, cards={"Hex": giving("Aim", uses=1)})
    assert fight.lost == {"Xan": 5, "Zed": 2, "Ada": 3}
    assert (fight["Xan"]["overheat"], fight["Zed"]["overheat"], fight.on("Ada")) == (1, 0, {})


def test_c3_attacks_use_it_up_even_while_its_test_fails():
    rage = {"Might": {**MIGHT["Might"], "if": "below_half"}}
    assert forged([play("Ada", "Hex"), BLOW], conditions=rage, cards={"Hex": giving("Might", uses=1)}).on("Ada") == {}


def test_c3_an_effect_s_test_may_name_a_condition_and_is_asked_of_each_victim():
    cards = {"Spark": {"area": True, "effects": [{"damage": 4, "if": "Wet"}, {"damage": 1, "unless": "Wet"}]}}
    fight = forged([play("Ada", "Spark", "Xan")], conditions={"Wet": {}}, cards=cards, Zed=having(Wet=1))
    assert fight.lost == {"Bram": 1, "Xan": 1, "Zed": 4}


@pytest.mark.parametrize(
    ("keys", "bearer", "close", "distant"),
    [
        ({"modifiers": {"damage": 2}}, "Ada", 7, 3),
        ({"modifiers": {"armour": 2}}, "Xan", 3, 3),
        ({"modifiers": {"vulnerability": 2}}, "Xan", 7, 3),
        ({"absorbs": "hits"}, "Xan", 0, 3),
        ({"absorbs": "damage"}, "Xan", 4, 3),
        ({"forbids": ["attacking"]}, "Ada", 0, 3),
        ({"forbids": ["being_targeted"]}, "Xan", 0, 3),
        ({"when": "hits", "effects": [{"damage": 1}]}, "Ada", 6, 3),
        ({"when": "attacked", "effects": [{"damage": 1, "on": "self"}]}, "Xan", 6, 3),
        ({"forbids": ["acting"]}, "Ada", 0, 0),
        ({"modifiers": {"ap": -3}}, "Ada", 0, 0),
    ],
)
def test_c4_only_limits_what_it_lists_and_nothing_else(keys, bearer, close, distant):
    setting = {"conditions": {"Odd": {**keys, "only": "close"}}, bearer: having(Odd=1)}
    assert [forged([play("Ada", card, "Xan")], **setting).lost.get("Xan", 0) for card in ("Blow", "Shot")] == [
        close,
        distant,
    ]


def test_c4_a_play_of_the_other_kind_takes_no_use():
    keys = {"conditions": {"Might": {**MIGHT["Might"], "only": "close"}}, "cards": {"Hex": giving("Might", uses=1)}}
    assert forged([play("Ada", "Hex"), play("Ada", "Shot", "Zed")], [BLOW], [BLOW], **keys).lost == {
        "Zed": 3,
        "Xan": 11,
    }


def test_c5_a_granted_card_is_playable_only_while_it_is_granted():
    keys = {
        "conditions": {"Armed": {"grants": ["Blow"]}},
        "cards": {"Hex": giving("Armed", rounds=1)},
        "Ada": {"cards": ["Hex"]},
    }
    fight = forged([play("Ada", "Hex"), BLOW], [BLOW], [BLOW], **keys)
    assert (fight.refused, fight.lost) == ([(1, 2, "not_granted"), (3, 1, "not_granted")], {"Xan": 5})


@pytest.mark.parametrize(("ban", "plays"), [("acting", [1, 2, 3]), ("moving", [2]), ("attacking", [1])])
def test_c5_each_ban_forbids_its_own_plays(ban, plays):
    declared = [BLOW, play("Ada", "move", to="Shop"), play("Ada", "Hex")]
    fight = forged(
        declared, conditions={"Ban": {"forbids": [ban]}}, cards={"Hex": giving("Ban")}, Ada={"ap": 3, **having(Ban=1)}
    )
    assert fight.refused == [(1, number, "forbidden") for number in plays]


def test_c5_refusals_come_in_their_order_and_can_be_overruled():
    conditions = {"Stun": {"forbids": ["acting"]}, "Armed": {"grants": ["Shot"]}}
    cards = {"Nova": {"cost": 9, "per_fight": 1, "overheat_cost": 1, "effects": [{"damage": 2}]}}
    fight = forged(conditions=conditions, cards=cards, Ada={"cards": ["Nova"], **having(Stun=1)})
    assert [fight.refusal("Ada", card, "Xan") for card in ("Shot", "Nova")] == ["not_granted", "forbidden"]
    assert fight.refusal("Bram", "Nova", "Xan") == "no_overheat"
    assert [fight.refusal(who, "Nova", "Xan", forced=True) for who in ("Ada", "Bram")] == [None, None]
    assert [fight.refusal(who, "Nova", "Xan") for who in ("Ada", "Bram")] == ["forbidden", "not_ready"]
    fight.resolve()
    assert fight.lost == {"Xan": 4}
    fight.do(SetValue(subject=fight.id("Ada"), field="fled", value=True))
    assert fight.refusal("Ada", "Shot", "Xan") == "fled"


@pytest.mark.parametrize(
    ("limit", "refused"),
    [
        ({"per_round": 1}, [(1, 2), (2, 2), (3, 2)]),
        ({"per_fight": 3}, [(2, 2), (3, 1), (3, 2)]),
        ({"cooldown": 0}, [(1, 2), (2, 2), (3, 2)]),
        ({"cooldown": 1}, [(1, 2), (2, 1), (2, 2), (3, 2)]),
    ],
)
def test_c5_a_card_past_its_limit_is_not_ready(limit, refused):
    fight = forged(*[[play("Ada", "Jab", "Xan")] * 2] * 3, cards={"Jab": limit})
    assert fight.refused == [(*where, "not_ready") for where in refused]


def test_c5_a_stun_fizzles_a_slower_card_which_then_does_not_count():
    cards = {"Hex": giving("Stun", rounds=0), "Blow": {"per_fight": 1, "effects": [{"damage": 5}]}}
    fight = forged([BLOW, play("Xan", "Hex", "Ada")], [BLOW], conditions={"Stun": {"forbids": ["acting"]}}, cards=cards)
    assert (fight.refused, fight.lost) == ([], {"Xan": 5})


def test_c5_one_who_cannot_be_targeted_is_still_caught_pursued_and_helped():
    plays = [BLOW, play("Ada", "Blast", "Zed"), play("Zed", "Shot", "Xan"), play("Bram", "move", pursue="Xan")]
    fight = forged(
        plays,
        conditions={"Smoke": {"forbids": ["being_targeted"]}},
        cards={"Blast": {"area": "enemies", "effects": [{"damage": 1}]}},
        Xan=having(Smoke=1),
        Bram={"zone": "Gate"},
    )
    assert (fight.refused, fight.lost, fight["Bram"]["zone"]) == ([], {"Xan": 1 + 3, "Zed": 1}, "Yard")
