"""The fields in which the GM says what was really the case at one step: its dice, its targets, a sheet."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.correction import Amendment, roll_question
from tracker.engine.dice import Rolled
from tracker.engine.edits import SetValue, value_at
from tracker.engine.events import Event
from tracker.engine.questions import Answer
from tracker.engine.rounds import Aim, Resolve
from tracker.engine.state import Declaration, Place, ordered
from tracker.engine.work import Command
from tracker.language import _
from ui.editors.values import ValueEditor
from ui.forms import Fields
from ui.model import Model
from ui.panels.questions import QuestionRow
from ui.widgets import Combo, column, empty, label


class AmendmentFields(QWidget):
    """With a line's event, only what is behind that line; without, all of the step."""

    changed = Signal()

    def __init__(self, model: Model, step: int, event: Event | None) -> None:
        super().__init__()
        self._model, self._number = model, step
        self._step = model.table.history.effective[step]
        self._before = model.table.history.state_after(step)
        self.rolls = self._roll_rows(event)
        self.targets: list[tuple[Declaration, Combo, list[str | Place]]] = []
        self.victims: dict[str, Combo] = {}
        aims = self._aim_fields(event)
        layout = column()
        if self.rolls:
            layout.addLayout(column(label(_("The roll was"), "title"), *self.rolls))
        if aims.rowCount():
            layout.addLayout(column(label(_("The target was"), "title"), aims))
        if self._before.fighters:
            layout.addLayout(column(label(_("The sheet said"), "title"), self._sheet_fields(event)))
        layout.addStretch()
        self.setLayout(layout)

    def amendment(self) -> Amendment:
        """Raises InputError for a roll that the dice cannot give."""
        answers: dict[str, Answer] = {}
        for each in self.rolls:
            new, old = each.answer(), self._step.answers[each.question.key]
            if isinstance(new, Rolled) and isinstance(old, Rolled) and new.total != old.total:
                answers[each.question.key] = new
        insertions: dict[int, list[Command]] = {}
        for declaration, combo, targets in self.targets:
            if combo.currentIndex():
                insertions.setdefault(self._number, []).append(
                    Aim(declaration=declaration.id, at=targets[combo.currentIndex()])
                )
        if self._before.fighters and self.value.value() != value_at(
            self._before.fighters[self.fighter.value], self.field.value
        ):
            edit = SetValue(subject=self.fighter.value, field=self.field.value, value=self.value.value())
            insertions.setdefault(self._joined() if self.since.value == "start" else self._number, []).append(edit)
        return Amendment(self._number, answers, [self._redirected(each) for each in self._step.commands], insertions)

    def _roll_rows(self, event: Event | None) -> list[QuestionRow]:
        rows = []
        for key, rolled in self._step.answers.items():
            wanted = isinstance(rolled, Rolled) and (event is None or event.roll_key in (None, key))
            if wanted and (question := roll_question(self._model.table, self._number, key)):
                rows.append(QuestionRow(self._model, question, rolled))
                rows[-1].word(self._model.rules.prompt(self._before, question))
                rows[-1].edited.connect(self.changed)
        return rows

    def _aim_fields(self, event: Event | None) -> Fields:
        state, rules, fields = self._before, self._model.rules, Fields()
        fighters = {each.id: each.name for each in ordered(state.fighters)}
        beats = {each.beat for each in self._step.commands if isinstance(each, Resolve)}
        due = [each for each in ordered(state.declarations) if each.beat in beats and not each.done]
        behind = [each for each in due if event and event.roll_key and event.roll_key.startswith(f"{each.id}/")]
        for declaration in behind or [each for each in due if event and each.who == event.actor] or due:
            if (aimed := declaration.target or declaration.place) is None:
                continue
            targets: list[str | Place] = [*fighters]
            if rules.is_move(state, declaration):
                targets += [Place(zone.id, air) for zone in ordered(state.zones) for air in (False, True)]
            targets = [aimed, *(each for each in targets if each != aimed and rules.aim(state, declaration, each))]
            names = (state.place_name(each) if isinstance(each, Place) else state.name_of(each) for each in targets)
            combo = Combo({str(index): name for index, name in enumerate(names)})
            fields.add(f"{state.name_of(declaration.who)}: {state.name_of(declaration.card)}", combo)
            self.targets.append((declaration, combo, targets))
        for victim in (
            id_ for command in self._step.commands for id_ in getattr(command, "targets", ()) if id_ in fighters
        ):
            self.victims[victim] = fields.add(
                _("In place of {name}").format(name=fighters[victim]), Combo(fighters, victim)
            )
        for combo in (*(each[1] for each in self.targets), *self.victims.values()):
            combo.currentIndexChanged.connect(self.changed)
        return fields

    def _redirected(self, command: Command) -> Command:
        """What the GM dealt by hand names its own targets."""
        if not (targets := getattr(command, "targets", ())):
            return command
        chosen = {"targets": tuple(self.victims[id_].value if id_ in self.victims else id_ for id_ in targets)}
        return replace(command, **chosen)

    def _sheet_fields(self, event: Event | None) -> Fields:
        fields, rules = Fields(), self._model.rules
        names = {each.id: each.name for each in ordered(self._before.fighters)}
        self.fighter = fields.add(_("Fighter"), Combo(names, (event.target or event.actor) if event else None))
        self.field = fields.add(_("What"), Combo({each.path: _(each.label) for each in rules.fighter_fields}))
        self._value_holder = column()
        fields.addRow(label(_("Value"), "dim"), self._value_holder)
        self.since = fields.add(_("Since"), Combo({"step": _("just before this"), "start": _("it joined the fight")}))
        for combo in (self.fighter, self.field):
            combo.currentIndexChanged.connect(self._new_value)
        self.since.currentIndexChanged.connect(self.changed)
        self._new_value()
        return fields

    def _new_value(self) -> None:
        empty(self._value_holder)
        path = self.field.value
        self.value = ValueEditor(
            self._model.rules.fields[path], value_at(self._before.fighters[self.fighter.value], path)
        )
        self.value.report_as_typed()
        self.value.edited.connect(self.changed)
        self._value_holder.addWidget(self.value)
        self.setTabOrder(self.field, self.value)
        self.changed.emit()

    def _joined(self) -> int:
        """The first step at whose start the fighter was there."""
        history, who = self._model.table.history, self.fighter.value
        if who in history.start.fighters:
            return 0
        return next(number for number, step in enumerate(history.effective, 1) if who in step.patch.get("fighters", ()))
