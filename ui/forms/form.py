"""The forms that stand in the tray beside the fight, where they never block it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QApplication,
    QPushButton,
)

from tracker.engine.state import Declaration
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from ui.model import Model
from ui.widgets.basics import CHECKS_FIELDS, TypingFrame, button, column, label, row, scroll_area, widget_of, with_role
from ui.widgets.fields import Fields, check_fields


class Form(TypingFrame):
    """The base of the tray's forms. Subclasses add to `fields` and give `commands`. Enter applies; Esc closes."""

    finished = Signal()

    def __init__(self, model: Model, title: str, verb: str = "") -> None:
        super().__init__()
        with_role(self, "asking")
        self.setProperty(CHECKS_FIELDS, True)
        self.model = model
        # The ids of what the form is about. Text left in it comes back only in a form about the same.
        self.subjects = model.selection
        self.fields = Fields()
        self.buttons = row(None, button(_("Cancel"), self.escaped), button(verb or _("Apply"), self.submit, "primary"))
        self._fault = label(role="bad", wrap=True)
        self._fault.hide()
        self.body = widget_of(column(self.fields, None))
        self._area = scroll_area(self.body)
        self.heading = label(title, "title", wrap=True)
        self.setLayout(column(self.heading, self._area, self._fault, self.buttons, margin=9))

    def commands(self) -> Sequence[Command]:
        """Return the commands to run as one step. Raise InputError to keep the form open."""
        raise NotImplementedError

    def aim_at(self, fighter: str) -> None:
        """Fill in the fighter on whom the card that opened the form was dropped. By default, do nothing."""

    def apply(self) -> bool:
        """Carry the form out, and return whether it may close."""
        return self.model.do(self.commands())

    def declare(self, draft: Declaration, before: Sequence[Command] = ()) -> bool:
        """Declare, and return whether the form may close: it worked, or a notice offers to play it anyway."""
        return self.model.declare(draft, before=before) or bool(self.model.notice and self.model.notice.anyway)

    def submit(self) -> None:
        try:
            check_fields(self)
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
