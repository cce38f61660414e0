"""A scroll area that runs from left to right."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ui.widgets.basics import own_viewport, with_role


class Strip(QScrollArea):
    """It scrolls only sideways, whichever way the wheel turns."""

    def __init__(self) -> None:
        super().__init__()
        with_role(self, "clear")
        own_viewport(self)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def hold(self, content: QWidget) -> None:
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() - event.angleDelta().x())
