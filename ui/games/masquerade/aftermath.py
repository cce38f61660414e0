"""After the fight: healing, feeding and passing time, with every cost shown before it is paid."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QWidget

from tracker.campaign.file import campaign_of, campaigns
from tracker.campaign.nights import time_has_passed_since
from tracker.engine.transaction import Command, Done, Refused, play
from tracker.errors import InputError
from tracker.games.masquerade.rules.downtime import Rest, Sleep
from tracker.games.masquerade.rules.health import is_dead
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.terms import days_text
from tracker.language import _, pgettext
from tracker.wording.log import step_label
from ui.games.masquerade.recovery_row import RecoveryRow
from ui.games.masquerade.span_picker import SpanPicker
from ui.games.masquerade.time_passing import TimeDialog
from ui.model import Model
from ui.widgets.basics import (
    CHECKS_FIELDS,
    button,
    clear_layout,
    column,
    label,
    row,
    scroll_area,
    tooltip,
    widget_of,
)
from ui.widgets.dialogs import Page
from ui.widgets.fields import check_fields


def is_aftermath(model: Model) -> bool:
    """Return whether this is a Masquerade fight that has ended."""
    return isinstance(model.session.state, State) and model.session.state.clock.ended


class Aftermath(Page):
    """The Healing and Downtime dialog, which does not block the window.

    Every button is a command, so the log and Undo work as in the fight.
    """

    def __init__(self, parent: QWidget, model: Model) -> None:
        super().__init__(parent, _("Healing and Downtime"))
        self.setProperty(CHECKS_FIELDS, True)
        self._model = model
        self._overrule: Command | None = None
        self.recovery_rows: dict[str, RecoveryRow] = {}
        self._clock = label(role="title")
        self.everyone = QCheckBox(_("Show the GM's sides too"))
        self.everyone.setChecked(not any(model.state.sides[fighter.side].players for fighter in model.roster()))
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(5)
        self._fault = label(role="warn", wrap=True)
        self._anyway = button(_("Do it anyway"), self._do_anyway)

        self._campaign = campaign_of(model.session.state, campaigns(model.rules))
        self.span = SpanPicker("minutes", self._preview, with_days=self._campaign is None)
        self._days = button(_("A day, for the whole cast…"), self._pass_for_the_cast)
        self._pass = button(_("Let it pass"), lambda: self._do(self._time_command()), "primary")
        self.undo = button(pgettext("button", "Undo"), model.undo)
        time = row(self.span, self._pass, self._days, None, self.undo, self.close_button())
        refusal = row(self._fault, self._anyway)
        refusal.setStretch(0, 1)
        content = widget_of(column(self._grid, None))
        area = scroll_area(content)
        self.lay_out(row(self._clock, None, self.everyone), area, refusal, time, stretchy=area)

        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self.undo.click)
        self.everyone.toggled.connect(self._refresh)
        self._days.setVisible(self._campaign is not None)
        model.changed.connect(self._refresh)
        model.loaded.connect(self.reject)
        self._refresh()
        self.fit(content.sizeHint() + QSize(60, 140) * model.theme.scale)

    def _time_command(self) -> Command:
        rows = {id_: recovery for id_, recovery in self.recovery_rows.items() if recovery.uses_blood}
        healers = tuple(id_ for id_, recovery in rows.items() if recovery.rests.isChecked())
        light = tuple(id_ for id_, recovery in rows.items() if recovery.mends_light.isChecked())
        if self.span.days:
            chosen = {id_: recovery.sleep.currentIndex() for id_, recovery in rows.items()}
            cures = {id_: levels for id_, levels in chosen.items() if levels}
            return Sleep(days=self.span.days, healers=healers, light_healers=light, cures=cures)
        return Rest(minutes=self.span.minutes, healers=healers, light_healers=light)

    def _do(self, command: Command) -> None:
        """Run a command, or show its refusal here, since this dialog may cover the main window's notices."""
        model = self._model
        if not self._check_fields():
            return
        # While this dialog was open, the fight may have joined a campaign, or time may have passed for its cast.
        if isinstance(command, Sleep) and (file := campaign_of(model.session.state, campaigns(model.rules))):
            self._campaign = file
            self._pass_for_the_cast()
            return
        if self._is_outdated():
            self._refresh()
            return
        outcome = play(model.rules, model.state, [command], {})
        if isinstance(outcome, Refused):
            self._overrule = replace(command, forced=True)
            self._fault.setText(f"{command.label(model.labels)}. {model.labels.reason(outcome.reason)}")
            self._anyway.setVisible(outcome.overrulable)
        else:
            model.do([command])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._check_fields()
        super().keyPressEvent(event)

    def _check_fields(self) -> bool:
        try:
            check_fields(self)
        except InputError as error:
            self._fault.setText(str(error))
            return False
        return True

    def _do_anyway(self) -> None:
        if self._overrule:
            self._do(self._overrule)

    def _pass_for_the_cast(self) -> None:
        """Open the cast's own time, where a day passes once, and for everyone."""
        file = self._campaign
        assert file
        file.refresh()
        if file.holds(self._model.session):
            TimeDialog(self, self._model.theme, file, self._refresh).open()
        else:
            self._fault.setText(_("First write this fight back to the campaign, so that its wounds can heal."))

    def _is_outdated(self) -> bool:
        """Whether time has passed for the cast since this fight, so that healing here could be paid for twice."""
        if self._campaign is None:
            return False
        self._campaign.refresh()
        return time_has_passed_since(self._campaign.content, self._model.state.id)

    def _refresh(self) -> None:
        model = self._model
        state = model.state
        if not (is_aftermath(model) and isinstance(state, State)):
            self.reject()
            return
        living = [fighter for fighter in model.roster() if not is_dead(state.fighters[fighter.id], state.options)]
        shown = [fighter.id for fighter in living if self.everyone.isChecked() or state.sides[fighter.side].players]
        if shown != list(self.recovery_rows) or not self._grid.count():
            self._build([state.fighters[id_] for id_ in shown])
        outdated = self._is_outdated()
        for recovery in self.recovery_rows.values():
            recovery.show_now(state, model.editable and not outdated, sleeps=self._campaign is None)
        time = state.downtime
        tonight = _("until dawn") if time.dawn else _("{count} min").format(count=time.minutes)
        passed = f"{days_text(time.days)}, {tonight}" if time.days else tonight
        self._clock.setText(_("Time since the fight: {time}").format(time=passed))
        self._fault.clear()
        self._anyway.hide()
        if outdated:
            self._fault.setText(_("Time has passed for the cast since this fight. Heal and feed in the cast."))
        self._pass.setEnabled(model.editable and not outdated)
        history = model.session.history
        self.undo.setEnabled(history.cursor > 0)
        last_step = step_label(history.steps[history.cursor - 1], model.labels) if history.cursor else ""
        self.undo.setToolTip(tooltip(last_step))
        self._preview()

    def _build(self, shown: list[Fighter]) -> None:
        clear_layout(self._grid)
        headings = ("", _("Heal or feed now"), _("While time passes"))
        for index, heading in enumerate(headings):
            self._grid.addWidget(label(heading, "dim"), 0, index)
        for stretchy in (0, 2):
            self._grid.setColumnStretch(stretchy, 1)
        old = self.recovery_rows
        self.recovery_rows = {
            fighter.id: RecoveryRow(self._model, fighter, self._do, self._preview) for fighter in shown
        }
        for number, (id_, recovery) in enumerate(self.recovery_rows.items()):
            top = 1 + 3 * number  # under the headings, each fighter has a divider, its cells and its preview
            divider = QFrame()
            divider.setFixedHeight(1)
            divider.setStyleSheet(f"background: {self._model.theme.hex('raised')}")
            self._grid.addWidget(divider, top, 0, 1, len(headings))
            for index, cell in enumerate(recovery.cells):
                self._grid.addWidget(cell, top + 1, index)
            self._grid.addWidget(recovery.later, top + 2, 0, 1, len(headings))
            if id_ in old:
                recovery.rests.setChecked(old[id_].rests.isChecked())
                recovery.mends_light.setChecked(old[id_].mends_light.isChecked())
                recovery.sleep.setCurrentIndex(old[id_].sleep.currentIndex())

    def _preview(self) -> None:
        """Preview the passing of time, by playing the button's own command without keeping the result."""
        state = self._model.state
        outcome = play(self._model.rules, state, [self._time_command()], {})
        after = outcome.state if isinstance(outcome, Done) and self._pass.isEnabled() else state
        assert isinstance(state, State)
        assert isinstance(after, State)
        for recovery in self.recovery_rows.values():
            recovery.show_later(state, after)
