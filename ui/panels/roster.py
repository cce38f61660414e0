"""Everyone in the fight, grouped by side: a row with a token, a name, badges and one merged bar."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import QListView

from tracker.language import _
from ui.forms.fighters import AddFighterForm
from ui.forms.sides import side_menu
from ui.model import Model
from ui.panels.roster_rows import ID, PLUS, Rows, row_height
from ui.panels.tokens import describe_fighter
from ui.widgets.basics import button, column, row, tooltip, with_role


class Roster(QListView):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self._rows = QStandardItemModel(self)
        self._items: dict[str, QStandardItem] = {}
        self.setModel(self._rows)
        self.setItemDelegate(Rows(model, self))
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
        model.fighters_changed.connect(self._refresh)
        model.selection_changed.connect(self._reveal_selected)
        model.aiming.changed.connect(self.viewport().update)
        self._refresh(set(model.state.fighters))

    def centre_of(self, id_: str) -> QPoint:
        """Return the centre of a fighter's or a side's row, in global coordinates."""
        return self.viewport().mapToGlobal(self.visualRect(self._items[id_].index()).center())

    def target_at(self, where: QPoint) -> str | None:
        id_ = self._id_at(where)
        return id_ if id_ in self._model.state.fighters else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows(self._items.keys() & self._model.state.fighters.keys())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave every key to the window's actions."""
        event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        where = event.globalPosition().toPoint()
        self._model.aiming.hover(self.target_at(where), where)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        model = self._model
        id_ = self._id_at(event.globalPosition().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or id_ is None:
            return
        ids = [fighter.id for fighter in model.roster()]
        on_plus = event.position().x() > self.viewport().width() - model.theme.px(PLUS)
        if id_ in model.state.sides and model.editable and on_plus:
            self.form_wanted.emit(AddFighterForm(model, side=id_))
        elif id_ in model.state.sides:
            model.select(fighter.id for fighter in reversed(model.roster()) if fighter.side == id_)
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
        model = self._model
        id_ = self._id_at(event.globalPos())
        if not model.editable:
            return
        if id_ and id_ in model.state.sides:
            side_menu(self, model, model.state.sides[id_], self.form_wanted.emit).popup(event.globalPos())
            return
        if id_ and id_ not in model.selection:
            model.select([id_])
        model.menu_wanted.emit(event.globalPos())

    def _id_at(self, where: QPoint) -> str | None:
        id_: str | None = self.indexAt(self.viewport().mapFromGlobal(where)).data(ID)
        return id_

    def _refresh(self, touched: set[str]) -> None:
        model = self._model
        # Each side's heading comes once, before its first fighter.
        ids = list(dict.fromkeys(id_ for fighter in model.roster() for id_ in (fighter.side, fighter.id)))
        self._add_button.setVisible(not ids and not model.passive)
        if ids != list(self._items):
            scrolled = self.verticalScrollBar().value()
            self._rows.clear()
            self._items = {id_: self._new_item(id_) for id_ in ids}
            self._fit_rows(set(model.state.fighters))
            self._rows.appendColumn(list(self._items.values()))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            touched = set(ids)
        self._fit_rows(touched & model.state.fighters.keys())
        for id_ in touched & model.state.fighters.keys():
            item, fighter = self._items[id_], model.state.fighters[id_]
            text = describe_fighter(model, fighter)
            item.setAccessibleText(text)
            item.setToolTip(tooltip(text, fighter.notes))
            self.update(item.index())
        if len(touched) >= len(model.state.fighters):
            self.viewport().update()

    def _new_item(self, id_: str) -> QStandardItem:
        state = self._model.state
        item = QStandardItem()
        item.setData(id_, ID)
        item.setAccessibleText(state.name_of(id_))
        if id_ in state.sides:
            item.setSizeHint(QSize(1, self._model.theme.px(19)))
        return item

    def _fit_rows(self, fighters: set[str]) -> None:
        """Give these fighters' rows the height that their conditions need."""
        model, width = self._model, self.viewport().width()
        for id_ in fighters:
            height = row_height(model.marks(model.state.fighters[id_]), model.theme, width)
            if self._items[id_].sizeHint().height() != height:
                self._items[id_].setSizeHint(QSize(1, height))
                self.scheduleDelayedItemsLayout()

    def _reveal_selected(self) -> None:
        fighter = self._model.fighter
        if fighter and fighter.id in self._items:
            self.setCurrentIndex(self._items[fighter.id].index())
        self.viewport().update()
