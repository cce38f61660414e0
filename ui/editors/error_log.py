"""The log of unexpected exceptions, ready to be copied into a bug report."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tracker.language import _
from ui.faults import log_path
from ui.forms import Dialog
from ui.widgets import column, label


class ErrorLog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        try:
            text = log_path().read_text("utf-8", "replace")
        except OSError:
            text = ""
        self.text = QPlainTextEdit(text)
        self.text.setAccessibleName(_("Error Log"))
        self.text.setPlaceholderText(_("No errors have been logged."))
        self.text.setReadOnly(True)
        body = column(label(str(log_path()), "dim", wrap=True), self.text)
        super().__init__(parent, _("Error Log"), body, lambda: QApplication.clipboard().setText(text), _("Copy all"))
        self.ok.setEnabled(bool(text))
        self.resize(parent.size() * 0.7)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
