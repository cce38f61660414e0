"""The dialog that shows what a correction of the past would change, before the GM accepts it."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QWidget

from tracker import correction
from tracker.correction import Amendment, Replay
from tracker.engine.events import Event
from tracker.engine.questions import Answer
from tracker.errors import InputError
from tracker.language import _
from tracker.wording.differences import differences, skipped_text
from tracker.wording.log import step_label
from ui.features.correction.amendment import AmendmentFields
from ui.model import Model
from ui.panels.questions import QuestionRow
from ui.widgets.basics import button, column, label, row, widget_of
from ui.widgets.dialogs import Dialog

_MOST_LINES = 40


class _Section(QWidget):
    def __init__(self, title: str, role: str = "") -> None:
        super().__init__()
        self.body: QLabel = label(role=role, wrap=True)
        self.setLayout(column(label(title, "title", wrap=True), self.body, spacing=2))

    def put(self, lines: list[str]) -> None:
        self.body.setText("\n".join(lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"]))
        self.setVisible(bool(lines))


class CorrectionDialog(Dialog):
    def __init__(self, parent: QWidget, model: Model, step: int, event: Event | None) -> None:
        correction.check_values(model.session, step)
        self._model = model
        self._supplied: dict[str, Answer] = {}
        self._plain_replays: dict[int, Replay] = {}
        self.asked: dict[str, QuestionRow] = {}
        self._overwritten: set[str] = set()
        self.fields = AmendmentFields(model, step, event)
        self.outcome = _Section(_("What would differ now"))
        self.skipped_actions = _Section(_("No longer applies"))
        self.drift = _Section(_("Apart from this, today's rules give another result than the file holds"), "warn")
        self.unadjustable = _Section(_("Adjusting the present cannot add or remove these; Accept can"), "warn")
        self._questions = column(label(_("Newly needed: change any, or keep what is filled in"), "title", wrap=True))
        self._questions_panel = widget_of(self._questions)
        labels = model.rules.labels(model.session.state)
        line = event.line(labels) if event else None
        if line:
            about = " · ".join(filter(None, (line.text, line.arithmetic)))
        else:
            about = step_label(model.session.history.effective[step], labels)
        sections = (self.outcome, self.skipped_actions, self._questions_panel, self.unadjustable, self.drift)
        results = column(*sections, None, spacing=12)
        half = int(parent.screen().availableSize().width() * 0.42)
        results.addStrut(min(half, model.theme.px(380)))
        self.fields.setFixedWidth(min(half, model.theme.px(330)))
        body = column(label(about, "dim", wrap=True), row(self.fields, results, spacing=20), spacing=10)
        super().__init__(parent, _("Correct the Past"), body, self._accept, _("Accept"))
        self.adjust = button(_("Only adjust the present"), self._adjust)
        self.buttons.insertWidget(self.buttons.count() - 1, self.adjust)
        self.fit(self.size().expandedTo(QSize(0, model.theme.px(460))))
        self.fields.changed.connect(self._refresh)
        self._refresh()
        self.fields.take_focus()

    def _replays(self) -> tuple[Replay, Replay]:
        """Return two replays of the fight: without the amendment, and with it."""
        session = self._model.session
        amendment = self.fields.amendment()
        for key in self._overwritten:
            if answer := self.asked[key].answer():
                self._supplied[key] = answer
        if amendment.first not in self._plain_replays:
            self._plain_replays[amendment.first] = correction.replay(
                session, Amendment(amendment.first), self._supplied
            )
        return self._plain_replays[amendment.first], correction.replay(session, amendment, self._supplied)

    def _refresh(self) -> None:
        model = self._model
        try:
            plain, corrected = self._replays()
        except InputError as error:
            self.outcome.put([str(error)])
            self.skipped_actions.put([])
            self.unadjustable.put([])
            self.drift.put([])
            self._questions_panel.setVisible(bool(self.asked))
            self._enable_buttons(accept=False, adjust=False)
            return
        labels = model.rules.labels(model.session.state)
        changes = differences(model.rules, plain.state, corrected.state)
        amended = corrected.steps != plain.steps
        no_changes = _("Everyone stands as before.") if amended else _("Change something on the left.")
        self.outcome.put(changes or [no_changes])
        newly_skipped = [action for action in corrected.skipped_actions if action not in plain.skipped_actions]
        self.skipped_actions.put([skipped_text(action, labels) for action in newly_skipped])
        self.unadjustable.put([fighter.name for fighter in correction.in_only_one(plain.state, corrected.state)])
        drift = differences(model.rules, model.session.state, plain.state)
        self.drift.put(drift + [skipped_text(action, labels) for action in plain.skipped_actions])
        self._show_questions(corrected)
        adjustments = correction.adjustments(model.session.state, plain.state, corrected.state)
        self._enable_buttons(accept=amended, adjust=bool(changes and adjustments))

    def _show_questions(self, corrected: Replay) -> None:
        for key, question_row in list(self.asked.items()):
            if key not in corrected.asked or corrected.asked[key][0] != question_row.question:
                question_row.hide()
                self.asked.pop(key).deleteLater()
                self._overwritten.discard(key)
        for key, (question, prompt) in corrected.asked.items():
            if key not in self.asked:
                self.asked[key] = QuestionRow(self._model, question, self._supplied.get(key))
                self.asked[key].set_prompt(prompt)
                self.asked[key].edited.connect(partial(self._overwrite, key))
                self._questions.addWidget(self.asked[key])
        self._questions_panel.setVisible(bool(self.asked))

    def _overwrite(self, key: str) -> None:
        self._overwritten.add(key)
        self._refresh()

    def _enable_buttons(self, accept: bool, adjust: bool) -> None:
        self.ok.setEnabled(accept)
        self.adjust.setEnabled(adjust)

    def _accept(self) -> None:
        correction.accept(self._model.session, self._replays()[1])
        self._model.show_past(None)

    def _adjust(self) -> None:
        plain, corrected = self._replays()
        self._model.show_past(None)
        self._model.do(correction.adjustments(self._model.session.state, plain.state, corrected.state))
        self.reject()
