"""One table of a roster as it was found: what each column means, over cells that can be corrected."""

from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QTableView, QWidget

from tracker.importing.columns import SKIP, RosterColumns
from tracker.importing.layouts import Layout, TableFinder
from tracker.importing.result import Note
from tracker.importing.text import clean, excerpt
from tracker.language import _
from ui.widgets.basics import Combo, Spin, column, label, row, tooltip
from ui.widgets.keys import is_pressed, with_key_names
from ui.widgets.theme import Theme

Index = QModelIndex | QPersistentModelIndex
_ROLES = Qt.ItemDataRole
_TOP = QModelIndex()


class _Cells(QAbstractTableModel):
    """The Qt model of a table's cells. Row 0 holds the boxes that choose the columns' meanings."""

    edited = Signal()

    def __init__(self, table: Layout, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = table
        self.rows = [-1, *table.rows]
        self.notes: dict[tuple[int | None, int | None], Note] = {}
        self._theme = theme

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.table.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLES.DisplayRole) -> str | None:
        if role != _ROLES.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return excerpt(self.table.headers[section])
        return str(self.rows[section] + 1) if section else "→"

    def data(self, index: Index, role: int = _ROLES.DisplayRole) -> str | QColor | None:
        if not index.row():
            return None
        row_, column_ = self.rows[index.row()], index.column()
        note = self.notes.get((row_, column_)) or self.notes.get((row_, None))
        if role in (_ROLES.DisplayRole, _ROLES.EditRole):
            return self.table.cell(row_, column_)
        if role == _ROLES.ForegroundRole and self.table.meanings[column_] == SKIP:
            return self._theme.colour("link")
        if note and role == _ROLES.BackgroundRole:
            return self._theme.colour("bad", 90) if note.stops else self._theme.colour("warn", 45)
        return tooltip(note.text) if note and role == _ROLES.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.row() else Qt.ItemFlag.ItemIsEnabled

    def setData(self, index: Index, value: object, role: int = _ROLES.EditRole) -> bool:
        self.table.put(self.rows[index.row()], index.column(), clean(str(value)).strip())
        self.edited.emit()
        return True


class _View(QTableView):
    cleared = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_pressed(event, "Del"):
            self.cleared.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() == self.State.EditingState:
            event.accept()  # it ends the editing of a cell, not the dialog
        else:
            super().keyPressEvent(event)


class MappingPage(QWidget):
    changed = Signal()

    def __init__(self, columns: RosterColumns, table: Layout, theme: Theme, one_of_several: bool) -> None:
        super().__init__()
        self.table = table
        self.boxes: list[Combo] = []
        self._columns = columns
        self._theme = theme
        self.view = _View()
        self.view.setAccessibleName(_("The roster's cells"))
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.verticalHeader().setDefaultSectionSize(theme.px(24))
        self.view.cleared.connect(self._clear)
        self.included = QCheckBox(_("Import this table"))
        self.included.setChecked(table.included)
        self.sideways = QCheckBox(_("Each fighter is a column"))
        self.sideways.setChecked(table.sideways)
        self.header = Spin(0, 999, table.header_row + 1)
        self.header.setSpecialValueText(_("none"))
        self.header.setAccessibleName(_("Headers are in line"))
        hint = label(with_key_names(_("Double-click a cell to correct it. Del clears it.")), "dim")
        controls = row(self.included, self.sideways, label(_("Headers are in line"), "dim"), self.header, spacing=10)
        controls.addStretch()
        controls.addWidget(hint)
        self.setLayout(column(controls, self.view))
        if "holder" in columns.by_key:
            self.sideways.setText(_("Each certificate is a column"))
        hint.setVisible(theme.scale <= 1.1)
        self.view.setToolTip(tooltip(hint.text()))
        self.view.setMinimumHeight(theme.px(110))
        self.view.setEnabled(table.included)
        self.included.setVisible(one_of_several)
        self.included.toggled.connect(self._include)
        self.sideways.toggled.connect(self._lay_out_again)
        self.header.valueChanged.connect(self._lay_out_again)
        self._fill()

    def mark(self, notes: list[Note]) -> None:
        """Colour the cells and columns that the notes are about."""
        faults_last = sorted(notes, key=lambda note: note.stops)  # so that a fault wins its cell
        self._cells.notes = {note.cell[1:]: note for note in faults_last if note.cell}
        for index, box in enumerate(self.boxes):
            note = self._cells.notes.get((None, index))
            box.setStyleSheet(f"QComboBox {{ color: {self._theme.hex('bad')}; }}" if note and note.stops else "")
            box.setToolTip(tooltip(box.currentText(), note.text if note else ""))
        self.view.viewport().update()

    def point_at(self, row_: int | None, column_: int | None) -> None:
        """Scroll to a cell and focus it; with no row, focus the column's box."""
        index = self._cells.index(0 if row_ is None else self._cells.rows.index(row_), column_ or 0)
        self.view.scrollTo(index)
        self.view.setCurrentIndex(index)
        if row_ is None and column_ is not None:
            self.boxes[column_].setFocus()
        else:
            self.view.setFocus()

    def _fill(self) -> None:
        table = self.table
        px = self._theme.px
        self._cells = _Cells(table, self._theme, self)
        self._cells.edited.connect(self.changed)
        self.view.setModel(self._cells)
        self.view.resizeColumnsToContents()
        meanings = {SKIP: _("Leave out")}
        meanings |= {key: _(known.label) for key, known in self._columns.by_key.items()}
        self.boxes = []
        for index, key in enumerate(table.meanings):
            box = Combo(meanings if key else {"": _("Choose…"), **meanings}, key)
            box.setAccessibleName(table.place(None, index))
            box.setMaxVisibleItems(20)
            box.view().setMinimumWidth(px(260))
            box.currentIndexChanged.connect(partial(self._choose, index))
            self.view.setIndexWidget(self._cells.index(0, index), box)
            wanted = max(self.view.columnWidth(index), box.fontMetrics().horizontalAdvance(box.currentText()) + px(34))
            self.view.setColumnWidth(index, min(max(wanted, px(70)), px(200)))
            self.boxes.append(box)
        self.view.setRowHeight(0, px(28))

    def _choose(self, index: int, _item: int) -> None:
        self.table.meanings[index] = self.boxes[index].value
        self.changed.emit()

    def _include(self, included: bool) -> None:
        self.table.included = included
        self.view.setEnabled(included)
        self.changed.emit()

    def _lay_out_again(self) -> None:
        table = TableFinder(self._columns, {}).table(
            self.table.grid, self.sideways.isChecked(), self.header.value() - 1
        )
        table.included = self.included.isChecked()
        self.table = table
        self._fill()
        self.changed.emit()

    def _clear(self) -> None:
        for index in self.view.selectionModel().selectedIndexes():
            self.table.put(self._cells.rows[index.row()], index.column(), "")
        self.changed.emit()
