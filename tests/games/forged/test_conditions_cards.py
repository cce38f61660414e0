"""C8 to C10: Forged's modifiers, the keys of its cards, and their effects."""

import pytest

from tests.scripted import forged, giving, having, play
from tracker.engine.rounds import Aim, Shift, Withdraw
from tracker.games.forged.rules.cards import SLOW

FALLEN = {"unconscious": True, "hp": -3, "light_traumas": 1}
TURRET = {"Turret": {"max_hp": 6, "ap": 1}}
DEPLOY = {"Deploy": {"range": 4, "effects": [{"summon": "Turret"}]}}
BOOST = {"Boost": {"cost": 0, "gives_ap": 1}}


def modified(modifier, amount, *rounds, **keys):
    return forged(
        *rounds, conditions={"Odd": {"modifiers": {modifier: amount}}}, Ada=keys.pop("Ada", {}) | having(Odd=1), **keys
    )


def moving(kind, **keys):
    return {"range": 4, "effects": [{"move": kind, **keys}]}


@pytest.mark.parametrize(("amount", "ap"), [(2, 5), (-1, 2), (-7, 0)])
def test_c8_ap(amount, ap):
    assert modified("ap", amount, []).fighter("Ada").ap == ap


def test_c8_ap_are_read_when_upkeep_ends():
    conditions = {"Cold": {"when": "upkeep", "effects": [{"apply": "Slow"}]}, "Slow": {"modifiers": {"ap": -1}}}
    assert forged([], conditions=conditions, Ada=having(Cold=1)).fighter("Ada").ap == 2


@pytest.mark.parametrize(("amount", "left"), [(1, 0), (-5, 2)])
def test_c8_move_cost_changes_only_a_move(amount, left):
    assert (
        modified("move_cost", amount, [play("Ada", "move", to="Shop"), play("Ada", "Blow", "Xan")]).fighter("Ada").ap
        == left
    )


@pytest.mark.parametrize(("amount", "reasons", "zone"), [(1, [], "Pit"), (-5, ["too_far"], "Shop")])
def test_c8_steps(amount, reasons, zone):
    assert modified("steps", amount, [play("Ada", "move", to="Pit")]).reasons == reasons
    assert modified("steps", amount, [play("Ada", "move", pursue="Xan")], Xan={"zone": "Pit"})["Ada"]["zone"] == zone


@pytest.mark.parametrize(
    ("amount", "card", "zone", "hits"),
    [(1, "Shot", "Pit", True), (1, "Blow", "Yard", False), (-5, "Shot", "Yard", True), (-5, "Shot", "Shop", False)],
)
def test_c8_range(amount, card, zone, hits):
    assert (
        bool(modified("range", amount, [play("Ada", card, "Xan")], Ada={"zone": "Gate"}, Xan={"zone": zone}).lost)
        == hits
    )


@pytest.mark.parametrize(("amount", "dice"), [(1, ["4d4", "3d6", "3d8"]), (-9, ["1d4", "3d6", "3d8"])])
def test_c8_dice_join_only_damage_on_the_target_and_extra_dice_never_join_a_level(amount, dice):
    effects = [{"damage": "2d4"}, {"heal": "2d6"}, {"damage": "2d8", "on": "self"}, {"apply": "Odd", "level": "1d2"}]
    fight = modified("dice", amount, cards={"Mix": {"effects": effects}}, Ada={"extra_dice": 1})
    fight.declare("Ada", "Mix", "Xan")
    fight.resolve()
    assert [str(question.dice) for question in fight.asked] == [*dice, "1d2"]


def test_c9_each_heavy_trauma_of_a_condition_s_name_is_a_level():
    cards = {"Maim": {"effects": [{"trauma": "heavy", "name": "Limp"}]}}
    fight = forged(
        [play("Xan", "Maim", "Ada")] * 2,
        [],
        conditions={"Limp": {"stacks": True, "modifiers": {"ap": -1}}},
        cards=cards,
    )
    assert (fight.fighter("Ada").ap, fight["Ada"]["max_hp"], fight.on("Ada")) == (1, 12, {})


def test_c9_a_zone_card_stays_aimed_at_its_place():
    cards = {"Mine": {"target": "zone", "range": 1, "phase": "slow", "effects": [{"damage": 4}]}}
    plays = [play("Ada", "Mine", at="Shop"), play("Xan", "move", to="Pit"), play("Zed", "move", to="Shop")]
    assert forged(plays, cards=cards, Xan={"zone": "Shop"}).lost == {"Zed": 4}
    assert forged([play("Ada", "Mine", at="Yard", air=True)], cards=cards, Bram={"air": True}).lost == {"Bram": 4}
    assert forged([play("Ada", "Mine", at="Pit")], cards=cards, Xan={"zone": "Pit"}).lost == {}


@pytest.mark.parametrize(
    ("keys", "caught"),
    [
        ({"area": True}, "Bram Xan"),
        ({"area": "allies"}, "Bram"),
        ({"area": "enemies"}, "Xan"),
        ({"area": "enemies", "radius": 1}, "Xan Zed"),
    ],
)
def test_c9_an_area_of_a_consumable(keys, caught):
    items = {"Bomb": {"target": "any", "effects": [{"damage": 2}], **keys}}
    fight = forged(
        [{"who": "Ada", "use": "Bomb", "target": "Xan"}], items=items, Ada={"slots": ["Bomb"]}, Zed={"zone": "Shop"}
    )
    assert fight.lost == dict.fromkeys(caught.split(), 2)


def test_c9_each_strike_is_judged_alone_and_has_its_rolls_even_if_lost():
    cards = {
        "Flurry": {
            "cost": 3,
            "strikes": 3,
            "per_fight": 1,
            "effects": [{"damage": "1d6"}, {"overheat": 1, "on": "self"}],
        }
    }
    flurry = play("Ada", "Flurry", targets=["Xan", "Zed", "Xan"], rolls=[1, 6, 3])
    fight = forged([flurry], cards=cards, Zed={"zone": "Pit"})
    assert (fight.lost, fight["Ada"]["overheat"]) == ({"Xan": 4}, 2)
    assert forged([flurry], [flurry], cards=cards, Zed={"zone": "Pit"}).reasons == ["not_ready"]


def test_c9_overheat_is_promised_at_declaring_and_spent_only_if_the_card_is_played():
    keys = {"cards": {"Nova": {"overheat_cost": 2}}, "Ada": {"overheat": 6}, "Zed": {"zone": "Pit"}}
    fight = forged([play("Ada", "Nova", target) for target in ("Xan", "Zed", "Xan")], **keys)
    assert (fight.refused, fight["Ada"]["overheat"]) == ([(1, 3, "no_overheat")], 3)


def test_c9_given_ap_pay_for_later_declarations_even_if_the_card_fizzles():
    blow = play("Ada", "Blow", "Xan")
    fight = forged([blow, play("Ada", "Boost", "Zed"), blow], cards=BOOST, Ada={"ap": 0}, Zed={"zone": "Pit"})
    assert (fight.refused, fight.lost) == ([(1, 1, "no_ap")], {"Xan": 5})


def test_c9_withdrawing_a_card_whose_ap_are_spent_asks_the_gm_and_makes_no_ap():
    fight = forged(cards=BOOST, Ada={"ap": 0})
    boost = fight.declare("Ada", "Boost")
    blow = fight.declare("Ada", "Blow", "Xan")
    assert fight.attempt(Withdraw(declaration=boost)) == "ap_spent"
    fight.do(Withdraw(declaration=boost, forced=True))
    fight.declare("Ada", "Boost")
    assert fight.fighter("Ada").ap == 0
    fight.do(Withdraw(declaration=blow))
    assert fight.fighter("Ada").ap == 1


@pytest.mark.parametrize("cost", [0, 1])
def test_c9_aiming_or_holding_a_card_does_not_give_its_ap_again(cost):
    fight = forged(
        cards={"Boost": {"cost": cost, "gives_ap": 2}}, Ada={"ap": cost}, options={"hold_without_moving": True}
    )
    boost = fight.declare("Ada", "Boost", "Xan")
    for _blow in range(2):
        fight.declare("Ada", "Blow", "Xan")
    fight.do(Aim(declaration=boost, at=fight.id("Zed")))
    fight.do(Shift(declaration=boost, beat=SLOW))
    assert fight.fighter("Ada").ap == 0
    assert fight.attempt(Withdraw(declaration=boost)) == "ap_spent"


def test_c9_given_ap_do_not_go_on_a_move_that_has_since_become_dearer():
    fight = forged(cards=BOOST, conditions={"Mud": {"modifiers": {"move_cost": 1}}})
    fight.declare("Ada", "move", "Xan")
    fight.tag("Ada", "Mud")
    fight.declare("Ada", "Boost")
    assert fight.fighter("Ada").ap == 3


def test_c9_a_roll_that_its_dice_can_no_longer_give_is_rolled_again():
    keys = {"conditions": {"Weak": {"modifiers": {"dice": -1}}}, "cards": {"Hex": giving("Weak")}}
    assert forged([play("Ada", "melee", "Xan", rolls=[4]), play("Xan", "Hex", "Ada")], **keys).lost["Xan"] in (1, 2)


@pytest.mark.parametrize("zone", ["Shop", "Yard"])
def test_c9_a_move_s_effects_land_whether_or_not_it_gets_anywhere(zone):
    fight = forged(
        [play("Ada", "Jet", to=zone)], cards={"Jet": {"phase": "movement", "effects": [{"overheat": 2, "on": "self"}]}}
    )
    assert (fight["Ada"]["zone"], fight["Ada"]["overheat"]) == (zone, 2)


def test_c10_a_zone_gets_a_condition_once_and_a_level_is_one_roll():
    effects = [{"apply": "Oil", "on": "zone"}, {"apply": "Oil", "level": "2d4"}]
    cards = {"Spill": {"area": True, "effects": effects}, "Mop": {"effects": [{"remove": "Oil", "on": "zone"}]}}
    keys = {"conditions": {"Oil": {"stacks": True}}, "cards": cards}
    spill = [play("Ada", "Spill", "Xan", rolls=[7])]
    fight = forged(spill, **keys)
    assert (fight.result["zone_conditions"], fight.on("Xan"), fight.on("Zed")) == (
        {"Yard": {"Oil": 1}},
        {"Oil": 7},
        {"Oil": 7},
    )
    assert forged(spill, [play("Ada", "Mop")], **keys).result["zone_conditions"] == {}


def test_c10_overheat_as_an_amount_and_clearing_it():
    effects = [{"overheat": "clear", "on": "self"}, {"damage": "overheat"}, {"heal": "overheat", "on": "self"}]
    fight = forged([play("Ada", "Vent", "Xan")], cards={"Vent": {"effects": effects}}, Ada={"overheat": 5})
    assert (fight.lost, fight["Ada"]["overheat"]) == ({"Xan": 4, "Ada": 1}, 0)


def test_c10_dealt_is_what_all_the_play_s_hits_were_left_with():
    cards = {"Leech": {"area": "enemies", "effects": [{"heal": "dealt", "on": "self"}, {"damage": 4}]}}
    keys = {"conditions": {"Shield": {"absorbs": "damage"}}, "Xan": having(Shield=3), "Ada": {"hp": 10}}
    assert forged([play("Ada", "Leech", "Xan")], cards=cards, **keys)["Ada"]["hp"] == 15


def test_c10_wake_heals_just_enough_and_nothing_for_the_conscious():
    round_ = {"plays": [play("Ada", "Jolt", "Xan")], "regeneration": {"Xan": 1, "Bram": 1}}
    cards = {"Jolt": {"area": True, "effects": [{"heal": "wake"}]}}
    fight = forged(round_, cards=cards, Xan=FALLEN, Zed={"hp": 2})
    assert (fight["Xan"]["state"], fight["Xan"]["hp"], fight["Zed"]["hp"]) == ("conscious", 8, 2)


@pytest.mark.parametrize(
    ("kind", "start", "end"), [("pull", "Pit", "Yard"), ("push", "Shop", "Pit"), ("push", "Yard", "Gate")]
)
def test_c10_a_pull_or_a_push_lands_on_the_ground_even_for_the_rooted(kind, start, end):
    victim = {"zone": start, "air": True, **having(Root=1)}
    fight = forged(
        [play("Ada", "Shove", "Xan")],
        cards={"Shove": moving(kind)},
        conditions={"Root": {"forbids": ["moving"]}},
        Xan=victim,
    )
    assert (fight["Xan"]["zone"], fight["Xan"]["air"]) == (end, False)


def test_c10_a_push_with_nowhere_farther_is_no_move_unless_the_gm_picks_one():
    assert (
        forged([play("Ada", "Shove", "Xan")], cards={"Shove": moving("push")}, Xan={"zone": "Pit"})["Xan"]["zone"]
        == "Pit"
    )
    fight = forged(cards={"Shove": moving("push")}, Xan={"zone": "Pit"})
    fight.declare("Ada", "Shove", "Xan")
    fight.resolve(push=fight.id("Shop"))
    assert fight["Xan"]["zone"] == "Shop"


@pytest.mark.parametrize(("hp", "air"), [(20, True), (3, False)])
def test_c10_a_charge_ends_in_the_target_s_place_or_on_its_ground(hp, air):
    plays = [play("Ada", "Leap", "Xan"), play("Xan", "Shot", "Ada")]
    fight = forged(
        plays, cards={"Leap": moving("charge", on="self")}, Ada={"hp": hp}, Xan={"zone": "Shop", "air": True}
    )
    assert (fight["Ada"]["zone"], fight["Ada"]["air"]) == ("Shop", air)


def test_c10_the_first_forced_move_counts_before_falls_and_the_dead_stay():
    keys = {"cards": {"Hook": moving("pull"), "Shove": moving("push")}, "Bram": {"zone": "Shop"}}
    keys["conditions"] = {"Bomb": {"when": "falls", "area": True, "effects": [{"damage": 4}]}}
    plays = [play("Bram", "Shove", "Xan"), play("Bram", "Blow", "Xan"), play("Ada", "Hook", "Xan")]
    victim = {"zone": "Shop", "hp": 5, **having(Bomb=1)}
    assert forged(plays, Xan=victim, **keys).lost == {"Xan": 20, "Ada": 4, "Zed": 4}
    assert forged(plays, Xan=victim | {"regenerates": False}, **keys).lost == {"Xan": 20, "Bram": 4}


@pytest.mark.parametrize(("ruling", "zone"), [({}, "Pit"), ({"too_far": "drop"}, "Yard")])
def test_c10_a_move_that_is_now_too_far_goes_ahead_unless_the_gm_drops_it(ruling, zone):
    fight = forged(cards={"Hook": moving("pull")}, Xan={"zone": "Shop"})
    fight.declare("Ada", "Hook", "Xan")
    fight.declare("Xan", "move", place=fight.state.places(air=False)[3])
    fight.resolve()
    fight.resolve(**ruling)
    assert fight["Xan"]["zone"] == zone


def test_c10_summons_join_in_play_order_on_the_target_s_ground_and_act_from_the_next_round():
    keys = {"templates": TURRET, "cards": DEPLOY, "Xan": {"zone": "Shop", "air": True}}
    fight = forged(**keys)
    fight.declare("Zed", "Deploy")
    fight.declare("Ada", "Deploy", "Xan")
    fight.resolve()
    assert list(fight.result["fighters"])[4:] == ["Turret 1", "Turret 2"]
    assert (fight["Turret 1"]["zone"], fight["Turret 1"]["air"]) == ("Shop", False)
    assert fight.fighter("Turret 2").side == fight.fighter("Zed").side
    assert fight.refusal("Turret 1", "first_aid") == "cannot_act"
    fight.begin()
    assert fight.refusal("Turret 1", "first_aid") is None


def test_c10_a_summon_on_its_user_appears_beside_the_user_after_its_move():
    cards = {"Drop": {"phase": "movement", "effects": [{"summon": "Turret", "on": "self"}]}}
    fight = forged([play("Ada", "Drop", pursue="Xan")], templates=TURRET, cards=cards, Xan={"zone": "Pit"})
    assert fight["Turret 1"]["zone"] == "Shop"


def test_c10_summons_die_with_their_side_share_no_experience_and_leave_at_the_end():
    keys = {"templates": TURRET, "cards": DEPLOY, "Xan": {"hp": 5}, "Zed": {"dead": True}}
    rounds = [play("Xan", "Deploy"), play("Ada", "Deploy")], [play("Ada", "Blow", "Xan")]
    assert forged(*rounds, **keys)["Turret 2"]["state"] == "dead"
    fight = forged(*rounds, end={"xp": {"gang": 6}}, **keys)
    assert (list(fight.result["fighters"]), fight["Ada"]["xp"]) == (["Ada", "Bram", "Xan", "Zed"], 3)
