"""Lets the roster and the hand take dragged entries as the map does, since a fight without zones has no tokens."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from ui.features.library.entry_list import MIME


class DropSite(QObject):
    """Calls `take` with what was dropped on a widget and where, in global coordinates."""

    def __init__(self, widget: QWidget, take: Callable[[QMimeData, QPoint], object]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._take = take
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and event.mimeData().hasFormat(MIME)):
            return False
        if event.type() == QEvent.Type.Drop:
            self._take(event.mimeData(), self._widget.mapToGlobal(event.position().toPoint()))
        event.acceptProposedAction()
        return True
