"""What an enemy lays on a zone, or gives off by a trauma, tells the players none of its numbers."""

import pytest

from tests.on_show import FORGED, named, put, session_of
from tests.players.test_condition_secrets import seen, written
from tracker.engine.edits import MoveToken
from tracker.players.building import view_of
from tracker.players.viewer import Viewer


@pytest.mark.parametrize(
    ("source", "details"), [("Boss", ""), ("", ""), ("Болт", " (level 7 · for this round and 8 more rounds)")]
)
def test_the_level_and_length_on_a_zone_are_for_the_side_that_laid_it(source, details):
    session = session_of()
    put(session, "Yard", "Огонь", level=7, rounds=9, source=source and named(session.state, source).id)
    assert f"Yard: Огонь is applied{details}\n" in written(session, Viewer.players(session.state))
    assert "Yard: Огонь is applied (level 7 · for this round and 8 more rounds)\n" in written(session, Viewer.gm())


def test_an_enemy_s_aura_from_a_trauma_changes_nothing_in_the_players_round():
    script = FORGED.replace('cards = ["Looming"]', 'heavy_traumas = [{ name = "Dread" }]')
    session = session_of(script.replace("modifiers = { ap = -1 }", 'forbids = ["acting"]'))
    session.do(session.rules.turn(session.state).commands)
    boss, bolt = named(session.state, "Boss"), named(session.state, "Болт")
    session.do([MoveToken(who=boss.id, place=bolt.place)])
    assert bolt.id not in view_of(session, Viewer.gm()).waiting
    assert view_of(session, Viewer.players(session.state)).hint == "Yet to declare: Болт, Шило."
    assert "Dread" not in seen(session)
