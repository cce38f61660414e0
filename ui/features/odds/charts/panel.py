"""The Charts tab: one chart at a time, which can be saved or opened larger."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.language import _
from ui.features.odds.charts.chart import Chart
from ui.features.odds.charts.damage import DamageChart
from ui.features.odds.charts.distribution import DistributionChart
from ui.features.odds.charts.health import HealthChart
from ui.model import Model
from ui.widgets.basics import Combo, button, column, row, scroll_area, widget_of
from ui.widgets.dialogs import Page
from ui.widgets.file_dialogs import export

# A chart catches up this many milliseconds after a change, so that it never holds up the change itself.
_DELAY_MS = 80


class Charts(QWidget):
    def __init__(self, model: Model, forecast: Callable[[], object], close: QPushButton | None = None) -> None:
        """Build the panel. Pass a `close` button when it fills a dialog of its own."""
        super().__init__()
        self._model = model
        self._forecast = forecast
        self.distribution = DistributionChart(model)
        self._charts = (HealthChart(model), DamageChart(model), self.distribution)
        self.choice = Combo({chart.name: chart.name for chart in self._charts})
        self.choice.setAccessibleName(_("Chart"))
        self._export = button(_("PNG…"), self._export_png)
        buttons = row(button(_("Forecast…"), forecast), None, self._export, close or button(_("Larger"), self._enlarge))
        charts = column(*self._charts)
        area = scroll_area(widget_of(charts))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        whole = column(self.choice, self.distribution.choosers, area, margin=0 if close else 4, spacing=4)
        # With large text the buttons scroll, to leave the tab to the chart.
        if model.theme.large and not close:
            charts.addLayout(buttons)
        else:
            whole.addLayout(buttons)
        self.setLayout(whole)

        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.refresh)
        for signal in (model.changed, model.selection_changed, self.distribution.chosen):
            signal.connect(self._refresh_soon)
        self.choice.currentIndexChanged.connect(self._switch)
        for combo in (self.choice, self.distribution.card, self.distribution.target):
            combo.activated.connect(self._return_focus)
        self._switch()

    @property
    def chart(self) -> Chart:
        return self._charts[self.choice.currentIndex()]

    def refresh(self) -> None:
        if self.isVisible():
            self.chart.refresh()
            self._export.setEnabled(not self.chart.view.isHidden())

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._timer.start()

    def _switch(self) -> None:
        for chart in self._charts:
            chart.setVisible(chart is self.chart)
        self.distribution.choosers.setVisible(self.chart is self.distribution)
        self.refresh()

    def _return_focus(self) -> None:
        self.window().setFocus()

    def _enlarge(self) -> None:
        dialog = Page(self, _("Charts"))
        charts = Charts(self._model, self._forecast, dialog.close_button())
        charts.choice.setCurrentIndex(self.choice.currentIndex())
        charts.distribution.choose(self.distribution.card.value, self.distribution.target.value)
        dialog.lay_out(charts, stretchy=charts)
        dialog.fit(self.window().size() * 0.85)
        dialog.show()

    def _export_png(self) -> None:
        chart = self.chart
        export(self, _("Save the Chart"), _("PNG pictures (*.png)"), f"{chart.name}.png", chart.png, self._model.notify)
