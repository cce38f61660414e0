import pytest

from tests.orders.ordering import Fight


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Overseer -2d6 + 3", "damage 2d6+3"),
        ("Overseer -9+2d6", "damage 2d6+9"),
        ("Overseer -1d6+1d4", "damage 1d6+1d4"),
        ("Overseer damage d6 + d4", "damage 1d6+1d4"),
        ("Overseer +1d6+1d4", "healing 1d6+1d4"),
        ("Overseer -5+3", "damage 8 "),
        ("Overseer -14/2 hp", "damage 7 "),
        ("Overseer 2*3 damage", "damage 6 "),
        ("Overseer overheat = 12-3", "Overheat 0 → 9"),
        ("Overseer overheat +2*2", "Overheat 0 → 4"),
    ],
)
def test_an_order_reads_arithmetic(text, note):
    plan = Fight(names="en").read(text)
    assert not plan.doubts
    assert plan.notes[0].startswith(f"Overseer: {note}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Bolt -3-5", "less than 0"), ("Bolt -4/0", "divided by 0"), ("Bolt hp = 4/0", "divided by 0")],
)
def test_bad_arithmetic_is_a_doubt(text, cause):
    assert cause in Fight(names="en").read(text).doubts[0].message


@pytest.mark.parametrize("text", ["Вася -1 + 2 fire", "Вася -6/2 огонь"])
def test_a_kind_of_wound_may_follow_a_sum(text):
    fight = Fight("masquerade")
    fight.give(text)
    assert fight["Вася"].wounds.heavy == 3


def test_a_count_of_none_withdraws_nothing():
    fight = Fight()
    fight.give("Болт melee Резчик 1 x2")
    plan = fight.read("Болт withdraw x0")
    assert (plan.commands, plan.doubts[0].message) == ([], "The count must be from 1 to 100.")
