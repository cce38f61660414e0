"""How the roster's rows look. A fighter's row is drawn once, and reused until something on it changes."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.state import Fighter, Side
from tracker.engine.views import Badge, Bar, Status
from tracker.language import _
from ui.model import Model
from ui.panels.tokens import TokenStyle, token, token_style
from ui.widgets.painting import RIGHT, badge_width, draw_badge, draw_bar, draw_pips, rounded, write
from ui.widgets.theme import Theme

ID = Qt.ItemDataRole.UserRole
PLUS = 24  # the width of the "add a fighter" sign at the end of a side's heading


class _Row(NamedTuple):
    name: str
    face: TokenStyle
    status: Status
    badges: tuple[Badge, ...]
    faded: bool
    selected: bool
    aim: Literal["", "reach", "target"]
    preview: Bar | None


class Rows(QStyledItemDelegate):
    def __init__(self, model: Model, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        model, id_, rect = self._model, index.data(ID), option.rect
        if side := model.state.sides.get(id_):
            self._side(painter, rect.adjusted(6, 2, -6, 0), side)
        elif fighter := model.state.fighters.get(id_):
            ratio = painter.device().devicePixelRatioF()
            painter.drawPixmap(
                rect.topLeft(), _picture(self._row(fighter), model.theme, rect.width(), rect.height(), ratio)
            )

    def _side(self, painter: QPainter, rect: QRect, side: Side) -> None:
        model = self._model
        marks = [
            text
            for text, on in ((_("players"), side.players), (_("auto dice"), side.auto_roll))
            if on and not model.passive
        ]
        painter.save()
        if not model.passive:
            write(painter, model.theme, rect, "+", "dim", 14, bold=True, align=RIGHT)
            rect.setRight(rect.right() - model.theme.px(PLUS - 6))
        taken = write(painter, model.theme, rect, " · ".join(marks), "dim", 10, align=RIGHT)
        colour = model.theme.side_colour(model.side_index(side.id))
        write(painter, model.theme, rect.adjusted(0, 0, -taken - 6, 0), side.name.upper(), colour, 10, bold=True)
        painter.restore()

    def _row(self, fighter: Fighter) -> _Row:
        model, aiming = self._model, self._model.aiming
        status, round_ = model.status(fighter), max(1, model.state.clock.round)
        flags = (Badge(text) for text, on in ((_("fled"), fighter.fled), (_("hidden"), fighter.hidden)) if on)
        tags = (
            tag.text if tag.last_round is None else f"{tag.text} · {tag.last_round - round_ + 1}"
            for tag in fighter.tags
        )
        return _Row(
            name=fighter.name,
            face=token_style(model, fighter, ring=False),
            status=status,
            badges=(*flags, *status.badges, *(Badge(text, "good") for text in tags)),
            faded=fighter.fled or status.standing == "dead",
            selected=fighter.id in model.selection,
            aim="target" if fighter.id == aiming.target else "reach" if fighter.id in aiming.reach.fighters else "",
            preview=aiming.preview.bars.get(fighter.id) if aiming.preview else None,
        )


@lru_cache(maxsize=96)
def _picture(row: _Row, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    pixmap, px = QPixmap(round(width * ratio), round(height * ratio)), theme.px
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
    painter.drawPixmap(px(4), (height - px(30)) // 2, token(row.face, theme, px(30), ratio))
    painter.setOpacity(0.6 if row.faded else 1)
    draw_bar(painter, theme, QRect(px(41), px(25), width - px(47), px(13)), row.preview or row.status.bar)
    _caption(painter, theme, QRect(px(41), px(4), width - px(47), px(18)), row)
    painter.end()
    return pixmap


def _caption(painter: QPainter, theme: Theme, line: QRect, row: _Row) -> None:
    """Draw a row's top line: the figure at the right; from the left the name, the pips and the badges that fit."""
    px, pips = theme.px, row.status.pips
    figure, colour = (row.preview.text, "accent") if row.preview else (row.status.figure, "text")
    line.setRight(
        line.right() - write(painter, theme, line, figure, colour, bold=bool(row.preview), align=RIGHT) - px(4)
    )
    kept = (px(11) * min(pips[1], 6) if pips else 0) + (px(46) if row.badges else 0)
    name_room = line.adjusted(0, 0, -min(kept, line.width() // 2), 0)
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
