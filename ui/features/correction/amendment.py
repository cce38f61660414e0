"""The fields in which the GM says what was really the case at one step: dice, rulings, targets, a sheet."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.correction import Amendment, amount_dealt, questions_behind, questions_of, with_amount
from tracker.engine.dice import Dice, Rolled
from tracker.engine.edits import DirectEffect
from tracker.engine.events import Event
from tracker.engine.questions import Answer, Question, Roll
from tracker.engine.rounds import Aim, Resolve
from tracker.engine.state import Declaration, Place, ordered
from tracker.engine.transaction import Command
from tracker.engine.verdicts import coming_hits, hit_behind
from tracker.engine.views import Prompt
from tracker.language import _
from ui.features.correction.amended_sheet import SheetFields
from ui.forms.verdict import VerdictFields
from ui.model import Model
from ui.panels.questions import QuestionRow
from ui.widgets.basics import Combo, column, label, widget_of
from ui.widgets.fields import Fields, required, text_field


class AmendmentFields(QWidget):
    """The fields for amending a step: given a log line's event, only what is behind that line; otherwise all of it."""

    changed = Signal()

    def __init__(self, model: Model, step: int, event: Event | None) -> None:
        super().__init__()
        self._model = model
        self._number = step
        self._step = model.session.history.effective[step]
        self._before = model.session.history.state_after(step)
        questions = list(questions_of(model.session, step).values())
        if event:
            questions = questions_behind(event, self._step, questions)
        self.rolls = [self._question_row(roll) for roll in questions if isinstance(roll, Roll)]
        self.rulings = [self._question_row(question) for question in questions if not isinstance(question, Roll)]
        self._original_answers = {row.question.key: _comparable(row.answer()) for row in (*self.rolls, *self.rulings)}
        self.amounts: dict[Dice, QLineEdit] = {}
        self.targets: list[tuple[Declaration, Combo, list[str | Place]]] = []
        self.victims: dict[str, Combo] = {}
        self._beats = {command.beat for command in self._step.commands if isinstance(command, Resolve)}
        self.verdict = self._verdict_fields(event)
        self.sheet = SheetFields(model, step, event) if self._before.fighters else None
        if self.sheet:
            self.sheet.changed.connect(self.changed)
        layout = column(spacing=12)
        for title, parts in (
            (_("The roll was"), self.rolls),
            (_("The amount was"), self._amount_fields()),
            (_("The target was"), self._aim_fields(event, questions)),
            (_("The GM ruled"), self.rulings),
            (_("Ruling on a hit"), [self.verdict] if self.verdict else []),
            (_("The sheet said"), [self.sheet] if self.sheet else []),
        ):
            if parts:
                layout.addLayout(column(label(title, "title"), *parts))
        layout.addStretch()
        self.setLayout(layout)

    def take_focus(self) -> None:
        """Focus the first roll or amount, since what was typed is what was most likely mistyped."""
        if self.rolls:
            self.rolls[0].focus()
        elif field := next(iter(self.amounts.values()), None):
            field.setFocus()
            field.selectAll()
        elif self.verdict:
            self.verdict.amount.setFocus()

    def amendment(self) -> Amendment:
        """Return the amendment. Raise InputError for a roll that the dice cannot give, or an invalid amount."""
        answers = {}
        for row in (*self.rolls, *self.rulings):
            answer = row.answer()
            if answer and _comparable(answer) != self._original_answers[row.question.key]:
                answers[row.question.key] = answer
        first: list[Command] = [
            Aim(declaration=declaration.id, at=targets[combo.currentIndex()])
            for declaration, combo, targets in self.targets
            if combo.currentIndex()
        ]
        if self.verdict and not self._is_aimed_elsewhere(self.verdict.chosen.declaration.id):
            first += filter(None, [self.verdict.command()])
        insertions = {self._number: first} if first else {}
        commands = [self._amend_command(command) for command in self._step.commands]
        if self.sheet and (edit := self.sheet.edit()):
            if own := self.sheet.set_by_hand():
                commands[commands.index(own)] = edit
            else:
                insertions.setdefault(self.sheet.moment(), []).append(edit)
        return Amendment(self._number, answers, commands, insertions)

    def _question_row(self, question: Question) -> QuestionRow:
        row = QuestionRow(self._model, question, self._step.answers[question.key])
        free = question.topic == "free"
        row.set_prompt(Prompt(_("Free roll")) if free else self._model.rules.prompt(self._before, question))
        row.edited.connect(self.changed)
        return row

    def _verdict_fields(self, event: Event | None) -> VerdictFields | None:
        """Return the fields for the hit behind a line, or for any hit of the step from a heading or no line."""
        rules = self._model.rules
        hits = coming_hits(rules, self._before, self._step.answers, self._beats)
        if event and (event.actor or event.target):
            hits = list(filter(None, [hit_behind(event, self._step.events, self._before, hits)]))
        if not hits:
            return None
        fields = VerdictFields(rules, self._before, hits, hits[0])
        fields.changed.connect(self.changed)
        return fields

    def _is_aimed_elsewhere(self, id_: str) -> bool:
        return any(declaration.id == id_ and combo.currentIndex() for declaration, combo, _targets in self.targets)

    def _amount_fields(self) -> list[QWidget]:
        dealt = filter(None, map(amount_dealt, self._step.commands))
        for dice in dict.fromkeys(dealt):
            field = self.amounts[dice] = text_field(dice.label, _("7 or 2d4"))
            field.setAccessibleName(_("Amount"))
            field.textEdited.connect(self.changed)
        return list(self.amounts.values())

    def _aim_fields(self, event: Event | None, questions: list[Question]) -> list[QWidget]:
        state = self._before
        rules = self._model.rules
        fields = Fields()
        fighters = {fighter.id: fighter.name for fighter in ordered(state.fighters)}
        pending = [declaration for declaration in ordered(state.declarations) if not declaration.done]
        due = [declaration for declaration in pending if declaration.beat in self._beats]
        if event and (event.actor or event.target):
            asked_ids = {question.about for question in questions}
            asked = [declaration for declaration in due if declaration.id in asked_ids]
            by_actor = [declaration for declaration in due if declaration.who == event.actor]
            due = asked or by_actor or due
        for declaration in due:
            if (aimed := declaration.target or declaration.place) is None:
                continue
            candidates: list[str | Place] = [*fighters]
            if rules.is_move(state, declaration):
                candidates += state.places()
            others = [target for target in candidates if target != aimed and rules.aim(state, declaration, target)]
            targets = [aimed, *others]
            names = (state.place_name(place) if isinstance(place, Place) else state.name_of(place) for place in targets)
            combo = Combo({str(index): name for index, name in enumerate(names)})
            fields.add(f"{state.name_of(declaration.who)}: {state.name_of(declaration.card)}", combo)
            self.targets.append((declaration, combo, targets))
        effects = [command for command in self._step.commands if isinstance(command, DirectEffect)]
        for effect in effects:
            for victim in effect.targets:
                if victim in fighters:
                    title = _("In place of {name}").format(name=fighters[victim])
                    self.victims[victim] = fields.add(title, Combo(fighters, victim))
        target_combos = [combo for _declaration, combo, _targets in self.targets]
        for combo in (*target_combos, *self.victims.values()):
            combo.currentIndexChanged.connect(self._disable_void_rulings)
        return [widget_of(fields)] if fields.rowCount() else []

    def _disable_void_rulings(self) -> None:
        """Disable the rulings on cards whose target has been changed, since those rulings are void."""
        for row in self.rulings:
            row.setEnabled(not self._is_aimed_elsewhere(row.question.about))
        if self.verdict:
            self.verdict.setEnabled(not self._is_aimed_elsewhere(self.verdict.chosen.declaration.id))
        self.changed.emit()

    def _amend_command(self, command: Command) -> Command:
        """Return the command with the chosen amount and targets. What the GM dealt by hand names its own."""
        if dice := amount_dealt(command):
            command = with_amount(command, Dice.parse_dealt(required(self.amounts[dice])))
        if not isinstance(command, DirectEffect):
            return command
        chosen = tuple(self.victims[id_].value if id_ in self.victims else id_ for id_ in command.targets)
        return replace(command, targets=chosen)


def _comparable(answer: Answer | None) -> object:
    """Return what to compare an answer by: for a roll its total, since other faces with that total correct nothing."""
    return answer.total if isinstance(answer, Rolled) else answer
