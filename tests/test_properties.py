"""What holds in every fight of either game."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.fights import FIGHTS, played, random_draft, random_fight
from tracker import correction
from tracker.engine.history import History
from tracker.engine.questions import Roll, Ruling
from tracker.engine.rounds import declare_commands
from tracker.engine.state import ordered
from tracker.session import Session
from tracker.storage import encounter

pytestmark = pytest.mark.parametrize("game", FIGHTS)
seeds = st.integers(0, 2**32)


@given(seed=seeds)
def test_undoing_everything_gives_the_start_and_redoing_gives_the_end(game, seed):
    session = played(game, seed)
    session.cancel()
    end = session.state
    assert end != session.history.start
    while session.history.cursor:
        session.undo()
    assert session.state == session.history.start
    for _step in session.history.steps:
        session.redo()
    assert session.state == end


@pytest.mark.parametrize("seed", range(6))
def test_save_and_load_is_exact_at_every_step(game, seed):
    for session in random_fight(game, seed):
        loaded = encounter.decode(encounter.encode(session).decode())
        assert (loaded.state, loaded.pause, loaded.dice) == (session.state, session.pause, session.dice)
        assert (loaded.history.steps, loaded.history.cursor) == (session.history.steps, session.history.cursor)


@given(seed=seeds)
def test_a_correction_that_changes_nothing_leads_to_the_same_fight(game, seed):
    session = played(game, seed)
    replay = correction.replay(session, correction.Amendment(0), {})
    assert (replay.state, replay.skipped_actions, replay.asked) == (session.state, [], {})


def takes_effect_at_once(state, draft):
    """A free power is a step of its own, so it does matter when it is entered."""
    power = getattr(state.cards.get(draft.card), "power", None)
    return bool(power and power.free)


@given(seed=seeds)
def test_the_order_of_entry_between_fighters_never_matters(game, seed):
    source, random = played(game, seed, actions=30), Random(seed)
    start = source.state
    plans = {
        fighter.id: [
            replace(draft, id=f"{fighter.id}.{number}")
            for number in range(3)
            if (draft := random_draft(source, random, fighter)) and not takes_effect_at_once(start, draft)
        ]
        for fighter in ordered(start.fighters)
    }

    def outcome():
        session = Session(source.rules, History(start))
        left = {who: list(drafts) for who, drafts in plans.items()}
        turns = [who for who in plans for _draft in plans[who]]
        for who in random.sample(turns, len(turns)):
            session.do(declare_commands(start, left[who].pop(0)))
        entered = session.history.cursor
        while session.state.clock.round == start.clock.round and (
            commands := session.rules.turn(session.state).commands
        ):
            session.do(commands)
            while session.pause:
                session.answer(
                    {
                        question.key: question.dice.roll(Random(question.key))
                        if isinstance(question, Roll)
                        else Ruling(question.default)
                        for question in session.pause.questions
                    }
                )
        return session.state.fighters, [step.events for step in session.history.steps[entered:]]

    assert outcome() == outcome()
