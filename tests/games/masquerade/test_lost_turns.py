"""A turn that conditions take away is told in the log and beside the Resolve key."""

import pytest

from tests.scripted import attack, having, masquerade
from tracker.engine.events import Audience
from tracker.games.masquerade.rules.events import TurnLost

CONDITIONS = {
    "Stunned": {"forbids": ["acting"]},
    "Slow": {"modifiers": {"actions": -1}},
    "Unseen": {"forbids": ["being_targeted"]},
}


def losses(fight):
    return [event for step in fight.session.history.effective for event in step.events if isinstance(event, TurnLost)]


@pytest.mark.parametrize("condition", ["Stunned", "Slow"])
@pytest.mark.parametrize(("who", "keys"), [("Ada", {}), ("Zed", {}), ("Zed", {"intuition": 3})])
def test_the_log_tells_it_once_a_round_before_after_or_within_a_slot(condition, who, keys):
    plays = [attack("Bram", "Xan")]
    fight = masquerade(plays, plays, conditions=CONDITIONS, **{who: having(**{condition: 1}) | keys})
    assert [event.target for event in losses(fight)] == [fight.id(who)] * 2
    told = [line for line in fight.log.splitlines() if f"{who} loses the turn" in line]
    assert [condition in line for line in told] == [True, True]


def test_the_fallen_and_those_who_merely_do_nothing_lose_no_turn():
    fight = masquerade([attack("Bram", "Xan")], conditions=CONDITIONS, Zed=having(Stunned=1) | {"health": 1})
    assert losses(fight) == []


def test_the_hint_names_one_who_had_declared_and_the_log_tells_it_only_as_a_lost_action():
    fight = masquerade(conditions=CONDITIONS)
    fight.declare("Ada", "unarmed", "Xan")
    assert fight.turn.hint == "Everyone has declared."
    fight.tag("Ada", "Stunned")
    assert fight.turn.hint == "Ada loses the turn: Stunned."
    fight.resolve()
    assert ("Ada does not get to play" in fight.log, losses(fight)) == (True, [])


def test_the_hint_explains_a_slot_in_which_nobody_acts():
    fight = masquerade(conditions=CONDITIONS)
    fight.begin()
    fight.tag("Ada", "Unseen", turns=1)
    fight.tag("Ada", "Stunned", turns=1)
    assert fight.turn.hint == "Ada loses the turn: Stunned."


def test_a_turn_lost_to_a_secret_is_told_only_to_the_gm():
    fight = masquerade(conditions=CONDITIONS)
    fight.tag("Ada", "Stunned")
    fight.tag("Bram", "Stunned", secret=True)
    fight.declare("Xan", "unarmed", "Ada")
    fight.resolve()
    assert [event.told_to for event in losses(fight)] == [Audience.SUBJECT, Audience.GM]
