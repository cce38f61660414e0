"""M1 to M4, and M15."""

import pytest

from tracker.engine.edits import RemoveFighter
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.commands import GrantAction, SetAmmo, SortInitiative
from tracker.games.masquerade.rules.state import Wounds


def order(fight):
    return MASQUERADE.summarise(fight.state)["order"]


def test_the_highest_dexterity_and_intuition_goes_first_and_equals_share_a_slot(fight):
    fight.add("Slow", dexterity=1, intuition=1)
    fight.add("Quick", dexterity=5, intuition=1)
    fight.add("Wary", dexterity=1, intuition=5)
    assert order(fight) == [["Quick", "Wary"], ["Slow"]]


def test_dexterity_changed_in_a_fight_moves_the_order_only_on_a_resort(fight):
    ann, bob = fight.add("Ann", intuition=3), fight.add("Bob")
    fight.resolve()
    fight.set(bob, "sheet.dexterity", 7)
    assert order(fight) == [[ann], [bob]]
    assert fight.attack(ann, bob, roll=2) == 0
    fight.do(SortInitiative())
    assert order(fight) == [[bob], [ann]]


def test_the_order_follows_the_sheets_while_preparing(fight):
    ann, bob = fight.add("Ann", intuition=3), fight.add("Bob")
    fight.set(bob, "sheet.dexterity", 7)
    assert order(fight) == [[bob], [ann]]


@pytest.mark.parametrize(("intuition", "acts"), [(9, False), (5, False), (2, True), (0, True)])
def test_a_newcomer_whose_slot_has_passed_waits(fight, intuition, acts):
    first, _second = fight.add("First", intuition=5), fight.add("Second")
    fight.act(first, "pass")
    late = fight.add("Late", intuition=intuition)
    assert fight.declare(late) == (None if acts else "already_acted")


def test_tied_fighters_fell_each_other(fight):
    ann, bob = fight.add("Ann", strength=8), fight.add("Bob", "them", strength=8)
    fight.declare(ann, "attack", "unarmed", bob, roll=5)
    fight.declare(bob, "attack", "unarmed", ann, roll=5)
    fight.resolve()
    assert fight.condition(ann) == fight.condition(bob) == "torpor"


def test_a_tied_slot_waits_for_everyone_and_names_the_missing(fight):
    ann, bob = fight.add("Ann"), fight.add("Bob")
    fight.declare(ann)
    assert (fight.turn.commands, fight.turn.waiting) == ((), (bob,))
    assert "Bob" in fight.turn.hint
    fight.declare(bob)
    assert fight.turn.commands
    assert not fight.turn.automatic


def test_an_untied_slot_resolves_on_the_declaration(fight):
    ann, _bob = fight.add("Ann", intuition=5), fight.add("Bob")
    fight.declare(ann)
    assert fight.turn.automatic


def test_a_declaration_made_ahead_is_judged_again_in_its_slot(fight):
    ann, bob = fight.add("Ann", intuition=5, strength=7), fight.add("Bob", "them")
    fight.declare(bob, "attack", "unarmed", ann)
    fight.attack(ann, bob)
    fight.resolve()
    assert fight[ann].health == 7
    assert "Bob does not get to play" in fight.log


def test_an_attack_on_a_removed_fighter_comes_to_nothing(fight):
    ann, bob = fight.add("Ann", intuition=5), fight.add("Bob", "them")
    fight.declare(ann, "attack", "unarmed", bob)
    fight.do(RemoveFighter(who=bob))
    fight.resolve()
    assert "The target is dead or gone" in fight.log


def test_refusals_come_in_their_order(fight):
    gun = fight.weapon("Gun", "firearm", magazine=2)
    ann, bob = fight.add("Ann", wounds=(6,), cards=(gun,)), fight.add("Bob", "them", wounds=(0, 0, 14))
    fight.add("Cy")
    fight.resolve()
    fight.do(SetAmmo(who=ann, card=gun, rounds=0))
    fight.set(ann, "actions", 0)
    assert fight.declare(ann, "burst", gun, bob) == "cannot_act"
    fight.set(ann, "wounds.light", 0)
    assert fight.declare(ann, "burst", gun, bob) == "already_acted"
    fight.do(GrantAction(who=ann))
    assert fight.declare(ann, "burst", gun, bob) == "no_target"
    assert fight.declare(ann, "burst", gun, "Cy") == "not_automatic"
    assert fight.declare(ann, "attack", gun, "Cy") == "no_ammo"
    assert fight.declare(ann, "heal") == "nothing_to_heal"
    fight.set(ann, "wounds.light", 1)
    assert fight.declare(ann, "heal") == "no_blood"


def test_the_gm_overrules_a_refusal_and_the_log_marks_it(fight):
    ann, bob = fight.add("Ann", wounds=(7,), intuition=5), fight.add("Bob", "them")
    assert fight.declare(ann, "attack", "unarmed", bob) == "cannot_act"
    assert not fight.declare(ann, "attack", "unarmed", bob, forced=True)
    fight.resolve()
    assert fight[bob].health == 5
    assert "by the GM's ruling" in fight.log


def test_an_extra_action_after_ones_slot_comes_at_once(fight):
    ann, bob = fight.add("Ann", intuition=5), fight.add("Bob")
    assert fight.do(GrantAction(who=ann)) == "not_started"
    fight.act(ann, "pass")
    fight.do(GrantAction(who=ann))
    assert fight.turn.waiting == (ann,)
    fight.pass_slot()
    assert (fight.turn.waiting, fight.state.clock.round) == ((bob,), 1)


@pytest.mark.parametrize(("light", "left"), [(3, 1), (2, 0), (1, 0)])
def test_one_blood_heals_up_to_two_light_wounds(fight, light, left):
    ann = fight.add("Ann", wounds=(light, 1), blood=3)
    fight.act(ann, "heal")
    assert (fight[ann].wounds, fight[ann].blood) == (Wounds(left, 1), 2)


def test_the_immobilised_may_still_heal(fight):
    ann = fight.add("Ann", wounds=(6,), blood=1)
    fight.act(ann, "heal")
    assert fight.condition(ann) == "wounded"


def test_healing_takes_only_the_wounds_of_the_slots_start(fight):
    bob, ann = fight.add("Bob", "them"), fight.add("Ann", wounds=(1,), blood=1)
    fight.declare(bob, "attack", "unarmed", ann)
    fight.declare(ann, "heal")
    fight.resolve()
    assert fight[ann].wounds.light == 2


def test_two_actions_in_one_slot_cannot_spend_the_same_blood_or_magazine(fight):
    rifle = fight.weapon("Rifle", "firearm", magazine=30, automatic=True)
    ann, bob = fight.add("Ann", wounds=(4,), blood=1), fight.add("Bob", "them", cards=(rifle,))
    fight.resolve()
    fight.do(GrantAction(who=ann), GrantAction(who=bob))
    assert [fight.declare(ann, "heal") for _twice in range(2)] == [None, "no_blood"]
    assert [fight.declare(bob, "burst", rifle, ann) for _twice in range(2)] == [None, "no_ammo"]


def test_a_waiting_declaration_goes_with_its_fighter_to_a_new_slot(fight):
    lev = fight.add("Lev")
    fight.declare(lev)
    fight.set(lev, "sheet.dexterity", 6)
    fight.do(SortInitiative())
    assert [declaration.beat for declaration in fight.state.declarations.values()] == [8]


def test_an_overruled_extra_action_is_not_spent_on_one_who_has_fled(fight):
    lev, thug, _rita = fight.add("Lev", dexterity=5), fight.add("Thug", side="them"), fight.add("Rita", dexterity=1)
    fight.act(lev, "pass")
    fight.declare(lev, "attack", "unarmed", thug, forced=True)
    fight.set(thug, "fled", True)
    fight.resolve()
    assert fight[thug].wounds.total == 0
    assert fight.log.endswith("(The target is dead or gone.)")
