"""Makes a held Space or Enter act only once.

X11 repeats a key as a release and a press with one timestamp. Qt marks the pair as a repeat only if both are already
in its queue, which on a busy machine they sometimes are not.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class HeldKeys(QObject):
    """An event filter for a QWindow that swallows the repeats of Space and Enter."""

    _released = (0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() in _KEYS and event.nativeScanCode()):
            return False
        stamp = (event.nativeScanCode(), event.timestamp())
        if event.type() == QEvent.Type.KeyRelease:
            self._released = stamp
            return False
        event.setAccepted(stamp == self._released or event.isAccepted())
        return stamp == self._released
