"""What Masquerade shows under an open question."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.edits import SetValue
from tracker.engine.questions import Question
from tracker.games.masquerade.rules.state import Fighter
from tracker.language import _, signed
from ui.model import Model
from ui.widgets.basics import button, label, row


class BonusSteps(QWidget):
    """The −1 and +1 bonus buttons under an attack's die. A click leaves the focus in the die's field."""

    def __init__(self, model: Model, who: str) -> None:
        super().__init__()
        self._model = model
        self._who = who
        self._value = label(role="dim")
        less = button("−1", lambda: self._add(-1), name=_("Lower the chance by 1"))
        more = button("+1", lambda: self._add(1), name=_("Raise the chance by 1"))
        for step_button in (less, more):
            step_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            step_button.setStyleSheet("padding: 0 5px")
        self.setLayout(row(None, self._value, less, more, spacing=4))
        model.changed.connect(self._refresh)
        self._refresh()

    @property
    def _bonus(self) -> int:
        fighter = self._model.state.fighters.get(self._who)
        return fighter.bonus if isinstance(fighter, Fighter) else 0

    def _add(self, step: int) -> None:
        self._model.do([SetValue(subject=self._who, field="bonus", value=self._bonus + step)])

    def _refresh(self) -> None:
        self._value.setText(_("bonus {bonus}").format(bonus=signed(self._bonus) if self._bonus else 0))


def beside_question(model: Model, question: Question) -> QWidget | None:
    """Return the extra widget for a question: bonus buttons for an attack, otherwise None."""
    return BonusSteps(model, question.who) if question.topic == "attack" else None
