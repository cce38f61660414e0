"""Drafting a round: whom it is for, what it may know, and that the rules accept all of it."""

import pytest
from msgspec.structs import replace

from tests.fights import GAMES, played
from tests.odds.drafts import commands, declared, draft, drafted
from tests.odds.staging import Stage
from tests.random_conditions import random_session
from tracker.engine.edits import SetValue, add_copies
from tracker.engine.rounds import Aim, Declare
from tracker.errors import InputError
from tracker.odds.drafting import draft_round, gms_fighters
from tracker.orders.plan import Plan
from tracker.orders.repeat import repeat

BOXER = {"strength": 5, "abilities": {"brawl": 6}}


def stage_of(game, **own):
    base = BOXER if game == "masquerade" else {}
    return Stage(game, {name: base | own.get(name, {}) for name in ("A1", "A2", "B1", "B2")})


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_fighters_are_those_off_the_players_side_and_not_left_to_the_gm(game):
    stage = stage_of(game, B2={"habit": "manual"})
    assert gms_fighters(stage.state) == [stage.id("B1")]
    assert drafted(stage, "B2")


@pytest.mark.parametrize("game", GAMES)
def test_one_who_has_declared_keeps_just_that(game):
    stage = stage_of(game)
    stage.declare("B1", "melee" if game == "forged" else "unarmed", "A2")
    before = declared(stage, "B1")
    draft(stage, "B1", "B2")
    assert declared(stage, "B1") == before
    assert declared(stage, "B2")
    assert not commands(stage, "B1", "B2")


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_enemy_changes_nothing(game):
    stage = stage_of(game)
    assert any("A1" in play for play in drafted(stage, "B1", "B2"))
    stage.session.do([SetValue(subject=stage.id("A1"), field="hidden", value=True)])
    base = BOXER if game == "masquerade" else {}
    assert drafted(stage, "B1", "B2") == drafted(Stage(game, dict.fromkeys(("A2", "B1", "B2"), base)), "B1", "B2")


def opened(session):
    plan = Plan(session.rules, session.state)
    plan.open_round()
    return plan


def members(state, side):
    return [fighter.id for fighter in state.fighters.values() if fighter.side == side]


def plays(made):
    return [replace(command.declaration, id="") for command in made if isinstance(command, Declare)]


@pytest.mark.parametrize("seed", range(25))
def test_it_does_not_peek_at_the_other_sides_declarations(seed):
    plan = opened(random_session("forged", seed))
    one, other = list(plan.state.sides)[:2]
    blind = plays(draft_round(plan.rules, plan.state, members(plan.state, one)))
    assert plan.attempt(draft_round(plan.rules, plan.state, members(plan.state, other))) is None
    assert plays(draft_round(plan.rules, plan.state, members(plan.state, one))) == blind


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_accept_a_draft_at_any_moment(game):
    made = 0
    for seed in range(25):
        for session in (random_session(game, seed), played(game, seed, actions=10 + 3 * seed)):
            if not session.state.clock.ended:
                plan = opened(session)
                drafts = draft_round(plan.rules, plan.state, list(plan.state.fighters))
                assert plan.attempt(drafts) is None
                made += len(drafts)
    assert made > 100


def test_a_repeated_draft_is_drafted_afresh_unless_the_gm_had_changed_it():
    stage = Stage("forged", {"A1": {"max_hp": 40}, "A2": {"max_hp": 50}, "B1": {"ap": 1}, "B2": {"ap": 1}})
    draft(stage, "B1", "B2")
    changed = next(id_ for id_, play in stage.state.declarations.items() if play.who == stage.id("B2"))
    stage.session.do([Aim(declaration=changed, at=stage.id("A2"))])
    stage.resolve()
    plan = Plan(stage.rules, stage.state)
    repeat(plan, stage.session.history.effective, list(stage.state.fighters))
    stage.session.do([*plan.commands, SetValue(subject=stage.id("A1"), field="fled", value=True)])
    kept = [play for play in stage.state.declarations.values() if play.who == stage.id("B2")]
    assert declared(stage, "B1") == ["Melee Attack A1"]
    draft(stage, "B1", "B2")
    assert declared(stage, "B1") == ["Melee Attack A2"]
    assert [play for play in stage.state.declarations.values() if play.who == stage.id("B2")] == kept


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_has_the_habit_that_a_script_gave(game):
    stage = stage_of(game, B1={"habit": "guard"})
    (add,) = add_copies(stage.state, stage.rules.unhurt(stage.state.fighters[stage.id("B1")]))
    assert add.fighter.sheet.habit == "guard"
    with pytest.raises(InputError, match="habit"):
        stage_of(game, B1={"habit": "rash"})
