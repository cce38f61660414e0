"""What a card that cannot be played shows."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from tests.ui.real_fights import open_at
from tracker.engine.edits import SetValue
from tracker.engine.state import Declaration
from tracker.engine.views import Offer
from ui.widgets.card_face import draw_tile
from ui.widgets.theme import Theme


def foot(figure):
    offer = Offer("x", "Jab", Declaration(id="", who=""), cost=1, kind="normal", figure=figure, refusal="no_ap")
    image = QImage(110, 60, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        draw_tile(painter, Theme(), image.rect(), offer, "No AP.")
    return image.copy(QRect(0, 42, 110, 18))


def test_a_dimmed_tile_keeps_its_figure_beside_a_short_reason(qapp):
    assert foot("2d4") != foot("3d6")


def test_a_long_reason_fills_a_tile_without_a_gap(qapp, monkeypatch):
    written = []
    monkeypatch.setattr("ui.widgets.card_face.write", lambda *given, **_more: written.append(given[2:5]) or 0)
    offer = Offer("x", "Move", Declaration(id="", who=""), refusal="slow_after_move")
    reason = "A slow card cannot be played after a move."
    image = QImage(104, 58, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        draw_tile(painter, Theme(), image.rect(), offer, reason, "3")
    lines = [(line[0].top(), line[1]) for line in written if line[2:] == ("warn",)]
    assert " ".join(text for _top, text in lines) == reason
    assert [top - lines[0][0] for top, _text in lines] == [0, 12, 24]


def test_a_reason_that_cards_share_is_written_once_and_stays_in_every_tooltip(gm, tmp_path):
    open_at(gm, tmp_path, "campaign-fight", 30)
    gm.click(gm.row("Бастион"))
    dimmed = [card for card in gm.window.hand.cards if card.isVisible() and card.offer.refusal]
    assert [card.says_why for card in dimmed] == [True] + [False] * 10
    assert all("Not enough AP" in card.toolTip() for card in dimmed)


def test_a_consumable_that_is_promised_says_so_and_not_that_it_is_missing(gm):
    gm.click(gm.row("Bolt"))
    gm.press("5")
    (kit,) = (offer for offer in gm.model.rules.offers(gm.state, gm["Bolt"]) if offer.group == "slot")
    assert (len(gm.state.declarations), kit.refusal, kit.why) == (1, "no_item", "Already declared.")


def test_a_mortal_has_a_card_to_heal_only_with_blood(gm):
    def titles():
        return [card.offer.title for card in gm.window.hand.cards if card.isVisible()]

    gm.load("masquerade")
    gm.click(gm.row("Gunman"))
    assert ("Pass" in titles(), "Heal" in titles()) == (True, False)
    gm.model.do([SetValue(subject=gm["Gunman"].id, field="blood", value=2)])
    gm.settle()
    assert "Heal" in titles()
