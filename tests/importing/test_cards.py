import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.importing.reading import INPUTS, import_result, notes
from tracker.engine.history import History
from tracker.errors import InputError
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BASIC_CARDS
from tracker.importing.sources import open_text
from tracker.scripts.loading import sample
from tracker.session import Session

AMONG_OTHER_TEXT = """|
ПАМЯТКА ИГРОКА
Карты:
Всё, что умеет боец. Каждая стоит сколько-то ОД.
Регенерация:
Лежачий возвращает 1д4 ОЗ за ход.
Общие Карты:
Их получает каждый новичок.
Ближняя Атака [Базовое] (ОД: ⬤, обычная) Наносит 2д2 урона цели. Кулаком, зубами или чем придётся. Дальность - 0. \
Дальняя Атака [Базовое] (ОД: ⬤, обычная) Наносит 1д2 урона цели. Плевок гайкой. Дальность - 4. \
Перемещение [Базовое] (ОД: ⬤, движение) Короткая перебежка или прыжок. Перемещает в соседнюю зону. \
Можно использовать для преследования выбранной цели. \
Первая Помощь [Базовое] (ОД: ⬤, медленная) Изолента и доброе слово. Восстанавливает 1д4 ОЗ бессознательной цели.
|
1 |
Расходники
Склянку с пояса разыгрывают так же, как Карты с (ОД: — , быстрая, одноразовая). Остальное лежит в мешке.
Переложить склянку считается как (ОД: ⬤ , быстрая).
Перегрев
Наносит 1 урона за каждый уровень.
"""


def effects(card):
    return [
        f"{effect.kind} {effect.amount if effect.kind == 'overheat' else effect.dice}".removesuffix(" 0")
        + (" self" if effect.on == "self" else "")
        for effect in card.effects
    ]


def one(description, head="ОД: 1, обычная"):
    (card,) = import_result(f"Проба ({head}) {description}").written
    return card


def test_the_sample_cards():
    cards = import_result(INPUTS / "cards.txt").written
    assert [(c.name, c.cost, c.phase, c.range, c.target, c.area, c.consumable, effects(c)) for c in cards] == [
        ("Форсаж", 2, "fast", 2, "any", False, False, ["damage 3d2", "overheat 3 self"]),
        ("Ковш", 2, "slow", 1, "any", True, False, ["damage 2d4+1"]),
        ("Сварочный Шов", 1, "slow", 0, "any", False, False, ["heal 1d6"]),
        ("Выхлоп", 0, "instant", 0, "self", False, False, ["overheat -2 self"]),
        ("Дымовая Завеса", 1, "fast", 0, "any", False, False, []),
        ("Ремкомплект", 0, "fast", 0, "self", False, True, ["heal 1d4"]),
        ("Rivet Gun", 1, "normal", 3, "any", False, False, ["damage 1d4"]),
    ]
    assert cards[4].text == "До конца хода зону не видно снаружи."
    assert [card.source for card in cards[:2]] == ["class", "advance"]


def test_the_basic_four_on_one_line_among_other_text():
    result = import_result(AMONG_OTHER_TEXT)
    assert [card.name for card in result.written] == ["Ближняя Атака", "Дальняя Атака", "Перемещение", "Первая Помощь"]
    for card, basic in zip(result.written, BASIC_CARDS.values(), strict=True):
        assert replace(card, name="", text="", flavour="") == replace(basic, name="", basic=False, order=0)
    assert result.written[3].flavour == "Изолента и доброе слово."
    assert "line 13: a cost with no card's name" in notes(result)
    assert result.commands() == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(" ", "  "),
        lambda text: text.replace(" - ", " – "),
        lambda text: text.replace(") ", ")\n").replace(". ", ".\n"),
        lambda text: text.replace(" [", "\n[").replace("] (", "]\n("),
        lambda text: text.replace("ОД", "OД").replace("урона", "уpона"),
        lambda text: text.replace("Форсаж", "**Форсаж**").replace("Ковш", "[b]Ковш[/b]").replace("Выхлоп", "4. Выхлоп"),
        lambda text: text.replace("Форсаж", "\x1b[31mФорсаж\x1b[0m\0").replace("Ковш", "«Ковш»"),
        lambda text: text.replace("й", "и\u0306").replace("⬤", "⚫\ufe0f"),
        lambda text: f"```\n{text}```\n",
    ],
)
def test_cards_typed_in_other_ways_are_the_same(change):
    text = (INPUTS / "cards.txt").read_text("utf-8")
    clean, changed = ([replace(card, id="") for card in import_result(each).written] for each in (text, change(text)))
    assert changed == clean


@pytest.mark.parametrize(
    ("head", "cost", "phase"),
    [
        ("(ОД: ⬤ ⬤ ⬤, Мгновенная)", 3, "instant"),
        ("(ОД: ●●○; быстрая)", 2, "fast"),
        ("(од 2, медленная)", 2, "slow"),
        ("(ОД - 2, обычная)", 2, "normal"),
        ("(ОД: -, быстрая)", 0, "fast"),
        ("(ОД: 0, быстрое)", 0, "fast"),
        ("(2 ОД, медл.)", 2, "slow"),
        ("(••, быстрая)", 2, "fast"),
        ("(быстрая, ОД: 3)", 3, "fast"),
        ("(ОД: 2 быстрая)", 2, "fast"),
        ("(ОД: 2, фаза: быстрая)", 2, "fast"),
        ("(ОД: 2, фаза −1)", 2, "fast"),
        ("(Cost: 2 AP, Slow)", 2, "slow"),
        ("(AP: free, quick)", 0, "fast"),
        ("— 2 ОД, быстрая.", 2, "fast"),
        ("\nОД: ⬤⬤\nФаза: медленная\n", 2, "slow"),
    ],
)
def test_costs_and_phases(head, cost, phase):
    result = import_result(f"Проба {head} Наносит 1д4 урона.")
    assert [(c.name, c.cost, c.phase, effects(c), c.text) for c in result.written] == [
        ("Проба", cost, phase, ["damage 1d4"], "")
    ]
    assert not result.notes


@pytest.mark.parametrize(
    ("head", "flag"),
    [
        ("ОД: X, быстрая", "cost is not clear"),
        ("ОД: 1-3, быстрая", "cost is not clear"),
        ("ОД: 2", "phase is not clear"),
        ("ОД: 2, быстрая/медленная", "phase is not clear"),
        ("ОД: 2, быстрая, раз в день", "раз в день"),
        ("ОД: 2, медленная, одноразовая", "медленная"),
    ],
)
def test_a_doubtful_cost_or_phase_is_flagged(head, flag):
    assert flag in notes(import_result(f"Проба ({head}) Наносит 1д4 урона."))


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Наносит 2D6 + 1 урона.", ["damage 2d6+1"]),
        ("Наносит цели к6−1 урона", ["damage 1d6-1"]),
        ("Наносит 3 ед. урона противнику.", ["damage 3"]),
        ("Урон: 2к4.", ["damage 2d4"]),
        ("Урон - 2д4", ["damage 2d4"]),
        ("Цель получает 1д6 урона.", ["damage 1d6"]),
        ("Наносит 1д6 урона цели и 1д2 урона себе.", ["damage 1d6", "damage 1d2 self"]),
        ("Наносит 1д4 урона цели и восстанавливает себе 2 ОЗ.", ["damage 1d4", "heal 2 self"]),
        ("Наносит 1д4 урона и 2 Перегрева цели.", ["damage 1d4", "overheat 2"]),
        ("Наносит 1д4 урона. Цель получает +2 к Перегреву.", ["damage 1d4", "overheat 2"]),
        ("Наносит 1д4 урона; вы получаете 1 Перегрева.", ["damage 1d4", "overheat 1 self"]),
        ("Наносит цели лёгкую травму.", ["light_trauma"]),
        ("Наносит 2д4 урона и тяжелую Травму цели.", ["damage 2d4", "heavy_trauma"]),
        ("Снижает Перегрев цели на три.", ["overheat -3"]),
        ("Снимает 3 Перегрева с цели.", ["overheat -3"]),
        ("Снимает с себя 2 Перегрева.", ["overheat -2 self"]),
        ("Перегрев −2 себе.", ["overheat -2 self"]),
        ("Повышает Перегрев цели на 2.", ["overheat 2"]),
        ("Лечит цель на 1д6.", ["heal 1d6"]),
        ("Deal 2d4 damage to an enemy and gain 2 overheat.", ["damage 2d4", "overheat 2 self"]),
        ("Heals the target for 1d6 HP.", ["heal 1d6"]),
        ("наносит 1д4 урона цели. перегрев +1 себе.", ["damage 1d4", "overheat 1 self"]),
        ("НАНОСИТ 1Д4 УРОНА ЦЕЛИ.Перегрев +1 себе.", ["damage 1d4", "overheat 1 self"]),
        ("The target takes 1d4 damage and gains 1 overheat.", ["damage 1d4", "overheat 1"]),
        ("Цель восстанавливает 1д4 ОЗ и получает 1 перегрева.", ["heal 1d4", "overheat 1"]),
        ("Вы получаете 1д4 урона и 1 перегрева.", ["damage 1d4 self", "overheat 1 self"]),
        ("Наносит себе 1д4 урона и лёгкую травму.", ["damage 1d4 self", "light_trauma self"]),
        ("You take 1 damage and deal 2d4 damage.", ["damage 1 self", "damage 2d4"]),
        ("Heal 1d4.", ["heal 1d4"]),
        ("Restores 2 HP to one ally. Reduces your overheat by 1.", ["heal 2", "overheat -1 self"]),
        ("Overheat +3 (self).", ["overheat 3 self"]),
        ("The target takes 1d4 damage.", ["damage 1d4"]),
        ("Inflicts a light trauma on the target.", ["light_trauma"]),
        ("Наносит 2д4\nурона цели.", ["damage 2d4"]),
        ("\nЭффект: наносит 2д4 урона цели.", ["damage 2d4"]),
        ("\n- наносит 2д4 урона\n- перегрев +1 себе", ["damage 2d4", "overheat 1 self"]),
    ],
)
def test_effects(description, expected):
    card = one(description)
    assert (effects(card), card.text) == (expected, "")


@pytest.mark.parametrize(
    "description",
    [
        "Не наносит 2д4 урона цели.",
        "Наносит 1д4 урона в соседней зоне.",
        "Наносит 2д4 урона цели и 1д4 урона себе, если выпал дубль.",
        "Наносит 1д4 урона в начале каждого хода.",
        "Наносит 1д4 урона за каждый уровень Перегрева.",
        "Наносит 1д6-1д4 урона.",
        "Наносит 1д4 урона ×2.",
        "Наносит 1-3 урона.",
        "Наносит 1,5 урона.",
        "Наносит 999д6 урона.",
        "Наносит 1д4 урона двум целям.",
        "Наносит 1д6 урона или восстанавливает 1д6 ОЗ.",
        "Наносит 1д6 урона. Или восстанавливает 1д6 ОЗ.",
        "Выберите одно. Наносит 1д6 урона. Восстанавливает 1д6 ОЗ.",
        "При попадании:\nНаносит 1д6 урона.",
        "Если цель в воздухе,\nНаносит 1д6 урона.",
        "Наносит 1д6 урона,\nесли цель не двигалась.",
        "Если цель без созн. наносит 1д4 урона.",
        "Наносит 1д6 урона цели, перегрев +2.",
        "Следующая атака наносит 1д4 урона.",
        "Снижает получаемый урон на 2.",
        "Снимает лёгкую травму.",
        "Перегрев +2.",
        "Перегрев - 2 себе.",
        "Если вы в воздухе, дальность 3.",
        "Дальность 1-3.",
        "Перемещает в соседнюю зону.",
        "Does not deal 1d4 damage.",
        "Deals 1d4 damage unless the target has moved.",
        "Prevents 1d4 damage.",
    ],
)
def test_what_is_not_understood_is_kept_whole_and_flagged(description):
    result = import_result(f"Проба (ОД: 1, обычная) {description}")
    (card,) = result.written
    assert (card.effects, card.range, card.text) == ((), 0, description.replace("\n", " "))
    assert "no effect was understood" in notes(result)


@pytest.mark.parametrize(
    ("description", "applied", "kept"),
    [
        ("Наносит 1д4 урона цели и ослепляет её.", ["damage 1d4"], "Ослепляет её."),
        ("Наносит 1д6 урона цели и восстанавливает 1д4 ОЗ.", ["damage 1d6"], "Восстанавливает 1д4 ОЗ."),
        (
            "Наносит 1д4 урона. Если цель горит, наносит 2д4 урона.",
            ["damage 1d4"],
            "Если цель горит, наносит 2д4 урона.",
        ),
        ("Наносит 1д4 урона цели. Наносит 1 урона всем в зоне.", ["damage 1d4"], "Наносит 1 урона всем в зоне."),
        ("Наносит 1д6 урона. Снижает Перегрев на 1.", ["damage 1d6"], "Снижает Перегрев на 1."),
        ("Наносит 1д4 урона и 2 перегрева себе.", ["damage 1d4"], "2 перегрева себе."),
        ("Наносит 1д4 урона. Дальность 1. Дальность 2.", ["damage 1d4"], "Дальность 2."),
    ],
)
def test_the_rest_of_a_card_is_kept_beside_its_effects(description, applied, kept):
    result = import_result(f"Проба (ОД: 1, обычная) {description}")
    assert (effects(result.written[0]), result.written[0].text) == (applied, kept)
    assert f"not applied: “{kept}”" in notes(result)


@pytest.mark.parametrize(
    ("head", "description", "fields"),
    [
        ("ОД: 1, обычная", "Наносит 1д4 урона, дальность 2.", {"range": 2}),
        ("ОД: 1, обычная", "Наносит 1д4 урона цели на дальности 2.", {"range": 2}),
        ("ОД: 1, обычная, дальность 3", "Наносит 1д4 урона.", {"range": 3}),
        ("ОД: 1, обычная", "Оглушает цель, дальность: 0-2.", {"range": 2, "text": "Оглушает цель."}),
        ("ОД: 1, обычная", "Наносит 1д4 урона по площади.", {"area": True}),
        ("AP: 1, slow", "Deals 1d4 damage to everyone in the target's zone. Range: 1", {"area": True, "range": 1}),
        ("ОД: 1, медленная", "Восстанавливает 1д6 ОЗ союзнику без сознания.", {"target": "unconscious"}),
        ("ОД: 1, быстрая", "Восстанавливает 1д6 ОЗ. Только на себя.", {"target": "self"}),
        ("ОД: 1, быстрая", "Оглушает цель. Перегрев +1 себе.", {"target": "any", "text": "Оглушает цель."}),
        (
            "AP: 1, fast",
            "Deals 1 damage. Deals 3 damage to an unconscious target.",
            {"target": "any", "text": "Deals 3 damage to an unconscious target."},
        ),
        ("ОД: 1, движение", "Позволяет переместиться на две зоны.", {"steps": 2}),
        ("AP: 1, movement", "Move up to three zones.", {"steps": 3}),
        ("AP: 1, movement", "Move one zone.", {"steps": 1}),
        ("ОД: 1, движение", "Наносит 1д4 урона.", {"effects": (), "text": "Наносит 1д4 урона."}),
        ("пассивная", "Наносит 1д4 урона.", {"effects": (), "text": "Наносит 1д4 урона.", "phase": "passive"}),
        ("ОД: ⬤, быстрая, одноразовая", "Восстанавливает 1д4 ОЗ цели.", {"consumable": True, "target": "any"}),
        ("ОД: —, быстрая, одноразовая", "Наносит 2д4 урона. Дальность 2.", {"target": "any", "range": 2}),
        ("ОД: —, быстрая, одноразовая", "Восстанавливает 1д6 ОЗ. Перегрев +1.", {"target": "self"}),
        ("AP: —, fast, single-use", "Heals 1d4 HP. Can be used on allies.", {"consumable": True, "target": "any"}),
    ],
)
def test_ranges_targets_and_steps(head, description, fields):
    card = one(description, head)
    assert {key: getattr(card, key) for key in ("text", *fields)} == {"text": ""} | fields


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Пила (ОД: 1, обычная) Наносит 1д4 урона цели Дрель (ОД: 1, обычная) Наносит 2 урона", ["Пила", "Дрель"]),
        ("Пила (ОД: 1, обычная) Дальность: 1 Большая дрель (ОД: 1, обычная)", ["Пила", "Большая дрель"]),
        ("Cannon Mk. II (AP: 1, slow) Deals 2 damage. Огонь! (ОД: 1, быстрая)", ["Cannon Mk. II", "Огонь!"]),
        ("Протокол: Омега (улучш.) [Класс] (ОД: 1, быстрая)", ["Протокол: Омега (улучш.)"]),
        ("Пила (ОД: 1, обычная) Режет.\nПила (ОД: 1, обычная) Режет.\nПила (ОД: 2, обычная)", ["Пила", "Пила 2"]),
        ("Пила\t(ОД: 1, обычная)\tНаносит 1 урона.\nДрель\t(ОД: 1, обычная)\tСверлит.", ["Пила", "Дрель"]),
    ],
)
def test_names(text, names):
    assert [card.name for card in import_result(text).written] == names


@pytest.mark.parametrize("between", [".\n", "\n", "\n\n", "\n---\n"])
def test_what_follows_a_heading_is_left_out_and_flagged(between):
    result = import_result(f"Пила (ОД: 1, обычная) Наносит 1 урона{between}Ловушки\nНаносит 5 урона.")
    assert [(effects(card), card.text) for card in result.written] == [(["damage 1"], "")]
    assert "the text from “Ловушки” on is not taken" in notes(result)


def test_pasted_cards_replace_their_namesakes_and_reach_their_holders_in_one_step():
    session = Session(FORGED, History(sample("forged").state))
    before = session.state
    holder = next(iter(before.fighters))
    old = next(card for card in before.cards.values() if not card.basic and not card.consumable)
    result = import_result(
        f"{old.name} (AP: 3, slow) Deals 9 damage.\nOil (AP: —, fast, consumable) Heals 2 HP.", state=before
    )
    assert "it replaces the fight's card" in notes(result)
    assert session.do(result.commands([holder])) is None
    sheet = session.state.fighters[holder].sheet
    assert session.state.cards[old.id].cost == 3
    assert old.id in sheet.cards
    assert sheet.baggage[result.written[1].id] == 1
    session.undo()
    assert session.state == before


def test_limits():
    with pytest.raises(InputError, match="more than 1000 cards"):
        open_text(FORGED, "Пила (ОД: 1, обычная)\n" * 1001)
    with pytest.raises(InputError, match="longer than 10000"):
        import_result("Пила (ОД: 1, обычная) " + "ж" * 10_001)


WORDS = ["Пила", "(ОД: 1, обычная)", "(AP: ●, move)", "[Класс]", "Наносит", "1д4", "урона", "себе", "Перегрев", "+2"]


@given(st.lists(st.sampled_from([*WORDS, *'.,;:()[]\n"', "и", "Дальность", "—"]), max_size=40))
def test_any_jumble_gives_cards_that_a_fight_accepts(words):
    result = import_result(" ".join(words))
    session = Session(FORGED, History(result.state))
    assert session.do(result.commands()) is None
    assert len(session.state.cards) == len(BASIC_CARDS) + len(result.cards)


@pytest.mark.parametrize(
    ("description", "reach"),
    [
        ("Наносит 1д4 урона цели в соседней зоне.", 1),
        ("Наносит 1д4 урона противнику в той же зоне.", 0),
        ("Deals 1d4 damage to an enemy in an adjacent zone.", 1),
        ("Deal 1d4 damage to a target in the same zone.", 0),
    ],
)
def test_a_range_told_by_where_the_target_stands(description, reach):
    card = one(description)
    assert (effects(card), card.range, card.area, card.text) == (["damage 1d4"], reach, False, "")
