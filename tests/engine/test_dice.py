from random import Random

import pytest

from tracker.engine.dice import Dice, Rolled
from tracker.errors import InputError


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d2", Dice(2, 2)),
        ("2д2", Dice(2, 2)),
        ("2К4 + 1", Dice(2, 4, 1)),
        ("d6−1", Dice(1, 6, -1)),
        (" 3 ", Dice(bonus=3)),
    ],
)
def test_notation(text, dice):
    assert Dice.parse(text) == dice == Dice.parse(str(dice))


@pytest.mark.parametrize("text", ["", "2d", "2d0", "101d6", "1d1001", "1 2", "2d6-1d4", "9" * 5000])
def test_bad_notation_is_refused(text):
    with pytest.raises(InputError):
        Dice.parse(text)


@pytest.mark.parametrize(
    ("dice", "text", "rolled"),
    [
        (Dice(2, 4, 1), "5", Rolled(5, typed=True)),
        (Dice(2, 4), "4, 1", Rolled(5, (4, 1), typed=True)),
        (Dice(3, 2), "1+2+2", Rolled(5, (1, 2, 2), typed=True)),
        (Dice(1, 10), "0", Rolled(10, (10,), typed=True)),
    ],
)
def test_a_typed_total_or_faces(dice, text, rolled):
    assert dice.read(text) == rolled


@pytest.mark.parametrize("text", ["1", "9", "5 1", "1 1 1", "-3", "²"])
def test_a_roll_that_2d4_cannot_give_is_refused(text):
    with pytest.raises(InputError):
        Dice(2, 4).read(text)


def test_every_face_comes_up_and_no_other():
    random = Random(1)
    assert {face for _roll in range(50) for face in Dice(3, 6).roll(random).faces} == set(range(1, 7))
