"""The numbers behind the charts."""

import pytest

from tests.fights import GAMES as BOTH
from tests.fights import played
from tests.odds.staging import Stage
from tracker.games import GAMES
from tracker.odds.model import odds_model
from tracker.odds.progress import fight_progress


def test_falls_traumas_overheat_and_damage_are_where_they_happened():
    cards = [{"name": "Burn", "effects": [{"damage": 5}, {"overheat": 2, "on": "self"}]}]
    stage = Stage("forged", {"A1": {}, "B1": {"hp": 4}, "B2": {}}, cards=cards)
    stage.declare("A1", "Burn", "B1")
    stage.resolve()
    stage.resolve()
    burner, victim, bystander = fight_progress(stage.rules, stage.session.history).tracks
    assert [(point.time, point.vitals[:2]) for point in burner.points] == [(0, (12, 0)), (0.5, (12, 2)), (1.5, (10, 1))]
    assert [(point.round, point.marks) for point in victim.points] == [(0, ()), (1, ("fall", "injury")), (2, ())]
    assert [(each.dealt, each.taken) for each in (burner, victim, bystander)] == [(5, 2), (0, 5), (0, 0)]


def test_a_masquerade_rounds_last_blow_belongs_to_that_round():
    stage = Stage("masquerade", {"A1": {"strength": 5, "abilities": {"brawl": 10}}, "B1": {}})
    stage.declare("A1", "unarmed", "B1")
    stage.declare("B1", "", action="pass")
    stage.session.do(stage.rules.turn(stage.state).commands)
    stage.session.answer({})
    last = fight_progress(stage.rules, stage.session.history).tracks[1].points[-1]
    assert (stage.state.clock.round, last.round, last.vitals.health) == (2, 1, 4)


@pytest.mark.parametrize("game", BOTH)
@pytest.mark.parametrize("seed", range(4))
def test_each_point_is_true_of_its_moment(game, seed):
    session = played(game, seed)
    tracks = fight_progress(session.rules, session.history).tracks
    assert {track.fighter.id for track in tracks} == set(session.state.fighters)
    for track in tracks:
        assert [each.time for each in track.points] == sorted({each.time for each in track.points})
        assert track.points[-1].vitals == odds_model(GAMES[game]).vitals(track.fighter)
        for point in track.points:
            assert point.vitals == odds_model(GAMES[game]).vitals(
                session.history.state_after(point.moment).fighters[track.fighter.id]
            )
