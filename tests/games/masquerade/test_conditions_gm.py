"""The GM's verdicts on Masquerade hits, and edits under declarations that wait."""

import pytest

from tests.scripted import having, masquerade
from tracker.engine.edits import RemoveFighter
from tracker.games.masquerade.rules.weapons import Condition, Power

KEYS = {
    "conditions": {"Shield": {"absorbs": "damage"}, "Guarded": {"guards": True}, "Mark": {}},
    "weapons": {"Gun": {"kind": "firearm", "ability": "brawl", "table_damage": 3, "automatic": True}},
    "powers": {"Bolt": {"target": "any", "blood": 1, "effects": [{"damage": 4}, {"apply": "Mark"}]}, "Rite": {}},
}


@pytest.mark.parametrize(
    ("verdict", "lost"),
    [
        ({"cancel": True}, {"Zed": 10}),
        ({"amount": 3}, {"Xan": 3, "Zed": 10}),
        ({"to": "Bram"}, {"Bram": 10, "Zed": 10}),
    ],
)
def test_a_verdict_touches_one_victim_of_a_burst_with_all_its_bullets(verdict, lost):
    fight = masquerade(Xan=having(Shield=2), Bram={"zone": "Pit"}, **KEYS)
    fight.rule(fight.declare("Ada", "Gun", "Xan", action="burst"), "Xan", reason="a pillar", **verdict)
    fight.resolve()
    assert (fight.lost, fight.on("Xan")) == (lost, {"Shield": 2})
    assert "GM: a pillar" in fight.log


@pytest.mark.parametrize(
    ("verdict", "lost"), [({"cancel": True}, {}), ({"amount": 6}, {"Xan": 6}), ({"to": "Zed"}, {"Zed": 3})]
)
def test_a_power_s_effects_follow_its_hit_and_its_price_is_paid(verdict, lost):
    fight = masquerade(**KEYS)
    fight.rule(fight.declare("Ada", "Bolt", "Xan", action="power"), "Xan", **verdict)
    fight.resolve()
    assert (fight.lost, fight["Ada"]["blood"]) == (lost, 4)
    assert [name for name in ("Xan", "Zed") if fight.on(name)] == list(lost)


def test_a_set_amount_does_not_turn_a_miss_into_a_hit():
    fight = masquerade(**KEYS)
    fight.rule(fight.declare("Ada", "unarmed", "Xan"), "Xan", amount=6)
    fight.resolve(roll=10)
    assert fight.lost == {}


@pytest.mark.parametrize(("removed", "lost"), [("Zed", {"Xan": 3}), ("Xan", {})])
def test_a_removed_guard_does_nothing_and_a_removed_target_is_lost(removed, lost):
    fight = masquerade(**KEYS)
    fight.tag("Xan", "Guarded", source="Zed")
    fight.declare("Ada", "Bolt", "Xan", action="power")
    fight.do(RemoveFighter(who=fight.id(removed)))
    fight.resolve()
    assert fight.lost == lost


@pytest.mark.parametrize(
    ("card", "action", "change"),
    [
        ("Gun", "attack", {"power": Power(target="any")}),
        ("Gun", "attack", {"condition": Condition()}),
        ("Rite", "power", {"power": None}),
        ("Rite", "power", {"power": Power(free=True)}),
    ],
)
def test_a_card_that_becomes_something_else_is_withdrawn(card, action, change):
    fight = masquerade(**KEYS)
    fight.declare("Ada", card, "Ada", action=action)
    fight.edit(card, **change)
    assert fight.state.declarations == {}


@pytest.mark.parametrize(("card", "action"), [("Gun", "power"), ("Rite", "attack"), ("Mark", "attack")])
def test_not_even_the_gm_can_play_a_card_as_what_it_is_not(card, action):
    assert masquerade(**KEYS).refusal("Ada", card, "Ada", action=action, forced=True) == "gone"
