"""How the cells of the cast's table are drawn, and edited in place."""

from collections.abc import Mapping

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tracker.engine.edits import value_at
from tracker.engine.records import MAX_TEXT
from tracker.engine.state import Fighter
from tracker.engine.views import Field
from tracker.errors import InputError
from tracker.importing.cast_table import Cell
from tracker.language import _
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_rows import CastRows, Index
from ui.widgets.basics import Spin, is_returning, label, row, with_role
from ui.widgets.fields import text_field
from ui.widgets.painting import RIGHT, badge_width, draw_badge, draw_bar, rounded, write

_FIGURE_WIDTH = 38


class Numbers(QFrame):
    """The editor of a cell that stands for one number or several, such as three kinds of wound."""

    def __init__(self, member: Fighter, fields: Mapping[str, Field], width: int) -> None:
        super().__init__()
        with_role(self, "strip")
        self.spins = {path: Spin(field.low, field.high, value_at(member, path)) for path, field in fields.items()}
        self.is_done = False
        line = row(margin=2, spacing=4)
        for path, spin in self.spins.items():
            spin.setAccessibleName(_(fields[path].label))
            spin.setFixedWidth(width)
            if len(fields) > 1:
                line.addWidget(label(f" {spin.accessibleName()}", "dim"))
            line.addWidget(spin)
        self.setLayout(line)
        self.setFocusProxy(next(iter(self.spins.values())))

    def values(self) -> dict[str, int]:
        for spin in self.spins.values():
            spin.finish()
        return {path: spin.value() for path, spin in self.spins.items()}

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep Tab among the numbers."""
        spins = list(self.spins.values())
        at = next((index for index, spin in enumerate(spins) if spin.hasFocus()), 0)
        spins[(at + (1 if forward else -1)) % len(spins)].setFocus(Qt.FocusReason.TabFocusReason)
        return True


class CastCells(QStyledItemDelegate):
    edited = Signal(str, object, object)  # a member, a column, and its text or its numbers by their paths

    def __init__(self, cast: CastModel, rows: CastRows, parent: QWidget) -> None:
        super().__init__(parent)
        self._cast = cast
        self._rows = rows
        self.receiver = ""  # the member whom a dragged certificate is over

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = self._cast.theme
        member = self._rows.ids[index.row()]
        column = self._rows.column_at(index.column())
        rect = option.rect
        painter.save()
        if member == self.receiver:
            painter.fillRect(rect, theme.colour("good", 70))
        elif option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.colour("button", 45))
        elif index.row() % 2:
            painter.fillRect(rect, theme.colour("zone", 130))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_HasFocus:
            rounded(painter, rect, None, 3, QPen(theme.colour("accent"), 1))
        if column is None:
            self._draw_pick(painter, rect, member, index.column())
        else:
            colour = "text" if self._rows.table.is_active(member) and column.kind != "kept" else "dim"
            room = rect.adjusted(theme.px(6), 0, -theme.px(4), 0)
            self._draw_cell(painter, room, self._rows.cell_at(index), colour, column.kind == "name")
        painter.restore()

    def _draw_pick(self, painter: QPainter, rect: QRect, member: str, side: int) -> None:
        theme = self._cast.theme
        dot = QRect(0, 0, theme.px(14), theme.px(14))
        dot.moveCenter(rect.center())
        if self._cast.picks.get(member) == side:
            rounded(painter, dot, theme.side_colour(side), dot.height() / 2)
        else:
            rounded(painter, dot, None, dot.height() / 2, QPen(theme.colour("line"), theme.scale))

    def _draw_cell(self, painter: QPainter, room: QRect, cell: Cell, colour: str, bold: bool) -> None:
        theme = self._cast.theme
        if cell.bar:
            figure = QRect(room.left() - theme.px(4), room.top(), theme.px(_FIGURE_WIDTH), room.height())
            write(painter, theme, figure, cell.text, colour, 11, align=RIGHT)
            left = figure.right() + theme.px(6)
            bar = QRect(left, room.center().y() - theme.px(4), room.right() - left, theme.px(10))
            draw_bar(painter, theme, bar, cell.bar)
        elif cell.badges:
            for badge in cell.badges:
                if room.width() >= min(badge_width(theme, badge), theme.px(22)):
                    room.setLeft(room.left() + draw_badge(painter, theme, room, badge) + theme.px(3))
        else:
            write(painter, theme, room, " ".join(cell.text.split()), colour, bold=bold)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._rows.column_at(index.column())
        assert column
        editor: QWidget
        if column.game:
            member = self._rows.table.state.fighters[self._rows.ids[index.row()]]
            fields = {path: self._cast.rules.fields[path] for path in column.game.paths}
            editor = numbers = Numbers(member, fields, self._cast.theme.px(54))
            for spin in numbers.spins.values():
                spin.installEventFilter(self)
        else:
            editor = text_field(self._rows.cell_at(index).text, length=MAX_TEXT)
            editor.setAccessibleName(column.title)
        editor.setParent(parent)
        return editor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Enter, Esc or leaving in any number end the whole cell's editing. The keys never reach the dialog."""
        if not isinstance(watched, Spin):
            return isinstance(watched, QLineEdit) and super().eventFilter(watched, event)
        editor = watched.parent()
        if not isinstance(editor, Numbers) or editor.is_done:
            return False
        if isinstance(event, QFocusEvent) and event.lostFocus() and not is_returning(event):
            if not editor.isAncestorOf(QApplication.focusWidget() or editor.window()):
                self._finish(editor, keep=True)
            return False
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            try:
                editor.values()
            except InputError as error:
                self._cast.warn(str(error))
                return True
        elif event.key() != Qt.Key.Key_Escape:
            return False
        self._finish(editor, keep=event.key() != Qt.Key.Key_Escape)
        return True

    def _finish(self, editor: Numbers, keep: bool) -> None:
        if keep:
            self.commitData.emit(editor)
        editor.is_done = True
        self.closeEditor.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor is made with its values."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        rect = QRect(option.rect.topLeft(), option.rect.size())
        if isinstance(editor, Numbers) and (view := editor.parentWidget()):
            rect.setSize(editor.sizeHint())
            rect.moveRight(min(rect.right(), view.width() - 1))
            rect.moveBottom(min(rect.bottom(), view.height() - 1))
        editor.setGeometry(rect)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        member, column = self._rows.ids[index.row()], self._rows.column_at(index.column())
        if isinstance(editor, Numbers):
            editor.is_done = True
            self._cast.attempt(lambda: self.edited.emit(member, column, tuple(editor.values().items())))
        elif isinstance(editor, QLineEdit) and editor.isModified():
            self.edited.emit(member, column, editor.text())
