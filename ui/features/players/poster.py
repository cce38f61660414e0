"""A picture and a line of text that another feature puts on the players' screen."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage


class Poster(QObject):
    """Lives in `window.kept`, so it can be put up before the screen is open."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.picture: QImage | None = None
        self.text = ""

    def put(self, picture: QImage | None, text: str) -> None:
        self.picture = picture
        self.text = text
        self.changed.emit()

    def clear(self) -> None:
        self.put(None, "")
