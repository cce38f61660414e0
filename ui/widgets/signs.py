"""The small drawn signs on a card: what it does, and how soon. Each is a few lines in a box from 0 to 10."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from tracker.engine.views import Pace, Sign
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme

_Line = tuple[float, ...]  # x and y by turns. One that ends where it began is filled.

_RING = (5, 2, 7.1, 2.9, 8, 5, 7.1, 7.1, 5, 8, 2.9, 7.1, 2, 5, 2.9, 2.9, 4.9, 2)
_BURST = (5, 0, 6.2, 3.2, 10, 2.4, 7.4, 5, 10, 7.6, 6.2, 6.8, 5, 10, 3.8, 6.8, 0, 7.6, 2.6, 5, 0, 2.4, 3.8, 3.2, 5, 0)
_SIGNS: dict[Sign | Pace, tuple[str, tuple[_Line, ...]]] = {
    "strike": (
        "bad",
        ((9.5, 0.5, 9, 2.4, 4.4, 6.8, 3.2, 5.6, 7.6, 1, 9.5, 0.5), (1.6, 4.6, 5.4, 8.4), (3.5, 6.5, 0.7, 9.3)),
    ),
    "shoot": ("bad", (_RING, (5, 0, 5, 3.2), (5, 6.8, 5, 10), (0, 5, 3.2, 5), (6.8, 5, 10, 5))),
    "blast": ("bad", (_BURST,)),
    "heal": ("good", ((4, 1, 6, 1, 6, 4, 9, 4, 9, 6, 6, 6, 6, 9, 4, 9, 4, 6, 1, 6, 1, 4, 4, 4, 4, 1),)),
    "guard": ("resource", ((5, 0.6, 8.8, 1.8, 8.4, 6, 5, 9.6, 1.6, 6, 1.2, 1.8, 5, 0.6),)),
    "boost": ("resource", ((5, 0.8, 9, 5, 6.2, 5, 6.2, 9.2, 3.8, 9.2, 3.8, 5, 1, 5, 5, 0.8),)),
    "hinder": ("lost_for_now", ((5, 9.2, 9, 5, 6.2, 5, 6.2, 0.8, 3.8, 0.8, 3.8, 5, 1, 5, 5, 9.2),)),
    "move": ("text", ((0.5, 8.5, 3, 8.5, 5, 3.5, 9, 3.5), (6.8, 1, 9.4, 3.5, 6.8, 6))),
    "summon": (
        "good",
        (
            (4, 1, 5.3, 2.3, 4, 3.6, 2.7, 2.3, 4, 1),
            (1, 9.3, 2.2, 6, 5.8, 6, 7, 9.3, 1, 9.3),
            (8.5, 1.5, 8.5, 4.5),
            (7, 3, 10, 3),
        ),
    ),
    "supply": (
        "dim",
        ((2, 9.3, 2, 3.5, 3, 1, 4, 3.5, 4, 9.3, 2, 9.3), (6.5, 9.3, 6.5, 3.5, 7.5, 1, 8.5, 3.5, 8.5, 9.3, 6.5, 9.3)),
    ),
    "instant": ("dim", ((6.2, 0.5, 2.5, 5.4, 5, 5.4, 3.8, 9.5, 7.5, 4.6, 5, 4.6, 6.2, 0.5),)),
    "fast": ("dim", ((1.5, 1.5, 4.5, 5, 1.5, 8.5), (5.5, 1.5, 8.5, 5, 5.5, 8.5))),
    "normal": ("dim", ((3.5, 1.5, 6.5, 5, 3.5, 8.5),)),
    "movement": ("dim", ((1, 5, 9, 5), (6, 2, 9, 5, 6, 8))),
    "slow": ("dim", ((5, 5, 2, 1, 8, 1, 5.1, 5), (5, 5, 8, 9, 2, 9, 5, 5))),
}


def sign_colour(sign: Sign) -> str:
    return _SIGNS[sign][0] if sign else "link"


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
        name, lines = _SIGNS[sign]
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
