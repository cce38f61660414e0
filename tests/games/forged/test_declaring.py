"""F1 to F5."""

import pytest

from tracker.engine.rounds import Aim, Shift, Withdraw
from tracker.engine.state import Place
from tracker.games.forged.rules.cards import NORMAL, SLOW


@pytest.fixture(autouse=True)
def duel(fight):
    fight.add("Bolt")
    fight.add("Cutter", side="foes")


def test_phases_resolve_in_order_whatever_the_order_of_entry(fight):
    for phase in ("slow", "normal", "fast", "instant"):
        fight.declare("Bolt", fight.card(phase, "1", phase=phase, cost=0, holders=["Bolt"]), "Cutter")
    fight.declare("Cutter", "move", "Bolt")
    beats = []
    while (turn := fight.session.rules.turn(fight.state)).label == "Resolve":
        fight.do(*turn.commands)
        beats.append(fight.state.clock.beat)
    assert beats == [-2, -1, 0, 1, 2]


def test_a_card_is_played_again_while_ap_last(fight):
    for _blow in range(3):
        fight.declare("Bolt", "melee", "Cutter", roll=2)
    assert fight.refusal("Bolt", "melee", "Cutter") == "no_ap"
    fight.resolve()
    assert fight["Cutter"].hp == 6
    assert "melee" in fight["Bolt"].sheet.cards


def test_ap_are_paid_at_once_and_come_back_on_withdrawal(fight):
    heavy = fight.declare("Bolt", fight.card("Ladle", "1", cost=2, holders=["Bolt"]), "Cutter")
    assert fight["Bolt"].ap == 1
    fight.do(Withdraw(declaration=heavy))
    assert fight["Bolt"].ap == 3


def test_unspent_ap_burn(fight):
    fight.declare("Bolt", "melee", "Cutter", roll=2)
    fight.resolve()
    fight.upkeep()
    assert (fight["Bolt"].ap, fight["Cutter"].ap) == (3, 3)


def test_a_resolved_card_cannot_be_withdrawn(fight):
    blow = fight.declare("Bolt", "melee", "Cutter", roll=2)
    fight.resolve()
    assert fight.attempt(Withdraw(declaration=blow)) == "already_resolved"


def test_aiming_elsewhere_costs_nothing_even_with_no_ap_left(fight):
    fight.add("Spitter", side="foes")
    blow = fight.declare("Bolt", fight.card("Ram", "5", cost=3, holders=["Bolt"]), "Cutter")
    fight.do(Aim(declaration=blow, at="Spitter"))
    fight.resolve()
    assert (fight["Cutter"].hp, fight["Spitter"].hp, fight["Bolt"].ap) == (12, 7, 0)


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [("state", "unconscious", "cannot_act"), ("state", "dead", "cannot_act"), ("fled", True, "fled")],
)
def test_who_cannot_declare(fight, field, value, reason):
    fight.set("Bolt", field, value)
    assert fight.refusal("Bolt", "melee", "Cutter") == reason


def test_one_move_a_round(fight):
    fight.declare("Bolt", "move", Place("Gate"))
    assert fight.refusal("Bolt", "move", "Cutter") == "second_move"


def test_a_slow_card_and_a_move_exclude_each_other_in_either_order(fight):
    fight.declare("Bolt", "move", Place("Gate"))
    assert fight.refusal("Bolt", "first_aid", "Cutter") == "slow_after_move"
    fight.declare("Cutter", "first_aid", "Bolt")
    assert fight.refusal("Cutter", "move", Place("Gate")) == "slow_after_move"


def test_a_self_only_card_is_not_for_others(fight):
    vent = fight.card("Vent", target="self", holders=["Bolt"])
    assert fight.refusal("Bolt", vent, "Cutter") == "self_only"
    assert fight.refusal("Bolt", vent, "Bolt") is None


def test_the_first_reason_is_given(fight):
    fight.set("Bolt", "ap", 1)
    fight.declare("Bolt", "move", Place("Gate"))
    assert fight.refusal("Bolt", "move", Place("Shop", air=True)) == "second_move"
    fight.set("Cutter", "ap", 0)
    assert fight.refusal("Cutter", "move", Place("Shop", air=True)) == "too_far"


def test_range_is_a_warning_and_no_refusal(fight):
    fight.declare("Bolt", "melee", fight.add("Spitter", side="foes", zone="Shop"))
    [chip] = [chip for lane in fight.session.rules.lanes(fight.state) for chip in lane.chips]
    assert chip.warning == "The target is out of range."


def test_a_card_can_be_declared_in_mid_round_until_its_phase_has_passed(fight):
    fight.declare("Bolt", "melee", "Cutter", roll=2)
    fight.resolve("normal")
    assert fight.refusal("Cutter", "melee", "Bolt") == "phase_passed"
    assert fight.refusal("Cutter", "move", Place("Gate")) is None


def test_the_gm_overrules_and_a_withdrawal_returns_only_what_was_paid(fight):
    fight.set("Bolt", "ap", 1)
    ram = fight.declare("Bolt", fight.card("Ram", "5", cost=3, holders=["Bolt"]), "Cutter", forced=True)
    assert fight["Bolt"].ap == 0
    assert "Bolt goes ahead by the GM's ruling" in fight.log
    fight.do(Withdraw(declaration=ram))
    assert fight["Bolt"].ap == 1


def test_an_unconscious_fighter_strikes_if_the_gm_says_so(fight):
    fight.declare(fight.fallen("Awl"), "melee", "Cutter", roll=4, forced=True)
    fight.resolve()
    assert fight["Cutter"].hp == 8


def test_strike_move_strike(fight):
    fight.add("Spitter", side="foes", zone="Shop")
    fight.declare("Bolt", "melee", "Cutter", roll=2)
    fight.declare("Bolt", "move", Place("Shop"))
    fight.declare("Bolt", "melee", "Spitter", roll=3, late=True)
    fight.resolve()
    assert (fight["Cutter"].hp, fight["Spitter"].hp, fight["Bolt"].ap) == (10, 9, 0)


@pytest.mark.parametrize(("hold", "reason"), [(False, "late_without_move"), (True, None)])
def test_holding_a_card_without_moving(fight, hold, reason):
    fight.switch(hold_without_moving=hold)
    assert fight.refusal("Bolt", "melee", "Cutter", late=True) == reason


def test_only_a_normal_card_shifts_between_phases(fight):
    move, blow = fight.declare("Bolt", "move", "Cutter"), fight.declare("Bolt", "melee", "Cutter")
    for beat in (SLOW, NORMAL):
        fight.do(Shift(declaration=blow, beat=beat))
        assert fight.state.declarations[blow].beat == beat
    assert fight.attempt(Shift(declaration=move, beat=SLOW)) == "cannot_aim"


def test_withdrawing_the_move_brings_held_cards_back(fight):
    move, blow = fight.declare("Bolt", "move", "Cutter"), fight.declare("Bolt", "melee", "Cutter", late=True)
    fight.do(Withdraw(declaration=move))
    assert fight.state.declarations[blow].beat == NORMAL
