"""A correction stores only what differs, and gives back exactly the steps that were played again."""

import json
from random import Random

import msgspec
import pytest

from tests.benchmarks.playing import fight
from tests.fights import GAMES, played
from tests.storage import kept
from tests.storage.moments import moment
from tests.test_correction import reopened, rolls
from tracker import correction
from tracker.correction import Amendment
from tracker.engine.edits import RemoveFighter, SetValue
from tracker.engine.revisions import replacements_of, revisions_between
from tracker.engine.state import ordered
from tracker.engine.steps import StepOf
from tracker.errors import InputError
from tracker.storage import encounter


def correct(session, amendment):
    corrected = correction.replay(session, amendment, {})
    correction.accept(session, corrected)
    return corrected


def without_a_fighter(session, step=1):
    return Amendment(step, insertions={step: [RemoveFighter(who=ordered(session.state.fighters)[0].id)]})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_any_steps_can_be_made_out_of_any_others(game, seed):
    old, other = (played(game, seed + offset).history.effective for offset in (0, 1))
    for new in (other, old, old[::2], old[::-1], [*other[:5], *old], []):
        step = StepOf(commands=(), patch={}, keeps=0, revisions=revisions_between(old, new))
        assert replacements_of(step, old) == new


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_stacked_corrections_come_back_from_a_file_step_for_step(game, seed):
    session = played(game, seed)
    stories = [list(session.history.effective)]
    for step in (3, 1, 5):
        corrected = correct(session, without_a_fighter(session, step))
        assert session.history.effective[step:-1] == corrected.steps
        stories.append(list(session.history.effective))
    session = reopened(session)
    for story in reversed(stories):
        assert session.history.effective == story
        session.undo()


@pytest.mark.parametrize(("kind", "share"), [("roll", 0.01), ("sheet", 0.05), ("fighter", 0.15)])
def test_a_correction_of_the_first_round_stores_a_small_share_of_the_fight(kind, share):
    session = fight(40, steps=600)
    number, key, rolled = rolls(session)[0]
    dice = correction.questions_of(session, number)[key].dice
    other = next(roll for seed in range(99) if (roll := dice.roll(Random(seed))).total != rolled.total)
    tougher = SetValue(subject=ordered(session.state.fighters)[0].id, field="sheet.max_hp", value=30)
    amendments = {
        "roll": Amendment(number, {key: other}),
        "sheet": Amendment(1, insertions={1: [tougher]}),
        "fighter": without_a_fighter(session),
    }
    before = len(encounter.encode(session))
    correct(session, amendments[kind])
    assert 0 < len(encounter.encode(session)) - before < share * before


@pytest.mark.parametrize("game", GAMES)
def test_a_file_with_whole_replacements_can_be_corrected_again(game):
    session = kept.load(kept.SAVES / f"{game}-corrected-1.encounter")
    assert any(step.replacements for step in session.history.steps)
    correct(session, without_a_fighter(session))
    assert session.history.steps[-1].revisions
    back = reopened(session)
    assert (moment(back), back.history.effective) == (moment(session), session.history.effective)


@pytest.mark.parametrize(
    "revisions",
    [
        [{"base": 10**6}],
        [{"base": 0, "count": 10**9}],
        [{"base": 0}, {"base": 0}],
        [{"base": 0, "events": [999]}],
        [{"events": [0]}],
        [{"base": 0, "omits": {"nothing": []}}],
    ],
    ids=str,
)
def test_a_revision_of_what_is_not_there_is_refused(revisions):
    session = fight(4, steps=3)
    session.supersede(0, session.history.effective[:1], session.history.state_after(1))
    content = json.loads(encounter.encode(session))
    encounter.decode(msgspec.json.encode(content).decode())
    content["steps"][-1]["revisions"] = revisions
    with pytest.raises(InputError, match="contradicts itself"):
        encounter.decode(json.dumps(content))
