"""Everyone in the fight, side by side: a row with a token, a name, badges and one merged bar."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.state import Fighter
from tracker.engine.views import Badge
from tracker.language import _
from ui.editors.sides import side_menu
from ui.model import Model
from ui.panels.painting import RIGHT, badge_width, draw_badge, draw_bar, draw_pips, rounded, write
from ui.panels.tokens import look_of, spoken, token
from ui.widgets import tooltip, with_role

_ID = Qt.ItemDataRole.UserRole


class Roster(QListView):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self._rows = QStandardItemModel(self)
        self._items: dict[str, QStandardItem] = {}
        self.setModel(self._rows)
        self.setItemDelegate(_Rows(model, self))
        self.setAccessibleName(_("Roster"))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(5, 4, 5, 3)
        self.setMinimumWidth(180)
        self.setMouseTracking(True)
        model.fighters_changed.connect(self._refresh)
        model.selection_changed.connect(self._reveal)
        model.aiming.changed.connect(self.viewport().update)
        self._refresh(set(model.state.fighters))

    def centre_of(self, id_: str) -> QPoint:
        """Of a fighter's or a side's row, in global coordinates."""
        return self.viewport().mapToGlobal(self.visualRect(self._items[id_].index()).center())

    def target_at(self, where: QPoint) -> str | None:
        id_ = self._id_at(where)
        return id_ if id_ in self._model.state.fighters else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys belong to the window's actions."""
        event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        where = event.globalPosition().toPoint()
        self._model.aiming.hover(self.target_at(where), where)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        model, id_ = self._model, self._id_at(event.globalPosition().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or id_ is None:
            return
        ids = [each.id for each in model.roster()]
        if id_ in model.state.sides:
            model.select(each.id for each in reversed(model.roster()) if each.side == id_)
        elif model.aiming.draft:
            model.aiming.drop(id_)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            model.toggle(id_)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and model.selection:
            first, last = sorted((ids.index(model.selection[0]), ids.index(id_)))
            model.select([model.selection[0], *ids[first : last + 1]])
        else:
            model.select([id_])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        model, id_ = self._model, self._id_at(event.globalPos())
        if not model.editable:
            return
        if id_ and id_ in model.state.sides:
            side_menu(self, model, model.state.sides[id_], self.form_wanted.emit).popup(event.globalPos())
            return
        if id_ and id_ not in model.selection:
            model.select([id_])
        model.menu_wanted.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._items and not self._model.passive:
            painter = QPainter(self.viewport())
            painter.setPen(self._model.theme.colour("dim"))
            text = _("Nobody is here yet.\nPress A to add a fighter.")
            painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)

    def _id_at(self, where: QPoint) -> str | None:
        id_: str | None = self.indexAt(self.viewport().mapFromGlobal(where)).data(_ID)
        return id_

    def _refresh(self, touched: set[str]) -> None:
        model = self._model
        ids = list(dict.fromkeys(id_ for each in model.roster() for id_ in (each.side, each.id)))
        if ids != list(self._items):
            scrolled = self.verticalScrollBar().value()
            self._rows.clear()
            self._items = {id_: self._new_item(id_) for id_ in ids}
            self._rows.appendColumn(list(self._items.values()))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            touched = set(ids)
        for id_ in touched & model.state.fighters.keys():
            item, fighter = self._items[id_], model.state.fighters[id_]
            text = spoken(model, fighter)
            item.setAccessibleText(text)
            item.setToolTip(tooltip(text, fighter.notes))
            self.update(item.index())
        if len(touched) >= len(model.state.fighters):
            self.viewport().update()

    def _new_item(self, id_: str) -> QStandardItem:
        item, state = QStandardItem(), self._model.state
        item.setData(id_, _ID)
        item.setAccessibleText(state.name_of(id_))
        item.setSizeHint(QSize(1, self._model.theme.px(19 if id_ in state.sides else 45)))
        return item

    def _reveal(self) -> None:
        fighter = self._model.fighter
        if fighter and fighter.id in self._items:
            self.setCurrentIndex(self._items[fighter.id].index())
        self.viewport().update()


class _Rows(QStyledItemDelegate):
    def __init__(self, model: Model, parent: Roster) -> None:
        super().__init__(parent)
        self._model = model

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        model, id_ = self._model, index.data(_ID)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if side := model.state.sides.get(id_):
            rect = option.rect.adjusted(6, 2, -6, 0)
            marks = (_("players") if side.players else "", _("auto dice") if side.auto_roll else "")
            taken = (
                0
                if model.passive
                else write(painter, model.theme, rect, " · ".join(filter(None, marks)), "dim", 10, align=RIGHT)
            )
            colour = model.theme.side_colour(model.side_index(id_))
            write(painter, model.theme, rect.adjusted(0, 0, -taken - 6, 0), side.name.upper(), colour, 10, bold=True)
        elif fighter := model.state.fighters.get(id_):
            self._fighter(painter, option.rect, fighter)
        painter.restore()

    def _fighter(self, painter: QPainter, rect: QRect, fighter: Fighter) -> None:
        model, theme, px = self._model, self._model.theme, self._model.theme.px
        status, aiming = model.status(fighter), model.aiming
        frame = rect.adjusted(0, 1, 0, -1)
        if fighter.id in model.selection:
            rounded(painter, frame, theme.colour("raised"), 6, QPen(theme.colour("line"), 1))
        if fighter.id == aiming.target:
            rounded(painter, frame, theme.colour("accent", 30), 6, QPen(theme.colour("accent"), 2))
        elif fighter.id in aiming.reach.fighters:
            rounded(painter, frame, theme.colour("accent", 18), 6, QPen(theme.colour("accent"), 1, Qt.PenStyle.DotLine))
        face = token(look_of(model, fighter, ring=False), theme, px(30), painter.device().devicePixelRatioF())
        painter.drawPixmap(rect.left() + px(4), rect.center().y() - px(14), face)

        preview = aiming.preview.bars.get(fighter.id) if aiming.preview else None
        line = QRect(rect.left() + px(41), rect.top() + px(4), rect.width() - px(47), px(18))
        painter.setOpacity(0.55 if fighter.fled or status.standing == "dead" else 1)
        draw_bar(painter, theme, QRect(line.left(), rect.top() + px(25), line.width(), px(13)), preview or status.bar)
        figure, colour = (preview.text, "accent") if preview else (status.figure, "text")
        line.setRight(
            line.right() - write(painter, theme, line, figure, colour, bold=bool(preview), align=RIGHT) - px(4)
        )
        badges = self._badges(fighter)
        kept = (px(11) * min(status.pips[1], 6) if status.pips else 0) + (px(46) if badges else 0)
        name_room = line.adjusted(0, 0, -min(kept, line.width() // 2), 0)
        line.setLeft(line.left() + write(painter, theme, name_room, fighter.name, bold=True) + px(4))
        if status.pips:
            line.setLeft(line.left() + draw_pips(painter, theme, line, *status.pips) + px(2))
        for index, badge in enumerate(badges):
            more = len(badges) - index - 1
            if index and badge_width(theme, badge) + (px(24) if more else 0) > line.width():
                draw_badge(painter, theme, line, Badge(f"+{more + 1}"))
                break
            room = line.adjusted(0, 0, -px(24) if more and line.width() > px(70) else 0, 0)
            line.setLeft(line.left() + draw_badge(painter, theme, room, badge) + px(3))
            if line.width() < px(16):
                break

    def _badges(self, fighter: Fighter) -> list[Badge]:
        badges = [Badge(text) for text, shown in ((_("fled"), fighter.fled), (_("hidden"), fighter.hidden)) if shown]
        round_ = max(1, self._model.state.clock.round)
        tags = (
            tag.text if tag.last_round is None else f"{tag.text} · {tag.last_round - round_ + 1}"
            for tag in fighter.tags
        )
        return [*badges, *self._model.status(fighter).badges, *(Badge(text, "good") for text in tags)]
