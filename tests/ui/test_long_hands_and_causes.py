"""The campaign's fight: a long hand can be read and reached, and a refusal names its cause wherever it shows."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.ui.crowds import TWENTY_FOUR
from tests.ui.last_word import order
from tests.ui.test_campaign_fight import FIGHT, play, take
from ui.panels import hand
from ui.widgets import card_face


@pytest.fixture
def gm(gm):
    gm.load(FIGHT)
    return gm


def in_view(card):
    return card.visibleRegion().boundingRect().width() == card.width()


def turn_wheel(gm, notches):
    viewport = gm.window.hand.cards[0].parentWidget().parentWidget()
    point = QPointF(20, 20)
    turn = (QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    event = QWheelEvent(point, viewport.mapToGlobal(point), *turn, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(viewport, event)
    gm.settle()


def test_the_wheel_scrolls_a_long_hand_and_the_next_hand_starts_at_its_head(gm):
    gm.load(TWENTY_FOUR)
    gm.click(gm.token("Гайка"))
    assert not in_view(gm.card("Improvise"))
    turn_wheel(gm, -9)
    assert in_view(gm.card("Improvise"))
    gm.click(gm.token("Искра"))
    assert in_view(gm.window.hand.cards[0])


def test_a_card_that_is_taken_by_its_key_comes_into_view(gm):
    gm.load(TWENTY_FOUR)
    gm.click(gm.token("Гайка"))
    assert not in_view(gm.window.hand.cards[18])
    gm.press("Shift+0")
    assert in_view(gm.window.hand.cards[18])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_phase_name_is_cut(gm, monkeypatch, language):
    gm.start(language=language)
    gm.load(FIGHT)
    write, cut, kinds = card_face.write, set(), set()

    def watch(painter, theme, rect, text, colour="text", size=12, *more, **keys):
        if theme.metrics(size).horizontalAdvance(text) > rect.width():
            cut.add(text)
        return write(painter, theme, rect, text, colour, size, *more, **keys)

    monkeypatch.setattr(card_face, "write", watch)
    hand._render.cache_clear()
    for name in ("Бастион", "Искра", "Шило", "Гайка"):
        gm.click(gm.token(name))
        for card in gm.window.hand.cards:
            kinds.add(card.offer.kind)
            card.grab()
    assert len(kinds) > 4
    assert cut & kinds == set()


def test_a_refusal_names_its_cause_in_a_notice_and_in_the_order_line(gm):
    gm.press("Space")
    order(gm, "Шило оглушение 1")
    play(gm, "Шило", "Уклонение")
    assert gm.model.notice.text == "Forbidden: Оглушение."
    gm.press("Ctrl+K")
    gm.type("Шило вскрытие Прораб")
    assert any("Шило: Forbidden: Оглушение." in text for text in gm.texts())


def test_repeating_names_the_card_that_is_left_out_and_when_it_is_ready(gm):
    for text in ("Бастион удар щитом Шило", "Шило ranged Прораб", "Гайка турель", "Гайка ranged Прораб"):
        order(gm, text)
    gm.press("Ctrl+Return", "R")
    assert gm.model.notice.text.splitlines() == [
        "Бастион does not repeat: Удар Щитом. Ready in round 4.",
        "Шило does not repeat: Forbidden: Оглушение.",
        "Гайка does not repeat: Турель. Used up for this fight.",
    ]


def test_a_heavy_trauma_that_acts_is_marked_like_any_condition(gm):
    assert [mark.text for mark in gm.model.marks(gm["Шило"])] == ["Перебитый привод"]


def test_a_term_of_a_sum_is_never_split_over_two_lines(gm):
    order(gm, "Прораб заклепочник Бастион (5)")
    gm.press("Ctrl+Return")
    shown = gm.window.log._text(len(gm.log()) - 1).layout.text()
    assert "−\u00a01\u00a0Бронепластины =\u00a04" in shown


def test_a_drag_that_is_sure_to_be_dodged_still_says_that_triggers_are_left_out(gm):
    order(gm, "Шило уклонение 1")
    order(gm, "Шило контратака 1")
    gm.lift(take(gm, "Бастион", "Тяжелый Кулак"))
    gm.move(gm.token("Шило"))
    assert gm.model.aiming.preview.lines[-1] == "Triggers are not counted."
    gm.drop(gm.token("Шило"))
