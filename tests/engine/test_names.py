from random import Random
from unicodedata import normalize

import pytest
from msgspec.structs import replace

from tests.libraries import do, named, stocked
from tracker.engine.edits import RemoveFighter, SetTag, add_copies, side_named
from tracker.engine.names import caseless, free_name, name_order
from tracker.games.masquerade.rules.commands import SetAbility
from tracker.library.data import id_for, with_entry
from tracker.library.listing import list_entries
from tracker.orders.reader import OrderContext, read_order
from tracker.scripts.loading import sample

ALIKE = [
    ("Prone", "prone"),
    ("оглушён", "ОГЛУШЕН"),
    ("Jäger", "jager"),
    (normalize("NFD", "Jäger"), "Jäger"),
    (normalize("NFD", "Зойка"), "Зойка"),
    ("Ири́на", "Ирина"),
    ("O'Hara", "O’Hara"),
    ("OʼHara", "o'hara"),
    ("Jean–Luc", "jean-luc"),
    ("Old\xa0 Tom", "old tom"),
    ("Bjørn", "Bjorn"),
    ("Ｒｅｘ", "Rex"),
    ("Cтраж", "Страж"),
]


def add(session, name, count=1):
    commands = add_copies(session.state, replace(named(session.state.fighters, "Bolt"), name=name), count)
    do(session, *commands)
    return [command.fighter.name for command in commands]


def remove(session, name):
    do(session, RemoveFighter(who=named(session.state.fighters, name).id))


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_two_spellings_are_one_name_everywhere(one, other):
    session = sample("forged")
    bolt = named(session.state.fighters, "Bolt").id
    do(session, SetTag(who=bolt, text=one), SetTag(who=bolt, text=other))
    assert [tag.text for tag in session.state.fighters[bolt].tags] == [other]
    do(session, SetTag(who=bolt, text=one, present=False))
    assert session.state.fighters[bolt].tags == ()

    add(session, one)
    plan = read_order(OrderContext(session.rules, session.state), f"{other} -1")
    assert (plan.doubts, plan.who) == ([], (named(session.state.fighters, one).id,))
    assert add(session, other) == [f"{other} 2"]

    side, commands = side_named(session.state, one)
    do(session, *commands)
    assert side_named(session.state, other) == (side, [])

    library = with_entry(stocked("forged").data, "templates", session.rules.new_fighter("x", one, ""))
    assert [row.id for row in list_entries(session.rules, library, other)] == ["x"]
    assert id_for(library.templates, other) == "x"
    assert free_name(other, [one]) == f"{other} (2)"


@pytest.mark.parametrize(("one", "other"), [("Зой", "Зои"), ("Cop", "Сор"), ("Guard 1", "Guard 11"), ("Al an", "Alan")])
def test_other_letters_make_another_name(one, other):
    assert caseless(one) != caseless(other)


def test_the_key_ignores_the_unicode_form_and_any_text_sorts():
    random = Random(1)
    texts = ["".join(random.choices("aäÄёЁйЙиї ’-–№²019\u0301", k=6)) for _text in range(500)]
    assert all(caseless(normalize("NFD", text)) == caseless(text) for text in texts)
    assert sorted([*texts, "9" * 5000, ""], key=name_order)[0] == ""


def test_the_library_lists_numbers_by_value_and_letters_without_accents():
    names = ["Ärger", "guard", "Guard 1", "Guard 2", "Guard 10", "Zed", "Ёж", "Жук"]
    library = stocked("forged")
    data = replace(library.data, templates={})
    for name in reversed(names):
        data = with_entry(data, "templates", library.rules.new_fighter(name, name, ""))
    assert [row.name for row in list_entries(library.rules, data) if row.kind == "templates"] == names


def test_one_who_was_removed_comes_back_under_its_name_but_a_number_is_not_used_again():
    session = sample("forged")
    add(session, "Birch")
    remove(session, "Birch")
    assert add(session, "Birch") == ["Birch"]
    assert add(session, "Rat", 2) == ["Rat 1", "Rat 2"]
    remove(session, "Rat 1")
    remove(session, "Rat 2")
    assert add(session, "Rat") == ["Rat 3"]


def test_a_number_in_a_name_is_not_a_series():
    session = sample("forged")
    added = [add(session, name)[0] for name in ("Unit 731", "Unit", "Unit", "Unit 731")]
    assert added == ["Unit 731", "Unit", "Unit 2", "Unit 732"]


def test_an_ability_keeps_its_stored_key_under_any_spelling():
    session = sample("masquerade")
    who = next(iter(session.state.fighters))
    do(session, SetAbility(who=who, ability="Огнемёт", rating=2), SetAbility(who=who, ability="огнемет", rating=4))
    sheet = session.state.fighters[who].sheet
    assert (sheet.abilities["огнемёт"], sheet.rating("огнемет")) == (4, 4)
    assert "огнемет" not in sheet.abilities
