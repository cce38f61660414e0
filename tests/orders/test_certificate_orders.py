import pytest
from msgspec.structs import replace

from tests.orders.ordering import Fight, told
from tracker.engine.edits import PutCard
from tracker.games.masquerade.rules.certificates import Issue, holder_of


@pytest.fixture
def fight():
    """Рита holds two stakes, and Дукт a third."""
    fight = Fight("masquerade", "ru")
    club = next(card for card in fight.session.state.cards.values() if card.name == "Дубинка")
    for number, holder in (("107", "Рита"), ("108", "Рита"), ("4", "Дукт")):
        stake = replace(club, id=number, name="Кол", number=number)
        assert fight.session.do([PutCard(card=stake), Issue(who=fight[holder].id, card=number)]) is None
    return fight


@pytest.mark.parametrize("named", ["Кол №107", "колом № 107", "кол 107", "Кол #107", "Кол номер 107", "№107", "#107"])
def test_a_certificate_answers_to_its_number(fight, named):
    assert told(fight.read(f"Рита: {named} по Дукту")) == "Кол №107 Дукт"


def test_a_bare_number_is_a_roll_and_not_a_certificate(fight):
    plan = fight.read("Дукт: топор по Рите 4")
    assert (told(plan), [rolled.total for rolled in plan.dice.values()]) == ("Топор Рита", [4])


@pytest.mark.parametrize(
    "text", ["Рита: передаю Кол №107 Льву", "Рита отдаёт Льву №107", "Рита: ok, I give Кол #107 to Лев"]
)
def test_a_certificate_is_handed_over_and_nobody_is_struck(fight, text):
    fight.give(text)
    assert (holder_of(fight.session.state, "107").name, fight.declared) == ("Лев", [])


@pytest.mark.parametrize("text", ["Рита: забираю Кол у Дукта", "Рита loot #4", "Рита: loot Кол №4 from Дукт"])
def test_only_the_fallen_are_looted(fight, text):
    assert "Дукт has not fallen" in fight.read(text).doubts[0].message
    fight.give("Дукт -14 тяж")
    fight.give(text)
    assert holder_of(fight.session.state, "4").name == "Рита"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Рита: Кол №109 по Дукту", "“№109”"),
        ("Рита: передаю Кол Льву", "Which one is “Кол”?"),
        ("Рита: передаю Кол №4 Льву", "“Кол №4” is not a numbered certificate"),
        ("Коля: передаю пистолет Дукту", "“пистолет” is not a numbered certificate"),
        ("Рита: не отдаю Кол №107 Льву", "“не”"),
        ("Рита: передаю Кол №107", "Say who gets it."),
        ("Рита: передаю Кол №107 Льву и бью Дукта", "a line of its own"),
    ],
)
def test_an_unclear_handing_over_is_held_back(fight, text, fault):
    assert fault in fight.read(text).doubts[0].message
