"""The forecast, in a window of its own. The fight can go on while it runs."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.engine.ruleset import Rules
from tracker.engine.state import State, ordered
from tracker.errors import InputError
from tracker.language import _
from tracker.odds.forecast import forecast_refusal, with_one_more, without
from tracker.odds.wording import caveat, unused_text
from tracker.odds.workers import MAX_FIGHTS, Forecast
from ui.features.odds.forecast_table import ForecastTable, Scenario
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, label, row
from ui.widgets.dialogs import Page

_POLL_MS = 60
_AS_IT_IS, _FEWER, _MORE = range(3)


class _Settings(NamedTuple):
    """What the scenarios share, so that they can be compared."""

    rules: Rules
    state: State
    fights: int
    seed: int


class ForecastDialog(Page):
    def __init__(self, model: Model, parent: QWidget) -> None:
        super().__init__(parent, _("Forecast"))
        self._model = model
        self._settings = _Settings(model.rules, model.state, 0, 0)
        self._scenarios: dict[int, Scenario] = {}
        self._queue: list[Scenario] = []  # the first is being played
        self._forecast: Forecast | None = None
        self._fault = ""

        self.fights = Spin(1, MAX_FIGHTS, 1000)
        self.seed = Spin(0, 999_999_999, secrets.randbelow(10_000))
        self.enemy = Combo({})
        self.progress = QProgressBar()
        self.table = ForecastTable(model.theme)
        self.enemy.setMinimumContentsLength(14)
        for widget, name in ((self.fights, _("Fights")), (self.seed, _("Seed")), (self.enemy, _("Enemy"))):
            widget.setAccessibleName(name)
        self._run = button(_("Run again"), self.run, "primary")
        self._run.setDefault(True)
        self._cancel = button(_("Cancel"), self.cancel)
        self._fewer = button(_("One enemy fewer"), lambda: self._compare(_FEWER, without, _("Without {name}")))
        self._more = button(_("One enemy more"), lambda: self._compare(_MORE, with_one_more, _("One more {name}")))
        self._note = label(role="warn", wrap=True)
        self._caveat = label(role="dim", wrap=True)
        settings = (label(_("Fights"), "dim"), self.fights, label(_("Seed"), "dim"), self.seed)
        what_if = (label(_("Compare with"), "dim"), self.enemy, self._fewer, self._more)
        self.progress.setTextVisible(False)
        top = row(*settings, self._run, self.progress, None, self._cancel)
        top.setStretchFactor(self.progress, 9)
        foot = row(*what_if, None, self.close_button())
        self.lay_out(top, self._note, self.table, self._caveat, foot, stretchy=self.table)
        self.resize_scaled(model.theme, 800, 330 + 24 * len(model.state.fighters))
        self._run.setFocus()

        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        model.changed.connect(self._refresh_status)

    @property
    def running(self) -> bool:
        return bool(self._queue)

    def run(self) -> None:
        """Start a new forecast from the moment that the main window shows."""
        self.cancel()
        for spin in (self.fights, self.seed):
            spin.interpretText()
        state = self._model.state
        self._settings = _Settings(self._model.rules, state, self.fights.value(), self.seed.value())
        rules = self._settings.rules
        caveats = (_("The ranges are 95% confidence intervals."), caveat(rules), unused_text(rules, state))
        self._caveat.setText(" ".join(filter(None, caveats)))
        living = (fighter for fighter in ordered(state.fighters) if self._model.status(fighter).standing != "dead")
        present = [fighter for fighter in living if not fighter.fled]
        enemies = [fighter for fighter in present if not state.sides[fighter.side].players] or present
        self.enemy.offer({fighter.id: fighter.name for fighter in enemies}, self.enemy.value)
        self._scenarios.clear()
        self._add_scenario(_AS_IT_IS, _("As it stands"), lambda: state)

    def cancel(self) -> None:
        """Stop the forecast. The results so far stay on show."""
        if self._forecast:
            self._forecast.cancel()
        self._forecast = None
        self._queue.clear()
        self._timer.stop()
        self._refresh_status()

    def done(self, result: int) -> None:
        self.cancel()
        super().done(result)

    def _compare(self, column: int, change: Callable[[Rules, State, str], State], title: str) -> None:
        rules, state = self._settings.rules, self._settings.state
        who = self.enemy.value
        self._add_scenario(column, title.format(name=state.name_of(who)), lambda: change(rules, state, who))

    def _add_scenario(self, column: int, title: str, make: Callable[[], State]) -> None:
        try:
            scenario = Scenario(title, make())
            self._fault = forecast_refusal(scenario.state)
        except InputError as error:
            self._fault = str(error)
        if not self._fault:
            if (old := self._scenarios.get(column)) in self._queue:
                if old is self._queue[0] and self._forecast:
                    self._forecast.cancel()
                    self._forecast = None
                self._queue.remove(old)
            self._scenarios[column] = scenario
            self._queue.append(scenario)
            self._timer.start()
        self._poll()

    def _poll(self) -> None:
        try:
            if self._forecast:
                self._forecast.collect()
                if not self._forecast.running:
                    self._forecast = None
                    del self._queue[0]
            if self._queue and not self._forecast:
                rules, _state, fights, seed = self._settings
                self._forecast = Forecast(rules, self._queue[0].state, fights, seed)
                self._queue[0].estimate = self._forecast.estimate
        except (InputError, OSError) as error:
            self._fault = str(error)
        finally:
            # Whether it finished or failed.
            if not (self._forecast and self._forecast.running):
                self.cancel()
        self.table.show_scenarios([self._scenarios[column] for column in sorted(self._scenarios)])
        self._refresh_status()

    def _refresh_status(self) -> None:
        scenarios = self._scenarios.values()
        self.progress.setRange(0, max(1, self._settings.fights * len(scenarios)))
        self.progress.setValue(sum(scenario.estimate.fights for scenario in scenarios))
        self.progress.setVisible(self.running)
        self._cancel.setVisible(self.running)
        self._caveat.setVisible(bool(scenarios))
        for widget in (self.enemy, self._fewer, self._more):
            widget.setEnabled(bool(scenarios) and bool(self.enemy.value))
        stale = self._model.state is not self._settings.state and self._model.state != self._settings.state
        outdated = _("The fight has changed since this forecast.") if stale and scenarios else ""
        self._note.setText(f"{self._fault} {outdated}".strip())
        self._note.setVisible(bool(self._note.text()))
