"""The fields of the GM's verdict on a hit, which the tray's form and the correction of the past share."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.amounts import read_number
from tracker.engine.records import MAX_STAT
from tracker.engine.rounds import RuleOnHit
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, Verdict, ordered
from tracker.engine.verdicts import PlannedHit
from tracker.errors import InputError
from tracker.language import _, number
from tracker.wording.verdicts import hit_titles
from ui.forms.reason import add_reason, reason_in
from ui.widgets.basics import Combo, button, tooltip
from ui.widgets.fields import Fields, text_field


class VerdictFields(QWidget):
    """Chooses one of the hits, and shows the verdict on it to be changed. Cancelling excludes the other two ways."""

    changed = Signal()
    lifted = Signal()

    def __init__(
        self, rules: Rules, state: State, hits: Sequence[PlannedHit], first: PlannedHit, cancelling: bool = False
    ) -> None:
        """With `cancelling`, a hit that has no verdict yet starts as cancelled."""
        super().__init__()
        self._hits = {hit.key: hit for hit in hits}
        self._cancelling = cancelling
        present = (fighter for fighter in ordered(state.fighters) if not fighter.fled)
        self._names = {fighter.id: fighter.name for fighter in present if rules.standing(state, fighter) != "dead"}
        self._state = state
        self._fields = fields = Fields()
        self.setLayout(fields)
        self.hit = fields.add("", Combo(hit_titles(state, hits), first.key))
        self.hit.setAccessibleName(_("Which hit"))
        self.cancel = fields.add("", QCheckBox(_("Cancel the hit")))
        self.to = fields.add(_("Goes to"), Combo({}))
        self.amount = fields.add(_("Damage"), text_field(hint=_("by the rules")))
        self.amount.setToolTip(tooltip(_("What the hit deals, whatever the dice, armour, dodges and shields.")))
        self.reason = add_reason(fields)
        self.lift = fields.add("", button(_("Lift the ruling"), self._lift))
        self._show_hit()
        self.hit.currentIndexChanged.connect(self._show_hit)
        self.cancel.toggled.connect(self._on_cancel_toggled)
        self.to.currentIndexChanged.connect(self._on_other_way)
        self.amount.textChanged.connect(self._on_other_way)
        self.reason.textChanged.connect(self.changed)

    @property
    def chosen(self) -> PlannedHit:
        return self._hits[self.hit.value]

    def command(self) -> RuleOnHit | None:
        """Return the command that gives the verdict, or None if it stands already. Raise InputError for bad text."""
        hit = self.chosen
        verdict = Verdict(
            victim=hit.victim,
            strike=hit.strike,
            cancel=self.cancel.isChecked(),
            amount=self._damage(),
            to=self.to.value or None,
            reason=reason_in(self.reason),
        )
        if hit.verdict == (verdict if verdict.changes_anything else None):
            return None
        return RuleOnHit(declaration=hit.declaration.id, verdict=verdict)

    def _damage(self) -> int | None:
        if not self.amount.text().strip():
            return None
        damage = read_number(self.amount.text())
        if not 0 <= damage <= MAX_STAT:
            fault = _("{value} is not from {low} to {high}.")
            raise InputError(fault.format(value=number(damage), low=0, high=MAX_STAT))
        return damage

    def _show_hit(self) -> None:
        hit = self.chosen
        verdict = hit.verdict or Verdict(victim=hit.victim, cancel=self._cancelling)
        others = {id_: name for id_, name in self._names.items() if id_ != hit.victim}
        if verdict.to:
            others[verdict.to] = self._state.name_of(verdict.to)
        self.blockSignals(True)
        self.to.offer({"": self._state.name_of(hit.victim), **others}, verdict.to)
        self.amount.setText("" if verdict.amount is None else str(verdict.amount))
        self.cancel.setChecked(verdict.cancel)
        self.reason.setText(verdict.reason)
        self.blockSignals(False)
        self.hit.setToolTip(tooltip(self.hit.currentText()))
        self._fields.setRowVisible(self.lift, hit.verdict is not None)
        self.changed.emit()

    def _on_cancel_toggled(self, cancelled: bool) -> None:
        if cancelled:
            self.to.setCurrentIndex(0)
            self.amount.clear()
        self.changed.emit()

    def _on_other_way(self) -> None:
        if self.to.value or self.amount.text().strip():
            self.cancel.setChecked(False)
        self.changed.emit()

    def _lift(self) -> None:
        self.cancel.setChecked(False)
        self.to.setCurrentIndex(0)
        self.amount.clear()
        self.reason.clear()
        self.lifted.emit()
