"""The Russian says what a GM would say: in orders, the log, prompts and rosters."""

import pytest

from tests.importing.reading import fighters
from tests.libraries import do
from tests.orders.ordering import Fight
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered
from tracker.language import set_language
from tracker.orders.completion import actions_named
from tracker.wording.log import log_text, step_label


def russian(game):
    fight = Fight(game)
    set_language("ru")
    return fight


def put(fight, name, field, value):
    do(fight.session, SetValue(subject=fight[name].id, field=field, value=value))


def doubt(fight, order):
    return fight.read(order).doubts[0].message


def card(fight, name, title):
    session = fight.session
    return next(offer for offer in session.rules.offers(session.state, fight[name]) if offer.title == title)


def test_an_unknown_word_in_an_order():
    assert doubt(russian("forged"), "Болт ближняя Резчик 1, кувырком") == "Незнакомое слово «кувырком»."


def test_a_card_that_works_only_on_its_user():
    assert doubt(russian("forged"), "Искра выхлоп на Болта") == "Искра: Можно применить только на себя."


@pytest.mark.parametrize(
    ("field", "value", "why"), [("hp", 0, "Искра без сознания."), ("fled", True, "Искра вне боя.")]
)
def test_why_an_attack_is_not_repeated(field, value, why):
    fight = russian("forged")
    fight.give("Плевун 1 дальняя Искра")
    fight.finish_round()
    put(fight, "Искра", field, value)
    assert doubt(fight, "Плевун 1 повторить").endswith(f"Плевун 1 не повторяет: {why}")


def test_the_prompt_says_what_the_die_must_show():
    fight = russian("masquerade")
    session = fight.session
    fight.give("Рита когти Дукт", "Швея пас")
    session.do(session.rules.turn(session.state).commands)
    assert session.rules.prompt(session.state, session.pause.questions[0]).note.startswith("нужно 1–5 · ")


@pytest.mark.parametrize(
    ("wounds", "state"), [(3, "ушибы"), (4, "ранение"), (5, "тяжёлое ранение"), (6, "обездвиживание")]
)
def test_a_state_fits_a_fighter_of_any_gender(wounds, state):
    fight = russian("masquerade")
    do(fight.session, *fight.read(f"Рита -{wounds}").commands)
    assert f"Рита: {state}" in log_text(fight.session)


def test_the_dead_and_the_fled_have_no_gender():
    fight = russian("forged")
    put(fight, "Искра", "state", "dead")
    put(fight, "Гайка", "fled", True)
    assert "Искра: Состояние в сознании → смерть" in log_text(fight.session)
    assert "Гайка: Бегство нет → да" in log_text(fight.session)


def test_the_log_says_that_it_counts_wounds():
    fight = russian("masquerade")
    fight.give("Рита -2")
    assert "Рита получает повреждения: 2 средних" in log_text(fight.session)


@pytest.mark.parametrize(
    ("order", "line"),
    [
        ("Рита действия = 2", "Рита: Осталось действий 1 → 2"),
        ("Рита осталось действий = 2", "Рита: Осталось действий 1 → 2"),
        ("Рита лёгкие = 2", "Рита: Лёгкие повреждения 0 → 2"),
        ("Рита тяжёлые = 1", "Рита: Тяжёлые повреждения 0 → 1"),
    ],
)
def test_a_number_is_set_by_its_short_name_and_logged_by_its_full_one(order, line):
    fight = russian("masquerade")
    fight.give(order)
    assert line in log_text(fight.session)


def test_a_grenade_has_no_magazine():
    fight = russian("masquerade")
    fight.give("Коля граната Стрелок")
    do(fight.session, SetValue(subject=fight["Коля"].id, field="actions", value=2))
    labels = fight.session.rules.labels(fight.session.state)
    assert labels.reason(card(fight, "Коля", "Граната").refusal) == "Израсходована."
    assert fight.session.rules.refusal(fight.session.state, card(fight, "Коля", "Граната").draft) == "no_ammo"


def test_a_zone_has_a_title_and_a_fighter_a_name():
    fight = russian("forged")
    session = fight.session
    put(fight, "Болт", "name", "Винт")
    do(session, SetValue(subject=ordered(session.state.zones)[0].id, field="name", value="Арка"))
    assert "Винт: Имя Болт → Винт" in log_text(session)
    assert "Арка: Название Ворота → Арка" in log_text(session)
    assert step_label(session.history.steps[-1], session.rules.labels(session.state)) == "Арка: Название"


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("бегство", "Fled"),
        ("сбежал", "Fled"),
        ("сбежала", "Fled"),
        ("скрыть от игроков", "Hidden from the Players"),
        ("скрыт от игроков", "Hidden from the Players"),
    ],
)
def test_an_order_names_a_menu_entry_by_any_of_its_names(typed, entry):
    assert actions_named(typed, [(entry, "found")]) == [(True, "found")]


@pytest.mark.parametrize(
    "headers",
    [
        "Лёгкие;Средние;Тяжёлые;Скрыт от игроков;Сбежал",
        "Лёгкие повреждения;Средние повреждения;Тяжёлые повреждения;Скрыто от игроков;Бегство",
    ],
)
def test_a_roster_is_read_with_the_headers_of_any_release(headers):
    def read(headers):
        return fighters(f"Имя;Сила;Ловкость;Выносливость;Интуиция;{headers}\nМарго;2;2;2;2;1;2;3;да;да", "masquerade")

    assert read(headers) == read("light;medium;heavy;hidden;fled") != read("Мощь;Броня;Стойкость;Заметки;Метки")


@pytest.mark.parametrize("word", ["мёртв", "смерть"])
def test_the_dead_are_read_by_the_word_of_any_release(word):
    def read(state):
        return fighters(f"Имя;ОЗ;ОД;Состояние\nИскра;0/12;3;{state}")

    assert read(word) == read("dead") != read("unconscious")
