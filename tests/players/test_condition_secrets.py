"""What the players and the GM are told of conditions."""

import dataclasses

import msgspec
import pytest

from tests.on_show import FORGED, named, put, session_of
from tracker.engine.edits import MoveToken, SetValue
from tracker.engine.in_force import in_force
from tracker.engine.views import Badge
from tracker.players.building import view_of
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from ui.cli import main


def telltale(script=FORGED):
    """A fight whose statuses name every condition in force, as a game's own numbers might betray them."""
    session = session_of(script)
    rules = session.rules

    def status(state, fighter):
        active = (found for found in in_force(rules.conditions, state).on(fighter) if found.condition.modifiers)
        return rules.status(state, fighter)._replace(badges=tuple(Badge(found.card.name) for found in active))

    session.rules = dataclasses.replace(rules, status=status)
    return session


def seen(session, viewer=None):
    return msgspec.json.encode(view_of(session, viewer or Viewer.players(session.state))).decode()


def written(session, viewer):
    return FORMATS["text"].write(report(view_of(session, viewer)))


def test_levels_and_limits_are_only_for_the_viewer_s_own():
    session = session_of()
    put(session, "Болт", "Щит", level=6, rounds=2)
    put(session, "Boss", "Marked", level=7777, rounds=8888, uses=5555)
    put(session, "Yard", "Огонь", rounds=3)
    text = written(session, Viewer.players(session.state))
    assert all(part in text for part in ("Щит 6 (through round 2)", "Плавильня · Marked\n", "Yard: Огонь\n"))
    assert not any(number in seen(session) for number in ("7777", "8888", "5555"))


@pytest.mark.parametrize("bearer", ["Болт", "Boss", "Yard"])
def test_a_secret_condition_changes_nothing_that_the_players_get(bearer):
    session = telltale()
    before = seen(session)
    put(session, bearer, "Marked", secret=True)
    assert seen(session) == before
    put(session, bearer, "Marked")
    assert "Marked" in seen(session)


def test_a_passive_with_a_secret_condition_does_not_show_on_its_holder():
    script = FORGED.replace('if = "below_half"', "secret = true")
    assert "Rage" in seen(telltale(script), Viewer.gm())
    assert "Rage" not in seen(telltale(script))


@pytest.mark.parametrize("giver", ['cards = ["Looming"]', 'heavy_traumas = [{ name = "Dread" }]'])
@pytest.mark.parametrize("hidden", [False, True])
def test_an_enemy_s_aura_does_not_show_on_those_in_it(giver, hidden):
    session = telltale(FORGED.replace('cards = ["Looming"]', giver))
    boss, bolt = named(session.state, "Boss"), named(session.state, "Болт")
    session.do([SetValue(subject=boss.id, field="hidden", value=hidden), MoveToken(who=boss.id, place=bolt.place)])
    assert view_of(session, Viewer.gm()).fighters[0].status.badges == (Badge("Dread"),)
    assert "Dread" not in seen(session)
    assert "Looming" not in seen(session)


def test_what_a_hidden_fighter_lays_on_a_zone_shows_only_once_it_is_revealed():
    session = telltale()
    boss = named(session.state, "Boss").id
    session.do([SetValue(subject=boss, field="hidden", value=True)])
    before = seen(session)
    put(session, "Yard", "Marked", source=boss)
    assert seen(session) == before
    session.do([SetValue(subject=boss, field="hidden", value=False)])
    assert "Marked" in seen(session)


def laden():
    session = session_of()
    put(session, "Болт", "Marked", level=2, secret=True, source=named(session.state, "Boss").id, rounds=1)
    put(session, "Yard", "Огонь", rounds=3)
    return session


def test_the_gm_s_report_has_everything():
    text = written(laden(), Viewer.gm())
    assert (
        "Marked 2 (source: Boss, through round 1, secret) · Rage (passive: Temper, dormant) · Огонь (zone: Yard)"
        in text
    )
    assert "Yard: Огонь (through round 3)" in text


def test_show_lists_them(tmp_path, capsys):
    path = tmp_path / "fight.toml"
    script = FORGED.replace('ap = 2, zone = "Плавильня" }', 'ap = 2, zone = "Плавильня", conditions = { Marked = 2 } }')
    path.write_text('zone_conditions = { Yard = { "Огонь" = 1 } }\n' + script, "utf-8")
    assert main(["show", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "Marked 2 (until the fight ends)" in lines[3]
    assert lines[-1] == "Yard: Огонь (until the fight ends)"
