"""Orders for a free roll, and for damage or healing with a reason."""

import pytest

from tracker.engine.edits import FreeRoll
from tracker.orders.reader import OrderContext, read_order
from tracker.scripts.loading import play_script, sample

RUSSIAN = """
rules = "forged"
cards = [{ name = "Бросок", effects = [{ damage = "1d6" }] }]
fighters = [
  { name = "Болт", side = "a", max_hp = 9, ap = 2, cards = ["Бросок"] },
  { name = "Roller", side = "b", max_hp = 9, ap = 2 },
]
"""


def read(text, session=None):
    session = session or play_script(RUSSIAN, seed=1).session
    return read_order(OrderContext(session.rules, session.state, tuple(session.state.fighters)[:1]), text)


@pytest.mark.parametrize(
    ("text", "dice", "who", "reason"),
    [
        ("roll 2d4", "2d4", None, ""),
        ("Roll d20 + 2: luck", "1d20+2", None, "luck"),
        ("бросок 1д6", "1d6", None, ""),
        ("Болт бросок 1д6 на прыжок", "1d6", "Болт", "на прыжок"),
        ("Болт: бросает 2к6", "2d6", "Болт", ""),
        ("Roller rolls 1d6 to climb", "1d6", "Roller", "to climb"),
    ],
)
def test_a_free_roll(text, dice, who, reason):
    plan = read(text)
    (roll,) = plan.commands
    assert isinstance(roll, FreeRoll)
    assert (str(roll.dice), roll.who and plan.state.name_of(roll.who), roll.reason) == (dice, who, reason)
    assert not plan.doubts


def test_a_card_with_the_name_of_a_roll_is_still_played():
    plan = read("Болт бросок Roller")
    assert [plan.state.name_of(declaration.card) for declaration in plan.declared] == ["Бросок"]


@pytest.mark.parametrize(
    ("text", "kind", "amount", "reason"),
    [
        ("Roller -5 because fell off the gantry", "damage", "5", "fell off the gantry"),
        ("Roller -1d4 from the fall", "damage", "1d4", "from the fall"),
        ("Болт -3: обвал", "damage", "3", "обвал"),
        ("Болт: -3: обвал: второй", "damage", "3", "обвал: второй"),
        ("Болт -3 из-за обвала", "damage", "3", "из-за обвала"),
        ("Болт +2, потому что отдохнул", "heal", "2", "отдохнул"),
        ("-3: 2 кирпича", "damage", "3", "2 кирпича"),
    ],
)
def test_a_reason(text, kind, amount, reason):
    plan = read(text)
    (command,) = plan.commands
    assert (command.effect.kind, str(command.amount), command.reason, plan.doubts) == (kind, amount, reason, [])


@pytest.mark.parametrize(("text", "reason"), [("-3: fire", ""), ("-3 from fire", ""), ("-3: fire: a torch", "a torch")])
def test_a_word_for_a_kind_of_damage_is_not_a_reason(text, reason):
    (wound,) = read(text, sample("masquerade")).commands
    assert (wound.source, wound.reason) == ("fire", reason)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("roll 0d6", "needs dice"),
        ("roll 999d6", "past the limits"),
        ("roll 1d6 " + "x" * 201, "at most 200"),
        ("Болт -3: " + "x" * 201, "at most 200"),
        ("Болт melee Roller, because angry", "because"),
        ("1: something", ""),
        ("12:30 something", ""),
    ],
)
def test_what_stays_in_doubt(text, fault):
    assert fault in read(text).doubts[0].message
