"""How folded copies look in the roster: a heading, a small cell for each, and their conditions in words."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from tracker.engine.views import Badge, Bar, Standing
from tracker.wording.conditions import Mark
from ui.panels.marks import draw_wrapped, wrapped_height
from ui.panels.roster_rows import Aim, draw_frame
from ui.widgets.painting import CENTRE, RIGHT, draw_bar, rounded, write
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme

ARROW = 22  # the width of the sign that folds and unfolds
_HEADING, _CELL_WIDTH, _CELL_HEIGHT, _DEAD_HEIGHT, _MARGIN = 22, 52, 31, 22, 4


class CopiesRow(NamedTuple):
    name: str
    numbers: str
    note: str
    folded: bool
    faded: bool

    def height(self, theme: Theme, width: int) -> int:
        return theme.px(_HEADING)

    def draw(self, painter: QPainter, theme: Theme, rect: QRect) -> None:
        px = theme.px
        arrow = ((9, 8), (13, 12), (9, 16)) if self.folded else ((7, 10), (11, 14), (15, 10))
        _draw_line(painter, theme, QPointF(), arrow, "dim")
        painter.setOpacity(0.6 if self.faded else 1)
        line = rect.adjusted(px(ARROW), px(2), -px(6), 0)
        line.setLeft(line.left() + write(painter, theme, line, self.name, bold=True) + px(5))
        for text, align in ((self.note, RIGHT), (self.numbers, Qt.AlignmentFlag.AlignVCenter)):
            if theme.metrics(11).horizontalAdvance(text) <= line.width():
                line.setRight(line.right() - write(painter, theme, line, text, "dim", 11, align=align) - px(5))


class Cell(NamedTuple):
    """One copy: its number, a tick if it has declared, the health that it has left, and its bar."""

    number: int
    side: int
    standing: Standing
    left: str
    bar: Bar
    declared: bool
    fled: bool
    selected: bool
    aim: Aim


class CellsRow(NamedTuple):
    cells: tuple[Cell, ...]

    def height(self, theme: Theme, width: int) -> int:
        return theme.px(_DEAD_HEIGHT if all(cell.standing == "dead" for cell in self.cells) else _CELL_HEIGHT)

    def draw(self, painter: QPainter, theme: Theme, rect: QRect) -> None:
        """Draw each cell from two pictures, which outlast a change of health and are shared among copies."""
        ratio = painter.device().devicePixelRatioF()
        first = cell_box(theme, rect, 0)
        size = first.width(), first.height(), ratio
        for index, cell in enumerate(self.cells):
            left = index * first.width()
            if cell.selected or cell.aim:
                painter.drawPixmap(left, 0, _frame(cell.selected, cell.aim, theme, *size))
            painter.setOpacity(0.5 if cell.standing == "dead" or cell.fled else 1)
            painter.drawPixmap(left, 0, _number(cell.number, cell.side, cell.standing, cell.declared, theme, *size))
            if cell.standing != "dead":
                painter.drawPixmap(left, 0, _health(cell.left, cell.bar, theme, *size))
            painter.setOpacity(1)


class StatesRow(NamedTuple):
    states: tuple[Badge | Mark, ...]

    def height(self, theme: Theme, width: int) -> int:
        return wrapped_height(self.states, theme, max(1, width - 2 * theme.px(_MARGIN))) + theme.px(3)

    def draw(self, painter: QPainter, theme: Theme, rect: QRect) -> None:
        draw_wrapped(painter, theme, rect.adjusted(theme.px(_MARGIN), 1, -theme.px(_MARGIN), 0), self.states)


def columns_in(theme: Theme, width: int) -> int:
    return max(1, width // theme.px(_CELL_WIDTH))


def cell_box(theme: Theme, row: QRect, index: int) -> QRect:
    width = row.width() // columns_in(theme, row.width())
    return QRect(row.left() + index * width, row.top(), width, row.height())


def cell_bar_box(theme: Theme, cell: QRect) -> QRect:
    px = theme.px
    return QRect(cell.left() + px(_MARGIN), cell.bottom() - px(10), cell.width() - 2 * px(_MARGIN), px(7))


@lru_cache(maxsize=16)
def _frame(selected: bool, aim: Aim, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    frame = QRect(1, 1, width - 2, height - 2)
    with drawing(width, height, ratio) as (picture, painter):
        if selected:
            rounded(painter, frame, theme.colour("raised"), 6, QPen(theme.colour("dim"), 1))
        draw_frame(painter, theme, frame, False, aim)
    return picture


@lru_cache(maxsize=512)
def _number(
    number: int, side: int, standing: Standing, declared: bool, theme: Theme, width: int, height: int, ratio: float
) -> QPixmap:
    """Draw a copy's number, and after it a cross if it is dead or a tick if it has declared."""
    px, text = theme.px, str(number)
    tag = QRect(px(_MARGIN), px(4), max(px(15), theme.metrics(10, True).horizontalAdvance(text) + px(3)), px(14))
    after = QPointF(tag.topRight())
    with drawing(width, height, ratio) as (picture, painter):
        rounded(painter, tag, theme.side_fill(side) if standing == "up" else theme.colour("fallen"), 4)
        write(painter, theme, tag, text, "ink", 10, bold=True, align=CENTRE)
        if standing == "dead":
            _draw_line(painter, theme, after, ((6, 3.5), (13, 10.5)), "bad")
            _draw_line(painter, theme, after, ((13, 3.5), (6, 10.5)), "bad")
        elif declared:
            _draw_line(painter, theme, after, ((3.5, 7.5), (6, 10), (10, 4)), "accent")
    return picture


@lru_cache(maxsize=256)
def _health(left: str, bar: Bar, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    px = theme.px
    with drawing(width, height, ratio) as (picture, painter):
        write(painter, theme, QRect(px(20), px(4), width - px(20 + _MARGIN), px(14)), left, size=10, align=RIGHT)
        draw_bar(painter, theme, cell_bar_box(theme, QRect(0, 0, width, height)), bar)
    return picture


def _draw_line(
    painter: QPainter, theme: Theme, origin: QPointF, points: tuple[tuple[float, float], ...], colour: str
) -> None:
    painter.setPen(QPen(theme.colour(colour), 1.6 * theme.scale, c=Qt.PenCapStyle.RoundCap))
    painter.drawPolyline([origin + QPointF(x, y) * theme.scale for x, y in points])
