"""The fields in which the GM says what a sheet really held at one step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.edits import SetValue, value_at
from tracker.engine.events import Changed, Event
from tracker.engine.state import ordered
from tracker.language import _
from ui.forms.values import ValueEditor
from ui.model import Model
from ui.widgets.basics import Combo, clear_layout, column, label
from ui.widgets.fields import Fields


class SheetFields(QWidget):
    """The fields that choose one value of one fighter, what it was, and since when."""

    changed = Signal()

    def __init__(self, model: Model, step: int, event: Event | None) -> None:
        super().__init__()
        self._history = model.session.history
        self._number = step
        self._fields = {field.path: field for field in (*model.rules.fighter_fields, *model.rules.ratings(model.state))}
        names = {fighter.id: fighter.name for fighter in ordered(self._history.state_after(step).fighters)}
        labels = {path: _(field.label) for path, field in self._fields.items()}
        fields = Fields()
        self.fighter = fields.add(_("Fighter"), Combo(names, (event.target or event.actor) if event else None))
        self.field = fields.add(_("What"), Combo(labels, event.field if isinstance(event, Changed) else None))
        self._value_holder = column()
        fields.addRow(label(_("Value"), "dim"), self._value_holder)
        self.since = fields.add(_("Since"), Combo({"step": _("just before this"), "start": _("it joined the fight")}))
        self.setLayout(fields)
        for combo in (self.fighter, self.field):
            combo.currentIndexChanged.connect(self._rebuild_editor)
        self.since.currentIndexChanged.connect(self.changed)
        self._rebuild_editor()

    def edit(self) -> SetValue | None:
        """Return the command that sets the value, or None if it is as recorded."""
        if self.value.value() == self._recorded(self.moment()):
            return None
        return SetValue(subject=self.fighter.value, field=self.field.value, value=self.value.value())

    def set_by_hand(self) -> SetValue | None:
        """Return the step's own change of this value, if any. It would overwrite one made before it."""
        chosen = (self.fighter.value, self.field.value)
        for command in self._history.effective[self._number].commands:
            if isinstance(command, SetValue) and (command.subject, command.field) == chosen:
                return command
        return None

    def moment(self) -> int:
        """Return the step before which the value is set: this one, or the first that starts with the fighter there."""
        history = self._history
        who = self.fighter.value
        if self.since.value == "step":
            return self._number
        if who in history.start.fighters:
            return 0
        return next(number for number, step in enumerate(history.effective, 1) if who in step.patch.get("fighters", ()))

    def _recorded(self, moment: int) -> object:
        if own := self.set_by_hand():
            return own.value
        return value_at(self._history.state_after(moment).fighters[self.fighter.value], self.field.value)

    def _rebuild_editor(self) -> None:
        clear_layout(self._value_holder)
        self.value = ValueEditor(self._fields[self.field.value], self._recorded(self.moment()))
        self.value.report_as_typed()
        self.value.edited.connect(self.changed)
        self._value_holder.addWidget(self.value)
        self.setTabOrder(self.field, self.value)
        self.since.setEnabled(not self.set_by_hand())
        self.changed.emit()
