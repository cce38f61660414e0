"""Small factories of plain widgets. Text given to them is never read as markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from ui.widgets.wrapping import WrappingLabel

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)


def with_role(widget: W, role: str) -> W:
    """Give a widget a role, which theme.py styles, and return the widget."""
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, role: str) -> None:
    """Change the role of a widget that is already on show."""
    with_role(widget, role).style().unpolish(widget)
    widget.style().polish(widget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = with_role(WrappingLabel() if wrap else QLabel(), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    return widget


def tooltip(*lines: str) -> str:
    """Join the lines that are not empty into a tooltip, with any markup escaped."""
    text = "\n".join(filter(None, lines))
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Escape `&` for a menu, a button or a check box, where it would mark a key."""
    return text.replace("&", "&&")


class Button(QPushButton):
    """A push button that a double click presses only once."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


def button(text: str, handler: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    """Make a push button.

    `name` is the tooltip and accessible name of one whose text is only a sign. There a double click counts twice.
    """
    widget = with_role(QPushButton(literal(text)) if name else Button(literal(text)), role)
    widget.setAutoDefault(False)
    widget.setToolTip(tooltip(name))
    widget.setAccessibleName(name or text)
    widget.clicked.connect(lambda: handler())
    return widget


class Spin(QSpinBox):
    """A spin box that reports a typed number when the typing ends, and lets the wheel scroll past it."""

    def __init__(self, low: int, high: int, value: int = 0) -> None:
        super().__init__()
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Combo(QComboBox):
    """A combo box of values with their labels, which lets the wheel scroll past it."""

    def __init__(self, labels: Mapping[str, str], value: str | None = None) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(labels, value)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def offer(self, labels: Mapping[str, str], value: str | None = None) -> None:
        """Replace the choices, and select `value` or else the first."""
        self.clear()
        for key, text in labels.items():
            self.addItem(text, key)
        self.setCurrentIndex(max(0, self.findData(value)))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """End a text that is too long with "…", not in the middle of a letter."""
        super().initStyleOption(option)
        metrics = self.fontMetrics()
        room = self.width() - metrics.height() - 14
        option.currentText = metrics.elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TypingFrame(QFrame):
    """A frame inside which plain keys belong to its fields, not to the window's shortcuts."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _is_plain(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.entered()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped()
        elif not _is_plain(event):
            event.ignore()

    def entered(self) -> None:
        """Handle Enter. By default the focus returns to the window."""
        self.window().setFocus()

    def escaped(self) -> None:
        """Handle Esc. By default the focus returns to the window."""
        self.window().setFocus()


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    """Lay items out from left to right. None is a stretch."""
    return _fill_layout(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    """Lay items out from top to bottom. None is a stretch."""
    return _fill_layout(QVBoxLayout(), items, margin, spacing)


def widget_of(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scroll_area(content: QWidget) -> QScrollArea:
    area = with_role(QScrollArea(), "clear")
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


def _fill_layout(layout: B, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int) -> B:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def _is_plain(event: QKeyEvent) -> bool:
    chord = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return not (event.modifiers() & chord or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12)
