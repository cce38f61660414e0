"""Forms: in the tray beside the fight, where they never block it, or in a dialog for work between blows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from tracker.engine.work import Command
from tracker.errors import InputError
from tracker.language import _
from ui.model import Model
from ui.widgets import Typing, W, button, column, holding, label, row, scrolling, with_role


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


def required(field: QLineEdit) -> str:
    if not field.text().strip():
        field.setFocus()
        raise InputError(_("Fill in: {field}").format(field=field.accessibleName()))
    return " ".join(field.text().split())


class Form(Typing):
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
        self.body = holding(column(self.fields, None))
        self._area = scrolling(self.body)
        self.setLayout(column(label(title, "title", wrap=True), self._area, self._fault, self.buttons, margin=9))

    def commands(self) -> Sequence[Command]:
        """What to do, as one step. Raise InputError to keep the form open."""
        raise NotImplementedError

    def aim_at(self, fighter: str) -> None:
        """The card that opened the form was dropped on this fighter."""

    def apply(self) -> bool:
        return self.model.do(self.commands())

    def submit(self) -> None:
        _finish_typing()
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


class Dialog(QDialog):
    """Opened with `open()`. `apply` runs on OK, and an InputError from it keeps the dialog open."""

    def __init__(self, parent: QWidget, title: str, body: QLayout, apply: Callable[[], object], verb: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._apply = apply
        self._fault = label(role="bad", wrap=True)
        self.ok = button(verb or _("OK"), self.accept, "primary")
        self.ok.setDefault(True)
        self.buttons = row(button(_("Cancel"), self.reject), self.ok)
        self.buttons.insertWidget(0, self._fault, 1)
        content = holding(body)
        self.setLayout(column(scrolling(content), self.buttons, margin=12, spacing=10))
        room = self.screen().availableSize() * 0.92
        wanted = content.sizeHint()
        self.resize(
            min(room.width(), max(420, wanted.width() + 40)),
            min(room.height(), wanted.height() + 40 + self.ok.sizeHint().height()),
        )

    def accept(self) -> None:
        _finish_typing()
        try:
            self._apply()
        except InputError as error:
            self._fault.setText(str(error))
        else:
            super().accept()


def _finish_typing() -> None:
    if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
        focused.interpretText()
