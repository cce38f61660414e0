"""The Charts tab: one chart at a time, which can be saved or opened larger."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.storage.files import blaming, write_atomically
from ui.editors.file_names import choose_file
from ui.model import Model
from ui.panels.charts.chart import Chart
from ui.panels.charts.damage import DamageChart
from ui.panels.charts.distribution import DistributionChart
from ui.panels.charts.health import HealthChart
from ui.widgets import Combo, button, column, holding, row, scrolling

# A chart catches up this many milliseconds after a change, so that it never holds up the change itself.
_DELAY = 80


class Charts(QWidget):
    def __init__(self, model: Model, forecast: Callable[[], object], large: bool = False) -> None:
        super().__init__()
        self._model, self._forecast = model, forecast
        self.distribution = DistributionChart(model)
        self._charts = (HealthChart(model), DamageChart(model), self.distribution)
        self.choice = Combo({chart.name: chart.name for chart in self._charts})
        self.choice.setAccessibleName(_("Chart"))
        buttons = row(button(_("Forecast…"), forecast), None, button(_("PNG…"), self._ask_where))
        if not large:
            buttons.insertWidget(2, button(_("Larger"), self._enlarge))
        area = scrolling(holding(column(*self._charts)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.choice, self.distribution.choosers, area, buttons, margin=4, spacing=4))

        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.refresh)
        for signal in (model.changed, model.selection_changed, self.distribution.chosen):
            signal.connect(self._soon)
        self.choice.currentIndexChanged.connect(self._switch)
        for combo in (self.choice, self.distribution.card, self.distribution.target):
            combo.activated.connect(self._give_back_the_keys)
        self._switch()

    @property
    def chart(self) -> Chart:
        return self._charts[self.choice.currentIndex()]

    def refresh(self) -> None:
        if self.isVisible():
            self.chart.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.chart.refresh()

    def _soon(self) -> None:
        if self.isVisible():
            self._timer.start()

    def _switch(self) -> None:
        for chart in self._charts:
            chart.setVisible(chart is self.chart)
        self.distribution.choosers.setVisible(self.chart is self.distribution)
        self.refresh()

    def _give_back_the_keys(self) -> None:
        self.window().setFocus()

    def _enlarge(self) -> None:
        dialog, charts = QDialog(self), Charts(self._model, self._forecast, large=True)
        charts.choice.setCurrentIndex(self.choice.currentIndex())
        charts.distribution.choose(self.distribution.card.value, self.distribution.target.value)
        dialog.setWindowTitle(_("Charts"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLayout(column(charts, margin=8))
        dialog.resize(self.window().size() * 0.85)
        dialog.show()

    def _ask_where(self) -> None:
        choose_file(self, _("Save the chart"), _("PNG pictures (*.png)"), self._save, f"{self.chart.name}.png")

    def _save(self, path: Path) -> None:
        try:
            with blaming(path):
                write_atomically(path, self.chart.png())
        except InputError as error:
            self._model.notify(str(error))
        else:
            self._model.notify(_("The chart is saved as {name}.").format(name=path.name))
