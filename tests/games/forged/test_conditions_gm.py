"""The GM's verdicts on Forged hits, and edits under declarations that wait."""

import pytest

from tests.scripted import forged, having
from tracker.engine.edits import RemoveFighter
from tracker.engine.rounds import RuleOnHit
from tracker.engine.state import Place, Verdict
from tracker.engine.zones import RemoveZone
from tracker.games.forged.rules.cards import Condition

CONDITIONS = {
    "Plates": {"modifiers": {"armour": 1}},
    "Dodge": {"absorbs": "hits"},
    "Guarded": {"guards": True},
    "Thorns": {"when": "attacked", "effects": [{"damage": 1}]},
}
CARDS = {
    "Hot": {"effects": [{"damage": 5}, {"overheat": 2}]},
    "Blast": {"area": "enemies", "effects": [{"damage": 4}]},
    "Flurry": {"strikes": 3, "effects": [{"damage": 2}]},
    "Mine": {"target": "zone", "range": 2, "effects": [{"damage": 4}]},
}


def staged(**keys):
    return forged(conditions=CONDITIONS, cards=CARDS, **keys)


def test_a_cancelled_hit_brings_no_effects_uses_no_dodge_and_sets_nothing_off():
    fight = staged(Xan=having(Dodge=1, Thorns=1))
    fight.rule(fight.declare("Ada", "Hot", "Xan"), "Xan", cancel=True, reason="a barrel")
    fight.resolve()
    assert (fight.lost, fight["Xan"]["overheat"], fight.on("Xan")) == ({}, 0, {"Dodge": 1, "Thorns": 1})
    assert "GM: a barrel" in fight.log


def test_a_set_amount_passes_armour_and_dodges_and_keeps_the_effects():
    fight = staged(Xan=having(Dodge=1, Plates=3))
    fight.rule(fight.declare("Ada", "Hot", "Xan"), "Xan", amount=9)
    fight.resolve()
    assert (fight.lost, fight["Xan"]["overheat"], fight.on("Xan")["Dodge"]) == ({"Xan": 9}, 2, 1)


def test_a_redirected_hit_meets_its_new_victim_s_defences_at_any_range():
    fight = staged(Zed={"zone": "Pit", **having(Plates=1, Thorns=1)})
    fight.rule(fight.declare("Ada", "Hot", "Xan"), "Xan", to="Zed")
    fight.resolve()
    assert (fight.lost, fight["Zed"]["overheat"]) == ({"Zed": 4, "Ada": 1}, 2)


@pytest.mark.parametrize(
    ("verdict", "lost"),
    [
        ({"cancel": True}, {"Zed": 4}),
        ({"amount": 1}, {"Xan": 1, "Zed": 4}),
        ({"to": "Zed"}, {"Zed": 8}),
        ({"to": "Ada", "amount": 2}, {"Ada": 2, "Zed": 4}),
    ],
)
def test_a_verdict_touches_one_victim_of_an_area(verdict, lost):
    fight = staged()
    fight.rule(fight.declare("Ada", "Blast", "Xan"), "Xan", **verdict)
    fight.resolve()
    assert fight.lost == lost


def test_a_verdict_touches_one_strike_and_an_empty_one_lifts_it():
    fight = staged()
    flurry = fight.declare("Ada", "Flurry", "Xan")
    fight.rule(flurry, "Xan", strike=0, cancel=True)
    fight.rule(flurry, "Xan", strike=1, amount=7)
    fight.rule(flurry, "Xan", strike=0)
    fight.resolve()
    assert fight.lost == {"Xan": 2 + 7 + 2}


def test_a_guarded_hit_is_ruled_on_as_the_guard_s():
    fight = staged()
    fight.tag("Xan", "Guarded", source="Zed")
    blow = fight.declare("Ada", "Blow", "Xan")
    assert fight.session.rules.planned_hits(fight.state, fight.state.declarations[blow]) == [(0, fight.id("Zed"))]
    fight.rule(blow, "Zed", to="Xan")
    fight.resolve()
    assert fight.lost == {"Xan": 5}


def test_a_removed_guard_or_receiver_leaves_the_hit_with_its_target():
    fight = staged()
    fight.tag("Xan", "Guarded", source="Zed")
    fight.rule(fight.declare("Ada", "Blow", "Xan"), "Xan", to="Bram")
    fight.do(RemoveFighter(who=fight.id("Zed")), RemoveFighter(who=fight.id("Bram")))
    fight.resolve()
    assert fight.lost == {"Xan": 5}


def test_a_verdict_is_refused_for_strangers_the_dead_and_what_has_landed():
    fight = staged(Zed={"dead": True})
    blow, xan = fight.declare("Ada", "Blow", "Xan"), fight.id("Xan")
    verdicts = [
        Verdict(victim="nobody", cancel=True),
        Verdict(victim=xan, to="nobody"),
        Verdict(victim=xan, to=fight.id("Zed")),
    ]
    assert [fight.attempt(RuleOnHit(declaration=blow, verdict=verdict)) for verdict in verdicts] == [
        "gone",
        "gone",
        "no_receiver",
    ]
    fight.resolve()
    assert fight.attempt(RuleOnHit(declaration=blow, verdict=Verdict(victim=xan, cancel=True))) == "already_resolved"


@pytest.mark.parametrize("change", [{"phase": "passive"}, {"condition": Condition()}, {"target": "zone"}])
def test_a_card_that_can_no_longer_be_played_as_declared_is_withdrawn(change):
    fight = staged()
    fight.declare("Ada", "Blow", "Xan")
    fight.edit("Blow", **change)
    assert (fight.state.declarations, fight.fighter("Ada").ap) == ({}, 3)


def test_not_even_the_gm_can_play_a_passive_or_a_definition():
    fight = staged()
    fight.edit("Blow", phase="passive")
    assert [fight.refusal("Ada", card, "Xan", forced=True) for card in ("Blow", "Plates")] == ["passive", "passive"]


@pytest.mark.parametrize(("strikes", "lost"), [(1, {"Xan": 2}), (2, {"Xan": 2, "Zed": 2}), (4, {"Xan": 4, "Zed": 4})])
def test_fewer_strikes_lose_the_last_targets_and_more_go_to_the_first(strikes, lost):
    fight = staged()
    fight.declare("Ada", "Flurry", "Xan", targets=tuple(map(fight.id, ("Xan", "Zed", "Zed"))))
    fight.edit("Flurry", strikes=strikes)
    fight.resolve()
    assert fight.lost == lost


def test_only_the_strikes_at_a_removed_target_are_lost():
    fight = staged()
    fight.declare("Ada", "Flurry", "Xan", targets=tuple(map(fight.id, ("Xan", "Zed", "Zed"))))
    fight.do(RemoveFighter(who=fight.id("Xan")))
    fight.resolve()
    assert fight.lost == {"Zed": 4}


def test_a_card_aimed_at_a_removed_zone_is_withdrawn():
    fight = staged()
    fight.declare("Ada", "Mine", place=Place(fight.id("Shop")))
    fight.do(RemoveZone(zone=fight.id("Shop")))
    assert (fight.state.declarations, fight.fighter("Ada").ap) == ({}, 3)


def test_an_edited_condition_changes_what_is_already_applied():
    fight = staged(Xan=having(Plates=2))
    fight.declare("Ada", "Blow", "Xan")
    fight.edit("Plates", name="Scales", condition=Condition(modifiers={"armour": 2}))
    fight.resolve()
    assert (fight.lost, fight.on("Xan")) == ({"Xan": 1}, {"Scales": 2})
