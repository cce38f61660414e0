"""Dialogs, for work between blows. They are opened with `open()` or `show()`, which never block the program."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from tracker.errors import InputError
from tracker.language import _
from ui.widgets.basics import CHECKS_FIELDS, button, column, label, row, scroll_area, widget_of
from ui.widgets.fields import check_fields
from ui.widgets.theme import Theme

_MAX_SCREEN_SHARE = 0.93


class Page(QDialog):
    """The base of all dialogs: it has the margins and a size that fits the screen, and is deleted once closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, *items: QWidget | QLayout, stretchy: QWidget | QLayout) -> None:
        layout = column(*items, margin=12, spacing=10)
        layout.setStretch(items.index(stretchy), 1)
        self.setLayout(layout)

    def close_button(self) -> QPushButton:
        return button(_("Close"), self.reject)

    def resize_scaled(self, theme: Theme, width: int, height: int) -> None:
        """Resize to this size, scaled by the text size, as far as the screen allows."""
        self.fit(QSize(width, height) * theme.scale)

    def fit(self, wanted: QSize) -> None:
        self.resize(wanted.boundedTo(self.screen().availableSize() * _MAX_SCREEN_SHARE))


class Dialog(Page):
    """A dialog with Cancel and OK. `apply` runs on OK, and an InputError from it keeps the dialog open."""

    def __init__(self, parent: QWidget, title: str, body: QLayout, apply: Callable[[], object], verb: str = "") -> None:
        super().__init__(parent, title)
        self.setProperty(CHECKS_FIELDS, True)
        self._apply = apply
        self._fault = label(role="bad", wrap=True)
        self.ok = button(verb or _("OK"), self.accept, "primary")
        self.ok.setDefault(True)
        self.cancel = button(_("Cancel"), self.reject)
        self.buttons = row(self.cancel, self.ok)
        self.buttons.insertWidget(0, self._fault, 1)
        content = widget_of(body)
        area = scroll_area(content)
        self.lay_out(area, self.buttons, stretchy=area)
        line = self.ok.sizeHint().height()
        self.fit((content.sizeHint() + QSize(40, 40 + line)).expandedTo(QSize(18 * line, 0)))

    def accept(self) -> None:
        try:
            check_fields(self)
            self._apply()
        except InputError as error:
            self._fault.setText(str(error))
        else:
            super().accept()
