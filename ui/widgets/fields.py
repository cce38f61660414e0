"""Labelled fields, and the small controls that forms and dialogs are made of."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from tracker.engine.records import MAX_NAME, MAX_TEXT
from tracker.errors import InputError
from tracker.language import _
from ui.widgets.basics import Spin, W, clear_layout, column, is_returning, label, row

ANY_LENGTH = 2**31 - 1  # for setMaxLength: by default a line cuts what is pasted into it, and says nothing


class Fields(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(5)
        self.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, widget: W) -> W:
        """Add a labelled row and return its widget. With no name, the widget takes the whole row."""
        if name:
            widget.setAccessibleName(name)
            caption = label(name, "dim")
            caption.setMinimumHeight(min(widget.sizeHint().height(), 2 * caption.fontMetrics().height()))
            self.addRow(caption, widget)
        else:
            self.addRow(widget)
        return widget


class TextField(QLineEdit):
    """A line of text. It is never cut: one past its `limit` is refused when it is used."""

    flushed = Signal()  # `finish` found it edited

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit
        self.setMaxLength(ANY_LENGTH)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.flushed.emit()
        check_length(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not is_returning(event):
            self.selectAll()  # a click goes on to place the cursor


class LongText(QPlainTextEdit):
    """A box for notes. Text past its `limit` is refused when it is used."""

    flushed = Signal()  # it lost the focus, or `finish` was called
    limit = MAX_TEXT

    def __init__(self, text: str, name: str) -> None:
        super().__init__(text, placeholderText=name, tabChangesFocus=True)
        self.setAccessibleName(name)

    def text(self) -> str:
        return self.toPlainText()

    def finish(self) -> None:
        self.flushed.emit()
        check_length(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flushed.emit()


class Lines(QWidget):
    """A list that is made anew when what it shows changes. While empty it takes no room."""

    def __init__(self, spacing: int) -> None:
        super().__init__()
        self._column = column(spacing=spacing)
        self.setLayout(self._column)
        self.hide()

    @contextmanager
    def refilled(self) -> Iterator[QVBoxLayout]:
        """Yield the emptied layout. The list is hidden meanwhile, or each new widget would lay out all around it."""
        self.hide()
        clear_layout(self._column)
        yield self._column
        self.setVisible(self._column.count() > 0)


def text_field(text: str = "", hint: str = "", length: int = MAX_NAME) -> TextField:
    field = TextField(length)
    field.setText(text)
    field.setPlaceholderText(hint)
    field.setMinimumWidth(40)
    return field


def check_length(field: TextField | LongText) -> None:
    if (length := len(field.text())) > field.limit:
        fault = _("The text is too long. Characters: {length}, and the limit is {limit}.")
        words = fault.format(length=length, limit=field.limit)
        raise InputError(": ".join(filter(None, (field.accessibleName(), words))))


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """Make a button with a menu, whose entries `fill` makes anew each time it opens."""
    button = QPushButton(text, autoDefault=False)
    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    return button


def list_row(text: str, *controls: QWidget, role: str = "") -> QLayout:
    """Make a line of a list: words that wrap, and controls at its right end."""
    words = label(text, role, wrap=True)
    words.setMinimumWidth(40)
    line = row(words, *controls, spacing=0)
    line.setStretch(0, 1)
    return line


def required(field: QLineEdit) -> str:
    """Return a field's text with its spaces tidied. If it is blank, focus it and raise InputError."""
    if not field.text().strip():
        field.setFocus()
        raise InputError(_("Fill in: {field}").format(field=field.accessibleName()))
    return " ".join(field.text().split())


def finish_typing(within: QWidget) -> list[tuple[QWidget, InputError]]:
    """Make every field in use hand over what is typed in it, and return those that are refused."""
    faults: list[tuple[QWidget, InputError]] = []
    for field in within.findChildren(QWidget):
        if isinstance(field, Spin | TextField | LongText) and field.isEnabled() and field.isVisibleTo(within):
            try:
                field.finish()
            except InputError as error:
                faults.append((field, error))
    return faults


def check_fields(within: QWidget) -> None:
    """Finish the typing. If a field is refused, focus it and raise its InputError."""
    for field, error in finish_typing(within):
        field.setFocus(Qt.FocusReason.PopupFocusReason)  # which selects nothing, so the text is there to mend
        raise error
