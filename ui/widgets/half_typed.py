"""Keeps what is being typed through a refresh that the typist did not ask for."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit
from shiboken6 import isValid


@contextmanager
def keeping_typed_text() -> Iterator[None]:
    """If this block writes over text that is half typed in the focused field, put it back with its cursor."""
    focused = QApplication.focusWidget()
    field = focused.findChild(QLineEdit) if isinstance(focused, QAbstractSpinBox) else focused
    if not (isinstance(field, QLineEdit) and field.isModified() and field.text()):
        yield
        return
    text, cursor = field.text(), field.cursorPosition()
    yield
    if isValid(field) and field.text() != text:
        field.setText(text)
        field.setCursorPosition(cursor)
        field.setModified(True)
