"""The line in which a clause is sought, over the list of what was found."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

from tracker.engine.records import MAX_NAME
from tracker.language import _
from ui.forms.cards.search import Found

_SHOWN = 6


class Finder(QLineEdit):
    """The arrows move through `choices`, and Enter or a click takes one. With nothing typed, Enter is the dialog's."""

    chosen = Signal(object)

    def __init__(self, search: Callable[[str], Sequence[Found]]) -> None:
        super().__init__(placeholderText=_("Add a clause: type a word · Ctrl+F"))
        self.setAccessibleName(_("Add a clause"))
        self._search = search
        self.found: Sequence[Found] = ()
        self.choices = QListWidget()
        self.choices.setAccessibleName(_("Clauses"))
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.setFixedHeight(_SHOWN * (self.fontMetrics().height() + 6))
        self.choices.clicked.connect(lambda index: self._take(index.row()))
        self.textChanged.connect(self.offer)

    def offer(self) -> None:
        self.found = self._search(self.text()[:MAX_NAME])
        self.choices.clear()
        self.choices.addItems([found.text for found in self.found])
        self.choices.setCurrentRow(0 if self.text().strip() else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.choices.currentRow()
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.choices.setCurrentRow(min(max(0, row + step), len(self.found) - 1))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and row >= 0:
            self._take(row)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.text().strip():
            QApplication.beep()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)

    def _take(self, row: int) -> None:
        found = self.found[row]
        self.clear()
        self.chosen.emit(found)
