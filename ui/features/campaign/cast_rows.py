"""The Qt model of the cast's table. Its first columns are the sides of the next fight, to pick members for."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from tracker.importing.cast_table import Cell, TableColumn
from tracker.language import _
from ui.features.campaign.cast_model import CastModel
from ui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROLES = Qt.ItemDataRole
_TOP = QModelIndex()


class CastRows(QAbstractTableModel):
    def __init__(self, cast: CastModel) -> None:
        super().__init__(cast)
        self._cast = cast
        self.text = ""
        self._sorted_by: TableColumn | None = None
        self._descending = False
        self.sides = cast.side_count
        self.table = cast.table
        self.ids: list[str] = []
        self.best = ""  # the likeliest match of the search

    def refill(self, text: str | None = None) -> None:
        """Show the cast anew; with a `text`, only those who match it."""
        self.beginResetModel()
        self.text = self.text if text is None else text
        self.sides = self._cast.side_count
        table = self.table = self._cast.table
        found = table.search.find(self.text)
        self.best = found[0] if found and self.text.strip() else ""
        matches = set(found)
        self.ids = [member.id for member in table.members if member.id in matches]
        if (column := self._sorted_by) and column in table.columns:
            self.ids.sort(key=lambda id_: table.sort_key(id_, column), reverse=self._descending)
            self.ids.sort(key=lambda id_: not table.cell(id_, column).text)
        self.ids.sort(key=lambda id_: id_ in table.cast.retired)
        self.endResetModel()

    def sort_by(self, column: TableColumn | None, descending: bool) -> None:
        self._sorted_by = column
        self._descending = descending
        self.refill()

    def column_at(self, section: int) -> TableColumn | None:
        """Return a section's column, or None for a side."""
        return self.table.columns[section - self.sides] if section >= self.sides else None

    def cell_at(self, index: Index) -> Cell:
        column = self.column_at(index.column())
        return self.table.cell(self.ids[index.row()], column) if column else Cell("")

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = _TOP) -> int:
        return self.sides + len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLES.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        column = self.column_at(section)
        if role == _ROLES.DisplayRole:
            return column.title if column else str(section + 1)
        if role == _ROLES.ToolTipRole:
            return tooltip(column.title if column else _("Side {number}").format(number=section + 1))
        return None

    def data(self, index: Index, role: int = _ROLES.DisplayRole) -> str | None:
        if role in (_ROLES.DisplayRole, _ROLES.EditRole):
            return self.cell_at(index).text
        if role != _ROLES.ToolTipRole:
            return None
        column = self.column_at(index.column())
        member = self.table.state.fighters[self.ids[index.row()]]
        if column is None:
            return tooltip(_("Side {number}").format(number=index.column() + 1))
        if column.kind == "certificates":
            return tooltip(*(held.card.title for held in self.table.held_by(member.id)))
        return tooltip(self.cell_at(index).text, member.notes if column.kind == "name" else "")

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = self.column_at(index.column())
        editable = column and (column.kind in ("name", "kept") or (column.game and column.game.paths))
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)
