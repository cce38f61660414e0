"""Draws the marks of conditions as badges: in lines under a roster row, or squeezed into one line on a zone."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from tracker.engine.views import Badge
from tracker.wording.conditions import Mark
from ui.widgets.painting import CENTRE, draw_badge, rounded, write
from ui.widgets.theme import Theme

LINE = 17  # the height of a line of marks
COLOURS = {"applied": "text", "secret": "lost_for_now", "outside": "resource"}
_GAP, _PADDING, _HEIGHT = 3, 5, 15


@lru_cache(maxsize=512)
def wrapped(marks: tuple[Mark | Badge, ...], theme: Theme, width: int) -> tuple[QRect, ...]:
    """Return a box for each mark, in as many lines of this width as they need."""
    boxes = []
    x = y = 0
    for mark in marks:
        needed = min(width, _width(theme, mark))
        if x + needed > width:
            x, y = 0, y + theme.px(LINE)
        boxes.append(QRect(x, y, needed, theme.px(_HEIGHT)))
        x += needed + theme.px(_GAP)
    return tuple(boxes)


def wrapped_height(marks: tuple[Mark | Badge, ...], theme: Theme, width: int) -> int:
    return wrapped(marks, theme, width)[-1].top() + theme.px(LINE) if marks else 0


def draw_wrapped(painter: QPainter, theme: Theme, room: QRect, marks: tuple[Mark | Badge, ...]) -> None:
    for mark, box in zip(marks, wrapped(marks, theme, room.width()), strict=True):
        if isinstance(mark, Badge):
            draw_badge(painter, theme, box.translated(room.topLeft()), mark)
        else:
            _draw(painter, theme, box.translated(room.topLeft()), mark)


def line_width(theme: Theme, marks: Sequence[Mark]) -> int:
    return sum(_width(theme, mark) + theme.px(_GAP) for mark in marks)


def draw_squeezed(painter: QPainter, theme: Theme, room: QRect, marks: Sequence[Mark]) -> None:
    """Draw the marks in one line. If they do not fit, they lose their numbers, and then the ends of their names."""
    if line_width(theme, marks) > room.width():
        marks = [mark._replace(text=mark.name) for mark in marks]
    share = min(1, room.width() / max(1, line_width(theme, marks)))
    x, y = room.left(), room.center().y() - theme.px(_HEIGHT) // 2 + 1
    for mark in marks:
        width = int(_width(theme, mark) * share)
        _draw(painter, theme, QRect(x, y, width, theme.px(_HEIGHT)), mark, "zone")
        x += width + int(theme.px(_GAP) * share)


def _width(theme: Theme, mark: Mark | Badge) -> int:
    return theme.metrics(10).horizontalAdvance(mark.text) + 2 * theme.px(_PADDING)


def _draw(painter: QPainter, theme: Theme, box: QRect, mark: Mark, ground: str = "") -> None:
    """Draw a mark. So that colour is not all, a secret one has a dashed outline, and one from outside is hollow."""
    colour = COLOURS[mark.kind]
    fill = None if mark.kind == "outside" else theme.colour(colour, 45)
    style = Qt.PenStyle.DashLine if mark.kind == "secret" else Qt.PenStyle.SolidLine
    pen = None if mark.kind == "applied" else QPen(theme.colour(colour, 170), 1, style)
    if ground:
        rounded(painter, box, theme.colour(ground), box.height() / 2)
    rounded(painter, box, fill, box.height() / 2, pen)
    write(painter, theme, box.adjusted(2, 0, -2, 0), mark.text, colour, 10, align=CENTRE)
