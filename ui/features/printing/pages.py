"""A4 pages of poker-size cards with cut lines, as a PDF."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPageSize, QPainter, QPdfWriter, QPen

from ui.features.printing.card import PrintedCard
from ui.features.printing.typesetting import POINT, Line, faces, font

_INCH = 72 * POINT
_MM = _INCH / 25.4
_PAGE = QSizeF(210, 297) * _MM
_CARD = QSizeF(2.5, 3.5) * _INCH
_COLUMNS = 3
_ROWS = 3
_PADDING = 4 * _MM
_FOOTER = 4 * _MM
_OVERHANG = 4 * _MM  # of a cut line past its card, so that it shows after the first cuts
ROOM = _CARD - QSizeF(2 * _PADDING, 2 * _PADDING + _FOOTER)


def cards_pdf(cards: Iterable[PrintedCard], title: str) -> bytes:
    """Return a PDF of the cards, nine to a page, in black on white."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Phaseline")
    writer.setResolution(_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        drawn = 0
        for card in cards:
            parts = faces(card, ROOM)
            for number, lines in enumerate(parts, 1):
                place = drawn % (_COLUMNS * _ROWS)
                if drawn and not place:
                    writer.newPage()
                frame = _frame(place)
                _draw_cut_lines(painter, frame, place)
                _draw_face(painter, frame, lines, card.owner, f"{number}/{len(parts)}" if len(parts) > 1 else "")
                drawn += 1
    return bytes(buffer.data().data())


def _frame(place: int) -> QRectF:
    row, column = divmod(place, _COLUMNS)
    left = _PAGE.width() / 2 + (column - _COLUMNS / 2) * _CARD.width()
    top = _PAGE.height() / 2 + (row - _ROWS / 2) * _CARD.height()
    return QRectF(QPointF(left, top), _CARD)


def _draw_cut_lines(painter: QPainter, frame: QRectF, place: int) -> None:
    """Draw a card's edges, and carry them on into the page's margin."""
    row, column = divmod(place, _COLUMNS)
    outer = frame.adjusted(
        -_OVERHANG if column == 0 else 0,
        -_OVERHANG if row == 0 else 0,
        _OVERHANG if column == _COLUMNS - 1 else 0,
        _OVERHANG if row == _ROWS - 1 else 0,
    )
    painter.setPen(QPen(Qt.GlobalColor.black, 0.3 * POINT))
    for x in (frame.left(), frame.right()):
        painter.drawLine(QLineF(x, outer.top(), x, outer.bottom()))
    for y in (frame.top(), frame.bottom()):
        painter.drawLine(QLineF(outer.left(), y, outer.right(), y))


def _draw_face(painter: QPainter, frame: QRectF, lines: Sequence[Line], owner: str, part: str) -> None:
    inner = frame.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    corner = inner.topLeft()
    for line in lines:
        line.draw(painter, corner)
        corner += QPointF(0, line.height)
    painter.setFont(font(7))
    metrics = QFontMetricsF(painter.font())
    part_width = metrics.horizontalAdvance(part)
    name = metrics.elidedText(" ".join(owner.split()), Qt.TextElideMode.ElideRight, inner.width() - part_width - _MM)
    painter.drawText(inner.bottomLeft(), name)
    painter.drawText(inner.bottomRight() - QPointF(part_width, 0), part)
