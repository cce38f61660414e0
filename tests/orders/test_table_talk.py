"""Table talk that names a card and is no order, and chatty lines that are. Model-written, and model-labelled."""

import pytest

from tests.orders.ordering import Fight, Foundry, told

FIGHTS = {
    "foundry": Foundry,
    "forged": lambda: Fight("forged", "en"),
    "masquerade-ru": lambda: Fight("masquerade", "ru"),
    "masquerade-en": lambda: Fight("masquerade", "en"),
}
HELD = {
    "foundry": [
        "Искра: хотела бы Напалм в Конвейер, да ОД жалко",
        "Шило: вместо Уклонения Контратака",
        "Гайка: Целеуказание на Прораба... хотя передумала, Разгон на Шило",
        "Бастион: Гарпун в Клеща 1 достанет",
        "Искра: в прошлый раз Огнемет по Конвейеру зашёл отлично",
        "Гайка: фиг вам, а не Турель",
        "Бастион: Заслонить Искру, когда Прораб подойдёт",
        "Искра: Форсаж отменяется",
        "Шило: обойдусь без Уклонения",
        "Гайка: думаю насчёт Разгона на Шило",
        "Бастион: пусть Искра кидает гранату в Конвейер",
        "Гайка: Целеуказание на Прораба, передумала, Разгон на Шило",
        "Гайка: Турель, передумала",
        "Гайка: Турель подождёт",
        "Гайка: рано ставить Турель",
        "Искра: боюсь кидать гранату в Конвейер",
        "Бастион: Гарпун в Клеща 1 бесполезен",
        "Бастион: Гарпун в Клеща 1 опасно",
        "Искра: жалко тратить Хладагент",
        "Искра: сколько стоит Форсаж",
        "Искра: зачем Форсаж",
        "Шило: забыл про Уклонение",
        "Шило: Уклонение кончилось",
        "Гайка: советую Разгон на Шило",
        "Гайка: ненавижу Турель",
        "Гайка: планировала Турель",
        "Гайка: откладываю Турель",
        "Искра: дарю Хладагент Бастиону",
        "Шило: надо было Уклонение",
    ],
    "forged": [
        "Awl: ranged at Cutter 1 unless he runs",
        "Spark: ranged at Cutter 2 instead of Cutter 1",
        "Nut: I wish I could shoot the Overseer",
        "Bolt: ranged at Cutter 1, scratch that, move to Yard",
        "Awl: can I shoot Cutter 2 from here",
        "Spark: no way I'm moving to the Yard lol",
        "Spark: Boost on Cutter 1 is useless",
        "Spark: thinking Boost on Cutter 1",
        "Spark: what does Boost do to Cutter 1",
        "Spark: I hate to waste Boost on Cutter 1",
        "Spark: Boost on Cutter 1 sounds risky",
        "Spark: Boost Cutter 1, instead move to Yard",
        "Spark: too scared to Boost Cutter 1",
    ],
    "masquerade-ru": [
        "Лев: очередь по Дукту была бы перебором",
        "Коля: раздумал стрелять в Швею",
        "Коля: одалживаю пистолет Льву",
        "Коля: передаю пистолет Льву",
    ],
    "masquerade-en": [
        "Lev: I'd rather die than shoot the Seamstress",
        "Rita: I pretend to attack Dukt",
        "Vasya: tempted to punch Thug 1 tbh",
        "Kolya: I lend my pistol to Lev",
        "Kolya: I toss the pistol to Lev",
    ],
}
READ = {
    "foundry": {
        "Бастион: короче, подхожу к Конвейеру и врубаю Глухую Оборону": "Move Конвейер; Глухая Оборона",
        "Шило: ну всё, держитесь, Уклонение и Контратака))": "Уклонение; Контратака",
        "Гайка: ребят, я ставлю Турель и вешаю Целеуказание на Прораба": "Турель; Целеуказание Прораб",
        "Бастион: Гарпуном тянет Клеща 1": "Гарпун Клещ 1",
        "Гайка: Турель ставлю": "Турель",
        "Гайка: решаю поставить Турель": "Турель",
    },
    "forged": {
        "Bolt: ok guys, I'm gonna move to the Yard": "Move Yard",
        "Nut: alright, I'll just shoot Cutter 3 twice, thanks": "Ranged Attack Cutter 3; Ranged Attack Cutter 3",
        "Spark: time to unleash Boost on Cutter 1": "Boost Cutter 1",
        "Spark: Boost on Cutter 1 instead": "Boost Cutter 1",
    },
    "masquerade-ru": {
        "Рита: ну держись, бью Дукта когтями!": "Когти Дукт",
        "Лев: спокойно даю очередь по Громиле 1": "burst Автомат Громила 1",
        "Коля: даю Дукту пистолетом": "Пистолет Дукт",
    },
    "masquerade-en": {"Kolya: screw it, I shoot Thug 2 with my pistol": "Pistol Thug 2"},
}


@pytest.mark.parametrize("name", FIGHTS)
def test_talk_and_changes_of_mind_are_held_back(name):
    fight = FIGHTS[name]()
    assert [text for text in HELD[name] if not fight.read(text).doubts] == []


@pytest.mark.parametrize("name", FIGHTS)
def test_a_clear_order_is_read_through_its_chatter(name):
    fight = FIGHTS[name]()
    assert {text: told(fight.read(text)) for text in READ[name]} == READ[name]
