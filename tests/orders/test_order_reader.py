import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.orders.ordering import Fight, meant
from tracker.engine.edits import Equip, PutCard, SetValue
from tracker.engine.transaction import Refused, play
from tracker.language import set_language
from tracker.orders.completion import actions_named, completions, in_other_layout
from tracker.orders.names import INFLECTED, fit, fold

MELEE = "Болт Melee Attack Резчик 1"


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Болт", "Болта Болту Болтом Болте"),
        ("Шило", "Шила Шилу Шилом"),
        ("Гайка", "Гайку Гайке Гайкой Гайки"),
        ("Надзиратель", "Надзирателя Надзирателю Надзирателем"),
        ("Швея", "Швею Швее Швеёй Швеи"),
        ("Лев", "Льва Льву Львом"),
        ("Стрелок", "Стрелка Стрелку"),
        ("Боец", "Бойца Бойцу"),
        ("Ржавый", "Ржавого Ржавому Ржавым"),
        ("Василий", "Василия Василию"),
    ],
)
def test_russian_endings_do_not_matter(name, forms):
    assert {fit(fold(form), fold(name)) for form in forms.split()} == {INFLECTED}


@pytest.mark.parametrize(("typed", "name"), [("болтун", "болт"), ("искать", "искра"), ("шина", "шило")])
def test_another_word_is_not_an_ending(typed, name):
    assert not fit(typed, name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("БОЛТ БЛИЖНЯЯ АТАКА РЕЗЧИК 1", [MELEE]),
        ("б бл р1", [MELEE]),
        ("Болт — melee → резчик №1.", [MELEE]),
        ("Бoлт: бью первого резчика!", [MELEE]),
        ("Болт: атакует Резчика 1 ближней", [MELEE]),
        ("Болт: по Резчику 1 во Дворе ближней атакой", [MELEE]),
        *((f"Болт: {twice}", [MELEE] * 2) for twice in ("2х ближняя р1", "ближняя р1 ×2", "две ближних по Резчику 1")),
        ("Болт: ближняя по Резчику 1 2 раза", [MELEE] * 2),
        ("Болт: ближняя по Резчику 1 и 2", [MELEE, "Болт Melee Attack Резчик 2"]),
        ("Болт: ближняя р1, 2 дальних п2", [MELEE, *["Болт Ranged Attack Плевун 2"] * 2]),
        ("б бл р1 дал п1", [MELEE, "Болт Ranged Attack Плевун 1"]),
        ("Болт: прыгаю", ["Болт Move Двор, air"]),
        ("Болт: перемещение → Двор, air", ["Болт Move Двор, air"]),
        ("Плевун 1 летит во двор", ["Плевун 1 Move Двор, air"]),
        ("Плевун 1 приземляется", ["Плевун 1 Move Цех"]),
        ("Гайка бежит во Двор, потом стреляет в Плевуна 2", ["Гайка Move Двор", "Гайка Ranged Attack Плевун 2 late"]),
        ("Гайка: после движения дальняя п2; иду во Двор", ["Гайка Move Двор", "Гайка Ranged Attack Плевун 2 late"]),
        ("Гайка: иду во Двор, ближняя р1 до движения", ["Гайка Move Двор", "Гайка Melee Attack Резчик 1"]),
        ("Резчик 3 подбегает к Шилу и бьёт его", ["Резчик 3 Move Шило", "Резчик 3 Melee Attack Шило late"]),
        ("Искра: выхлоп", ["Искра Выхлоп"]),
        ("Болт: ремкомплект х2", ["Болт use_slot Ремкомплект", "Болт use_baggage Ремкомплект"]),
        ("Болт: использую ремкомплект из багажа на себя", ["Болт use_baggage Ремкомплект Болт"]),
        ("Плевуны: дальняя в Искру", ["Плевун 1 Ranged Attack Искра", "Плевун 2 Ranged Attack Искра"]),
        ("Резчик 1, 3 и Шило: дальняя в Болта", [f"{x} Ranged Attack Болт" for x in ("Резчик 1", "Резчик 3", "Шило")]),
        ("Болт: дальняя по плевунам", ["Болт Ranged Attack Плевун 1", "Болт Ranged Attack Плевун 2"]),
        ("Гайка лечит Шило", ["Гайка Сварка Шило"]),
        ("Болт: пас", []),
        ("Болт: остаюсь на месте, бью Резчика-1 (1 ОД)", [MELEE]),
        ("Болт: ближн. атака по 1-му резчику за 1 ОД", [MELEE]),
    ],
)
def test_forged_declarations(text, expected):
    assert meant(Fight().read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bolt hits the first cutter twice", ["Bolt Melee Attack Cutter 1"] * 2),
        ("Nut runs to the Yard and then shoots at Spitter 2", ["Nut Move Yard", "Nut Ranged Attack Spitter 2 late"]),
        ("both spitters: ranged -> awl", ["Spitter 1 Ranged Attack Awl", "Spitter 2 Ranged Attack Awl"]),
        ("bolt me c1", ["Bolt Melee Attack Cutter 1"]),
        ("Bolt heals Awl", ["Bolt First Aid Awl"]),
        ("Bolt: ближняя c2", ["Bolt Melee Attack Cutter 2"]),
    ],
)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_either_language_is_read_in_either_window(text, expected, language):
    fight = Fight(names="en")
    set_language(language)
    plan = fight.read(text)
    set_language("en")
    assert meant(plan) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Рита когтями Швею", ["Рита Когти Швея"]),
        ("Лев: очередь по Дукту", ["Лев burst Автомат Дукт"]),
        ("Лев даёт очередь из автомата в Громилу 1", ["Лев burst Автомат Громила 1"]),
        ("Лев: автомат в Дукта", ["Лев Автомат Дукт"]),
        ("Коля стреляет в Стрелка", ["Коля Пистолет Стрелок"]),
        ("Коля кидает гранату в Зал", ["Коля Граната Дукт"]),
        ("Коля перезаряжает пистолет", ["Коля reload Пистолет"]),
        ("Вася бьёт Льва", ["Вася Bare hands Лев"]),
        ("Вася пас", ["Вася pass"]),
        ("Громилы: дубинкой Васю", [f"Громила {number} Дубинка Вася" for number in (1, 2, 3)]),
    ],
)
def test_masquerade_declarations(text, expected):
    assert meant(Fight("masquerade").read(text)) == expected


@pytest.mark.parametrize(
    ("game", "text", "fixes"),
    [
        ("forged", "Болт: дальняя в плевуна", ["Плевун 1", "Плевун 2"]),
        ("forged", "Болт: дальняя по Плевуну 9", ["Плевун 1", "Плевун 2"]),
        ("forged", "Плевун: дальняя в Болта", ["Плевун 1", "Плевун 2"]),
        ("forged", "Болт: атакую Резчика 1", ["Melee Attack", "Ranged Attack"]),
        ("forged", "Болт: атака р1", ["Melee Attack", "Ranged Attack"]),
        ("forged", "Болт: ближняя", ["Резчик 1", "Резчик 2", "Шило"]),
        ("forged", "Болт: не бью Резчика 1", ["Improvised action"]),
        ("forged", "Болт: ближняя р1 или р2", ["Improvised action"]),
        ("forged", "Болт: ближняя р1?", ["Improvised action"]),
        ("forged", "Болт: Форсаж р1", ["Improvised action"]),
        ("forged", "Болт: ближняя х4 р1", ["Overrule"]),
        ("forged", "Гайка: лечу Шило", ["Improvised action"]),
        ("forged", "Болт: 7", ["−7", "+7"]),
        ("forged", "Болт бьёт Резчика 1, Шило стреляет в Плевуна 1", []),
        ("forged", "Болт: ближняя х3 по Резчику 1 и 2", []),
        ("forged", "Болт: ближняя по Резчику 3 во Дворе", []),
        ("forged", "Болт: ближняя р1 (5)", []),
        ("forged", "Болт: ближняя х2 р1 (3)", []),
        ("forged", "Болт: загрузить ремкомплект и ремкомплект", []),
        ("forged", "Болт: ближняя х999999 р1", []),
        ("masquerade", "Коля атакует Швею", ["Пистолет", "Граната"]),
    ],
)
def test_a_doubt_is_flagged_and_each_fix_settles_it(game, text, fixes):
    fight = Fight(game)
    doubt = fight.read(text).doubts[0]
    assert [fix.label for fix in doubt.fixes] == fixes
    assert [fight.read(fix.text).doubts for fix in doubt.fixes] == [[]] * len(fixes)


def test_the_last_namesake_alive_needs_no_number():
    fight = Fight()
    fight.give("Плевун 1 -9")
    assert meant(fight.read("Болт: дальняя в плевуна")) == ["Болт Ranged Attack Плевун 2"]


@pytest.mark.parametrize("name", ["R2-D2", "Болт, сын Гайки", "<b>X</b>: №5", "По", "x2", "Старый Болт", "O'Neil"])
def test_any_name_can_be_written_out(name):
    fight = Fight()
    fight.session.do([SetValue(subject=fight["Шило"].id, field="name", value=name)])
    assert meant(fight.read(f"{name}: дальняя → Болт")) == [f"{name} Ranged Attack Болт"]
    assert meant(fight.read(f"Болт: дальняя → {name}")) == [f"Болт Ranged Attack {name}"]


def test_an_order_without_a_name_is_for_the_selected():
    fight = Fight()
    assert meant(fight.read("дальняя в Болта", "Резчик 1", "Плевун 2")) == [
        "Резчик 1 Ranged Attack Болт",
        "Плевун 2 Ranged Attack Болт",
    ]
    assert meant(fight.read("б р1", "Шило")) == ["Шило Melee Attack Резчик 1"]
    assert meant(fight.read("Шилу сварка", "Гайка")) == ["Гайка Сварка Шило"]
    assert meant(fight.read("Болт ближняя р1", "Шило")) == [MELEE]
    assert fight.read("дальняя в Болта").doubts[0].message == "Whose order is this?"


def test_a_group_leaves_out_the_fallen():
    fight = Fight()
    fight.give("Шило -12")
    plan = fight.read("Банда: дальняя в Надзирателя")
    assert [each.split()[0] for each in meant(plan)] == ["Болт", "Искра", "Гайка"]
    assert plan.notes == ["Шило cannot act, and is left out"]


def test_a_verb_finds_a_fighters_own_version_of_a_basic_card():
    fight = Fight()
    own = replace(fight.session.state.cards["melee"], id="own", name="Клешня", basic=False, replaces="melee")
    bolt = fight["Болт"].id
    fight.session.do([PutCard(card=own), Equip(who=bolt, card="own"), Equip(who=bolt, card="melee", held=False)])
    assert meant(fight.read("Болт бьёт Резчика 1")) == ["Болт Клешня Резчик 1"]


def test_several_things_are_loaded_or_handed_over_at_once():
    fight = Fight()
    (gift,), (load,) = (
        fight.read(f"Гайка {x}").declared for x in ("передаёт 2 ремкомплекта Искре", "загружает рем x3")
    )
    assert (gift.action, gift.count, gift.target) == ("give", 2, fight["Искра"].id)
    assert (load.action, len(load.items)) == ("load", 3)


@pytest.mark.parametrize(
    ("game", "text", "totals"),
    [
        *(("forged", f"Искра форсаж р1 {x}", [5]) for x in ("(5)", "[2+2+1]", "(3д2: 5)", "= 5", "выпало 5", "🎲 5")),
        *(("forged", f"Болт ближняя х2 р1 {x}", [3, 4]) for x in ("(3, 4)", "(3) (4)", "(1+2; 2+2)")),
        ("masquerade", "Рита когти Швея 4", [4]),
        ("masquerade", "Рита когти Швея (0)", [10]),
    ],
)
def test_a_roll_given_in_an_order_waits_for_its_question(game, text, totals):
    fight = Fight(game)
    fight.give(text, *["Швея пас"] * (game == "masquerade"))
    session = fight.session
    session.do(session.rules.turn(session.state).commands)
    assert [session.dice[question.key].total for question in session.pause.questions] == totals


def test_a_bonus_goes_with_a_masquerade_attack():
    assert [each.bonus for each in Fight("masquerade").read("Коля пистолет Дукт −2").declared] == [-2]


def test_an_overruled_order_is_marked():
    fight = Fight()
    fight.give("Плевун 1: дальняя х2 в Болта вопреки правилам")
    assert sorted(declaration.overruled for declaration in fight.session.state.declarations.values()) == ["", "no_ap"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("ис", "Искра: "),
        ("Искра: ф", "Искра: Форсаж "),
        ("Искра: Форсаж ", "Искра: Форсаж Надзиратель "),
        ("Искра: Форсаж плевун ", "Искра: Форсаж Плевун 1 "),
        ("Искра: Форсаж р1, r", "Искра: Форсаж р1, Ranged Attack "),
        ("Искра: Move д", "Искра: Move Двор "),
        ("add 5 пл", "add 5 Плевун "),
    ],
)
def test_completion(text, first):
    assert completions(Fight().scene(), text)[0].text == first


def test_an_action_is_found_by_its_words_in_either_language():
    actions = [("Melee Attack", 1), ("Ranged Attack", 2), ("&Move", 3)]
    assert actions_named("att", actions) == [(False, 1), (False, 2)]
    assert actions_named("дальняя атака", actions) == [(True, 2)]
    assert actions_named("-7", actions) == []


def test_text_typed_under_the_wrong_layout():
    assert (in_other_layout("<jkn -7"), in_other_layout("ищде -7")) == ("болт -7", "bolt -7")


PIECES = (
    "Болт Резчик Резчики 1 2-3 0 х2 (3) (99) -7 +2d6 -0d0 999999999999 , : и затем в воздух Двор ближняя ремкомплект "
    "передать загрузить все add UPD отозвать перенацелить сдвинуть поставить повторить импровизация его overrule "
    'Рита Лев очередь пистолет Зал пас heal тяж HP = ² ٣ " после движения'
)


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_nothing_typed_can_crash_and_a_clear_order_is_never_refused(game):
    fight = Fight(game)
    fight.give("Болт ближняя р1" if game == "forged" else "Коля пистолет Дукт")
    scene = fight.scene("Болт" if game == "forged" else "Коля")

    @given(
        st.lists(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), max_size=5), min_size=4, max_size=4)
    )
    def check(orders):
        for text in map(" ".join, orders):
            plan = fight.read(text, "Болт" if game == "forged" else "Коля")
            completions(scene, text)
            assert plan.doubts or not isinstance(play(scene.rules, scene.state, plan.commands, {}), Refused)

    check()


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Рита бьёт Швею", "Когти"),
        ("Лев атакует Швею", "Автомат"),
        ("Лев бьёт Швею", "Bare hands"),
        ("Рита бьёт Швею кулаком", "Bare hands"),
    ],
)
def test_a_verb_alone_means_bare_hands_only_if_no_weapon_fits(text, weapon):
    assert meant(Fight("masquerade").read(text)) == [f"{text.split()[0]} {weapon} Швея"]
