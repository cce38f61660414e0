"""Copy, paste, select all and undo in text fields, which Qt leaves dead when the only layout is Russian."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

_LATIN_KEY = dict(zip(map(ord, "ФСМЧЯН"), map(ord, "ACVXZY"), strict=True))


class EditingKeys(QObject):
    """An event filter that turns Ctrl with a Russian letter into the Latin shortcut on the same key.

    It watches only the field that has the focus: a filter on the whole application would slow every event.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._watch_focused_field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)):
            return False
        if event.key() not in _LATIN_KEY or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        latin = QKeyEvent(event.type(), _LATIN_KEY[event.key()], event.modifiers())
        return watched.event(latin) and latin.isAccepted()

    def _watch_focused_field(self) -> None:
        field: QWidget | None = QApplication.focusWidget()
        if isinstance(field, QLineEdit | QPlainTextEdit | QTextEdit | QAbstractSpinBox):
            field.installEventFilter(self)
