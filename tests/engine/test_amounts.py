from itertools import product
from random import Random

import msgspec
import pytest

from tracker.engine.amounts import read_number
from tracker.engine.dice import Dice, Handful, Rolled
from tracker.errors import InputError
from tracker.odds.distribution import Budget, TooManyDice, totals
from tracker.scripts.loading import play_script

MIXED = Dice(1, 6, more=(Handful(1, 4),))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("9+2d6", "2d6+9"),
        ("1d6+1d4", "1d6+1d4"),
        ("д6 + 2 + 2К4 − 3 + d6", "2d6+2d4-1"),
        ("5+3", "8"),
        ("14/2", "7"),
        ("7/2", "3"),
        ("10-7/2", "7"),
        ("1 + 2 × 3", "7"),
        ("0d6+1d4", "1d4"),
    ],
)
def test_an_amount_is_worked_out(text, plain):
    assert str(Dice.parse(text)) == plain
    assert Dice.parse(plain) == Dice.parse(Dice.parse(text).label) == Dice.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5+", "is not a number"),
        ("5/0", "divided by 0"),
        ("2d6*2", "only be added"),
        ("9-1d4", "only be added"),
        ("60d6+41d4", "past the limits"),
        ("100*100", "past the limits"),
        ("+".join(f"d{sides}" for sides in range(2, 13)), "at most 10 kinds"),
        ("3-5", "less than 0"),
    ],
)
def test_a_bad_amount_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Dice.parse_dealt(text)


def test_a_number_has_no_dice():
    assert read_number("−2 - 3") == -5
    with pytest.raises(InputError, match="not a whole number"):
        read_number("1d6")


def test_only_a_sum_of_kinds_stores_more():
    assert msgspec.json.encode(Dice.parse("2d6+1")) == b'{"count":2,"sides":6,"bonus":1}'
    assert msgspec.json.decode(msgspec.json.encode(MIXED), type=Dice) == MIXED


def test_a_sum_of_kinds_rolls_each_die():
    random = Random(1)
    assert {MIXED.roll(random).faces for _roll in range(500)} == set(product(range(1, 7), range(1, 5)))
    assert (MIXED.lowest, MIXED.highest) == (2, 10)


def test_a_sum_of_kinds_is_typed_as_a_total_or_faces():
    assert MIXED.read("10") == Rolled(10, typed=True)
    assert MIXED.read("6 4").total == MIXED.read("4, 6").total == 10
    assert Dice.parse("d6+d10").read("3 0").faces == (3, 10)
    assert MIXED.arithmetic(MIXED.read("5 2")) == "1d6+1d4: typed 5 + 2"
    for text in ("1", "11", "5 5", "1 1 1"):
        with pytest.raises(InputError):
            MIXED.read(text)


def test_a_sum_of_kinds_has_exact_odds():
    sums = [sum(faces) for faces in product(range(1, 7), range(1, 7), range(1, 5), range(1, 4))]
    dice = Dice.parse("2d6+1d4+1d3")
    assert totals(dice).ways == Budget().totals(dice).ways == {total: sums.count(total) for total in sums}
    with pytest.raises(TooManyDice):
        Budget().totals(Dice.parse("1d500+1d501"))


def test_a_script_reads_the_same_amounts():
    script = """
rules = "forged"
cards = [{ name = "Saw", cost = 1, effects = [{ damage = "1+1d6+1d4" }] }]
fighters = [
  { name = "Ash", side = "us", max_hp = 20, ap = 2, cards = ["Saw"] },
  { name = "Birch", side = "them", max_hp = 20, ap = 2 },
]
[[rounds]]
plays = [{ who = "Ash", card = "Saw", target = "Birch", rolls = [10] }]
"""
    state = play_script(script, seed=1).session.state
    assert [fighter.hp for fighter in state.fighters.values()] == [20, 9]
