"""The cast's table on the screen: its widths, sorting, picking and keys."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from tracker.importing.cast_table import TableColumn
from tracker.language import _
from ui.features.campaign.cast_cells import CastCells
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_rows import CastRows
from ui.widgets.painting import LEFT

# At the usual text size
_SIDE_WIDTH = 24
_BAR_WIDTH = 126
_WIDTHS = {"name": (120, 140), "kept": (0, 118), "game": (0, 120), "conditions": (100, 150), "certificates": (0, 170)}
_ROWS_MEASURED = 60


class CastView(QTableView):
    sheet_wanted = Signal()

    def __init__(self, cast: CastModel) -> None:
        super().__init__()
        self._cast = cast
        self.rows = CastRows(cast)
        self.cells = CastCells(cast, self.rows, self)
        self._widths: dict[TableColumn | None, int] = {}
        self._dragged_widths: dict[TableColumn | None, int] = {}
        self._is_fitting = False
        self.setModel(self.rows)
        self.setItemDelegate(self.cells)
        self.setAccessibleName(_("Cast"))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(cast.theme.px(26))
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(cast.theme.px(_SIDE_WIDTH))
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        header.sectionResized.connect(self._keep_width)
        self.doubleClicked.connect(self._open_sheet_if_fixed)
        cast.changed.connect(self.refill)
        cast.picks_changed.connect(self._show_picks)
        self.refill()

    @property
    def current(self) -> str:
        index = self.currentIndex()
        return self.rows.ids[index.row()] if index.isValid() else ""

    @property
    def selected(self) -> list[str]:
        rows = sorted({index.row() for index in self.selectionModel().selectedIndexes()})
        return [self.rows.ids[row] for row in rows]

    def refill(self) -> None:
        """Show the cast anew, and stay at the same cell."""
        member, section = self.current, self.currentIndex().column()
        scrolled = self.verticalScrollBar().value()
        self.rows.refill()
        self._widths = {column: self._width_of(column) for column in (None, *self.rows.table.columns)}
        self._fit_columns()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self.go_to(member, section)

    def search(self, text: str) -> None:
        """Show only those who match, and go to the likeliest."""
        member = self.current
        self.rows.refill(text)
        self._fit_columns()
        self.go_to(self.rows.best or member)

    def go_to(self, member: str, section: int = -1) -> None:
        if member in self.rows.ids:
            section = section if 0 <= section < self.rows.columnCount() else self.rows.sides
            self.setCurrentIndex(self.rows.index(self.rows.ids.index(member), section))

    def step(self, by: int) -> None:
        if ids := self.rows.ids:
            self.go_to(ids[(self.currentIndex().row() + by) % len(ids)])

    def member_at(self, where: QPoint) -> str:
        """Return the member whose row is at a point in global coordinates, if any."""
        point = self.viewport().mapFromGlobal(where)
        row = self.rowAt(point.y())
        return self.rows.ids[row] if row >= 0 and self.viewport().rect().contains(point) else ""

    def mark_receiver(self, member: str) -> None:
        self.cells.receiver = member
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and 0 <= index.column() < self.rows.sides:
            self._toggle([self.rows.ids[index.row()]], index.column())
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        side = event.key() - Qt.Key.Key_1
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self.state() == self.State.EditingState:
            event.accept()
        elif is_plain and 0 <= side < self.rows.sides:
            self._toggle(self.selected, side)
        elif is_plain and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current:
            index = self.currentIndex()
            self._open_sheet_if_fixed(index)
            if index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, text: str) -> None:
        """Letters are commands here; the search has its own field."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _toggle(self, members: list[str], side: int) -> None:
        are_there = all(self._cast.picks.get(id_) == side for id_ in members)
        self._cast.pick(members, None if are_there else side)

    def _show_picks(self) -> None:
        if self.rows.sides != self._cast.side_count:
            self.refill()
        self.viewport().update()

    def _open_sheet_if_fixed(self, index: QModelIndex) -> None:
        if index.column() >= self.rows.sides and not index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.sheet_wanted.emit()

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        member = self.current
        column = self.rows.column_at(section)
        self.horizontalHeader().setSortIndicatorShown(column is not None)
        self.rows.sort_by(column, order == Qt.SortOrder.DescendingOrder)
        self._fit_columns()
        self.go_to(member)

    def _keep_width(self, section: int, _old: int, width: int) -> None:
        if self.horizontalHeader().underMouse() and QApplication.mouseButtons() and not self._is_fitting:
            self._dragged_widths[self.rows.column_at(section)] = width

    def _fit_columns(self) -> None:
        """Give each column the width of its texts, unless the GM has set another. The state takes what is left."""
        columns = [self.rows.column_at(section) for section in range(self.rows.columnCount())]
        widths = self._widths | self._dragged_widths
        spare = max(0, self.viewport().width() - sum(widths.get(column, 0) for column in columns))
        self._is_fitting = True
        for section, column in enumerate(columns):
            stretches = column and column.kind == "conditions" and column not in self._dragged_widths
            self.setColumnWidth(section, widths.get(column, 0) + (spare if stretches else 0))
        self._is_fitting = False

    def _width_of(self, column: TableColumn | None) -> int:
        theme, table = self._cast.theme, self.rows.table
        if column is None:
            return theme.px(_SIDE_WIDTH)
        if column.game and column.game.bar:
            return theme.px(_BAR_WIDTH)
        texts = [column.title, *(table.cell(member.id, column).text for member in table.members[:_ROWS_MEASURED])]
        widest = max(map(theme.metrics(bold=column.kind == "name").horizontalAdvance, texts))
        least, most = _WIDTHS[column.kind]
        return min(max(widest + theme.px(14), theme.px(least)), theme.px(most))
