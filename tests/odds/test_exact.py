"""Exact odds, against icepool and against playing every fall of the dice through the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fights import GAMES as BOTH
from tests.fights import random_draft, random_fight
from tests.odds.staging import Stage
from tracker.engine.dice import Dice, Rolled
from tracker.engine.questions import Roll, Ruling
from tracker.engine.rounds import Resolve, declare_commands
from tracker.engine.state import ordered
from tracker.engine.transaction import Asked, Done, play
from tracker.engine.views import Preview
from tracker.games import GAMES
from tracker.odds.distribution import totals
from tracker.odds.model import odds_model
from tracker.odds.wording import percent, with_odds

RIFLE = {"name": "Rifle", "kind": "firearm", "ability": "firearms", "table_damage": 4, "modifier": 2, "automatic": True}
AXE = {"name": "Axe", "kind": "melee", "ability": "melee", "modifier": 4}


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def odds(stage, *arguments, **more):
    found = odds_model(stage.rules).odds(stage.state, stage.draft(*arguments, **more))
    return {stage.state.name_of(each.victim): each for each in found}


def lines(stage, *arguments, **more):
    return list(with_odds(stage.rules, stage.state, stage.draft(*arguments, **more), Preview("")).lines)


def card(*effects, **keys):
    return [{"name": "Card", "effects": list(effects), **keys}]


@given(count=st.integers(0, 30), sides=st.integers(1, 20))
def test_sums_of_dice_agree_with_icepool(count, sides):
    assert totals(Dice(count, sides)).chances() == chances(count @ icepool.d(sides))


def test_a_hundred_dice_stay_exact():
    stage = Stage("forged", {"A": {}, "B": {"max_hp": 350}}, cards=card({"damage": "100d6"}))
    pool = 100 @ icepool.d6
    assert odds(stage, "A", "Card", "B")["B"].fell == pool.probability(">=", 350)


def test_a_card_with_extra_dice_and_a_floor_agrees_with_icepool():
    effects = card({"damage": "1d6-4"}, {"damage": 1}, {"heal": "1d4"})
    stage = Stage("forged", {"A": {"extra_dice": 1}, "B": {"hp": 3}}, cards=effects)
    damage, healing = (2 @ icepool.d6 - 4).clip(0, None) + 1, 2 @ icepool.d4
    found = odds(stage, "A", "Card", "B")["B"]
    assert (found.damage.chances(), found.healing.chances()) == (chances(damage), chances(healing))
    assert found.fell == (damage - healing).probability(">=", 3)


def test_only_what_is_declared_at_the_target_in_the_same_phase_counts():
    stage = Stage("forged", {"A": {}, "A2": {}, "B": {"hp": 5}, "B2": {}}, cards=card({"damage": 9}, phase="slow"))
    assert lines(stage, "A", "melee", "B") == ["2 (25%) · 3 (50%) · 4 (25%)", "sure hit · 0% to fell"]
    stage.declare("A2", "ranged", "B")
    stage.declare("A2", "melee", "B2")
    stage.declare("A2", "Card", "B")
    found = odds(stage, "A", "melee", "B")["B"]
    assert found.together.chances() == chances(2 @ icepool.d2 + icepool.d2)
    assert lines(stage, "A", "melee", "B")[1:] == ["with 1 play already declared: damage 3–6", "sure hit · 50% to fell"]


@pytest.mark.parametrize(("switch", "kill"), [("per_hit", 1), ("per_phase", 0), ("manual", 0)])
def test_killing_the_fallen_follows_the_switch(switch, kill):
    fallen = {"unconscious": True, "hp": -4, "light_traumas": 1}
    stage = Stage("forged", {"A": {}, "B": fallen, "B2": {}}, options={"extra_traumas": switch})
    stage.declare("A", "melee", "B")
    assert odds(stage, "A", "melee", "B")["B"].kill == kill


def test_first_aid_tells_the_chance_to_wake():
    stage = Stage("forged", {"A": {}, "A2": {"unconscious": True, "hp": 3}, "B": {}}, begin=False)
    assert lines(stage, "A", "first_aid", "A2") == ["healing 1–4, on average 2.5", "50% to wake"]


def test_a_slow_area_card_catches_those_who_will_have_moved_in():
    fighters = {"A": {"zone": "Gate"}, "B": {"zone": "Yard", "hp": 2}, "B2": {"zone": "Gate", "hp": 4}}
    area = card({"damage": "1d4"}, phase="slow", area=True, range=1)
    stage = Stage("forged", fighters, cards=area, zones=["Gate", "Yard"], links=[["Gate", "Yard"]])
    assert list(odds(stage, "A", "Card", "B")) == ["B"]
    stage.declare("B2", "move", "B")
    assert lines(stage, "A", "Card", "B") == ["B: damage 1–4 · 75% to fell", "B2: damage 1–4 · 25% to fell"]
    assert lines(stage, "A", "melee", "B")[0] == "If it is played anyway:"


@pytest.mark.parametrize("dice", [["100d1000"], ["100d6", "100d6"]])
def test_a_huge_pool_is_refused_in_words(dice):
    stage = Stage("forged", {"A": {}, "B": {}}, cards=card(*({"damage": each} for each in dice)))
    assert lines(stage, "A", "Card", "B") == ["Too many dice for exact odds."]


@pytest.mark.parametrize(("natural", "ability", "hit"), [(False, 6, 6), (False, 12, 10), (True, 12, 9), (True, 0, 1)])
def test_a_masquerade_blow(natural, ability, hit):
    fighters = {"A": {"abilities": {"melee": ability}}, "B": {"health": 4}}
    stage = Stage("masquerade", fighters, weapons=[AXE], options={"natural_rolls": natural})
    found = odds(stage, "A", "Axe", "B")["B"]
    assert found.hit == found.fell == Fraction(hit, 10)
    assert found.damage.chances() == chances((icepool.d10 <= hit).if_else(4, 0))


def test_a_burst_gives_each_victim_its_own_odds():
    fighters = {"A": {"abilities": {"firearms": 6}, "zone": "Doors"}, "B": {}, "B2": {"dexterity": 5}}
    keys = {"weapons": [RIFLE], "zones": ["Floor", "Doors"], "options": {"burst_hits": "margin"}}
    found = odds(Stage("masquerade", fighters, **keys), "A", "Rifle", "B2", action="burst")
    assert list(found) == ["B2", "B"]
    for name, chance in (("B", 6), ("B2", 3)):
        damage = (chance + 1 - icepool.d10).clip(0, 5) * 2
        assert found[name].damage.chances() == chances(damage)
        assert found[name].fell == damage.probability(">=", 7)


def test_a_tied_slot_counts_its_other_blows_and_the_victims_own_healing():
    axeman = {"abilities": {"melee": 5}}
    fighters = {"A": axeman, "A2": axeman, "A3": {**axeman, "intuition": 1}, "B": {"wounds": {"light": 3}, "blood": 1}}
    stage = Stage("masquerade", fighters, weapons=[AXE])
    stage.declare("A3", "Axe", "B")
    assert odds(stage, "A", "Axe", "B")["B"].fell == Fraction(1, 2)
    stage.declare("A2", "Axe", "B")
    assert odds(stage, "A", "Axe", "B")["B"].fell == Fraction(3, 4)
    stage.declare("B", "", action="heal")
    assert odds(stage, "A", "Axe", "B")["B"].fell == Fraction(1, 4)


def test_final_death():
    fighters = {"A": {"abilities": {"melee": 3}}, "B": {"wounds": {"medium": 17}}}
    stage = Stage("masquerade", fighters, weapons=[AXE])
    assert lines(stage, "A", "Axe", "B") == ["30% to hit · damage 0 or 4, on average 1.2", "30% to kill"]


def test_only_the_certain_is_shown_as_certain():
    shown = [percent(Fraction(ways, 1000)) for ways in (0, 1, 6, 125, 994, 999, 1000)]
    assert shown == ["0%", "<1%", "1%", "12%", "99%", ">99%", "100%"]


def test_a_chance_and_its_opposite_are_shown_to_make_a_hundred():
    for ways in range(10, 500):
        assert sum(int(percent(Fraction(each, 1000))[:-1]) for each in (ways, 1000 - ways)) == 100


def every_ending(rules, state, resolve):
    """The state after each fall of the dice, with its ways; or nothing, if there are too many."""
    rolls, answers = [], {}
    while isinstance(outcome := play(rules, state, [resolve], answers), Asked):
        for question in outcome.questions:
            rolls += [question] if isinstance(question, Roll) else []
            answers[question.key] = Rolled(question.dice.count) if question in rolls else Ruling(question.default)
    faces = [list((roll.dice.count @ icepool.d(roll.dice.sides)).items()) for roll in rolls]
    if len(rolls) > (4 if rules.id == "forged" else 2):
        return
    for fall in product(*faces):
        answers = {roll.key: Rolled(total) for roll, (total, _ways) in zip(rolls, fall, strict=True)}
        while isinstance(outcome := play(rules, state, [resolve], answers), Asked):
            for question in outcome.questions:
                answers[question.key] = Ruling("spare" if question.topic == "side_death" else question.default)
        yield outcome.state, prod(ways for _total, ways in fall)


@pytest.mark.parametrize("game", BOTH)
def test_odds_are_what_the_rules_then_do(game):
    random, checked, uncertain = Random(1), 0, 0
    for session in (session for seed in range(12) for session in random_fight(game, seed)):
        rules, state = session.rules, session.state
        draft = random_draft(session, random, random.choice(ordered(state.fighters)))
        declared = draft and play(rules, state, declare_commands(state, draft), {})
        if not isinstance(declared, Done) or not odds_model(GAMES[game]).lands(state, draft):
            continue
        beat = ordered(declared.state.declarations)[-1].beat
        found = list(odds_model(GAMES[game]).odds(state, draft))
        moves_first = any(
            not declaration.done and declaration.beat == 1 < beat for declaration in state.declarations.values()
        )
        if not found or (game == "forged" and moves_first):
            continue
        endings = list(every_ending(rules, declared.state, Resolve(round=state.clock.round, beat=beat)))
        for each in found if endings else ():
            ends = Counter()
            for end, ways in endings:
                ends[rules.status(end, end.fighters[each.victim]).standing] += ways
            assert each.ends.chances() == {end: Fraction(ways, ends.total()) for end, ways in ends.items()}
            checked, uncertain = checked + 1, uncertain + (len(ends) > 1)
    assert checked > 100
    assert uncertain > 5
