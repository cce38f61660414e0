"""A pasted round beside its reading. Nothing reaches the fight until the GM accepts it."""

import math
import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.orders.chat import start_of_round
from tracker.orders.draft import Draft, DraftReader, Line
from tracker.orders.plan import Fix, Plan
from ui.features.orders.draft_lines import DraftLines
from ui.features.orders.plans import carry_out, order_context
from ui.model import Model
from ui.widgets.basics import column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.keys import with_key_names

_SLICE_SECONDS = 0.02
_PROGRESS_SECONDS = 0.25
_TYPING_PAUSE_MS = 80  # before the lines below an edited one are read again
_READ_AT_ONCE = 60  # lines, on opening and after a fix


class DraftDialog(Dialog):
    """The dialog for a pasted round. A long one is read in slices, between which keys are taken and shown."""

    def __init__(self, parent: QWidget, model: Model, text: str) -> None:
        in_doubt = model.session.orders_in_doubt
        editor = QPlainTextEdit("\n".join([*in_doubt, text]).strip())
        lines = DraftLines(model)
        summary = label(role="title", wrap=True)
        hint = label(_("Each line's reading appears here. Nothing is declared until you accept."), "dim", wrap=True)
        readings = column(summary, hint, lines)
        readings.setStretchFactor(lines, 1)
        body = row(column(label(_("As written"), "title"), editor), readings, spacing=12)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        super().__init__(parent, _("A Round of Orders"), body, self._declare, with_key_names(_("Accept · Ctrl+Enter")))
        self.editor = editor
        self.lines = lines
        self._model = model
        self._summary = summary
        self._hint = hint
        self._reader = DraftReader(order_context(model), in_doubt if text.strip() else ())
        self._steps: Iterator[None] = iter(())
        self._draft = Draft([], Plan(model.rules, model.state))
        self._typed = False  # the reading follows a key, so the focus stays in the text
        self._awaited = False  # the first changed line has yet to be shown
        self._progress_due = 0.0
        editor.setAccessibleName(_("As written"))
        editor.setPlaceholderText(_("Paste orders from a chat or a forum: each fighter's name, then what it does."))
        editor.setTabChangesFocus(True)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(lambda: self._read_for(_SLICE_SECONDS))
        self.finished.connect(self._timer.stop)
        editor.textChanged.connect(lambda: self._begin_reading(typed=True))
        lines.fix_chosen.connect(self._apply_fix)
        lines.bar.valueChanged.connect(self._set_tab_order)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        self.resize_scaled(model.theme, 1040, 640)

    @property
    def reading(self) -> bool:
        return self._timer.isActive()

    @property
    def draft(self) -> Draft:
        """The reading of the text as it stands, finished first if need be."""
        if self.reading:
            self._read_for(math.inf)
        return self._draft

    def open(self) -> None:
        super().open()
        self._show_the_round()
        self._begin_reading(typed=False)

    def _show_the_round(self) -> None:
        """Scroll a chat of several rounds to the one that is read, unless lines in doubt head it."""
        if not self._model.session.orders_in_doubt:
            start = start_of_round(self.editor.toPlainText().split("\n"), self._reader.round)
            self.editor.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading comes to the top
            self.editor.setTextCursor(QTextCursor(self.editor.document().findBlockByNumber(start)))

    def _declare(self) -> None:
        draft = self.draft
        in_doubt = [line.plan.text for line in draft.lines if line.standing == "doubtful"]
        ready = any(line.standing == "ready" for line in draft.lines)
        if not (ready or in_doubt):
            raise InputError(_("No line is ready."))
        if ready and not carry_out(self._model, draft.plan):
            raise InputError(_("The orders could not be declared."))
        self._model.session.keep_orders_in_doubt(in_doubt)

    def _begin_reading(self, typed: bool) -> None:
        self._typed = typed
        self._awaited = True
        self._progress_due = time.perf_counter() + _PROGRESS_SECONDS
        self._steps = self._reader.steps(self.editor.toPlainText())
        self._timer.start(0)
        if not typed and self.editor.blockCount() <= _READ_AT_ONCE:
            self._read_for(math.inf)

    def _read_for(self, seconds: float) -> None:
        """Read on for so long; but show an edited line as soon as it has been read."""
        reader = self._reader
        self._timer.setInterval(0)
        deadline = time.perf_counter() + seconds
        try:
            for _step in self._steps:
                last = len(reader.lines) - 1
                if seconds < math.inf and self._awaited and last >= 0 and self._is_news(last):
                    self._awaited = False
                    self._timer.setInterval(_TYPING_PAUSE_MS if self._typed else 0)
                    return self._show_progress()
                if time.perf_counter() > deadline:
                    return self._show_progress() if deadline > self._progress_due else None
        except InputError as error:
            self._finish(self._draft._replace(lines=[]))
            return self._summary.setText(str(error))
        return self._finish(reader.draft())

    def _is_news(self, index: int) -> bool:
        shown = self.lines.shown
        return index >= len(shown) or shown[index].plan.text != self._reader.lines[index].plan.text

    def _show_progress(self) -> None:
        """Show the lines that have been read, and below them the others as they were last read."""
        read, orders = self._reader.lines, self._reader.orders
        before = {line.plan.text: line for line in self.lines.shown}
        rules, state = self._model.rules, self._model.state
        waiting = (before.get(text) or Line(Plan(rules, state, text), "comment") for text in orders[len(read) :])
        self._show([*read, *waiting], None)
        self._summary.setText(_("Reading line {number} of {count}…").format(number=len(read), count=len(orders)))
        self._progress_due = time.perf_counter() + _PROGRESS_SECONDS

    def _finish(self, draft: Draft) -> None:
        self._timer.stop()
        self._draft = draft
        self._show(draft.lines, draft)
        standings = [line.standing for line in draft.lines]
        summary = _("Round {round} · ready: {ready} · in doubt, and left out: {doubtful}").format(
            round=draft.plan.state.clock.round, ready=standings.count("ready"), doubtful=standings.count("doubtful")
        )
        self._summary.setText(summary if standings else _("How it is read"))
        if not self._typed:
            self._focus_next()

    def _show(self, lines: list[Line], whole: Draft | None) -> None:
        pairs = enumerate(zip(lines, [*self.lines.shown, None], strict=False))
        edited = next((at for at, (new, old) in pairs if old is None or new.plan.text != old.plan.text), None)
        self._hint.setVisible(not lines)
        self.lines.show_lines(lines, whole.plan.state if whole else None)
        if self._typed and edited is not None:
            self.lines.reveal(edited)
        self._set_tab_order()

    def _set_tab_order(self) -> None:
        fixes = self.lines.buttons()
        for first, second in zip([self.editor, *fixes], [*fixes, self.ok], strict=True):
            self.setTabOrder(first, second)

    def _apply_fix(self, index: int, fix: Fix) -> None:
        meant = self.lines.shown[index].plan.text
        draft = self.draft
        if index < len(draft.lines) and draft.lines[index].plan.text == meant:
            self.editor.selectAll()
            self.editor.insertPlainText(draft.fixed(index, fix))
            self._begin_reading(typed=False)

    def _focus_next(self) -> None:
        """Go to the first doubt that a button can settle, or else to Accept."""
        lines = self._draft.lines
        fixable = (at for at, line in enumerate(lines) if line.standing == "doubtful" and line.plan.doubts[0].fixes)
        index = next(fixable, None)
        first = next((at for at, line in enumerate(lines) if line.standing != "comment"), 0)
        self.lines.bar.setValue(max(self.lines.bar.value(), first))  # past the chat's earlier rounds
        if index is not None:
            self.lines.reveal(index)
        fixes = self.lines.buttons(index) if index is not None else []
        (fixes[0] if fixes else self.ok if lines else self.editor).setFocus()
