"""The Resolve button, and a hint that names the next step."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from tracker.engine.views import Offer
from tracker.language import _
from ui.model import Model
from ui.widgets import button, column, label, restyle, tooltip, with_role


class TurnBox(QFrame):
    confirmed = Signal()  # the button was pressed while questions were open

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self.hint = label(role="dim", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.resolve = button("", self._press, "primary")
        self.resolve.setMinimumHeight(model.theme.px(30))
        self._pass = button(_("Pass"), self.pass_turn)
        self._other: QPushButton | None = None
        self._column = column(self.hint, self.resolve, self._pass, margin=7, spacing=4)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)
        self.setFixedWidth(min(model.theme.px(188), 200 + model.theme.px(60)))
        for each in (self.resolve, self._pass):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        model.changed.connect(self._refresh)
        self._refresh()

    def add_button(self, other: QPushButton) -> None:
        """A second button, for when there is nobody to pass for."""
        other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._other = other
        self._column.addWidget(other)
        self._refresh()

    def passing(self) -> Offer | None:
        """The pass of whoever the turn waits for, in a game that has one."""
        model = self._model
        waiting = model.turn.waiting
        if not waiting or model.turn.commands:
            return None
        who = model.fighter if model.fighter and model.fighter.id in waiting else model.state.fighters[waiting[0]]
        return next((offer for offer in model.rules.offers(model.state, who) if offer.key == "pass"), None)

    def pass_turn(self) -> None:
        if offer := self.passing():
            self._model.declare(offer.draft)

    def _press(self) -> None:
        if self._model.table.pause:
            self.confirmed.emit()
        else:
            self._model.advance()

    def _refresh(self) -> None:
        model, turn = self._model, self._model.turn
        hint = _("Answer the questions on the right.") if model.table.pause else turn.hint
        self.hint.setToolTip(tooltip(hint[:2000]))
        room = 3 * (self.width() - model.theme.px(50))
        self.hint.setText(model.theme.metrics().elidedText(hint[:200], Qt.TextElideMode.ElideRight, room))
        self.resolve.setText(
            _("Confirm · Enter") if model.table.pause else _("{action} · Space").format(action=turn.label)
        )
        self.resolve.setAccessibleName(self.resolve.text())
        self.resolve.setEnabled(model.editable and bool(turn.commands or turn.waiting or model.table.pause))
        # While nobody has declared, the next step is a card and not this button.
        role = "" if turn.waiting and not (model.state.declarations or model.table.pause) else "primary"
        if role != self.resolve.property("role"):
            restyle(self.resolve, role)
        passing = self.passing() is not None
        self._pass.setVisible(passing)
        if self._other:
            self._other.setVisible(not passing)
