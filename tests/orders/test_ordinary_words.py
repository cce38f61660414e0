import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.orders import fresh_lines
from tests.orders.ordering import Fight, Foundry, meant, told
from tracker.engine.edits import PutCard, SetValue
from tracker.engine.state import ordered
from tracker.engine.transaction import play
from tracker.orders.reader import read_order

FIST = "Тяжелый Кулак"


@pytest.fixture(scope="module")
def foundry():
    return Foundry()


@pytest.mark.parametrize(
    ("text", "expected", "skipped"),
    [
        ("Искра: ну, залпом выпиваю Хладагент", "use_slot Хладагент", ["ну", "залпом выпиваю"]),
        ("Бастион: выставляю щит (Глухая Оборона)", "Глухая Оборона", ["выставляю щит"]),
        ("Бастион: Заслонить Искру от Прораба", "Заслонить Искра", ["от Прораба"]),
        ("Бастион: быстро иду из Ворот на Конвейер", "Move Конвейер", ["быстро", "из Ворот"]),
        ("Бастион: достаю гарпун и стреляю в Клеща 1", "Гарпун Клещ 1", ["достаю"]),
        ("Искра: беру гранату и кидаю её на Конвейер", "use_slot Осколочная Граната Конвейер", ["беру", "кидаю"]),
        ("Шило: уклоняюсь и контратакую", "Уклонение; Контратака", []),
        ("Шило: ухожу в Уклонение", "Уклонение", ["ухожу"]),
        ("Бастион: Кулак по Клещу 1 и ещё раз", f"{FIST} Клещ 1; {FIST} Клещ 1", []),
        ("Бастион: бью первого клеща, потом третьего", f"{FIST} Клещ 1; {FIST} Клещ 3", []),
        ("Бастион: кулаком по второму и четвёртому клещу", f"{FIST} Клещ 2; {FIST} Клещ 4", []),
        ("Гайка: ЭМИ и Целеуказание на Прораба", "ЭМИ-Разряд Прораб; Целеуказание Прораб", []),
        ("Гайка: Разгон на Шило, ЭМИ в босса, Пиявка по нему же", "Разгон Шило; ЭМИ-Разряд Прораб; Пиявка Прораб", []),
        ("Шило: Шквал Лезвий: два удара в Клеща 3, один в Клеща 4", "Шквал Лезвий Клещ 3+Клещ 3+Клещ 4", []),
        ("Шило: Шквал: один удар в Клеща 3, два удара в Клеща 4", "Шквал Лезвий Клещ 3+Клещ 4+Клещ 4", []),
        ("Шило: Шквал: один в Клеща 3, остальные в Клеща 4", "Шквал Лезвий Клещ 3+Клещ 4+Клещ 4", []),
        ("Шило: Шквал по Клещу 3, два удара в Клеща 4", "Шквал Лезвий Клещ 3" + "; Melee Attack Клещ 4" * 2, []),
        ("Шило: Вскрытие 2 раза по Клещу 1, 1 раз по Клещу 2", "Вскрытие Клещ 1; " * 2 + "Вскрытие Клещ 2", []),
        ("Гайка: остальные ОД в Пиявку по Клещу 1, Турель", "Турель; Пиявка Клещ 1", []),
        ("Искра: Огнемет по клещам", "Огнемет Конвейер", []),
        ("Шило: Вскрытие по клещам", "; ".join(f"Вскрытие Клещ {n}" for n in (1, 2, 3, 4)), []),
        ("Шило: дальняя х2 по каждому дрону", "; ".join(f"Ranged Attack Дрон-Сварщик {n}" for n in (1, 1, 2, 2)), []),
    ],
)
def test_what_is_clear_is_read_and_the_skipped_words_are_listed(foundry, text, expected, skipped):
    plan = foundry.read(text)
    assert (told(plan), plan.skipped_words()) == (expected, skipped)


@pytest.mark.parametrize(
    ("text", "at_fault"),
    [
        ("Бастион: ловко цепляю Гарпуном Клеща 1, если он жив", "если"),
        ("Бастион: сегодня не кидаю Гарпун в Клеща 1", "не"),
        ("Бастион: I don't throw Гарпун at Клещ 1", "don't"),
        ("Бастион: передумал бить Кулаком Клеща 1", "передумал"),
        ("Бастион: Гарпун по Клещу 1 в следующем ходу", "следующем"),
        ("Бастион: выбрасываю Ремкомплект", "выбрасываю"),
        ("Бастион: Гарпун по Клещу 1 одиннадцать раз", "одиннадцать"),
        ("Шило: вскрытие по клещу 1 плюс уклнение", "уклнение"),
        ("Шило: уклнение вскрытие по клещу 1", "уклнение"),
        ("Бастион: тяну прорбаа гарпуном клеща 1", "прорбаа"),
        ("Бастион: Ремкомплект васе", "васе"),
        ("Бастион: кидаю на васю Ремкомплект", "васю"),
        ("Искра: ледяной плевок в Прораба", "ледяной"),
        ("Бастион: Гарпун по Клещу 1, пинаю ведро", "пинаю"),
        ("Бастион: бью Клеща 1 ломом", "ломом"),
        ("Бастион: бегу от Прораба", "от Прораба"),
        ("Бастион: Гарпун по нему", "нему"),
        ("Шило: Вскрытие по Клещу 1 и 2, Добивание по нему", "нему"),
        ("Прораб: Заклепочник в босса", "босса"),
        ("Искра: Огнемет по всем", "всем"),
        ("Искра: Огнемет по Врагам", "Врагам"),
        ("Прораб сильно отравлен на 2 хода", "сильно отравлен"),
        ("Конвейер туман 3", "туман"),
        ("Прораб снять яд", "яд"),
        ("Прораб не отравлен", "отравлен"),
    ],
)
def test_what_could_change_the_meaning_holds_the_line_back_and_is_named(foundry, text, at_fault):
    assert f"“{at_fault}”" in foundry.read(text).doubts[0].message


@pytest.mark.parametrize(
    "text",
    [
        "Бастион: Шило кидает Гарпун",
        "Шило: Шквал Лезвий: два удара в Клеща 3",
        "Гайка: Разгон и Пиявка в Прораба",
        "Гайка: Разгон на Шило, Полевой Ремонт",
        "Искра: дымовую гранату на Конвейер",
        "Шило: отступаю и стреляю в Прораба",
        "Шило: остальные ОД в Кислотную Колбу по Клещу 1",
    ],
)
def test_no_target_or_count_is_guessed(foundry, text):
    assert foundry.read(text).doubts


@pytest.mark.parametrize(
    ("text", "mended"),
    [("Бастион: Гарпун по Пророабу", "Бастион: Гарпун по Прораб"), ("Прораб оглушние 2", "Прораб Оглушение 2")],
)
def test_a_misspelt_name_is_offered_mended(foundry, text, mended):
    assert (foundry.read(text).doubts[0].fixes[0].text, foundry.read(mended).doubts) == (mended, [])


def test_a_pronoun_looks_back_to_the_fighters_earlier_order():
    fight = Foundry()
    fight.give("Шило: Вскрытие по Клещу 2", "Гайка: Пиявка в Клеща 3")
    assert told(fight.read("Шило: Добивание по нему же")) == "Добивание Клещ 2"


def test_a_little_word_inside_a_cards_name_is_not_that_card():
    fight = Foundry()
    fight.session.do(
        [PutCard(card=replace(fight.session.state.cards["melee"], id="x", name="Нож в Спину", basic=False))]
    )
    assert told(fight.read("Гайка: все ОД в Пиявку по Клещу 1")) == "; ".join(["Пиявка Клещ 1"] * 3)


def test_a_renamed_fighter_is_known_at_once():
    fight = Foundry()
    assert not fight.read("Шило: Уклонение").doubts
    fight.session.do([SetValue(subject=fight["Шило"].id, field="name", value="Игла")])
    assert (meant(fight.read("Игла: Уклонение")), bool(fight.read("Шило: Уклонение").doubts)) == (
        ["Игла Уклонение"],
        True,
    )


@pytest.mark.parametrize(
    ("fight", "lines"),
    [
        (Foundry, fresh_lines.FOUNDRY),
        (lambda: Fight(names="en"), fresh_lines.FORGED),
        (lambda: Fight("masquerade"), fresh_lines.MASQUERADE_RU),
        (lambda: Fight("masquerade", "en"), fresh_lines.MASQUERADE_EN),
    ],
)
def test_other_players_lines_are_read_right_or_held_back(fight, lines):
    fight = fight()
    for text, expected in lines.items():
        plan = fight.read(text)
        if not (plan.doubts and any(part in text for part in fresh_lines.BEYOND_THE_READER)):
            assert (None if plan.doubts else told(plan)) == expected, text


def test_a_word_put_anywhere_changes_nothing_or_holds_the_line_back_and_a_negation_always_does(foundry):
    parts = ["Гайка:", "Разгон", "на Шило,", "Пиявка х2", "по Клещу 2"]
    plain = told(foundry.read(" ".join(parts)))

    @given(st.integers(1, len(parts)), st.sampled_from(["резво", "кастую", "boldly", "шлёп", "ну", "васю", "лол"]))
    def check(at, word):
        plan = foundry.read(" ".join([*parts[:at], word, *parts[at:]]))
        assert plan.doubts or (told(plan), plan.skipped_words()) == (plain, [word])
        for holding in ("не", "unless", "или", "?"):
            assert foundry.read(" ".join([*parts[:at], word, holding, *parts[at:]])).doubts

    check()


@pytest.mark.parametrize("text", ["Враги: иду в Ворота", "Клещи и Бастион: иду на Конвейер, бью Бастиона"])
def test_a_groups_order_leaves_the_state_that_its_commands_do(text):
    fight = Foundry()
    fight.give("Шило: Уклонение")
    plan = fight.read(f"{text} вопреки правилам")
    played = play(plan.rules, fight.session.state, plan.commands, {}).state
    assert (plan.doubts, plan.state) == ([], played)
    assert len(ordered(played.declarations)) > 5


def test_a_glance_reads_the_first_few_of_a_large_group(foundry):
    plan = read_order(foundry.scene(most=2), "Враги: иду в Плавильню")
    assert (len(plan.declared), plan.unread) == (2, 5)
