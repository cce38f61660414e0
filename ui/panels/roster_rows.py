"""How the roster's rows look. A fighter's row is drawn once, and reused until something on it changes."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.names import caseless
from tracker.engine.state import Fighter, Side
from tracker.engine.views import Badge, Bar, Status
from tracker.language import _
from tracker.wording.conditions import Mark
from ui.model import Model
from ui.panels.marks import draw_wrapped, wrapped_height
from ui.panels.tokens import TokenStyle, token, token_style
from ui.widgets.painting import RIGHT, badge_width, draw_badge, draw_bar, draw_pips, rounded, write
from ui.widgets.theme import Theme

ID = Qt.ItemDataRole.UserRole
PLUS = 24  # the width of the "add a fighter" sign at the end of a side's heading
_HEIGHT = 45  # of a fighter's row without conditions
_INDENT, _MARGIN, _MARKS_TOP = 41, 6, 42


_Aim = Literal["", "reach", "target"]


class _Row(NamedTuple):
    name: str
    style: TokenStyle
    status: Status
    badges: tuple[Badge, ...]
    marks: tuple[Mark, ...]
    faded: bool
    selected: bool
    aim: _Aim
    preview: Bar | None


class Rows(QStyledItemDelegate):
    def __init__(self, model: Model, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        model = self._model
        id_ = index.data(ID)
        rect = option.rect
        if side := model.state.sides.get(id_):
            self._draw_side(painter, rect.adjusted(6, 2, -6, 0), side)
        elif fighter := model.state.fighters.get(id_):
            ratio = painter.device().devicePixelRatioF()
            painter.drawPixmap(
                rect.topLeft(), _render_row(self._row_of(fighter), model.theme, rect.width(), rect.height(), ratio)
            )

    def _draw_side(self, painter: QPainter, rect: QRect, side: Side) -> None:
        model = self._model
        marks = []
        if side.players and not model.passive:
            marks.append(_("players"))
        if side.auto_roll and not model.passive:
            marks.append(_("auto dice"))
        painter.save()
        if not model.passive:
            write(painter, model.theme, rect, "+", "dim", 14, bold=True, align=RIGHT)
            rect.setRight(rect.right() - model.theme.px(PLUS - 6))
        taken = write(painter, model.theme, rect, " · ".join(marks), "dim", 10, align=RIGHT)
        colour = model.theme.side_colour(model.side_index(side.id))
        write(painter, model.theme, rect.adjusted(0, 0, -taken - 6, 0), side.name.upper(), colour, 10, bold=True)
        painter.restore()

    def _row_of(self, fighter: Fighter) -> _Row:
        model, aiming = self._model, self._model.aiming
        status = model.status(fighter)
        marks = model.marks(fighter)
        marked = {caseless(mark.name) for mark in marks if mark.kind == "outside"}
        flags = []
        if fighter.fled:
            flags.append(Badge(_("fled")))
        if fighter.hidden:
            flags.append(Badge(_("hidden")))
        aim: _Aim = ""
        if fighter.id == aiming.target:
            aim = "target"
        elif fighter.id in aiming.reach.fighters:
            aim = "reach"
        return _Row(
            name=fighter.name,
            style=token_style(model, fighter, ring=False),
            status=status,
            badges=(*flags, *(badge for badge in status.badges if caseless(badge.text) not in marked)),
            marks=marks,
            faded=fighter.fled or status.standing == "dead",
            selected=fighter.id in model.selection,
            aim=aim,
            preview=aiming.preview.bars.get(fighter.id) if aiming.preview else None,
        )


def row_height(marks: tuple[Mark, ...], theme: Theme, width: int) -> int:
    """Return the height of a fighter's row, which grows by as many lines as its conditions need."""
    return theme.px(_HEIGHT) + wrapped_height(marks, theme, _beside_the_token(theme, width))


def _beside_the_token(theme: Theme, width: int) -> int:
    return max(1, width - theme.px(_INDENT + _MARGIN))


@lru_cache(maxsize=96)
def _render_row(row: _Row, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    px = theme.px
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(theme.colour("panel"))
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    frame = QRect(0, 1, width, height - 2)
    if row.selected:
        rounded(painter, frame, theme.colour("raised"), 6, QPen(theme.colour("line"), 1))
    if row.aim == "target":
        rounded(painter, frame, theme.colour("accent", 30), 6, QPen(theme.colour("accent"), 2))
    elif row.aim:
        rounded(painter, frame, theme.colour("accent", 18), 6, QPen(theme.colour("accent"), 1, Qt.PenStyle.DotLine))
    painter.drawPixmap(px(4), (px(_HEIGHT) - px(30)) // 2, token(row.style, theme, px(30), ratio))
    painter.setOpacity(0.6 if row.faded else 1)
    left, room = px(_INDENT), _beside_the_token(theme, width)
    draw_bar(painter, theme, QRect(left, px(25), room, px(13)), row.preview or row.status.bar)
    _draw_caption(painter, theme, QRect(left, px(4), room, px(18)), row)
    draw_wrapped(painter, theme, QRect(left, px(_MARKS_TOP), room, height), row.marks)
    painter.end()
    return pixmap


def _draw_caption(painter: QPainter, theme: Theme, line: QRect, row: _Row) -> None:
    """Draw a row's top line: the figure at the right; from the left the name, the pips and the badges that fit."""
    px = theme.px
    pips = row.status.pips
    figure, colour = (row.preview.text, "accent") if row.preview else (row.status.figure, "text")
    figure_width = write(painter, theme, line, figure, colour, bold=bool(row.preview), align=RIGHT)
    line.setRight(line.right() - figure_width - px(4))
    reserved = px(11) * min(pips[1], 6) if pips else 0
    if row.badges:
        reserved += px(46)
    name_room = line.adjusted(0, 0, -min(reserved, line.width() // 2), 0)
    line.setLeft(line.left() + write(painter, theme, name_room, row.name, bold=True) + px(4))
    if pips:
        line.setLeft(line.left() + draw_pips(painter, theme, line, *pips) + px(2))
    for index, badge in enumerate(row.badges):
        more = len(row.badges) - index - 1
        if line.width() < px(16):
            break
        if index and badge_width(theme, badge) + (px(24) if more else 0) > line.width():
            draw_badge(painter, theme, line, Badge("…"))
            break
        room = line.adjusted(0, 0, -px(24) if more and line.width() > px(70) else 0, 0)
        line.setLeft(line.left() + draw_badge(painter, theme, room, badge) + px(3))
