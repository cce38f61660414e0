"""The import dialog's lists: what was read, and the remarks on it with their proposals."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from tracker.importing.result import Fix, Note
from tracker.language import _, capitalised
from ui.widgets.theme import Theme


class _WholeText(QStyledItemDelegate):
    """Measures an item's text a little narrower than the list, since the style's padding may wrap one more line."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -option.fontMetrics.height(), 0)
        return super().sizeHint(narrower, index)


class WrappingList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setItemDelegate(_WholeText(self))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setAlternatingRowColors(True)


class Remarks(WrappingList):
    """Notes, each with its proposals under it. A click or Enter chooses a line."""

    chosen = Signal(object, object)  # the note, and the proposal or None

    def __init__(self, theme: Theme) -> None:
        super().__init__(_("Worth a look"))
        self._theme = theme
        self._rows: list[tuple[Note, Fix | None]] = []
        self.itemClicked.connect(self._choose)

    def show_notes(self, notes: Sequence[Note], can_apply: Callable[[Note, Fix], bool]) -> None:
        self.clear()
        self._rows = []
        bold = self.font()
        bold.setBold(True)
        for note in notes:
            text = str(note)
            item = QListWidgetItem(f"{'✕' if note.stops else '•'} {capitalised(text)}", self)
            item.setForeground(self._theme.colour("bad" if note.stops else "warn"))
            self._rows.append((note, None))
            for fix in note.fixes:
                if can_apply(note, fix):
                    item = QListWidgetItem("     → " + _("Replace with: {text}").format(text=fix.replacement), self)
                    item.setFont(bold)
                    self._rows.append((note, fix))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Left to the list, Enter would also press the dialog's default button.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            if not event.isAutoRepeat():
                self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click, since another proposal may by now be under the pointer."""

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(*self._rows[self.row(item)])
