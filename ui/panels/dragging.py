"""Dragging inside the window. It follows the mouse itself, so that the preview is live on every platform."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent, QPixmap, QTransform
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from ui.model.aiming import Target


@runtime_checkable
class Targets(Protocol):
    """A widget on which a card can be dropped."""

    def target_at(self, where: QPoint) -> Target | None:
        """Return the fighter or place at a point in global coordinates."""


def target_under(window: QWidget, where: QPoint) -> Target | None:
    widget: QWidget | None = window.childAt(window.mapFromGlobal(where))
    while widget and not isinstance(widget, Targets):
        widget = widget.parentWidget()
    return widget.target_at(where) if isinstance(widget, Targets) else None


class Draggable(QWidget):
    """Tells a click from a drag, and shows a picture of itself by the pointer while it is dragged."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pressed: QPoint | None = None
        self._ghost: QLabel | None = None
        self._second_click = False
        self.shifted = False  # whether Shift was held when the drag began

    def can_drag(self) -> bool:
        return True

    def clicked(self) -> None:
        raise NotImplementedError

    def lifted(self) -> None:
        """Handle the start of a drag."""
        raise NotImplementedError

    def carried(self, where: QPoint) -> None:
        """Handle a move during a drag. `where` is in global coordinates."""
        raise NotImplementedError

    def dropped(self, where: QPoint) -> None:
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.globalPosition().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Let the second press of a double click start a drag, but not count as a second click."""
        self.mousePressEvent(event)
        self._second_click = True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        where = event.globalPosition().toPoint()
        if self._pressed is None or not self.can_drag():
            return
        if self._ghost is None and (where - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self._ghost = QLabel(self.window())
            self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._ghost.setPixmap(self._ghost_pixmap())
            self._ghost.adjustSize()
            self._ghost.show()
            self.shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.lifted()
        if self._ghost:
            # Low enough to leave a roster row's bar, and the result that it previews, in view.
            self._ghost.move(self.window().mapFromGlobal(where) + QPoint(10, 3 * self.fontMetrics().height()))
            self.carried(where)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() != Qt.MouseButton.LeftButton:
            return
        dragged = self._ghost is not None
        second_click = self._second_click
        self._second_click = False
        self._end_drag()
        if dragged:
            self.dropped(event.globalPosition().toPoint())
        elif not second_click:
            self.clicked()

    def hideEvent(self, _event: object) -> None:
        self._end_drag()

    def _end_drag(self) -> None:
        if self._ghost:
            self._ghost.hide()
            self._ghost.deleteLater()
        self._pressed = self._ghost = None

    def _ghost_pixmap(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        self.render(pixmap, renderFlags=QWidget.RenderFlag.DrawChildren)
        tilted = QTransform().rotate(4).scale(0.8, 0.8) if self.height() > self.width() / 2 else QTransform()
        return pixmap.transformed(tilted, Qt.TransformationMode.SmoothTransformation)
