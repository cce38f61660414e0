"""Whatever the GM does to the order, every turn comes exactly once."""

from collections import Counter
from random import Random

import pytest

from tests.games.masquerade.fight import Fight
from tracker.engine.edits import AddFighter, RemoveFighter, SetValue
from tracker.games.masquerade.rules.commands import GrantAction, SortInitiative
from tracker.games.masquerade.rules.events import Attacked, Passed, SlotBegan
from tracker.games.masquerade.rules.state import Fighter, Sheet
from tracker.wording.log import events


@pytest.mark.parametrize(
    ("removed", "rest"), [("First", ["Current", "Last"]), ("Current", ["Last"]), ("Last", ["Current"])]
)
def test_removing_a_fighter_leaves_the_other_turns(fight, removed, rest):
    for intuition, name in enumerate(("Last", "Current", "First")):
        fight.add(name, intuition=intuition)
    fight.act("First", "pass")
    fight.do(RemoveFighter(who=removed))
    called = []
    while fight.state.clock.round == 1:
        called += fight.turn.waiting
        fight.pass_slot()
    assert called == rest


def test_the_only_fighter_can_be_replaced(fight):
    fight.act(fight.add("Ann"), "pass")
    fight.do(RemoveFighter(who="Ann"))
    assert not fight.turn.commands
    bob = fight.add("Bob")
    assert (fight.turn.waiting, fight.state.clock.round) == ((bob,), 2)


@pytest.mark.parametrize("seed", range(60))
def test_adding_removing_resorting_and_granting_never_skips_or_repeats_a_turn(seed):
    """The test keeps its own account of the turns owed in each round. Edits also come while a die is asked."""
    fight, random = Fight(), Random(seed)
    session, owed = fight.session, Counter()

    def resolved():
        round_, slots, acts = 0, [], Counter()
        for event in events(session):
            if isinstance(event, SlotBegan):
                round_ = event.round
                slots += [event.initiative] if round_ == fight.state.clock.round else []
            elif isinstance(event, Attacked | Passed):
                acts[round_, event.actor] += 1
        return slots, acts

    def add(name):
        sheet = Sheet(strength=0, dexterity=random.randrange(4), stamina=0, intuition=1)
        session.do([AddFighter(fighter=Fighter(id=name, name=name, side="us", sheet=sheet))])
        owed[fight.state.clock.round, name] = all(sheet.initiative < slot for slot in resolved()[0])

    add("Dummy")
    fight.resolve()
    owed[1, "Dummy"] = 1
    for step in range(120):
        round_, chance = fight.state.clock.round, random.random()
        who = random.choice(sorted(fight.state.fighters))
        if chance < 0.08:
            add(f"F{step}")
        elif chance < 0.14 and who != "Dummy":
            session.do([RemoveFighter(who=who)])
        elif chance < 0.2:
            session.do([SetValue(subject=who, field="sheet.dexterity", value=random.randrange(4)), SortInitiative()])
        elif chance < 0.26:
            session.do([GrantAction(who=who)])
            owed[round_, who] += 1
        elif session.pause:
            session.answer({})
        elif fight.turn.waiting:
            actor = random.choice(fight.turn.waiting)
            assert not (
                fight.declare(actor) if actor == "Dummy" else fight.declare(actor, "attack", "unarmed", "Dummy")
            )
        else:
            assert not session.do(fight.turn.commands)
        taken = resolved()[1]
        assert all(count <= owed[key] for key, count in taken.items())
        if fight.state.clock.round > round_:
            for fighter in fight.state.fighters:
                assert taken[round_, fighter] == owed[round_, fighter]
                owed[round_ + 1, fighter] = 1
    assert fight.state.clock.round > 2
