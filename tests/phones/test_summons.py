"""A player plays the fighters that their character has summoned."""

import pytest

from tests.phones.seated import Room
from tests.players.playing import named, put
from tracker.scripts.loading import play_script

FIGHT = """
rules = "forged"
templates = [{ name = "Turret", max_hp = 6, ap = 1, regenerates = false }]
cards = [{ name = "Deploy", target = "self", effects = [{ summon = "Turret" }] }]
fighters = [
  { name = "Nut", side = "Gang", max_hp = 12, ap = 1, cards = ["Deploy"] },
  { name = "Awl", side = "Gang", max_hp = 12, ap = 1, cards = ["Deploy"] },
  { name = "Boss", side = "Patrol", max_hp = 20, ap = 1 },
]
rounds = [{ plays = [{ who = "Nut", card = "Deploy" }] }]
"""


@pytest.fixture
def room(home):
    session = play_script(FIGHT, seed=1).session
    while session.state.clock.round < 2:
        advance(session)
    return Room(session, home)


def advance(session):
    session.do(session.rules.turn(session.state).commands)


def with_the_turret(room):
    nut = room.seat("Nut")
    assert nut.send("look", who=nut.id_of("Turret 1")).status == 200
    return nut


def test_the_summoner_declares_withdraws_and_rolls_for_it(room):
    session, nut = room.desk.session, with_the_turret(room)
    assert (nut.view.hand.name, nut.view.hand.meters[0].text) == ("Turret 1", "6/6")
    nut.declare("Ranged Attack", "Boss")
    (play,) = nut.plays()
    assert nut.send("withdraw", declaration=play.declarations[-1]).status == 200
    nut.declare("Melee Attack", "Boss")
    (declared,) = session.state.declarations.values()
    assert (session.state.name_of(declared.who), declared.author) == ("Turret 1", "Nut")

    nut.send("look", who=nut.id_of("Nut"))
    advance(session)
    (ask,) = nut.view.asks
    assert ask.title == "Turret 1: Melee Attack → Boss"
    nut.send("answer", question=ask.key, value="3")
    assert named(session, "Boss").hp == 17


def test_another_who_holds_the_same_card_has_no_say_and_sees_no_numbers(room):
    nut, awl = with_the_turret(room), room.seat("Awl")
    turret, intent = nut.id_of("Turret 1"), nut.intent("Melee Attack", "Boss")
    assert next(person for person in awl.view.fighters if person.id == turret).bar is None
    assert (awl.send("look", who=turret).status, awl.send("declare", **intent).status) == (403, 403)
    nut.send("declare", **intent)
    assert awl.poll() is None
    assert awl.send("withdraw", declaration=nut.plays()[0].declarations[-1]).status == 403


@pytest.mark.parametrize("field", ["hidden", "side", "fled"])
def test_a_summon_that_is_hidden_turned_or_gone_is_the_gm_s_again(room, field):
    session, nut = room.desk.session, with_the_turret(room)
    intent = nut.intent("Melee Attack", "Boss")
    put(session, named(session, "Turret 1"), field, named(session, "Boss").side if field == "side" else True)
    assert (nut.view.hand.name, len(nut.view.crew)) == ("Nut", 1)
    assert nut.send("declare", **intent).status == 403
