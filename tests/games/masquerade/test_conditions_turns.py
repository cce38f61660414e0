"""Turns and actions under conditions: by the Resolve key, which skips empty slots, as in a script, which does not."""

from random import Random

import pytest

from tests.random_conditions import FIGHTERS, as_toml, random_keys
from tests.scripted import attack, having, masquerade, power
from tracker.engine.dice import Rolled
from tracker.engine.history import History
from tracker.engine.questions import Count, Roll, Ruling
from tracker.engine.rounds import BeginRound, Declare, EndRound
from tracker.engine.state import ordered
from tracker.scripts.common import perform
from tracker.scripts.loading import play_script
from tracker.session import Session

CONDITIONS = {
    "Stun": {"forbids": ["acting"]},
    "Mist": {"forbids": ["acting", "being_targeted"]},
    "Swift": {"modifiers": {"actions": 1}},
}
POWERS = {
    "Gaze": {"target": "any", "effects": [{"apply": "Stun", "turns": 1}]},
    "Rouse": {"target": "any", "effects": [{"remove": "Stun"}, {"heal": 5}]},
    "Rush": {"free": True, "effects": [{"apply": "Swift", "turns": 1}]},
}


def staged(*rounds, **keys):
    return masquerade(*rounds, conditions=CONDITIONS, powers=POWERS, **keys)


def pass_until(fight, name):
    """Play on by the Resolve key until the fighter is to declare, and return those who had a turn before it."""
    passed = []
    while fight.id(name) not in fight.turn.waiting:
        for who in fight.turn.waiting:
            passed.append(fight.state.name_of(who))
            fight.declare(who, action="pass")
        fight.resolve()
    return passed


@pytest.mark.parametrize(("intuition", "refused"), [(9, (2, 1)), (4, (2, 1)), (0, (1, 2))])
def test_c3_a_turn_counts_only_with_the_condition_already_applied(intuition, refused):
    blow = attack("Xan", "Ada")
    fight = staged([power("Ada", "Gaze", "Xan"), blow], [blow], [blow], Xan={"intuition": intuition})
    assert fight.refused == [(*refused, "forbidden")]


def test_c3_a_free_power_is_in_time_for_its_own_slot():
    blows = [attack("Ada", "Xan")] * 2
    assert staged([*blows, power("Ada", "Rush")], blows).refused == [(2, 2, "already_acted")]


@pytest.mark.parametrize("turns", [1, 2])
def test_a_stunned_fighter_loses_exactly_its_turns(turns):
    fight = staged()
    fight.tag("Ada", "Stun", turns=turns)
    fight.begin()
    assert pass_until(fight, "Ada") == ["Bram", "Xan", "Zed"] * turns
    assert fight.state.clock.round == turns + 1


def test_what_ends_in_a_skipped_slot_has_ended_for_the_next_to_declare():
    fight = staged()
    fight.tag("Bram", "Mist", turns=1)
    fight.begin()
    assert pass_until(fight, "Xan") == ["Ada"]
    assert fight.refusal("Xan", "unarmed", "Bram") is None


@pytest.mark.parametrize("held", [having(Stun=1), {"wounds": {"medium": 19}}])
def test_one_who_is_freed_by_the_last_to_act_still_has_its_turn(held):
    fight = staged(Zed=held)
    fight.begin()
    pass_until(fight, "Xan")
    fight.declare("Xan", "Rouse", "Zed", action="power")
    fight.resolve()
    assert (fight.state.clock.round, fight.turn.waiting) == (1, (fight.id("Zed"),))


def test_an_action_declared_ahead_is_dropped_if_it_is_gone_by_its_slot():
    fight = staged(Ada=having(Swift=1))
    fight.declare("Ada", "unarmed", "Xan")
    fight.declare("Ada", "unarmed", "Zed")
    fight.tag("Ada", "Swift", present=False)
    fight.resolve()
    assert fight.lost == {"Xan": 2}


def test_a_slot_does_not_wait_for_the_second_action_of_one_who_was_stunned_after_its_first():
    fight = staged(Ada=having(Swift=1))
    fight.declare("Ada", "unarmed", "Xan")
    fight.tag("Ada", "Stun")
    fight.resolve()
    assert fight.lost == {}


def random_rounds(keys, random):
    def plays(fighter):
        for _play in range(2):
            name = random.choice([*fighter["powers"], "unarmed"])
            aim = next((card.get("target") for card in keys["powers"] if card["name"] == name), "any")
            target = random.choice(list(FIGHTERS)) if aim == "any" else None
            yield (
                attack(fighter["name"], target, roll=2)
                if name == "unarmed"
                else power(fighter["name"], name, target, roll=2)
            )

    def lowest_rolls(condition):
        return [1] * len(condition.get("effects", ()))

    triggers = {
        name: {condition["name"]: lowest_rolls(condition) for condition in keys["conditions"]} for name in FIGHTERS
    }
    return [
        {"plays": [play for fighter in keys["fighters"] for play in plays(fighter)], "triggers": triggers}
        for _round in range(4)
    ]


def by_the_resolve_key(scripted):
    """Make a script's declarations when the window would come to their slots, and resolve as the window does."""
    session = Session(scripted.rules, History(scripted.history.start))
    declared = [command for step in scripted.history.steps for command in step.commands if isinstance(command, Declare)]

    def answer(question):
        if isinstance(question, Count):
            return Ruling(1)
        return Rolled(1 if question.topic == "trigger" else 2, typed=True) if isinstance(question, Roll) else None

    assert perform(session, BeginRound(round=1), answer) is None
    while True:
        state = session.state
        turn = session.rules.turn(state)
        now = {state.fighters[who].initiative for who in turn.waiting}
        due = [command for command in declared if command.round == state.clock.round]
        if due and now and state.fighters[due[0].declaration.who].initiative >= max(now):
            assert perform(session, declared.pop(0), answer) is None
        elif turn.waiting:
            passing = session.rules.declaration_type(
                id=f"p{len(session.history.steps)}", who=turn.waiting[0], action="pass"
            )
            assert perform(session, Declare(round=state.clock.round, declaration=passing), answer) is None
        else:
            while due and turn.commands[0] != BeginRound(round=state.clock.round + 1):
                if state.fighters[due[0].declaration.who].initiative < turn.commands[0].beat:
                    break
                assert perform(session, declared.pop(0), answer) is None
                due.pop(0)
            for command in session.rules.turn(session.state).commands:
                if command == BeginRound(round=5):
                    perform(session, EndRound(round=4), answer)
                    return session
                assert perform(session, command, answer) is None


@pytest.mark.parametrize("seed", range(40))
def test_a_random_fight_comes_out_the_same_by_the_resolve_key_as_in_a_script(seed):
    keys = random_keys("masquerade", seed)
    for condition in keys["conditions"]:
        # A free power of one who has no action is played out of turn in the window, which is another fight.
        condition.get("modifiers", {}).pop("actions", None)
    scripted = play_script(as_toml(keys | {"rounds": random_rounds(keys, Random(seed))}), seed).session
    played = by_the_resolve_key(scripted)

    def outcome(session):
        return [(fighter.wounds, fighter.blood, fighter.tags) for fighter in ordered(session.state.fighters)]

    assert outcome(played) == outcome(scripted)
