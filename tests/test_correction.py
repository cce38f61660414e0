from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.fights import GAMES, played
from tracker import correction
from tracker.correction import Amendment
from tracker.engine.dice import Rolled
from tracker.engine.edits import SetValue
from tracker.engine.history import History
from tracker.engine.rounds import Aim
from tracker.scripts.loading import play_script
from tracker.session import Session
from tracker.storage import encounter
from tracker.wording.differences import differences, skipped_text
from tracker.wording.log import log_text

FORGED = """
rules = "forged"
fighters = [
  { name = "Bolt", side = "gang", max_hp = 12, ap = 3 },
  { name = "Cutter", side = "foes", max_hp = 12, hp = 4, ap = 3 },
  { name = "Guard", side = "foes", max_hp = 12, ap = 3 },
]
[[rounds]]
plays = [{ who = "Bolt", card = "melee", target = "Cutter", rolls = [2] }]
[[rounds]]
plays = [{ who = "Cutter", card = "melee", target = "Bolt", rolls = [3] }]
[[rounds]]
plays = [{ who = "Guard", card = "melee", target = "Bolt", rolls = [4] }]
"""
MASQUERADE = """
rules = "masquerade"
weapons = [{ name = "Axe", kind = "melee", ability = "melee", modifier = 5 }]
[[fighters]]
name = "Rita"
side = "a"
strength = 4
dexterity = 5
stamina = 2
intuition = 1
weapons = ["Axe"]
[[fighters]]
name = "Dukt"
side = "b"
strength = 3
dexterity = 2
stamina = 2
intuition = 2
[[rounds]]
plays = [{ who = "Rita", attack = "Axe", target = "Dukt", roll = 1 }]
"""


def rolls(session):
    steps = enumerate(session.history.effective)
    return [
        (number, key, answer)
        for number, step in steps
        for key, answer in step.answers.items()
        if isinstance(answer, Rolled)
    ]


def reopened(session):
    return encounter.decode(encounter.encode(session).decode())


@pytest.mark.parametrize("game", GAMES)
@given(seed=st.integers(0, 2**32))
def test_correcting_a_roll_to_the_value_it_had_changes_nothing(game, seed):
    session = played(game, seed)
    assume(rolls(session))
    number, key, rolled = Random(seed).choice(rolls(session))
    before = (session.state, list(session.history.steps))
    result = correction.replay(session, Amendment(number, {key: rolled}), {})
    assert (result.state, result.steps) == (session.state, session.history.effective[number:])
    assert (result.skipped_actions, result.asked) == ([], {})
    correction.accept(session, result)
    assert (session.state, session.history.steps) == before


@pytest.mark.parametrize("game", GAMES)
@given(seed=st.integers(0, 2**32))
def test_corrections_stack_survive_a_file_and_undo(game, seed):
    session, random = played(game, seed), Random(seed)
    session.cancel()
    cursor, original = session.history.cursor, (session.state, log_text(session))
    for _correction in range(2):
        assume(rolls(session))
        number, key, _rolled = random.choice(rolls(session))
        rolled = correction.questions_of(session, number)[key].dice.roll(random)
        correction.accept(session, correction.replay(session, Amendment(number, {key: rolled}), {}))
        assert session.history.state_after(len(session.history.effective)) == session.state
    session = reopened(session)
    while session.history.cursor > cursor:
        session.undo()
    assert (session.state, log_text(session)) == original


def test_a_harder_blow_fells_the_victim_loses_its_action_and_needs_new_rolls():
    session = play_script(FORGED).session
    number, key, _rolled = rolls(session)[0]
    supplied = {"2/f2": Rolled(1)}
    result = correction.replay(session, Amendment(number, {key: Rolled(4)}), supplied)

    assert [prompt.title for _question, prompt in result.asked.values()] == ["Cutter regenerates"] * 2
    assert [skipped_text(action, session.rules.labels(session.state)) for action in result.skipped_actions] == [
        "Round 2: Cutter: Melee Attack. The fighter is unconscious or dead."
    ]
    assert "Bolt: HP 5 → 8" in differences(session.rules, session.state, result.state)
    assert result.state.fighters["f2"].hp == 1 + supplied["3/f2"].total


def test_another_target_takes_the_same_roll():
    session = play_script(FORGED).session
    number = rolls(session)[0][0]
    result = correction.replay(session, Amendment(number, insertions={number: [Aim(declaration="d1.1", at="f3")]}), {})
    assert differences(session.rules, session.state, result.state) == ["Cutter: HP 2 → 4", "Guard: HP 12 → 10"]


def test_he_was_wearing_a_vest():
    session = play_script(MASQUERADE).session
    vest = SetValue(subject="f2", field="sheet.armour", value=3)
    result = correction.replay(session, Amendment(0, insertions={0: [vest]}), {})
    assert differences(session.rules, session.state, result.state) == [
        "Dukt: torpor → wounded; Armour 0 → 3; Medium wounds 7 → 4; Days of torpor 1 → 0; Actions left 0 → 1"
    ]
    session.do(correction.adjustments(session.state, session.state, result.state))
    assert session.state.fighters == result.state.fighters
    assert "Rita hits Dukt: 7 medium" in log_text(session)


def test_an_attack_still_lands_when_a_corrected_sheet_moves_its_slot():
    session = play_script(MASQUERADE).session
    quicker = SetValue(subject="f1", field="sheet.intuition", value=4)
    assert (
        correction.replay(session, Amendment(0, insertions={0: [quicker]}), {}).state.fighters["f2"].wounds.medium == 7
    )


def test_a_result_that_todays_rules_would_not_give_is_kept_and_told_apart():
    session = play_script(FORGED).session
    *earlier, last = session.history.steps
    bolt = replace(session.state.fighters["f1"], hp=1)
    older = Session(
        session.rules,
        History(
            session.history.start,
            [*earlier, replace(last, patch=last.patch | {"fighters": {"f1": bolt}})],
            session.history.cursor,
        ),
    )
    older = reopened(older)
    assert older.state.fighters["f1"].hp == 1
    assert differences(older.rules, older.state, correction.replay(older, Amendment(0), {}).state) == ["Bolt: HP 1 → 5"]


def test_rewinding_through_a_correction_is_undoable():
    session = play_script(FORGED).session
    number, key, _rolled = rolls(session)[0]
    correction.accept(session, correction.replay(session, Amendment(number, {key: Rolled(3)}), {}))
    corrected = session.state
    session.rewind(number + 1)
    assert (session.state.clock.round, session.state.fighters["f2"].hp) == (1, 1)
    session.undo()
    assert session.state == corrected


def test_an_ability_is_corrected_like_any_other_value():
    session = play_script(MASQUERADE.replace("roll = 1", "roll = 5")).session
    trained = SetValue(subject="f1", field="sheet.abilities.melee", value=2)
    result = correction.replay(session, Amendment(0, insertions={0: [trained]}), {})
    assert "Rita: Melee 0 → 2" in differences(session.rules, session.state, result.state)
    correction.accept(session, result)
    assert "Rita: Melee 0 → 2" in log_text(reopened(session))
    assert session.state.fighters["f2"].wounds.medium == 7


def test_an_attack_still_lands_when_its_slot_is_corrected_just_before_it():
    session = play_script(MASQUERADE).session
    ((step, _key, _rolled),) = rolls(session)
    amendment = Amendment(step, insertions={step: [SetValue(subject="f1", field="initiative", value=9)]})
    assert correction.replay(session, amendment, {}).state.fighters["f2"].wounds == session.state.fighters["f2"].wounds


def test_a_tie_that_a_correction_breaks_resolves_from_the_highest_slot():
    tied = MASQUERADE.replace("dexterity = 2", "dexterity = 4").replace(
        "roll = 1 }]", 'roll = 1 }, { who = "Dukt", attack = "unarmed", target = "Rita", roll = 1 }]'
    )
    amendment = Amendment(0, insertions={0: [SetValue(subject="f2", field="initiative", value=9)]})
    corrected = correction.replay(play_script(tied).session, amendment, {})
    actors = [event.actor for step in corrected.steps for event in step.events if event.roll_key]
    assert (actors, corrected.skipped_actions) == (["f2", "f1"], [])
