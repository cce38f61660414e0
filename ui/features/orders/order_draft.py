"""A pasted round beside its reading. Nothing reaches the fight until the GM accepts it."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit, QPushButton, QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.orders.draft import Draft, Line, read_draft
from tracker.orders.plan import Fix, Plan
from ui.features.orders.plans import carry_out, described, order_context, tinted
from ui.model import Model
from ui.widgets.basics import button, clear_layout, column, label, literal, row, scroll_area, widget_of, with_role
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import menu_button
from ui.widgets.keys import with_key_names

_MOST_BUTTONS = 3
_TYPING_PAUSE_MS = 200


class DraftDialog(Dialog):
    """The dialog for a pasted round. `keep` is given the lines still in doubt when the rest are accepted."""

    def __init__(self, parent: QWidget, model: Model, text: str, keep: Callable[[list[str]], object]) -> None:
        editor = QPlainTextEdit(text)
        lines = column(spacing=4)
        summary = label(role="title", wrap=True)
        area = scroll_area(widget_of(column(lines, None)))
        body = row(column(label(_("As written"), "title"), editor), column(summary, area), spacing=12)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        super().__init__(parent, _("A Round of Orders"), body, self._declare, with_key_names(_("Accept · Ctrl+Enter")))
        self._model = model
        self._keep = keep
        self._context = order_context(model)
        self.editor = editor
        self._lines = lines
        self._summary = summary
        self._area = area
        self._fixes: list[QPushButton] = []
        self.draft = Draft([], Plan(model.rules, model.state))
        editor.setAccessibleName(_("As written"))
        editor.setPlaceholderText(_("Paste orders from a chat or a forum: each fighter's name, then what it does."))
        editor.setTabChangesFocus(True)
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self._read)
        editor.textChanged.connect(self._timer.start)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)
        self.resize_scaled(model.theme, 1040, 640)
        self._read()
        self._focus_next()

    def _declare(self) -> None:
        if self._timer.isActive():
            self._read()
        if not any(line.standing == "ready" for line in self.draft.lines):
            raise InputError(_("No line is ready."))
        if not carry_out(self._model, self.draft.plan):
            raise InputError(_("The orders could not be declared."))
        self._keep([line.plan.text for line in self.draft.lines if line.standing == "doubtful"])

    def _read(self) -> None:
        self._timer.stop()
        clear_layout(self._lines)
        self._fixes = []
        try:
            self.draft = read_draft(self._context, self.editor.toPlainText())
        except InputError as error:
            self.draft = self.draft._replace(lines=[])
            self._summary.setText(str(error))
            return
        for index, line in enumerate(self.draft.lines):
            self._lines.addWidget(self._line_frame(index, line))
        for first, second in zip([self.editor, *self._fixes], [*self._fixes, self.ok], strict=True):
            self.setTabOrder(first, second)
        if not self.draft.lines:
            self._summary.setText(_("How it is read"))
            hint = _("Each line's reading appears here. Nothing is declared until you accept.")
            self._lines.addWidget(label(hint, "dim", wrap=True))
            return
        standings = [line.standing for line in self.draft.lines]
        self._summary.setText(
            _("Round {round} · ready: {ready} · in doubt, and left out: {doubtful}").format(
                round=self.draft.plan.state.clock.round,
                ready=standings.count("ready"),
                doubtful=standings.count("doubtful"),
            )
        )

    def _line_frame(self, index: int, line: Line) -> QFrame:
        model, plan = self._model, line.plan
        written = tinted(model, plan.text[:300])
        if line.standing == "replaced":
            note = _("Replaced by line {number}.").format(number=line.replaced_by)
            text = f"<s>{written}</s><br>{html.escape(note)}"
        else:
            text = "<br>".join(filter(None, (written, described(model, plan, self.draft.plan.state))))
        words = label(wrap=True)
        number = label(f"{index + 1}", "dim")
        words.setTextFormat(Qt.TextFormat.RichText)
        words.setText(text)
        number.setFixedWidth(model.theme.px(24))
        number.setAlignment(Qt.AlignmentFlag.AlignTop)
        inside = column(words, spacing=4)
        if line.standing == "doubtful" and plan.doubts[0].fixes:
            inside.addLayout(row(*self._buttons(index, plan.doubts[0].fixes), None))
        frame = with_role(QFrame(), "asking" if line.standing == "doubtful" else "clear")
        frame.setLayout(row(number, inside, margin=6, spacing=0))
        return frame

    def _buttons(self, index: int, fixes: tuple[Fix, ...]) -> list[QPushButton]:
        def fill(menu: QMenu) -> None:
            for fix in fixes:
                menu.addAction(literal(fix.label), partial(self._apply_fix, index, fix))

        if len(fixes) <= _MOST_BUTTONS:
            buttons = [button(fix.label[:40], partial(self._apply_fix, index, fix)) for fix in fixes]
        else:
            buttons = [menu_button(_("Choose"), fill)]
        for fix_button in buttons:
            fix_button.setAutoDefault(True)
        self._fixes += buttons
        return buttons

    def _apply_fix(self, index: int, fix: Fix) -> None:
        if not self._timer.isActive():
            self.editor.selectAll()
            self.editor.insertPlainText(self.draft.fixed(index, fix))
        self._read()
        self._focus_next()

    def _focus_next(self) -> None:
        following: QWidget
        if self._fixes:
            following = self._fixes[0]
        elif self.draft.lines:
            following = self.ok
        else:
            following = self.editor
        following.setFocus()
        if self._fixes:
            QTimer.singleShot(0, following, lambda: self._area.ensureWidgetVisible(following))
