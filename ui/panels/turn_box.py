"""The Resolve button, and a hint that names the next step."""

from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy

from tracker.engine.views import Offer
from tracker.language import _
from ui.model import Model
from ui.widgets.basics import button, column, restyle, tooltip, with_role

_LONGEST_HINT = 600


class _Hint(QLabel):
    """A label that shows as many words as there is room for. The tooltip has the rest."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignTop)
        with_role(self, "dim")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._whole = ""

    def put(self, text: str) -> None:
        if text[:_LONGEST_HINT] != self._whole:
            self._whole = text[:_LONGEST_HINT]
            self.setToolTip(tooltip(self._whole))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        words = self._whole.split(" ")
        metrics = self.fontMetrics()
        room = self.rect()

        def shown(count: int) -> str:
            return self._whole if count >= len(words) else " ".join(words[:count]).rstrip(",") + "…"

        def overflows(count: int) -> bool:
            return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, shown(count)).height() > room.height()

        fitting = len(words)
        if overflows(fitting):
            fitting = bisect_left(range(1, fitting), True, key=overflows)
        self.setText(shown(max(1, fitting)))


class TurnBox(QFrame):
    confirmed = Signal()  # the button was pressed while questions were open

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self.hint = _Hint()
        self.resolve = button("", self._press, "primary")
        self.resolve.setFont(model.theme.font(bold=True))
        self.resolve.setMinimumHeight(model.theme.px(30))
        self._pass = button(_("Pass"), self.pass_turn)
        self._others: dict[QPushButton, Callable[[], bool]] = {}
        self._column = column(self.hint, self.resolve, self._pass, margin=7, spacing=4)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)
        self.setFixedWidth(min(model.theme.px(188), 200 + model.theme.px(60)))
        for widget in (self.resolve, self._pass):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        model.changed.connect(self._refresh)
        self._refresh()

    def add_button(self, other: QPushButton, available: Callable[[], bool]) -> None:
        """Add a button that shows while it is available. The first gives its place to Pass when that is needed."""
        other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._others[other] = available
        self._column.addWidget(other)
        self._refresh()

    def passing(self) -> Offer | None:
        """Return the offer to pass for whoever the turn waits for, in a game that has one."""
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
        if self._model.session.pause:
            self.confirmed.emit()
        else:
            self._model.advance()

    def _refresh(self) -> None:
        model, turn = self._model, self._model.turn
        hint = _("Answer the questions on the right.") if model.session.pause else turn.hint
        self.hint.put(hint)
        self.resolve.setText(
            _("Confirm · Enter") if model.session.pause else _("{action} · Space").format(action=turn.label)
        )
        self.resolve.setAccessibleName(self.resolve.text())
        self.resolve.setEnabled(model.editable and bool(turn.commands or turn.waiting or model.session.pause))
        # While nobody has declared, the next step is a card and not this button.
        role = "" if turn.waiting and not (model.state.declarations or model.session.pause) else "primary"
        if role != self.resolve.property("role"):
            restyle(self.resolve, role)
        passing = self.passing() is not None
        self._pass.setVisible(passing)
        for index, (other, available) in enumerate(self._others.items()):
            other.setVisible(available() and not (passing and index == 0))
