"""The forecast against duels whose chances are worked out here without the rules' code."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from tests.fights import GAMES as BOTH
from tests.fights import played
from tests.odds.staging import Stage
from tracker.odds.forecast import MAX_ROUNDS, Estimate, forecast_refusal, play_out, with_one_more, without

FIGHTS = 2000
KNIFE = {"name": "Knife", "kind": "melee", "ability": "melee", "modifier": 2}


def forecast(stage, fights=FIGHTS, state=None):
    estimate = Estimate()
    for number in range(fights):
        estimate.add(play_out(stage.rules, state or stage.state, 1, number))
    return estimate


def agrees(stage, estimate, exact):
    """`exact` is the chances that A wins, that B wins, and of a draw."""
    counts = (estimate.wins[stage.id("A")], estimate.wins[stage.id("B")], estimate.draws)
    assert sum(exact) == 1
    return all(low <= chance <= high for chance, (low, high) in zip(exact, map(estimate.interval, counts), strict=True))


def mixed(cases):
    weighted = [[chance * each for each in outcome] for chance, outcome in cases]
    return tuple(map(sum, zip(*weighted, strict=True)))


def ending(a_stands, b_stands):
    return int(a_stands), int(b_stands), int(not a_stands and not b_stands)


def test_a_forged_duel():
    """Two melee attacks a round against one, landing together."""

    @cache
    def duel(a, b):
        if a <= 0 or b <= 0:
            return ending(a > 0, b > 0)
        falls = product((4 @ icepool.d2).items(), (2 @ icepool.d2).items())
        return mixed((Fraction(m * n, 64), duel(a - taken, b - dealt)) for (dealt, m), (taken, n) in falls)

    stage = Stage("forged", {"A1": {"max_hp": 7, "ap": 2}, "B1": {"max_hp": 13, "ap": 1}}, begin=False)
    estimate = forecast(stage)
    assert all(chance > 0.1 for chance in duel(7, 13))
    assert agrees(stage, estimate, duel(7, 13))
    assert estimate.falls[stage.id("A1")] == estimate.deaths[stage.id("A1")] == FIGHTS - estimate.wins[stage.id("A")]


@pytest.mark.parametrize("tied", [False, True])
def test_a_masquerade_duel(tied):
    """A hits on 5 for 2, and B on 4 for 3, less their wound penalties. Health 1 cannot attack."""

    def swing(health, chance):
        hit = Fraction(chance - {3: 1, 2: 3}.get(health, 0), 10) if health > 1 else 0
        return (hit, 1), (1 - hit, 0)

    @cache
    def duel(a, b):
        if a <= 1 or b <= 1:
            return ending(a > 1, b > 1)
        falls = [(p * q, x, y) for p, x in swing(a, 5) for q, y in swing(b if tied else b - 2 * x, 4) if p * q]
        blood = sum(chance for chance, x, y in falls if x or y)
        return mixed((chance / blood, duel(a - 3 * y, b - 2 * x)) for chance, x, y in falls if x or y)

    a = {"abilities": {"melee": 5}, "weapons": ["Knife"], "intuition": 2 if tied else 3}
    b = {"abilities": {"melee": 4}, "weapons": ["Knife"], "strength": 3}
    stage = Stage("masquerade", {"A1": a, "B1": b}, begin=False, weapons=[KNIFE])
    assert (duel(7, 7)[2] > 0) == tied
    estimate = forecast(stage)
    assert agrees(stage, estimate, duel(7, 7))
    # Whoever loses has fallen, if only to health 1.
    assert estimate.falls[stage.id("A1")] == FIGHTS - estimate.wins[stage.id("A")]


def test_a_fight_that_nobody_can_win_is_a_time_out_after_a_hundred_rounds():
    for stage in (
        Stage("forged", {"A1": {"zone": "Here"}, "B1": {"zone": "There"}}, zones=["Here", "There"]),
        Stage("masquerade", {"A1": {}, "B1": {}}, begin=False),
    ):
        estimate = forecast(stage, 2)
        assert (estimate.timeouts, estimate.draws, estimate.last_rounds, estimate.falls) == (2, 0, {MAX_ROUNDS: 2}, {})


def test_it_starts_from_what_is_declared_and_what_has_passed():
    stage = Stage(
        "forged",
        {"A1": {"hp": 1, "ap": 1}, "B1": {"hp": 1}},
        cards=[{"name": "Jab", "phase": "fast", "effects": [{"damage": 1}]}],
    )
    assert forecast(stage, 20).draws == 20
    stage.declare("A1", "Jab", "B1")
    assert forecast(stage, 20).wins == {stage.id("A"): 20}


def test_one_enemy_more_is_harder_and_one_fewer_is_easier():
    rat = {"max_hp": 5, "ap": 1, "regenerates": False}
    stage = Stage("forged", {"A1": {"max_hp": 14, "ap": 2}, "B1": rat, "B2": rat})
    states = (change(stage.rules, stage.state, stage.id("B2")) for change in (without, with_one_more))
    fewer, more = (forecast(stage, 100, state).wins[stage.id("A")] for state in states)
    assert fewer > forecast(stage, 100).wins[stage.id("A")] > more


@pytest.mark.parametrize("game", BOTH)
def test_any_moment_can_be_played_out_and_stays_as_it_was(game):
    for seed in range(15):
        session = played(game, seed, actions=10 + 5 * seed)
        assert not forecast_refusal(session.state)
        first, again = (play_out(session.rules, session.state, seed, 0) for _twice in range(2))
        assert first == again
        assert first.deaths <= first.falls
        assert session.state == session.history.state_after(len(session.history.effective))


def test_the_interval_is_wilsons():
    assert Estimate(fights=100).interval(50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Estimate(fights=10).interval(0) == pytest.approx((0, 0.2775), abs=1e-4)
