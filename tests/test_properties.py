"""What holds in every fight of either game."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.fights import GAMES, played, random_draft, random_fight
from tracker.engine.history import History
from tracker.engine.questions import Roll, Ruling
from tracker.engine.rounds import declaring
from tracker.engine.state import ordered
from tracker.storage import encounter
from tracker.table import Table

pytestmark = pytest.mark.parametrize("game", GAMES)
seeds = st.integers(0, 2**32)


@given(seed=seeds)
def test_undoing_everything_gives_the_start_and_redoing_gives_the_end(game, seed):
    table = played(game, seed)
    table.cancel()
    end = table.state
    assert end != table.history.start
    while table.history.cursor:
        table.undo()
    assert table.state == table.history.start
    for _step in table.history.steps:
        table.redo()
    assert table.state == end


@pytest.mark.parametrize("seed", range(6))
def test_save_and_load_is_exact_at_every_step(game, seed):
    for table in random_fight(game, seed):
        loaded = encounter.decode(encounter.encode(table).decode())
        assert (loaded.state, loaded.pause, loaded.dice) == (table.state, table.pause, table.dice)
        assert (loaded.history.steps, loaded.history.cursor) == (table.history.steps, table.history.cursor)


@given(seed=seeds)
def test_the_order_of_entry_between_fighters_never_matters(game, seed):
    source, random = played(game, seed, actions=30), Random(seed)
    start = source.state
    plans = {
        fighter.id: [
            replace(draft, id=f"{fighter.id}.{number}")
            for number in range(3)
            if (draft := random_draft(source, random, fighter))
        ]
        for fighter in ordered(start.fighters)
    }

    def outcome():
        table = Table(source.rules, History(start))
        left = {who: list(drafts) for who, drafts in plans.items()}
        turns = [who for who in plans for _draft in plans[who]]
        for who in random.sample(turns, len(turns)):
            table.do(declaring(start, left[who].pop(0)))
        entered = table.history.cursor
        while table.state.clock.round == start.clock.round and (commands := table.rules.turn(table.state).commands):
            table.do(commands)
            while table.pause:
                table.answer(
                    {
                        each.key: each.dice.roll(Random(each.key)) if isinstance(each, Roll) else Ruling(each.default)
                        for each in table.pause.questions
                    }
                )
        return table.state.fighters, [step.events for step in table.history.steps[entered:]]

    assert outcome() == outcome()
