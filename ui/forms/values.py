"""An editor for one value: a number, a flag, a choice or a name."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.amounts import read_number
from tracker.engine.views import Field
from tracker.errors import InputError
from tracker.language import _, number
from ui.widgets.basics import Combo, Spin, column, literal
from ui.widgets.fields import TextField, text_field


class OptionalSpin(Spin):
    """A number field that may be empty. It keeps emptiness as the value below its lowest number."""

    def __init__(self, low: int, high: int) -> None:
        super().__init__(low - 1, high)

    def textFromValue(self, value: int) -> str:
        return "" if value == self.minimum() else super().textFromValue(value)

    def _read(self, text: str) -> int:
        if not text.strip():
            return self.minimum()
        value = read_number(text)
        if not self.minimum() < value <= self.maximum():
            fault = _("{value} is not from {low} to {high}.")
            raise InputError(fault.format(value=number(value), low=self.minimum() + 1, high=self.maximum()))
        return value


class ValueEditor(QWidget):
    edited = Signal(object)

    def __init__(self, field: Field, value: object, choose: bool = False) -> None:
        """Make the input that suits the type of `value`. With `choose`, the choices come later, through `offer`."""
        super().__init__()
        self.input: QCheckBox | Spin | Combo | TextField
        self._choices: Mapping[str, str] = {}
        self._optional = field.optional
        if isinstance(value, bool):
            self.input = QCheckBox(literal(_(field.label)))
            self.input.clicked.connect(self._report)
        elif isinstance(value, int) or (field.optional and not isinstance(value, str)):
            self.input = (OptionalSpin if field.optional else Spin)(field.low, field.high)
            self.input.valueChanged.connect(self._report)
        elif field.choices or choose:
            self.input = Combo({key: _(text) for key, text in field.choices.items()})
            self.input.activated.connect(self._report)
        else:
            self.input = text_field()
            self.input.editingFinished.connect(self._report)
            self.input.flushed.connect(self._report)
        self.input.setAccessibleName(_(field.label))
        self.input.setMinimumWidth(40)
        self.setFocusProxy(self.input)
        self.setLayout(column(self.input))
        self._last = value
        self.put(value)

    @property
    def is_flag(self) -> bool:
        return isinstance(self.input, QCheckBox)

    def value(self) -> object:
        if isinstance(self.input, QCheckBox):
            return self.input.isChecked()
        if isinstance(self.input, OptionalSpin) and self.input.value() == self.input.minimum():
            return None
        if isinstance(self.input, Spin):
            return self.input.value()
        if isinstance(self.input, Combo):
            return self.input.value
        return " ".join(self.input.text().split()) or ("" if self._optional else self._last)

    def report_as_typed(self) -> None:
        if isinstance(self.input, Spin):
            self.input.setKeyboardTracking(True)

    def show_choices_whole(self) -> None:
        if isinstance(self.input, Combo):
            self.input.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
            self.input.setMinimumWidth(0)

    def offer(self, choices: Mapping[str, str]) -> None:
        if isinstance(self.input, Combo) and choices != self._choices:
            self._choices = choices
            self.input.offer(choices)

    def put(self, value: object) -> None:
        """Show a value without emitting `edited`."""
        self._last = value
        with QSignalBlocker(self.input):
            if isinstance(self.input, QCheckBox):
                self.input.setChecked(bool(value))
            elif isinstance(self.input, Spin):
                self.input.setValue(value if isinstance(value, int) else self.input.minimum())
            elif isinstance(self.input, Combo):
                self.input.setCurrentIndex(self.input.findData(value))
            elif isinstance(self.input, TextField) and self.input.text() != value:
                self.input.setText(str(value))
                self.input.setCursorPosition(0)

    def _report(self) -> None:
        self.edited.emit(self.value())
