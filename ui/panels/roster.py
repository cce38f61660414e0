"""Everyone in the fight, by sides: a row with a token, a name, badges and a bar, or a cell among its copies."""

from functools import lru_cache

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from tracker.engine.copies import group_key
from tracker.language import _
from ui.forms.fighters import AddFighterForm
from ui.forms.sides import side_menu
from ui.model import Model
from ui.panels.roster_copies import ARROW, cell_bar_box, cell_box, columns_in
from ui.panels.roster_items import Folding, Item, Look, Looks, arrange, describe
from ui.panels.roster_rows import HEIGHT, PLUS, SIDE_HEIGHT, FighterRow
from ui.widgets.basics import button, column, own_viewport, row, tooltip, with_role
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme

_Index = QModelIndex | QPersistentModelIndex
_FEWEST_TO_FOLD = 3
_CONDITIONS = 6  # the height that lines of conditions add to a row, on average
_ABOVE = 175  # about what the menus and the timeline take of the window's height


class _Rows(QAbstractListModel):
    """The items with their heights. Their texts are worded only when somebody asks."""

    def __init__(self, model: Model, parent: QListView) -> None:
        super().__init__(parent)
        self._model = model
        self.items: list[Item] = []
        self.heights: list[int] = []

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.items)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return describe(self._model, self.items[index.row()])
        return self.tip(self.items[index.row()]) if role == Qt.ItemDataRole.ToolTipRole else None

    def tip(self, item: Item) -> str:
        text = describe(self._model, item)
        if item.kind == "fighter":
            return tooltip(text, self._model.state.fighters[item.key].notes)
        hint = _("A click selects them all. The arrow, or F, folds and unfolds them.")
        return tooltip(text, hint) if item.kind in ("folded", "unfolded") else ""


class _Delegate(QStyledItemDelegate):
    def __init__(self, rows: _Rows, looks: Looks, theme: Theme) -> None:
        super().__init__(rows)
        self._rows = rows
        self._looks = looks
        self._theme = theme
        self.painted: dict[int, Look] = {}  # by row, until it is due to be painted again

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, self._rows.heights[index.row()])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        number, rect = index.row(), option.rect
        look = self.painted[number] = self._looks.of(self._rows.items[number])
        ratio = painter.device().devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), _render(look, self._theme, rect.width(), rect.height(), ratio))


@lru_cache(maxsize=128, typed=True)
def _render(look: Look, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    with drawing(width, height, ratio, theme.colour("panel")) as (picture, painter):
        look.draw(painter, theme, QRect(0, 0, width, height))
    return picture


class Roster(QListView):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        own_viewport(self)
        self._model = model
        self._rows = _Rows(model, self)
        self._looks = Looks(model)
        self._delegate = _Delegate(self._rows, self._looks, model.theme)
        self._row_of: dict[str, int] = {}  # by the id of a side or a fighter
        self._arranged_for: object = None
        self._chosen: dict[str, Folding] = {}  # by the GM, for groups of copies
        self.order: list[str] = []  # the fighters' ids, as shown
        self.setModel(self._rows)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(_("Roster"))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(5, 4, 5, 3)
        self.setMinimumWidth(180)
        self.setMouseTracking(True)
        self._add_button = button(_("Add a Fighter…"), lambda: self.form_wanted.emit(AddFighterForm(model)), "primary")
        self._add_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setLayout(column(None, row(None, self._add_button, None), None))
        model.loaded.connect(self._chosen.clear)
        model.fighters_changed.connect(self._refresh)
        model.changed.connect(self._repaint_changed)
        model.selection_changed.connect(self._reveal_selected)
        model.aiming.changed.connect(self._repaint_changed)
        self._refresh(set())
        self._repaint_changed()

    def centre_of(self, id_: str) -> QPoint:
        """Return the centre of a side's heading, or of a fighter's row or cell, in global coordinates."""
        return self.viewport().mapToGlobal(self._box_of(id_).center())

    def bar_rect(self, id_: str) -> QRect | None:
        """Return where a fighter's bar is in the viewport, or None if it is out of view."""
        if id_ not in self._row_of or not (box := self._box_of(id_)).intersects(self.viewport().rect()):
            return None
        look, theme = self._looks.of(self._rows.items[self._row_of[id_]]), self._model.theme
        return look.bar_box(theme, box) if isinstance(look, FighterRow) else cell_bar_box(theme, box)

    def target_at(self, where: QPoint) -> str | None:
        item = self._item_at(where)
        return item.key if item and item.kind == "fighter" else None

    def fold_selected(self) -> None:
        """Fold the selected fighter's copies, or unfold them."""
        if fighter := self._model.fighter:
            self._fold(group_key(fighter))
            self._reveal_selected()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
        self._fit_rows(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave every key to the window's actions."""
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Do nothing. The focus is not drawn, and a list would paint itself anew."""

    focusOutEvent = focusInEvent

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            item = self._item_at(event.globalPos())
            QToolTip.showText(event.globalPos(), self._rows.tip(item) if item else "", self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        where = event.globalPosition().toPoint()
        self._model.aiming.hover(self.target_at(where), where)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        item = self._item_at(event.globalPosition().toPoint())
        if item and item.kind in ("folded", "unfolded") and event.position().x() >= self._model.theme.px(ARROW):
            self._fold(item.key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        model, x = self._model, event.position().x()
        item = self._item_at(event.globalPosition().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or item is None:
            return
        if item.kind == "side" and model.editable and x > self.viewport().width() - model.theme.px(PLUS):
            self.form_wanted.emit(AddFighterForm(model, side=item.key))
        elif item.kind in ("folded", "unfolded") and x < model.theme.px(ARROW):
            self._fold(item.key)
        elif item.kind == "fighter" and model.aiming.draft:
            model.aiming.drop(item.key)
        else:
            self._select(item, event.modifiers())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        model = self._model
        item = self._item_at(event.globalPos())
        if not model.editable:
            return
        if item and item.kind == "side":
            side_menu(self, model, model.state.sides[item.key], self.form_wanted.emit).popup(event.globalPos())
            return
        if item and not set(self._members(item)) <= set(model.selection):
            self._select(item, Qt.KeyboardModifier.NoModifier)
        model.menu_wanted.emit(event.globalPos())

    def _members(self, item: Item) -> list[str]:
        """Return whom a click on the item selects. Among copies, the dead are left out while any are alive."""
        model = self._model
        living = [id_ for id_ in item.ids if model.status(model.state.fighters[id_]).standing != "dead"]
        return living if living and item.kind != "side" else list(item.ids)

    def _select(self, item: Item, modifiers: Qt.KeyboardModifier) -> None:
        model = self._model
        ids = self._members(item)
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            others = [id_ for id_ in model.selection if id_ not in ids]
            model.select(others if set(ids) <= set(model.selection) else [*others, *reversed(ids)])
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and model.selection:
            places = [self.order.index(id_) for id_ in (model.selection[0], *ids)]
            model.select([model.selection[0], *self.order[min(places) : max(places) + 1]])
        else:
            model.select(reversed(ids))

    def _item_at(self, where: QPoint) -> Item | None:
        """Return the item at a global point. A copy's cell counts as that fighter's row."""
        point = self.viewport().mapFromGlobal(where)
        index = self.indexAt(point)
        if not index.isValid():
            return None
        item = self._rows.items[index.row()]
        if item.kind != "cells":
            return item
        return next((Item("fighter", id_, (id_,)) for id_ in item.ids if self._box_of(id_).contains(point)), None)

    def _box_of(self, id_: str) -> QRect:
        number = self._row_of[id_]
        item, box = self._rows.items[number], self.visualRect(self._rows.index(number))
        return cell_box(self._model.theme, box, item.ids.index(id_)) if item.kind == "cells" else box

    def _is_crowded(self) -> bool:
        """Whether a row each would not fit. Wounds, deaths and banners do not count, so that rows stay put."""
        model = self._model
        sides = {fighter.side for fighter in model.roster()}
        needed = len(model.state.fighters) * (HEIGHT + _CONDITIONS) + len(sides) * SIDE_HEIGHT + _ABOVE
        return model.theme.px(needed) > self.window().height()

    def _fold(self, key: str) -> None:
        is_folded = any(item.kind == "folded" and item.key == key for item in self._rows.items)
        if is_folded:
            self._chosen[key] = "unfolded" if self._is_crowded() else "plain"
        else:
            self._chosen[key] = "folded"
        self._arrange()

    def _refresh(self, touched: set[str]) -> None:
        self._looks.forget(touched)
        if not self._arrange():
            self._fit_rows(touched)

    def _arrange(self) -> bool:
        """Make the rows anew if they are no longer the right ones, and return whether they were not."""
        model, rows = self._model, self._rows
        crowded, columns = self._is_crowded(), columns_in(model.theme, self.viewport().width())
        cast = [(fighter.id, fighter.side, fighter.name) for fighter in model.roster()]
        if self._arranged_for == (cast, crowded, columns, self._chosen):
            return False
        self._arranged_for = (cast, crowded, columns, dict(self._chosen))

        def folding(key: str, size: int) -> Folding:
            return self._chosen.get(key, "folded" if crowded and size >= _FEWEST_TO_FOLD else "plain")

        self._add_button.setVisible(not cast)
        items = arrange(model, columns, folding)
        if items == rows.items:
            return False
        scrolled = self.verticalScrollBar().value()
        self._looks.clear()
        rows.beginResetModel()
        rows.items = items
        rows.heights = [self._height(item) for item in items]
        self._delegate.painted.clear()
        self._row_of = {item.key: number for number, item in enumerate(items) if item.kind == "side"}
        own = {
            id_: number for number, item in enumerate(items) if item.kind in ("fighter", "cells") for id_ in item.ids
        }
        self._row_of |= own
        self.order = list(own)
        rows.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        return True

    def _height(self, item: Item) -> int:
        return self._looks.of(item).height(self._model.theme, self.viewport().width())

    def _fit_rows(self, touched: set[str] | None) -> None:
        """Give the rows of these fighters, or with None all rows, the heights that they need."""
        heights = self._rows.heights
        for number, item in enumerate(self._rows.items):
            stretches = item.kind in ("fighter", "cells", "states")
            if stretches and (touched is None or not touched.isdisjoint(item.ids)):
                height = self._height(item)
                if height != heights[number]:
                    heights[number] = height
                    self.scheduleDelayedItemsLayout()

    def _repaint_changed(self) -> None:
        """Have only those rows painted again that no longer look as they were painted."""
        model, painted = self._model, self._delegate.painted
        if not (self._row_of.keys() - model.state.sides.keys()) <= model.state.fighters.keys():
            return  # aiming is cancelled before the roster is told who has left
        self._looks.follow_attention()
        for number, look in list(painted.items()):
            if self._looks.of(self._rows.items[number]) != look:
                del painted[number]
                self.viewport().update(self.visualRect(self._rows.index(number)))

    def _reveal_selected(self) -> None:
        fighter = self._model.fighter
        if fighter and fighter.id in self._row_of:
            self.setCurrentIndex(self._rows.index(self._row_of[fighter.id]))
        self._repaint_changed()
