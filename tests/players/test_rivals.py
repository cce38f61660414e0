"""Players on two sides: what they see together, and what a side or a character is told alone."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.players.playing import followed_by, named, put, received, told
from tracker.engine.edits import AddSide, RemoveFighter
from tracker.engine.history import History
from tracker.engine.state import Side, ordered
from tracker.games.masquerade.rules.certificates import HandOver
from tracker.players.readers import Alliance, all_players, of_named_fighter, of_named_sides
from tracker.players.viewer import Viewer
from tracker.scripts.loading import open_file
from tracker.session import Session
from ui.cli import main

SHOOT_OUT = Path(__file__).parents[1] / "inputs" / "shoot-out.encounter"
SHERIFF, HUNTER, GUARD = "Шериф Громов", "Охотник Матвей", "Охранник Семён"
SECRETS = {
    "blood": lambda who: replace(who, blood=who.blood + 1),
    "willpower": lambda who: replace(who, willpower=who.willpower + 1),
    "intuition": lambda who: replace(who, sheet=replace(who.sheet, abilities={**who.sheet.abilities, "lore": 3})),
    "columns": lambda who: replace(who, columns={"Игрок": "Иванов", "Клан": "Носферату"}),
    "notes": lambda who: replace(who, notes="Diablerist"),
}


@pytest.fixture
def session():
    session = open_file(SHOOT_OUT, 1).session
    put(session, ordered(session.state.sides)[1], "players", True)
    return session


def replayed(session, name, change):
    """The same fight, with the same dice, from a start in which one fighter is changed."""
    start = session.history.start
    who = next(fighter for fighter in start.fighters.values() if fighter.name == name)
    twin = Session(session.rules, History(replace(start, fighters={**start.fighters, who.id: change(who)})))
    for step in session.history.effective:
        assert twin.do(step.commands) is None
        while twin.pause:
            twin.answer(step.answers)
    return twin


def members(session, index):
    side = ordered(session.state.sides)[index]
    return [fighter for fighter in ordered(session.state.fighters) if fighter.side == side.id]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("name", [SHERIFF, HUNTER])
def test_a_secret_of_either_side_changes_nothing_for_the_players_or_for_another_character(session, name, secret):
    plain, twin = replayed(session, name, lambda who: who), replayed(session, name, SECRETS[secret])
    assert twin.state != plain.state
    for viewer in (all_players(plain), of_named_fighter(plain, "Волк"), of_named_fighter(plain, GUARD)):
        assert received(twin, viewer) == received(plain, viewer)


@pytest.mark.parametrize("name", [SHERIFF, GUARD])
def test_a_certificate_s_ammunition_is_known_only_to_its_holders_even_as_it_changes_hands(session, name):
    def handed_over(fired):
        who = named(session, name)
        gun = next(card for id_ in who.sheet.cards if (card := session.state.cards[id_]).magazine)
        twin = followed_by(session, rows=[replace(gun, number="7"), replace(who, fired={gun.id: fired})])
        assert twin.do([HandOver(who=who.id, card=gun.id, to=named(session, "Крыса").id)]) is None
        return twin

    one, other = handed_over(2), handed_over(3)
    for viewer in (all_players(one), of_named_fighter(one, "Волк"), of_named_fighter(one, HUNTER)):
        assert received(one, viewer) == received(other, viewer)
    receiver = of_named_fighter(one, "Крыса")
    assert told(one, receiver) != told(other, receiver)


def test_a_side_that_has_emptied_still_counts(session):
    session.do([RemoveFighter(who=who.id) for who in members(session, 1)])
    assert all_players(session) == Viewer.public()


def test_a_side_that_all_have_deserted_still_counts(session):
    for who in members(session, 1):
        put(session, who, "side", named(session, SHERIFF).side)
    assert all_players(session) == Viewer.public()


def test_a_side_on_which_nobody_has_stood_does_not_count():
    session = open_file(SHOOT_OUT, 1).session
    session.do([AddSide(side=Side(id="late", name="Latecomers", players=True))])
    assert all_players(session) == Viewer.of_sides(named(session, SHERIFF).side)


def test_a_turncoat_s_past_stays_secret_from_the_new_side(session):
    squad = of_named_sides(session, ["отряд"])
    first_round = received(session, squad)[1]
    put(session, named(session, GUARD), "side", named(session, SHERIFF).side)
    assert received(session, squad)[1] == first_round
    assert "Пистолет ПМ №108: 7/8" in told(session, squad)


def test_an_alliance_covers_neither_a_further_side_nor_another_fight(session):
    alliance = Alliance()
    alliance.make(session)
    assert all_players(session, alliance) == Viewer.of_sides(*session.state.sides)
    elsewhere = Session(session.rules, History(replace(session.state, id="another")))
    assert all_players(elsewhere, alliance) == Viewer.public()
    session.do([AddSide(side=Side(id="third", name="Sabbat", players=True))])
    put(session, named(session, GUARD), "side", "third")
    assert all_players(session, alliance) == Viewer.public()


@pytest.mark.parametrize(
    ("flags", "counted"),
    [
        ([], {SHERIFF, "Волк", GUARD}),
        (["--players"], {SHERIFF, "Волк"}),
        (["--public"], set()),
        (["--side", "тореадоры"], {GUARD}),
        (["--side", "Отряд", "--side", "Тореадоры"], {SHERIFF, "Волк", GUARD}),
        (["--character", "волк"], {"Волк"}),
    ],
)
def test_the_command_line_reports_to_each_kind_of_reader(capsys, flags, counted):
    assert main(["report", str(SHOOT_OUT), *flags]) == 0
    rows = capsys.readouterr().out.partition("== Standing ==")[2].splitlines()
    with_numbers = {row.partition(":")[0].strip() for row in rows if "/" in row}
    assert with_numbers & {SHERIFF, "Волк", GUARD} == counted


@pytest.mark.parametrize(("flag", "listed"), [("--side", "Тореадоры"), ("--character", SHERIFF)])
def test_a_reader_s_name_is_never_guessed(capsys, flag, listed):
    assert main(["report", str(SHOOT_OUT), flag, listed[:5]]) != 0
    printed = capsys.readouterr()
    assert not printed.out
    assert listed in printed.err
