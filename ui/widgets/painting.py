"""How bars, badges, pips and text are drawn, wherever they appear."""

import re

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPixmap, QRegion

from tracker.engine.views import Badge, Bar
from ui.widgets.theme import Theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_SINGLE_LINE = int(Qt.TextFlag.TextSingleLine)

# No fill is told by colour alone: it is hatched, or has a mark drawn in each cell, in a box from -1 to 1.
_HATCHED = {"lost_for_now": 1, "loss": -1, "risk": 0}
_SLASH = (-1, 1, 1, -1)
_BACKSLASH = (-1, -1, 1, 1)
_ACROSS = (-1.3, 0, 1.3, 0)
_UPRIGHT = (0, -1.3, 0, 1.3)
_MARKS = {
    "minor_wound": (_SLASH,),
    "major_wound": (_SLASH, _BACKSLASH),
    "severe_wound": (_SLASH, _BACKSLASH, _ACROSS, _UPRIGHT),
    "lost_for_good": (_SLASH, _BACKSLASH),
    "negative": (_ACROSS,),
    "gain": (_ACROSS, _UPRIGHT),
    "hazard": ((-1, 1, 0, -1), (0, -1, 1, 1)),
}


def blank(width: int, height: int, ratio: float) -> QPixmap:
    """Return a transparent picture of this size. `ratio` is the device pixel ratio."""
    pixmap = QPixmap(max(1, round(width * ratio)), max(1, round(height * ratio)))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def rounded(
    painter: QPainter, rect: QRect | QRectF, fill: QColor | None, radius: float, pen: QPen | None = None
) -> None:
    """Draw a rounded box, with its outline inside `rect`."""
    painter.setPen(pen or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    inset = pen.widthF() / 2 if pen else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def striped(painter: QPainter, rect: QRect, stripe: QRect, fill: QColor, colour: QColor, radius: float) -> None:
    """Draw a rounded box whose edge under `stripe` has another colour."""
    for part, brush in ((QRegion(rect) - QRegion(stripe), fill), (QRegion(stripe), colour)):
        painter.save()
        painter.setClipRegion(part, Qt.ClipOperation.IntersectClip)
        rounded(painter, rect, brush, radius)
        painter.restore()


def write(
    painter: QPainter,
    theme: Theme,
    rect: QRect,
    text: str,
    colour: str | QColor = "text",
    size: float = 12,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draw one line of text, shortened to fit, and return its width."""
    metrics = theme.metrics(size, bold)
    width = metrics.horizontalAdvance(text)
    if width > rect.width():
        width = rect.width()
        text = shorten(metrics, text, width)
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.colour(colour) if isinstance(colour, str) else colour)
    painter.drawText(rect, int(align) | _SINGLE_LINE, text)
    return width


def draw_bar(painter: QPainter, theme: Theme, rect: QRect, bar: Bar) -> None:
    """Draw a bar: a cell for each point while they are wide enough to count, or else one block for each fill."""
    total = sum(segment.size for segment in bar.segments)
    if not total:
        return
    unit = (rect.width() + 1) / total
    start = 0
    for fill, size in bar.segments:
        cells = [(start + index, 1) for index in range(size)] if unit >= 5 else [(start, size)]
        for first, count in cells:
            left, right = round(first * unit), round((first + count) * unit)
            cell = QRect(rect.left() + left, rect.top(), max(1, right - left - 1), rect.height())
            _draw_cell(painter, theme, cell, fill)
        start += size
    if bar.line is not None:
        painter.fillRect(
            rect.left() + round(bar.line * unit) - 2, rect.top() - 2, 2, rect.height() + 4, theme.colour("text")
        )


def draw_badge(painter: QPainter, theme: Theme, room: QRect, badge: Badge) -> int:
    """Draw a badge at the left of `room`, and return its width."""
    colour = "dim" if badge.tone == "plain" else badge.tone
    rect = QRect(
        room.left(), room.center().y() - theme.px(7), min(room.width(), badge_width(theme, badge)), theme.px(15)
    )
    rounded(painter, rect, theme.colour(colour, 45), rect.height() / 2)
    write(
        painter, theme, rect.adjusted(3, 0, -3, 0), badge.text, "text" if colour == "dim" else colour, 10, align=CENTRE
    )
    return rect.width()


def badge_width(theme: Theme, badge: Badge) -> int:
    return theme.metrics(10).horizontalAdvance(badge.text) + theme.px(10)


def draw_pips(painter: QPainter, theme: Theme, room: QRect, full: int, total: int) -> int:
    """Draw filled and hollow dots, or a number when there are too many, and return their width."""
    if total > 6:
        return write(painter, theme, room, f"●{full}" if full == total else f"●{full}/{total}", "accent", 11)
    pitch, radius = theme.px(11), 3.6 * theme.scale
    painter.setPen(QPen(theme.colour("accent"), theme.scale))
    for index in range(total):
        painter.setBrush(theme.colour("accent") if index < full else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(room.left() + radius + 1 + index * pitch, room.center().y() + 1), radius, radius)
    return total * pitch


def shorten(metrics: QFontMetrics, text: str, width: int) -> str:
    """Cut from the right, but keep a final "→ target" or number, which is what tells two lines apart."""
    found = re.fullmatch(r"(.+?)( →[^→]*| \d+(?:[+−]\d+)?)", text)
    head, tail = found.groups() if found and metrics.horizontalAdvance(found[2]) < 0.6 * width else (text, "")
    return metrics.elidedText(head, Qt.TextElideMode.ElideRight, width - metrics.horizontalAdvance(tail)) + tail


def _draw_cell(painter: QPainter, theme: Theme, cell: QRect, fill: str) -> None:
    colour = theme.colour(fill)
    if fill in _HATCHED:
        painter.fillRect(cell, theme.colour("empty"))
        painter.save()
        painter.setClipRect(cell, Qt.ClipOperation.IntersectClip)
        painter.setPen(QPen(colour, 1.5))
        lean = _HATCHED[fill] * cell.height()
        for x in range(cell.left() // 4 * 4 - abs(lean) // 4 * 4, cell.right() + abs(lean) + 1, 4):
            painter.drawLine(x, cell.top(), x + lean, cell.bottom() + 1)
        painter.restore()
        return
    painter.fillRect(cell, colour)
    if fill in _MARKS:
        middle = QRectF(cell).center()
        arm = min(cell.width(), cell.height()) * 0.23
        painter.setPen(QPen(theme.colour("panel" if fill == "gain" else "ink"), 1.3 * theme.scale))
        for x1, y1, x2, y2 in _MARKS[fill]:
            painter.drawLine(middle + QPointF(x1, y1) * arm, middle + QPointF(x2, y2) * arm)
