import pytest

from tests.orders.ordering import Fight, meant
from tracker.engine.history import History
from tracker.library.data import LibraryDataOf, with_fighter
from tracker.orders.reader import read_order
from tracker.session import Session


@pytest.mark.parametrize("text", ["Болт -7", "болт−7", "Болт -7 ОЗ", "Болту 7 урона", "Болт: урон 7", "damage Болт 7"])
def test_damage(text):
    fight = Fight()
    assert fight.read(text).notes == ["Болт: damage 7 · 16/16 → 9/16"]
    fight.give(text)
    assert fight["Болт"].hp == 9


def test_healing_and_a_bare_number_for_the_selected():
    fight = Fight()
    fight.accept(fight.read("7", "Болт", "Шило"))
    fight.give("Болт +3", "Шило heal 1")
    assert (fight["Болт"].hp, fight["Шило"].hp) == (12, 6)


def test_a_number_in_a_name_is_not_the_amount():
    fight = Fight()
    fight.give("Резчик 1 -2", "Резчик 2-3 -1")
    assert [fight[f"Резчик {number}"].hp for number in (1, 2, 3)] == [4, 5, 5]


def test_dice_are_asked_for():
    fight = Fight()
    fight.give("Резчики -2д6")
    assert [str(question.dice) for question in fight.session.pause.questions] == ["2d6"]


def test_masquerade_wounds_have_kinds():
    fight = Fight("masquerade")
    fight.give("Вася -2 тяж", "Вася -3 light", "Вася -1", "Вася лечение 1")
    wounds = fight["Вася"].wounds
    assert (wounds.light, wounds.medium, wounds.heavy) == (2, 1, 2)


def test_any_number_of_the_sheet():
    fight, night = Fight(), Fight("masquerade")
    fight.give("Искра overheat +2", "Искра overheat +1", "Болт HP = 3")
    night.give("Вася кровь -1")
    assert (fight["Искра"].overheat, fight["Болт"].hp, night["Вася"].blood) == (3, 3, 9)
    assert fight.read("Искра overheat -9").doubts[0].message == "Overheat: the value must be from 0 to 9999."
    assert [fix.label for fix in fight.read("Болт AP +1").doubts[0].fixes] == ["AP left", "AP a round"]


def test_a_token_is_put_without_a_card():
    fight, night = Fight(), Fight("masquerade")
    fight.give("поставить Болта в воздух над Складом", "Искра @ Надзиратель")
    night.give("Вася идёт в Контору и бьёт Швею")
    places = [
        each.session.state.place_name(each[x].place) for each, x in ((fight, "Болт"), (fight, "Искра"), (night, "Вася"))
    ]
    assert places == ["Склад, air", "Цех", "Контора"]
    assert (fight.declared, night.declared) == ([], ["Вася Bare hands Швея"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Болт отозвать", []),
        ("withdraw Болт melee", ["Move Цех"]),
        ("Болт отмена по Резчику 2", ["Melee Attack Резчик 1", "Move Цех"]),
        ("Болт отмена х1", ["Melee Attack Резчик 1", "Melee Attack Резчик 2"]),
        ("Болт перенацелить Шило", ["Melee Attack Шило", "Melee Attack Шило", "Move Цех"]),
        ("Болт aim Склад", ["Melee Attack Резчик 1", "Melee Attack Резчик 2", "Move Склад"]),
        ("Болт сдвинуть р2", ["Melee Attack Резчик 1", "Melee Attack Резчик 2 late", "Move Цех"]),
        ("Болт UPD дальняя п1", ["Ranged Attack Плевун 1"]),
    ],
)
def test_changing_what_is_declared(text, left):
    fight = Fight()
    fight.give("Болт ближняя р1, ближняя р2, иду в Цех", text)
    assert fight.declared == [f"Болт {each}" for each in left]
    assert fight["Болт"].ap == 3 - len(left)


@pytest.mark.parametrize("text", ["add 5 резчик", "добавить 5 резчиков", "add рез x5", "добавь пять Резчиков"])
def test_five_enemies_in_one_order(text):
    fight = Fight()
    fight.give("Резчик 1 -2")
    steps = fight.session.history.cursor
    fight.give(text)
    added = [fight[f"Резчик {number}"] for number in range(4, 9)]
    assert {(each.hp, each.side) for each in added} == {(6, fight["Резчик 1"].side)}
    assert (len(fight.session.state.fighters), fight.session.history.cursor) == (15, steps + 1)


def test_a_newcomer_from_a_name_alone():
    fight = Fight()
    fight.give("add 2 крыса в Склад", "add Man in Black to Банда", 'add "Рез"')
    state = fight.session.state
    assert (fight["Крыса 2"].side, state.place_name(fight["Крыса 2"].place)) == (fight["Резчик 1"].side, "Склад")
    assert (fight["Man in Black"].side, fight["Рез"].hp) == (fight["Болт"].side, 12)


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_a_template_comes_into_an_empty_encounter_with_its_cards(game):
    fight = Fight(game, "en")
    rules, state = fight.session.rules, fight.session.state
    name, order = ("Overseer", "ladle o2") if game == "forged" else ("Dukt", "axe d2")
    data = with_fighter(rules, LibraryDataOf(), "templates", fight[name], state.cards, {})
    fight.session = Session(rules, History(rules.new_state("empty")))
    fight.accept(read_order(fight.scene(data=lambda: data), f"add 2 {name[:3]}"))
    assert not fight.session.state.sides[fight[f"{name} 1"].side].players
    assert meant(fight.read(f"{name} 1 {order}")) == [f"{name} 1 {order.split()[0].title()} {name} 2"]


@pytest.mark.parametrize(
    "text", ["add", "add 0 крыс", "add 5000 крыс", "add " + "я" * 300, "Болт отозвать", "Болт -0d0"]
)
def test_what_cannot_be_done_says_why(text):
    assert Fight().read(text).doubts[0].message


@pytest.mark.parametrize(
    ("text", "wounds", "source"),
    [
        ("Рита -3 fire", (0, 0, 3), "fire"),
        ("Рита: 3 от солнца", (0, 0, 3), "sun"),
        ("Рита -3 ток с поглощением", (0, 0, 1), "current"),
        ("Рита -3 medium fire", (0, 3, 0), "fire"),
        ("Рита -3 лёг", (3, 0, 0), ""),
    ],
)
def test_direct_damage_names_its_source_kind_and_soak(text, wounds, source):
    fight = Fight("masquerade")
    plan = fight.read(text)
    fight.accept(plan)
    taken = fight["Рита"].wounds
    assert ((taken.light, taken.medium, taken.heavy), plan.commands[0].source) == (wounds, source)


def test_healing_has_no_source():
    assert Fight("masquerade").read("Рита +3 солнце").doubts[0].message == "“солнце” is not understood."


@pytest.mark.parametrize(
    ("game", "text", "field", "value"),
    [
        ("masquerade", "Рита -1 ВР", "blood", 8),
        ("masquerade", "Рита +2 blood", "blood", 11),
        ("forged", "Болт +2 перегрев", "overheat", 2),
    ],
)
def test_a_change_may_come_before_the_name_of_its_number(game, text, field, value):
    fight = Fight(game)
    fight.give(text)
    assert getattr(fight[text.split()[0]], field) == value


def test_spent_ap_alone_is_not_passed_over_in_silence():
    assert Fight().read("Болт -1 ОД").doubts[0].fixes
