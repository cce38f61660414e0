"""A long hand is all in view, and each card has a key that it keeps."""

import pytest

from tests.ui.crowds import FIGHT, SIXTEEN, SIXTEEN_IN_MASQUERADE, watch_cuts
from tests.ui.last_word import order
from tests.ui.real_fights import INPUTS
from tracker.engine.hands import KEYS, CardNumbers
from tracker.engine.state import Declaration
from tracker.engine.views import Offer
from ui.panels import hand


def keys(gm):
    widgets = gm.window.hand.cards + gm.window.hand.slots
    return {card.offer.title: card.key for card in widgets if card.isVisible() and card.key}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("script", [SIXTEEN, SIXTEEN_IN_MASQUERADE], ids=["forged", "masquerade"])
def test_sixteen_cards_are_in_view_with_keys_and_whole_names(gm, monkeypatch, language, script):
    gm.start(language=language)
    gm.load(script)
    hand._render.cache_clear()
    cut = watch_cuts(monkeypatch)
    gm.click(gm.row("Гайка"))
    gm.window.hand.grab()
    cards = [card for card in gm.window.hand.cards if card.isVisible() and card.key]
    assert len({card.key for card in cards}) == 16
    assert all(card.visibleRegion().boundingRect() == card.rect() for card in cards)
    assert not any(one.geometry().intersects(other.geometry()) for one in cards for other in cards if one is not other)
    assert {word for card in cards for word in (card.offer.title, *card.offer.title.split())} & cut == set()


def test_the_map_stays_put_when_a_long_hand_is_selected(gm):
    gm.load(SIXTEEN)
    before = gm.token("Гайка")
    gm.click(before)
    assert gm.token("Гайка") == before


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_shift_and_a_digit_go_by_the_keys_place(real_gm, layout):
    gm = real_gm
    gm.load(SIXTEEN)
    gm.layout(layout)
    gm.click(gm.row("Гайка"))
    taken = []
    gm.window.hand.choose = lambda offer: taken.append(offer.title)
    gm.press(*(f"shift+{code}" for code in range(10, 19)))  # the X key codes of 1 to 9
    assert taken == [title for title, key in keys(gm).items() if key.startswith("Shift+")]
    assert len(taken) == 9


def test_a_card_that_replaces_a_basic_one_has_its_key(gm):
    gm.load(FIGHT)
    gm.click(gm.row("Шило"))
    assert gm["Шило"].sheet.cards.index(gm.card("Длинный Прыжок").offer.key) != 2
    assert (keys(gm)["Длинный Прыжок"], keys(gm)["First Aid"]) == ("3", "4")


def test_keys_stay_when_a_card_is_granted_and_a_slot_is_used(gm):
    gm.load(FIGHT)
    gm.press("Space")
    gm.click(gm.row("Прораб"))
    before = keys(gm)
    order(gm, "Прораб -40")
    assert keys(gm) == before | {"Выброс Пара": str(len(before) + 1)}
    gm.click(gm.row("Бастион"))
    before = keys(gm)
    order(gm, "Бастион ремкомплект Бастион")
    gm.press("Ctrl+Return")
    gm.click(gm.row("Бастион"))
    del before["Ремкомплект"]
    assert keys(gm) == before


def test_a_number_is_given_again_only_when_the_keys_have_run_out():
    def numbered(*names):
        offers = [Offer(str(name), "", Declaration(id="", who="")) for name in names]
        return {number: offer.key for number, offer in numbers.of(offers).items()}

    numbers = CardNumbers()
    assert numbered("kit", "kit", "gun") == {1: "kit", 2: "kit", 3: "gun"}
    assert numbered("claws", "gun", "kit") == {1: "kit", 3: "gun", 4: "claws"}
    crowded = numbered("gun", *range(KEYS - 1))
    assert list(crowded) == list(range(1, KEYS + 1))
    assert crowded[3] == "gun"


def test_signs_say_what_cards_do(gm):
    gm.load(FIGHT)
    signs = {offer.title: offer.sign for each in gm.model.roster() for offer in gm.model.rules.offers(gm.state, each)}
    expected = {
        "Тяжелый Кулак": "strike",
        "Гарпун": "shoot",
        "Огнемет": "blast",
        "Полевой Ремонт": "heal",
        "Глухая Оборона": "guard",
        "Форсаж": "boost",
        "Целеуказание": "hinder",
        "Длинный Прыжок": "move",
        "Турель": "summon",
    }
    assert {title: signs[title] for title in expected} == expected


def test_a_slot_shows_one_long_word_whole_above_its_key(gm, monkeypatch):
    gm.load((INPUTS / "campaign-fight.toml").read_text("utf-8"))
    hand._render.cache_clear()
    cut = watch_cuts(monkeypatch)
    gm.click(gm.row("Гайка"))
    gm.window.hand.grab()
    assert keys(gm)["Дефибриллятор"] == "Shift+4"
    assert "Дефибриллятор" not in cut
