"""Small factories of plain widgets. Text given to them is never read as markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QLocale, QPoint, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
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
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from tracker.engine.amounts import read_number
from tracker.errors import InputError
from tracker.language import _, number
from ui.widgets.keys import is_pressed
from ui.widgets.wrapping import WrappingLabel

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

# A property of a form or a dialog that checks its fields when it is confirmed, and itself says what is wrong.
CHECKS_FIELDS = "checksFields"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def with_role(widget: W, role: str) -> W:
    """Give a widget a role, which theme.py styles, and return the widget."""
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, role: str) -> None:
    """Change the role of a widget that is already on show, and has no style sheet of its own."""
    # Any new sheet has it styled again. Asking its QStyle would have PySide build that class's many enums.
    with_role(widget, role).setStyleSheet(f"/* {role} */")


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


def is_returning(event: QFocusEvent) -> bool:
    """Return whether the focus only comes back from a menu or another window, so that the typing goes on."""
    return event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class Spin(QSpinBox):
    """A number field that does arithmetic, reports its number when the typing ends, and lets the wheel scroll past.

    It takes every key, and refuses the text as a whole: dropping keys would turn `12-3` into 123.
    """

    def __init__(self, low: int, high: int, value: int = 0) -> None:
        super().__init__()
        self.setLocale(QLocale.c())
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def finish(self) -> None:
        """Report the number that is being typed, or raise InputError if it is none that the field can hold."""
        if self.cleanText() == self.textFromValue(self.value()):
            return
        if fault := self._fault(self.text()):
            if not self._is_checked_later():
                self._show_fault(fault)
            raise InputError(fault)
        self.interpretText()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State.Intermediate if self._fault(text) else QValidator.State.Acceptable
        return state, text, position

    def fixup(self, text: str) -> str:
        return text

    def valueFromText(self, text: str) -> int:
        return self.value() if self._fault(text) else self._read(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # once the click has placed the cursor
        elif not is_returning(event):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        typed = self.text()
        fault = self._fault(typed)
        super().focusOutEvent(event)
        if fault and self._is_checked_later():
            self.lineEdit().setText(typed)
        elif fault:
            self._show_fault(fault)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fault = self._fault(self.text()) if event.key() in _ENTER else ""
        if not fault:
            super().keyPressEvent(event)
        elif self._is_checked_later():
            event.ignore()
        else:
            self._show_fault(fault)

    def _read(self, text: str) -> int:
        if text and text == self.specialValueText():
            return self.minimum()
        bare = text.removeprefix(self.prefix()).removesuffix(self.suffix())
        value = read_number(bare) if bare.strip() else self.value()
        if not self.minimum() <= value <= self.maximum():
            fault = _("{value} is not from {low} to {high}.")
            raise InputError(fault.format(value=number(value), low=number(self.minimum()), high=self.maximum()))
        return value

    def _fault(self, text: str) -> str:
        try:
            self._read(text)
        except InputError as error:
            return ": ".join(filter(None, (self.accessibleName(), str(error))))
        return ""

    def _is_checked_later(self) -> bool:
        parent = self.parentWidget()
        while parent and not parent.property(CHECKS_FIELDS) and not parent.isWindow():
            parent = parent.parentWidget()
        return bool(parent and parent.property(CHECKS_FIELDS))

    def _show_fault(self, fault: str) -> None:
        QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 2)), tooltip(fault), self)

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
        if event.key() in _ENTER:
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


def own_viewport(area: QAbstractScrollArea) -> None:
    """Give a scroll area a clear viewport that is made in Python.

    To learn the class of a plain QWidget that Qt made, PySide builds every widget class, which slows the start.
    """
    area.setViewport(QWidget())


def scroll_area(content: QWidget) -> QScrollArea:
    area = with_role(QScrollArea(), "clear")
    own_viewport(area)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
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
    if is_pressed(event, "Del"):  # a chord on a Mac
        return True
    chord = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return not (event.modifiers() & chord or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12)
