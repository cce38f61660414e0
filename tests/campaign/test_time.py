"""Time passing for a whole cast."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.casts import RULES, Game, add, put, wound
from tests.libraries import do
from tracker.campaign.changes import history_of
from tracker.campaign.edits import undo, with_retired
from tracker.campaign.nights import absence_of, time_has_passed_since
from tracker.engine.history import History
from tracker.engine.rounds import EndFight
from tracker.errors import InputError
from tracker.games.masquerade.cast_time import CastTime, Plan, Span, outcome_of
from tracker.games.masquerade.rules.downtime import Sleep
from tracker.games.masquerade.rules.state import Wounds
from tracker.importing.cast_table import CastTable
from tracker.session import Session


@pytest.fixture
def game():
    return Game()


def let_pass(game, span, *choices):
    time = CastTime(game.file.content)
    time.span = span
    for choice in choices:
        time.choose(*choice)
    shown = {member.id: time.outcome(member).fighter for member in time.members}
    game.file.change(lambda campaign: time.passed())
    assert {id_: game[id_] for id_ in shown} == shown
    return time


def test_a_day_heals_everyone_at_its_price_and_is_one_undo_step(game):
    game.edit("Ann", wounds=Wounds(2, 2, 2))
    game.edit("Bob", wounds=Wounds(1, 3, 2))
    before = game.state
    let_pass(game, Span(days=1, price=1), ("Bob", "light", 0), ("Bob", "medium", 1), ("Bob", "heavy", 2))
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(heavy=1), 10 - 1 - 2 - 1 - 1)
    assert (game["Bob"].wounds, game["Bob"].blood, game["Bob"].willpower) == (Wounds(1, 2), 10 - 1 - 6 - 1, 4)
    assert (game["Cat"].blood, game.file.content.night, CastTime(game.file.content).span.price) == (9, 2, 1)
    game.file.change(undo)
    assert (game.state, game.file.content.night) == (before, 1)


def test_a_rest_stays_within_the_night_and_its_minutes(game):
    game.edit("Ann", wounds=Wounds(1, 3, 1))
    let_pass(game, Span(minutes=12))
    assert (game["Ann"].wounds, game["Ann"].blood, game.file.content.night) == (Wounds(0, 1, 1), 7, 1)


def test_a_mortal_is_offered_nothing_and_pays_nothing(game):
    game.edit("Ann", wounds=Wounds(1, 1, 1), sheet=replace(game["Ann"].sheet, kind="mortal"))
    before = game["Ann"]
    time = let_pass(game, Span(days=2, price=1), ("Ann", "feeding", 2))
    assert (time.offers(before), game["Ann"]) == ([], before)


def test_feeding_stops_at_the_maximum_and_a_debt_is_kept_in_the_history(game):
    game.edit("Bob", blood=3)
    let_pass(game, Span(days=4, price=2), ("Ann", "feeding", 9))
    assert (game["Ann"].blood, game["Bob"].blood) == (12 - 8, 0)
    assert game.file.content.entries[-1].unpaid == {"Bob": 5}
    let_pass(game, Span(days=1, price=2))
    assert history_of(RULES, game.file.content, "Bob")[-1].entry.unpaid["Bob"] == 2


def test_a_torpor_from_the_sum_of_two_fights_needs_its_length_and_then_runs_out(game):
    fights = game.fight("Ann", "Bob"), game.fight("Ann", "Cat")
    for fight in fights:
        wound(fight, "Ann", 4)
    game.end(*fights)

    def absence():
        return absence_of(RULES, game.state, game["Ann"], game.file.content.night)

    assert absence() == "in torpor, length not set"
    with pytest.raises(InputError, match="torpor for: Ann"):
        let_pass(game, Span(days=1))
    let_pass(game, Span(days=1, price=1), ("Ann", "torpor", 3))
    assert (absence(), game["Ann"].blood) == ("in torpor until night 4", 10)
    let_pass(game, Span(days=2, price=1))
    assert (absence(), game["Ann"].health, game["Ann"].blood, game.file.content.night) == ("", 1, 9, 4)


def test_one_in_an_open_fight_does_not_heal_but_the_day_passes_for_them(game):
    game.edit("Ann", wounds=Wounds(medium=2))
    fight = game.fight("Ann", "Bob")
    wound(fight, "Ann", 1)
    add(fight, "Ann", "blood", -3)
    let_pass(game, Span(days=1, price=1))
    game.end(fight)
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(medium=3), 6)
    assert not time_has_passed_since(game.file.content, fight.state.id)
    let_pass(game, Span(minutes=5))
    assert time_has_passed_since(game.file.content, fight.state.id)


def test_the_retired_only_sleep_off_their_torpor(game):
    game.edit("Ann", wounds=Wounds(medium=7), torpor_days=1)
    game.file.change(lambda campaign: with_retired(campaign, "Ann", True))
    let_pass(game, Span(days=3, price=1))
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(medium=6), 10)


def test_the_cast_sleeps_by_the_same_rules_as_an_ended_fight(game):
    random = Random(1)
    for _case in range(60):
        wounds = Wounds(*(random.randrange(5) for _kind in range(3)))
        torpor = random.randint(1, 3) if wounds.total >= 7 else 0
        ann = replace(game["Ann"], wounds=wounds, blood=random.randrange(13), torpor_days=torpor)
        days, heavy = random.randint(1, 5), random.randrange(3)
        fight = Session(RULES, History(replace(game.state, fighters={"Ann": ann})))
        do(fight, EndFight())
        do(fight, Sleep(days=days, healers=("Ann",), light_healers=("Ann",), cures={"Ann": heavy}))
        plan = Plan(light=1, medium=wounds.medium, heavy=heavy, torpor=torpor)
        assert outcome_of(game.state, ann, Span(days), plan).fighter == fight.state.fighters["Ann"]


def state_shown(game, member):
    table = CastTable(RULES, game.file.content)
    return table.cell(member, next(column for column in table.columns if column.kind == "conditions")).text


def fall_before_a_day_and_end_after_it(game, days):
    fight = game.fight("Ann", "Bob")
    wound(fight, "Ann", 7)
    put(fight, "Ann", "torpor_days", days)
    let_pass(game, Span(days=1, price=1))
    game.end(fight)
    return fight


def test_a_torpor_counts_from_the_night_of_its_fight_however_late_that_is_written_back(game):
    fall_before_a_day_and_end_after_it(game, 2)
    assert (state_shown(game, "Ann"), game["Ann"].blood, game["Bob"].blood) == ("in torpor until night 3", 10, 9)
    game.file.change(undo)
    assert (state_shown(game, "Ann"), game["Ann"].blood, game.file.content.night) == ("in torpor until night 3", 10, 1)
    let_pass(game, Span(days=2, price=1))
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(medium=6), 9)


def test_a_torpor_that_ran_out_while_its_fight_was_open_is_over(game):
    fall_before_a_day_and_end_after_it(game, 1)
    assert (game["Ann"].wounds, game["Ann"].torpor_days, game["Ann"].blood) == (Wounds(medium=6), 0, 9)


def test_the_cast_marks_whoever_could_not_pay_for_this_night(game):
    game.edit("Bob", blood=1)
    let_pass(game, Span(days=1, price=3))
    assert (state_shown(game, "Ann"), state_shown(game, "Bob")) == ("", "rose 2 blood short")
    let_pass(game, Span(days=1, price=3), ("Bob", "feeding", 5))
    assert state_shown(game, "Bob") == ""


def test_a_torpor_that_is_corrected_into_the_past_counts_from_then_and_undoes_the_healing(game):
    fight = game.fight("Ann", "Bob")
    wound(fight, "Ann", 5)
    game.end(fight)
    let_pass(game, Span(days=1, price=1))
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(), 4)
    fight.undo()
    wound(fight, "Ann", 2)
    put(fight, "Ann", "torpor_days", 3)
    game.end(fight)
    assert (game["Ann"].wounds, game["Ann"].blood) == (Wounds(medium=7), 10)
    assert state_shown(game, "Ann") == "in torpor until night 4"


def test_a_torpor_lengthened_by_the_day_that_passes_is_not_counted_down_twice(game):
    game.edit("Ann", wounds=Wounds(medium=7), torpor_days=2)
    let_pass(game, Span(days=1), ("Ann", "torpor", 3))
    assert state_shown(game, "Ann") == "in torpor until night 4"
