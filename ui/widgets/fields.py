"""Labelled fields, and the small controls that forms and dialogs are made of."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QFormLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QWidget,
)

from tracker.errors import InputError
from tracker.language import _
from ui.widgets.basics import W, label, row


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


def text_field(text: str = "", hint: str = "", length: int = 120) -> QLineEdit:
    field = QLineEdit(text)
    field.setPlaceholderText(hint)
    field.setMaxLength(length)
    field.setMinimumWidth(40)
    return field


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


def finish_typing() -> None:
    """Commit the number that is still being typed in the focused spin box, if any."""
    if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
        focused.interpretText()
