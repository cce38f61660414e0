from random import Random

import pytest

from tests.fights import GAMES, random_action
from tracker.engine.condition_events import Avoided
from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue
from tracker.engine.history import StepOf
from tracker.engine.rounds import declare_commands
from tracker.engine.state import ordered
from tracker.players.flashes import flashes
from tracker.players.fresh_steps import FreshSteps, Played
from tracker.players.viewer import Viewer
from tracker.scripts.loading import sample


def named(session, name):
    return next(fighter for fighter in session.state.fighters.values() if fighter.name == name)


def seen(session, played, viewer=None):
    found = flashes(session.rules, [played], viewer or Viewer.players(session.state))
    return {session.state.name_of(id_): [flash.text for flash in signs] for id_, signs in found.items()}


def play(session, *commands):
    fresh = FreshSteps(session)
    assert session.do(commands) is None
    session.answer({})
    return fresh.take(session)


def test_blows_add_up_and_healing_blocks_and_falls_are_told_apart():
    session = sample("forged")
    harm, heal = session.rules.harm, session.rules.heal
    bolt, cutter = named(session, "Bolt"), named(session, "Cutter 1")
    twice = play(
        session, harm((bolt.id,), Dice(bonus=3)), harm((bolt.id,), Dice(bonus=4)), heal((bolt.id,), Dice(bonus=2))
    )
    assert seen(session, twice) == {"Bolt": ["−7", "+2"]}
    assert seen(session, play(session, harm((bolt.id,), Dice(bonus=0)))) == {"Bolt": ["block"]}
    assert seen(session, play(session, harm((bolt.id,), Dice(bonus=11)))) == {"Bolt": ["−11", "falls"]}
    assert seen(session, play(session, harm((cutter.id,), Dice(bonus=99)))) == {"Cutter 1": ["−99", "dies"]}


def test_an_avoided_hit_is_a_miss():
    session = sample("forged")
    avoided = Avoided(actor=named(session, "Cutter 1").id, target=named(session, "Bolt").id, card="")
    played = Played((StepOf(commands=(), events=(avoided,), patch={}),), session.state, session.state)
    assert seen(session, played) == {"Bolt": ["miss"]}


def test_in_masquerade_only_the_gm_sees_an_enemy_heal():
    session = sample("masquerade")
    foe = named(session, "Dukt")
    assert seen(session, play(session, session.rules.harm((foe.id,), Dice(bonus=2))), Viewer.gm()) == {"Dukt": ["−2"]}
    healed = play(session, session.rules.heal((foe.id,), Dice(bonus=1)))
    assert seen(session, healed, Viewer.gm()) == {"Dukt": ["+1"]}
    assert seen(session, healed) == {}


def test_a_blow_aimed_at_a_hidden_fighter_flashes_for_the_gm_alone_even_if_the_same_step_reveals_it():
    session = sample("forged")
    rules, bolt, foe = session.rules, named(session, "Bolt"), named(session, "Cutter 1")
    session.do([SetValue(subject=foe.id, field="hidden", value=True)])
    draft = next(offer.draft for offer in rules.offers(session.state, bolt) if offer.title == "Melee Attack")
    session.do(declare_commands(session.state, rules.aim(session.state, draft, foe.id)))
    played = play(session, *rules.turn(session.state).commands, SetValue(subject=foe.id, field="hidden", value=False))
    assert list(seen(session, played, Viewer.gm())) == ["Cutter 1"]
    assert seen(session, played) == {}


@pytest.mark.parametrize("game", GAMES)
def test_in_random_play_nothing_flashes_on_the_hidden(game):
    session, random = sample(game), Random(3)
    session.random = Random(3)
    session.do(
        [SetValue(subject=fighter.id, field="hidden", value=True) for fighter in ordered(session.state.fighters)[::2]]
    )
    fresh, kept_back = FreshSteps(session), 0
    for _action in range(200):
        random_action(session, random)
        if played := fresh.take(session):
            hidden = {fighter.name for fighter in session.state.fighters.values() if fighter.hidden}
            assert not hidden & seen(session, played).keys()
            kept_back += len(hidden & seen(session, played, Viewer.gm()).keys())
    assert kept_back
