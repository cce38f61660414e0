"""The log of unexpected exceptions, ready to be copied into a bug report."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tracker.language import _
from ui.shell.faults import log_path
from ui.widgets.basics import button, label, row
from ui.widgets.dialogs import Page


class ErrorLog(Page):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("Error Log"))
        try:
            text = log_path().read_text("utf-8", "replace")
        except OSError:
            text = ""
        self.text = QPlainTextEdit(text)
        self.text.setAccessibleName(_("Error Log"))
        self.text.setPlaceholderText(_("No errors have been logged."))
        self.text.setReadOnly(True)
        copy = button(_("Copy all"), lambda: QApplication.clipboard().setText(text), "primary")
        copy.setEnabled(bool(text))
        where = label(str(log_path()), "dim", wrap=True)
        self.lay_out(where, self.text, row(None, self.close_button(), copy), stretchy=self.text)
        self.fit(parent.size() * 0.7)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
