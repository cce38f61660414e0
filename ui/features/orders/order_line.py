"""The order line. Its preview, and with it the code that reads orders, is loaded when it is first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.language import _
from ui.model import Model
from ui.shell.menus import Menus
from ui.widgets.basics import TypingFrame, column
from ui.widgets.fields import ANY_LENGTH
from ui.widgets.keys import with_key_names

if TYPE_CHECKING:
    from ui.features.orders.order_preview import OrderPreview


class OrderLine(TypingFrame):
    round_pasted = Signal(str)

    def __init__(self, model: Model, menus: Menus, window: QWidget) -> None:
        super().__init__()
        self._model = model
        self._menus = menus
        self._window = window
        self.field = QLineEdit(maxLength=ANY_LENGTH)
        self.field.setPlaceholderText(with_key_names(_("Ctrl+K: type an order…")))
        self.field.setAccessibleName(_("Order line"))
        self.field.setMinimumHeight(model.theme.px(28))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._on_text_changed)
        self.setLayout(column(self.field))
        model.changed.connect(self._refresh_preview)
        model.selection_changed.connect(self._refresh_preview)

    @cached_property
    def preview(self) -> "OrderPreview":
        from ui.features.orders.order_preview import OrderPreview

        return OrderPreview(self._model, self._menus, self._window, self.field)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def entered(self) -> None:
        """Confirm the order. With Shift, the line stays open for the next one."""
        self.preview.confirm(stay=bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier))

    def escaped(self) -> None:
        super().escaped()
        self.field.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusIn:
            self.preview.open()
        elif kind == QEvent.Type.FocusOut:
            self.preview.hide()
        elif kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Ctrl+Enter sends a message in a chat, so here it gives the order and does not roll out the round.
            event.setAccepted(event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter))
            return event.isAccepted()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.preview.step(1 if event.key() == Qt.Key.Key_Down else -1)
                return True
            if event.key() == Qt.Key.Key_Tab and self.field.text():
                self.preview.complete()
                return True
        return False

    def _on_text_changed(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self.escaped()
            self.round_pasted.emit(text)
        elif self.field.hasFocus():
            self.preview.read()

    def _refresh_preview(self) -> None:
        if self.field.hasFocus():
            self.preview.open()
