"""The open questions: dice to type or roll, and rulings to make."""

import re
from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from tracker.engine.dice import Rolled
from tracker.engine.questions import Answer, Choice, Count, Question, Roll, Ruling, Ticks
from tracker.engine.views import Prompt
from tracker.errors import InputError
from tracker.language import _
from tracker.wording.verdicts import remarks
from ui.forms.game_widgets import beside_question
from ui.model import Model
from ui.widgets.basics import (
    Combo,
    Spin,
    TypingFrame,
    button,
    column,
    label,
    literal,
    row,
    scroll_area,
    tooltip,
    widget_of,
    with_role,
)
from ui.widgets.dice_field import DiceField
from ui.widgets.wrapping import Paragraph

_TICKS_IN_VIEW = 9
_FIRST_ROWS = 8  # about as many as a laptop shows
_LATER_ROWS, _LATER_MS = 4, 20
_MOST_REUSED = 60


class QuestionRow(QWidget):
    """One question, with whichever editor its kind needs."""

    edited = Signal()

    def __init__(self, model: Model, question: Question, kept: Answer | None = None) -> None:
        """Build the row. `kept` is an earlier answer, to fill in."""
        super().__init__()
        self.question = question
        self._kept = _fitting_roll(question, kept)
        self._ruling = kept.value if isinstance(kept, Ruling) else None
        self._title = Paragraph()
        self._note = with_role(Paragraph(), "dim")
        self._remarks = label(role="warn", wrap=True)
        self._remarks.hide()
        self._ticks: dict[str, tuple[QCheckBox, QLabel]] = {}
        self.touched = False  # the GM has typed or chosen something in it
        self.edited.connect(self._touch)
        self.editor: QWidget = self._make_editor(model)
        words = column(self._title, self._note, spacing=0)
        if isinstance(question, Roll | Count):
            self.editor.setFixedWidth(model.theme.px(66))
            top = row(words, self.editor)
            top.setStretch(0, 1)
            self.setLayout(column(top, self._remarks, spacing=2))
        else:
            self.setLayout(column(words, self.editor, self._remarks, spacing=2))

    def ask_instead(self, question: Roll, kept: Answer | None) -> None:
        """Make this row, which has asked for dice, ask for other dice."""
        assert isinstance(self.editor, QLineEdit)
        self.question = question
        self._kept = _fitting_roll(question, kept)
        self.touched = False
        self.editor.setText(_as_typed(self._kept) if self._kept else "")

    def set_prompt(self, prompt: Prompt) -> None:
        """Set the row's texts from a prompt."""
        question = self.question
        dice = question.dice.label if isinstance(question, Roll) else ""
        # A line must not break between a name and its number.
        self._title.setText(re.sub(r" (?=\d+$)", "\N{NO-BREAK SPACE}", prompt.title))
        self._note.setText(" · ".join(filter(None, (dice, prompt.note))))
        self._note.setVisible(bool(self._note.text()))
        self.editor.setAccessibleName(f"{prompt.title} {self._note.text()}")
        if isinstance(self.editor, Combo):
            self.editor.offer(
                {option.value: option.label for option in prompt.options}, self.editor.value or str(self._ruling)
            )
        if self._ticks:
            for option in prompt.options:
                box, note = self._ticks[option.value]
                box.setText(literal(option.label))
                box.setAccessibleDescription(option.note)
                note.setText(option.note)

    def fill_in(self, rolled: Rolled | None) -> None:
        """Show a roll that came from a phone, unless the GM has typed one."""
        if rolled != self._kept and self.question.accepts(rolled) and rolled and isinstance(self.editor, QLineEdit):
            self._kept = rolled
            if not (self.touched and self.editor.text()):
                self.editor.setText(_as_typed(rolled))
                if self.editor.hasFocus():
                    self.editor.selectAll()

    def set_remarks(self, lines: list[str]) -> None:
        self._remarks.setText("\n".join(lines))
        self._remarks.setVisible(bool(lines))

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(value for value, (box, _note) in self._ticks.items() if box.isChecked())

    def answer(self) -> Answer | None:
        """Return the answer, or None to leave the dice to the program. Raise InputError for a senseless roll."""
        editor = self.editor
        if isinstance(self.question, Roll) and isinstance(editor, QLineEdit):
            text = editor.text().strip()
            if self._kept and text == _as_typed(self._kept):
                return self._kept
            return self.question.dice.read(text) if text else None
        if isinstance(editor, Spin):
            editor.finish()
            return Ruling(editor.value())
        if isinstance(editor, Combo):
            return Ruling(editor.value)
        return Ruling(self.ticked)

    def focus(self) -> None:
        self.editor.setFocus()
        if isinstance(self.editor, QLineEdit | Spin):
            self.editor.selectAll()

    def _touch(self) -> None:
        self.touched = True

    def _make_editor(self, model: Model) -> QWidget:
        question, ruling = self.question, self._ruling
        if isinstance(question, Roll):
            field = DiceField(_as_typed(self._kept) if self._kept else "")
            field.setPlaceholderText(_("roll"))
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.textEdited.connect(self.edited)
            return field
        if isinstance(question, Count):
            spin = Spin(question.low, question.high, ruling if isinstance(ruling, int) else question.default)
            spin.valueChanged.connect(self.edited)
            return spin
        if isinstance(question, Choice):
            combo = Combo({})
            combo.activated.connect(self.edited)
            return combo
        return self._make_tick_list(model, question, ruling if isinstance(ruling, tuple) else question.default)

    def _make_tick_list(self, model: Model, question: Ticks, ticked: tuple[str, ...]) -> QWidget:
        sides = {fighter.id: fighter.side for fighter in model.session.state.fighters.values()}
        for value in question.options:
            ally = value in sides and sides[value] == sides.get(question.who)
            box = QCheckBox()
            box.setChecked(value in ticked)
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.clicked.connect(self.edited)
            self._ticks[value] = (box, label(role="warn" if ally else "dim", wrap=True))
        lines = [row(box, note) for box, note in self._ticks.values()]
        for line in lines:
            line.setStretch(1, 1)
        ticks = widget_of(column(*lines, spacing=2))
        if len(lines) <= _TICKS_IN_VIEW:
            return ticks
        area = scroll_area(ticks)
        area.setFixedHeight(model.theme.px(21) * _TICKS_IN_VIEW)
        return area


class Questions(TypingFrame):
    """The panel of open questions.

    Enter after a typed roll goes to the next empty one. Anywhere else it confirms, and rolls what is empty.
    A long list is painted with its first rows, and the rest follow a few at a time.
    Rows for dice are used again, since building and styling them is most of the work.
    """

    ruling_wanted = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "asking")
        self._model = model
        self._rows: dict[str, QuestionRow] = {}
        self._questions: tuple[Question, ...] = ()
        self._reusable: list[QuestionRow] = []  # plain rows for dice, in the order in which Tab visits them
        self._reusing = False
        self._asked_in = model.session.state
        self._set_aside: dict[tuple[str, str], str] = {}  # typed rolls, by the fight's id and the question's key
        self._later = QTimer(self, singleShot=True, interval=_LATER_MS)
        self._later.timeout.connect(lambda: self._add_rows(_LATER_ROWS))
        self._heading = with_role(Paragraph(), "title")
        self._fault = label(role="bad", wrap=True)
        self._list = column(None, spacing=5)
        self._area = scroll_area(widget_of(self._list))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.confirm = button(_("Confirm · Enter"), self._confirm, "primary")
        buttons = row(None, button(_("Cancel"), self.escaped), self.confirm)
        self._rule = button(_("Ruling · F3"), self.ruling_wanted.emit)
        self._rule.setToolTip(tooltip(_("Cancel a hit, change its damage, or send it to someone else.")))
        self._rule.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._rule.setStyleSheet("padding: 1px 5px")
        top = row(self._heading, self._rule)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._area, self._fault, buttons, margin=9))
        model.questions_changed.connect(self._refresh)
        model.changed.connect(self._fill_in_dice)
        self._refresh()

    @property
    def rows(self) -> dict[str, QuestionRow]:
        """A row for every open question, by its key."""
        self._add_rows(len(self._questions))
        return self._rows

    @property
    def has_typing(self) -> bool:
        return any(question_row.touched for question_row in self._rows.values())

    def take_focus(self) -> None:
        focused = self.window().focusWidget()
        if self._questions and not self._model.afar and not (self.isAncestorOf(focused) and focused.isVisible()):
            key = next((asked for asked in self._questions if isinstance(asked, Roll)), self._questions[0]).key
            self._focus(self._rows.get(key) or self.rows[key])

    def current_key(self) -> str:
        """Return the key of the question that has the focus, or "" if none has."""
        focused = self.window().focusWidget()
        return next((key for key, question_row in self.rows.items() if question_row.isAncestorOf(focused)), "")

    def return_to(self, key: str) -> None:
        """Give the focus back to a question, if it is still on show."""
        if key in self.rows and self.isVisible():
            self._focus(self.rows[key])

    def entered(self) -> None:
        focused = QApplication.focusWidget()
        dice = self._dice_rows()
        if isinstance(focused, QPushButton):
            focused.click()
            return
        here = next((index for index, roll in enumerate(dice) if roll.editor is focused), None)
        try:
            typed = here is not None and dice[here].answer() is not None
        except InputError as error:
            self._show_error(dice[here or 0], error)
            return
        blank = [roll for roll in dice[(here or 0) + 1 :] if not roll.editor.property("text")]
        if typed and blank:
            self._fault.hide()
            self._focus(blank[0])
        else:
            self._confirm()

    def escaped(self) -> None:
        self._model.cancel_questions()

    def _dice_rows(self) -> list[QuestionRow]:
        return [question_row for question_row in self.rows.values() if isinstance(question_row.question, Roll)]

    def _focus(self, question: QuestionRow) -> None:
        question.focus()
        self._area.ensureWidgetVisible(question, 0, 20)

    def _show_error(self, question: QuestionRow, error: InputError) -> None:
        self._fault.setText(str(error))
        self._fault.show()
        self._focus(question)

    def _confirm(self) -> None:
        self._fill_in_dice()
        answers = {}
        for key, question in self.rows.items():
            try:
                if answer := question.answer():
                    answers[key] = answer
            except InputError as error:
                self._show_error(question, error)
                return
        self._model.answer(answers)

    def _refresh(self) -> None:
        """Show the open questions. One that is still open keeps its row, and so whatever was typed in it."""
        pause = self._model.session.pause
        self._questions = pause.questions if pause else ()
        old, self._rows = self._rows, {}
        kept = {asked.key: old.pop(asked.key) for asked in self._questions if _asks(old.get(asked.key), asked)}
        self._set_typing_aside(old)
        for stale in old.values():
            if stale.isAncestorOf(self.window().focusWidget()):
                self.window().setFocus()
            if stale not in self._reusable:
                stale.hide()
                stale.deleteLater()
        if not self._questions:  # the panel is about to be hidden, and its rows with it
            self._show_ticks()
            return
        self._reusing = not kept
        rolls = any(isinstance(asked, Roll) for asked in self._questions)
        self._heading.setText(_("Type dice, or leave empty to roll") if rolls else _("The GM decides"))
        self._fault.hide()
        rules, state = self._model.rules, self._model.session.state
        about = (state.declarations.get(asked.about) for asked in self._questions)
        self._rule.setVisible(any(declaration and rules.planned_hits(state, declaration) for declaration in about))
        # The ticks of every list show on the map, so no such row can wait.
        at_once = kept or any(isinstance(asked, Ticks) for asked in self._questions)
        self._add_rows(len(self._questions) if at_once else _FIRST_ROWS, kept)
        for spare in set(self._reusable) - set(self._rows.values()):
            spare.hide()
        self._show_ticks()

    def _set_typing_aside(self, closed: Mapping[str, QuestionRow]) -> None:
        """Keep the typed rolls of questions that another change has closed, until they are asked again."""
        history = self._model.session.history
        before, self._asked_in = self._asked_in, history.state
        if before is not history.state and history.cursor:
            answered = history.steps[history.cursor - 1].answers
            for key, question_row in closed.items():
                if question_row.touched and key not in answered and isinstance(question_row.editor, DiceField):
                    self._set_aside[before.id, key] = question_row.editor.text()

    def _add_rows(self, count: int, kept: Mapping[str, QuestionRow] = {}) -> None:
        """Show the rows of the next questions. A card's reminder and verdicts go under its last question."""
        rules, state = self._model.rules, self._model.session.state
        batch = self._questions[len(self._rows) :][:count]
        if not batch:
            return
        last = {(asked.who, asked.about): asked for asked in self._questions}
        self._list.setEnabled(False)  # or it is laid out again for each row
        for question in batch:
            question_row = kept.get(question.key) or self._row_for(question)
            if self._list.indexOf(question_row) != len(self._rows):
                self._list.insertWidget(len(self._rows), question_row)
            self._rows[question.key] = question_row
            if typed := self._set_aside.pop((state.id, question.key), ""):
                question_row.editor.setProperty("text", typed)
                question_row.touched = True
            question_row.set_prompt(rules.prompt(state, question))
            question_row.set_remarks(remarks(state, question) if last[question.who, question.about] is question else [])
            question_row.show()
        self._list.setEnabled(True)
        self._list.invalidate()
        self.updateGeometry()
        if len(self._rows) < len(self._questions):
            self._later.start()

    def _fill_in_dice(self) -> None:
        for key, question_row in self._rows.items():
            question_row.fill_in(self._model.session.dice.get(key))

    def _show_ticks(self) -> None:
        rows = self._rows.values() if self._model.past is None else ()
        self._model.aiming.tick(frozenset(id_ for question_row in rows for id_ in question_row.ticked))

    def _row_for(self, question: Question) -> QuestionRow:
        """Return an old row or a new one. After a row of another kind all are new, so that Tab keeps its order."""
        model, position = self._model, len(self._rows)
        kept = model.session.dice.get(question.key)
        extra = beside_question(model, question)
        self._reusing &= isinstance(question, Roll) and extra is None and position < _MOST_REUSED
        if self._reusing and isinstance(question, Roll) and position < len(self._reusable):
            self._reusable[position].ask_instead(question, kept)
            return self._reusable[position]
        question_row = QuestionRow(model, question, kept)
        question_row.edited.connect(self._show_ticks)
        if extra and (layout := question_row.layout()):
            layout.addWidget(extra)
        if self._reusing:
            self._reusable.append(question_row)
        return question_row


def _fitting_roll(question: Question, answer: Answer | None) -> Rolled | None:
    return answer if isinstance(answer, Rolled) and question.accepts(answer) else None


def _asks(question_row: QuestionRow | None, question: Question) -> bool:
    return question_row is not None and question_row.question == question


def _as_typed(rolled: Rolled) -> str:
    return " ".join(map(str, rolled.faces or (rolled.total,)))
