"""Draws the small signs on a card."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from tracker.engine.views import Pace, Sign
from tracker.wording.signs import SIGNS
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme


def draw_sign(painter: QPainter, theme: Theme, room: QRect, sign: Sign | Pace, size: float) -> int:
    """Draw a sign at the left of `room`, and return its width with a gap. No sign takes no room."""
    if not sign:
        return 0
    side = theme.px(size)
    picture = _render(sign, theme, side, painter.device().devicePixelRatioF())
    painter.drawPixmap(room.left(), room.top() + (room.height() - side + 1) // 2, picture)
    return side + theme.px(3)


@lru_cache(maxsize=64)
def _render(sign: Sign | Pace, theme: Theme, side: int, ratio: float) -> QPixmap:
    with drawing(side, side, ratio) as (picture, painter):
        name, lines = SIGNS[sign]
        colour = theme.colour(name)
        painter.scale(side / 11, side / 11)
        painter.translate(0.5, 0.5)
        painter.setBrush(colour)
        for line in lines:
            points = [QPointF(x, y) for x, y in zip(line[::2], line[1::2], strict=True)]
            filled = points[0] == points[-1]
            painter.setPen(QPen(colour, 0.7 if filled else 1.3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            if filled:
                painter.drawPolygon(points)
            else:
                painter.drawPolyline(points)
    return picture
