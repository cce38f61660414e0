"""The campaign's chat, each round against the fight as it stands then. A line in doubt is given by its message."""

from random import Random

import pytest

from tests.orders.ordering import CAMPAIGN_ROUNDS, Foundry, played_file, told
from tracker.orders.draft import DraftReader, read_draft

SPIT = "; Раскаленный Плевок Прораб"
FISTS = "Move Конвейер" + "; Тяжелый Кулак Прораб" * 2
MEANT = [
    [
        "Глухая Оборона; Гарпун Клещ 1; Тяжелый Кулак Клещ 1",
        "Форсаж; Огнемет Конвейер; Напалм Конвейер",
        "Уклонение",
        "Контратака",
        "Ranged Attack Прораб; Ranged Attack Прораб",
        "Целеуказание Прораб; Турель",
        "Магнитный Захват Шило; Заклепочник Бастион; Заклепочник Шило; Move Конвейер",
        "; ".join(["Move Ворота; Жвалы Бастион"] * 4),
        "; ".join(["Move Плавильня; Резак Искра"] * 2),
    ],
    [
        "Заслонить Искра; Удар Щитом Прораб",
        "use_slot Хладагент" + SPIT * 3,
        "replaced",
        "Разгон Шило; ЭМИ-Разряд Прораб; Полевой Ремонт Искра",
        "“если” makes the order uncertain.",
        "Заклепочник Гайка; Заклепочник Гайка; Гидромолот Бастион",
        "“Клещи”: all of them are out of the fight.",
        "; ".join(["Резак Гайка; Заплатка Прораб"] * 2),
    ],
    [
        f"use_slot Генератор Щита; {FISTS}",
        "Искра has nothing that fits “Батарея”.",
        "use_slot Дымовая Шашка Мостки; Длинный Прыжок Прораб; Вскрытие Прораб",
        "Гайка has nothing that fits “Ремкомплект”.",
        "Прораб: Not enough AP.",  # Гайка's ЭМИ-Разряд has taken one
    ],
    [FISTS, "Сброс Жара" + SPIT * 2, "Шквал Лезвий Прораб; Добивание Прораб", "", "Выброс Пара; Гидромолот Шило"],
]
# The fight of version 1 has other slots, and cards that the GM applied by hand. Its rounds also went otherwise.
BY_HAND = {
    (0, 1): "Искра, Напалм: Not enough AP.",
    (2, 1): "Искра: The fighter is unconscious or dead.",
    (2, 2): "use_slot Дымовая Шашка; Длинный Прыжок Прораб; Вскрытие Прораб",
    (2, 3): "use_slot Ремкомплект; Пиявка Прораб" + "; Ranged Attack Прораб" * 2,
    (2, 4): "; ".join(["Заклепочник Бастион"] * 4),
    (3, 0): "There is nothing to repeat.",
    (3, 4): "Выброс Пара: at whom, or where?",
}


def outcome(line):
    if line.standing == "doubtful":
        first, stop, _rest = line.plan.doubts[0].message.partition(". ")
        return first + stop.strip()
    return told(line.plan) if line.standing == "ready" else line.standing


def test_the_four_rounds_are_played_from_the_chat():
    fight = Foundry()
    fight.session.random = Random(1)
    for text, expected in zip(CAMPAIGN_ROUNDS, MEANT, strict=True):
        draft = read_draft(fight.scene(), text)
        assert list(map(outcome, draft.lines)) == expected
        fight.accept(draft.plan)
        fight.finish_round()


@pytest.mark.parametrize(("round_", "steps"), list(enumerate((9, 57, 82, 99))))
def test_each_round_of_the_fight_that_was_played_by_hand(round_, steps):
    lines = read_draft(played_file("campaign-fight", steps).scene(), CAMPAIGN_ROUNDS[round_]).lines
    assert list(map(outcome, lines)) == [BY_HAND.get((round_, at), usual) for at, usual in enumerate(MEANT[round_])]


def test_one_who_has_fallen_is_told_why_nothing_is_repeated():
    doubt = played_file("campaign-fight", 82).read("Искра: то же самое").doubts[0]
    assert doubt.message == "There is nothing to repeat. Искра cannot act, and is left out."


def test_of_the_whole_chat_only_the_fight_s_round_is_read():
    fight = Foundry()
    chat = "".join(CAMPAIGN_ROUNDS)
    for expected in MEANT[:2]:
        draft = read_draft(fight.scene(), chat)
        assert [outcome(line) for line in draft.lines if line.standing != "comment"] == expected
        assert "// Round 4 is left out: one round is read at a time." in [line.plan.text for line in draft.lines]
        fight.accept(draft.plan)
        fight.finish_round()


def test_the_last_round_is_read_if_the_chat_counts_them_otherwise():
    draft = read_draft(Foundry().scene(), "Ход 7\nШило: Уклонение\n8-й ход\nШило: Контратака")
    assert list(map(outcome, draft.lines)) == ["comment", "comment", "Контратака"]


def test_an_edited_round_reads_as_it_would_afresh_and_keeps_the_lines_above():
    scene = Foundry().scene()
    reader = DraftReader(scene)
    first = CAMPAIGN_ROUNDS[0]
    for text in (first, first.replace("х2", "х3"), first + "Шило: UPD Уклонение", first, first[:200], "", first):
        next(reader.steps("Шило: пас\nГайка: пас"), None)  # a reading that was given up
        list(reader.steps(text))
        assert list(map(outcome, reader.lines)) == list(map(outcome, read_draft(scene, text).lines))
    above = reader.lines[:4]
    list(reader.steps(first.replace("х2", "х1")))
    assert [new is old for new, old in zip(reader.lines, above, strict=False)] == [True] * 4
