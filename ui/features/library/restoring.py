"""Going back to a backup of the library or of a campaign."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QListWidget, QWidget

from tracker.language import _
from tracker.storage.shared import SharedFile
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog
from ui.widgets.file_dialogs import when


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, file: SharedFile[Any], done: Callable[[], object]) -> None:
        self._file = file
        self._done = done
        self._copies = file.good_copies()
        self.list = QListWidget()
        self.list.setAccessibleName(_("Backups"))
        self.list.addItems([f"{when(backup.time)} · {about}" for backup, about in self._copies])
        if file.fault:
            self.list.addItem(_("Start afresh"))
        self.list.setCurrentRow(0)
        self.list.setHidden(not self.list.count())
        if file.fault:
            about = _("The unreadable file is kept in its folder under another name.")
        elif self._copies:
            about = _("What you have now stays among the backups.")
        else:
            about = _("There are no backups yet.")
        body = column(self.list, label(about, "dim", wrap=True))
        super().__init__(parent, _("Restore a Backup"), body, self._restore, _("Restore"))
        self.ok.setEnabled(self.list.count() > 0)

    def _restore(self) -> None:
        index = self.list.currentRow()
        if index < len(self._copies):
            self._file.restore(self._copies[index][0])
        else:
            self._file.set_aside()
        self._done()
