"""Lines that name a card and a target but mean something else, and their plain twins. Model-written and -labelled."""

import pytest
from msgspec.structs import replace

from tests.orders.ordering import Foundry, played_file, told
from tracker.engine.edits import PutCard

SPIT = "Раскаленный Плевок Прораб"
FIGHTS = {
    "foundry": Foundry,
    "old foundry": lambda: played_file("campaign-fight", 9),
    "shoot-out": lambda: played_file("shoot-out", 3),
}
AT_FAULT = {
    "foundry": {
        "Гайка: чиню Турель": "чиню",
        "Гайка: разбираю Турель": "разбираю",
        "Искра: тушу Напалм на Конвейере": "тушу",
        "Гайка: снимаю Целеуказание с Прораба": "снимаю",
        "Гайка: ломаю Турель": "ломаю",
        "Гайка: прячусь за Турель": "прячусь",
        "Гайка: бегу к Турели": "бегу",
        "Гайка: я уже использовала Турель": "уже",
        "Гайка: I already used Турель": "already",
        "Искра: засыпаю Прораба плевками": "плевками",
        "Искра: море плевков в Прораба": "плевков",
        "Искра: максимум плевков в Прораба": "максимум",
        "Бастион: полезет Прораб — Удар Щитом": "полезет",
        "Прораб: целится Заклепочником в Искру": "целится",
        "Шило: ranged at Прораб, forgo Уклонение": "forgo",
        "Шило: ranged at Прораб as long as he stays": "as long as",
        "Шило: ranged at Прораб providing he stays": "providing",
        "Шило: ranged at Прораб after he moves": "moves",
        "Шило: уклоняюсь от Прораба": "от Прораба",
    },
    "shoot-out": {
        "Вася: протягиваю катану Вере": "протягиваю",
        "Матвей: отмахиваюсь дробовиком от Волка": "от Волка",
        "Вася: кидаю катану Волку": "кидаю",
        "Вася: защищаю Веру катаной": "защищаю",
        "Вася: парирую катаной Гену": "парирую",
        "Матвей: сдаю дробовик Шерифу": "сдаю",
        "Шериф: навожу автомат на Веру": "навожу",
        "Шериф: бью Веру прикладом автомата": "бью",
        "Шериф: I wave the Автомат at Вера": "wave",
    },
}
READ = {
    "foundry": {
        "Искра: парочку плевков в Прораба": f"{SPIT}; {SPIT}",
        "Искра: двойной плевок в Прораба": f"{SPIT}; {SPIT}",
        "Искра: плевок в Прораба 2 раза подряд": f"{SPIT}; {SPIT}",
        "Дроны жгут Резаками Гайку": "Резак Гайка; Резак Гайка",
        "Клещ 1: грызет Жвалами Искру": "Жвалы Искра",
        "Бастион: ну что, на всякий случай Глухая Оборона, всем удачи!": "Глухая Оборона",
        "Бастион: Гарпун at Клещ 2 and follow up with Тяжелый Кулак": "Гарпун Клещ 2; Тяжелый Кулак Клещ 2",
    },
    "old foundry": {"Шило: run to Конвейер": "Move Конвейер"},
    "shoot-out": {
        "Вася: всаживаю катану в Петрова": "Катана №102 Майор Петров",
        "Шериф: бью из автомата по Матвею": "Автомат АК №103 Охотник Матвей",
        "Матвей: lob the Граната at Волк": "Граната №106 Волк",
        "Вася: крушу катаной Петрова": "Катана №102 Майор Петров",
        "Матвей: шмаляю из дробовика в Волка": "Дробовик №105 Волк",
        "Шериф: I riddle Вера with my Автомат": "Автомат АК №103 Журналистка Вера",
        "Волк: выпускаю когти и рву охранника": "Когти Охранник Семён",
        "Крыса punches Стас in the face": "Bare hands Бармен Стас",
    },
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, lines in AT_FAULT.items() for text in lines])
def test_the_line_is_held_back_by_the_word_at_fault(name, text):
    doubts = FIGHTS[name]().read(text).doubts
    assert doubts
    assert doubts[0].message.startswith(f"“{AT_FAULT[name][text]}”")


@pytest.mark.parametrize("name", READ)
def test_plain_lines_are_read(name):
    fight = FIGHTS[name]()
    assert {text: told(fight.read(text)) for text in READ[name]} == READ[name]


def test_a_verb_of_not_playing_still_plays_the_card_with_its_root():
    fight = Foundry()
    own = next(card for card in fight.session.state.cards.values() if card.name == "Контратака" and card.playable)
    fight.session.do([PutCard(card=replace(own, name="Прицеливание"))])
    assert told(fight.read("Шило: прицеливаюсь")) == "Прицеливание"
    assert fight.read("Шило: прицеливаюсь Вскрытием в Клеща 1").doubts
