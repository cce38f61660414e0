"""Fields, and the forms that stand in the tray beside the fight, where they never block it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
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

from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from ui.model import Model
from ui.widgets.basics import TypingFrame, W, button, column, label, row, scroll_area, widget_of, with_role


class Fields(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(5)
        self.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, widget: W) -> W:
        """With no name, the widget takes the whole row."""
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
    """`fill` makes the menu's entries anew each time it opens."""
    made = QPushButton(text, autoDefault=False)
    menu = QMenu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    made.setMenu(menu)
    return made


def list_row(text: str, *controls: QWidget, role: str = "") -> QLayout:
    """A line of a list: words that wrap, and controls at its right end."""
    words = label(text, role, wrap=True)
    words.setMinimumWidth(40)
    line = row(words, *controls, spacing=0)
    line.setStretch(0, 1)
    return line


def required(field: QLineEdit) -> str:
    if not field.text().strip():
        field.setFocus()
        raise InputError(_("Fill in: {field}").format(field=field.accessibleName()))
    return " ".join(field.text().split())


class Form(TypingFrame):
    """Subclasses add to `fields` and give `commands`. Enter applies it, and Esc closes it."""

    finished = Signal()

    def __init__(self, model: Model, title: str, verb: str = "") -> None:
        super().__init__()
        with_role(self, "asking")
        self.model = model
        self.fields = Fields()
        self.buttons = row(None, button(_("Cancel"), self.escaped), button(verb or _("Apply"), self.submit, "primary"))
        self._fault = label(role="bad", wrap=True)
        self._fault.hide()
        self.body = widget_of(column(self.fields, None))
        self._area = scroll_area(self.body)
        self.setLayout(column(label(title, "title", wrap=True), self._area, self._fault, self.buttons, margin=9))

    def commands(self) -> Sequence[Command]:
        """What to do, as one step. Raise InputError to keep the form open."""
        raise NotImplementedError

    def aim_at(self, fighter: str) -> None:
        """The card that opened the form was dropped on this fighter."""

    def apply(self) -> bool:
        return self.model.do(self.commands())

    def submit(self) -> None:
        finish_typing()
        try:
            if self.apply():
                self.finished.emit()
        except InputError as error:
            self._fault.setText(str(error))
            self._fault.show()

    def entered(self) -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, QPushButton):
            focused.click()
        else:
            self.submit()

    def escaped(self) -> None:
        self.finished.emit()


def finish_typing() -> None:
    """A number that is still being typed counts."""
    if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
        focused.interpretText()
