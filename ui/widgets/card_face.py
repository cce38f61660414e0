"""How a card looks, in the hand and in an editor."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.engine.views import Offer
from tracker.language import _
from ui.widgets.painting import CENTRE, draw_pips, rounded, striped, write
from ui.widgets.theme import Theme

CARD_SIZE = QSize(116, 120)
_SMALL_KIND = 9  # the size of a phase's name on a narrow card


def draw_card(
    painter: QPainter, theme: Theme, rect: QRect, offer: Offer, stripe: QColor, why_not: str = "", key: str = ""
) -> None:
    """Draw a card. One that cannot be played is dimmed, and shows `why_not` in place of its note."""
    px = theme.px
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(0.55 if why_not else 1)
    striped(painter, rect, QRect(rect.left(), rect.top(), rect.width(), 3), theme.colour("raised"), stripe, 6)
    inner = rect.adjusted(px(6), px(8), -px(5), -px(5))
    top = inner.top() + _draw_paragraph(painter, theme, inner, offer.title, "text", 11, bold=True, lines=2)
    line = QRect(inner.left(), top + px(2), inner.width(), px(15))
    below = QRect(inner.left(), line.bottom() + px(2), inner.width() + px(3), inner.bottom() - line.bottom())
    foot = QRect(below.left(), below.bottom() - px(26), below.width(), px(27))
    reason_height = len(_wrap(theme, why_not, 10, below.width())) * theme.metrics(10).height()
    if reason_height <= below.height():
        pips = draw_pips(painter, theme, line, offer.cost, offer.cost) + px(2) if offer.cost else 0
        beside = line.adjusted(pips, 0, px(3), 0)
        fits = theme.metrics(10.5).horizontalAdvance(offer.kind) <= beside.width()
        write(painter, theme, beside, offer.kind, "dim", 10.5 if fits else _SMALL_KIND)
    # A short card gives up the second line of its note first.
    foot.setTop(max(foot.top(), below.top() + px(19)))
    figure = QRect(inner.left(), foot.top() - px(22), inner.width(), px(22))
    if reason_height <= foot.height() and below.height() >= px(19):
        digit = px(14) if key and not why_not else 0
        if digit:
            cap = QRect(figure.right() - digit + 2, figure.center().y() - px(6), digit, digit)
            rounded(painter, cap, None, 3, QPen(theme.colour("line"), 1))
            write(painter, theme, cap, key, "dim", 9, align=CENTRE)
        room = figure.adjusted(0, 0, -digit - 2, 0)
        fitting = (
            size for size in (17, 14) if theme.metrics(size, True).horizontalAdvance(offer.figure) <= room.width()
        )
        write(painter, theme, room, offer.figure, size=next(fitting, 11), bold=True)
    painter.setOpacity(1)
    if why_not:
        foot.setTop(max(line.top(), min(foot.top(), foot.bottom() + 1 - reason_height)))
        _draw_paragraph(painter, theme, foot, why_not, "warn", 10)
    elif foot.height() >= px(12):
        _draw_paragraph(painter, theme, foot, offer.note, "dim", 10.5)


def narrowest(theme: Theme, offer: Offer) -> int:
    """Return the card width below which a word of the title, the phase or the figure would be cut."""
    words = max((theme.metrics(9.5, True).horizontalAdvance(word) for word in offer.title.split()), default=0)
    figure = theme.metrics(11, True).horizontalAdvance(offer.figure) + theme.px(17)
    kind = theme.metrics(_SMALL_KIND).horizontalAdvance(offer.kind) + theme.px(11) * min(offer.cost, 6)
    return min(theme.px(CARD_SIZE.width()), max(theme.px(78), max(words, figure, kind) + theme.px(12)))


def draw_slot(painter: QPainter, theme: Theme, rect: QRect, offer: Offer | None) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if offer is None:
        rounded(painter, rect, None, 5, QPen(theme.colour("line"), 1, Qt.PenStyle.DashLine))
        write(painter, theme, rect.adjusted(theme.px(6), 0, 0, 0), _("empty slot"), "link", 10)
        return
    rounded(painter, rect, theme.colour("raised"), 5, QPen(theme.colour("line"), 1))
    inner = rect.adjusted(theme.px(6), 0, -theme.px(5), 0)
    write(painter, theme, inner, offer.title, "dim" if offer.refusal else "text", 11)


class CardFace(QWidget):
    """A card for display only."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.offer: Offer | None = None
        self.setFixedSize(CARD_SIZE * theme.scale)

    def show_offer(self, offer: Offer | None) -> None:
        self.offer = offer
        self.setAccessibleName(offer.title if offer else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.offer:
            draw_card(QPainter(self), self._theme, self.rect(), self.offer, self._theme.side_fill(0))


def _draw_paragraph(
    painter: QPainter,
    theme: Theme,
    room: QRect,
    text: str,
    colour: str,
    size: float,
    bold: bool = False,
    lines: int = 9,
) -> int:
    """Draw wrapped text, shortening its last line if need be, and return its height."""
    metrics = theme.metrics(size, bold)
    limit = max(1, min(lines, room.height() // metrics.height()))
    rows = _wrap(theme, text, size, room.width(), bold)
    if len(rows) > limit:
        rows[limit - 1 :] = [" ".join(rows[limit - 1 :])]
    height = len(rows) * metrics.height()
    for index, row in enumerate(rows):
        fits = metrics.horizontalAdvance(row) <= room.width()
        rect = QRect(room.left(), room.top() + index * metrics.height(), room.width(), metrics.height())
        write(painter, theme, rect, row, colour, size if fits else size - 1.5, bold)
    return height


def _wrap(theme: Theme, text: str, size: float, width: int, bold: bool = False) -> list[str]:
    rows: list[str] = []
    for word in text.split():
        if rows and theme.metrics(size, bold).horizontalAdvance(f"{rows[-1]} {word}") <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows
