"""The field into which a roll is typed."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit


class DiceField(QLineEdit):
    """It takes the focus unasked, so it must not swallow the keys that were meant for the window."""

    def event(self, event: QEvent) -> bool:
        """Leave Undo to the window while there is no typing to undo."""
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if is_undo and event.type() == QEvent.Type.ShortcutOverride and not self.isUndoAvailable():
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore a Space that would wipe a filled-in roll: the Resolve key may be still held, or pressed twice."""
        if event.key() != Qt.Key.Key_Space or (self.text() and not self.hasSelectedText()):
            super().keyPressEvent(event)
