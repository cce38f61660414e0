"""Installs the odds shown in a drag, the charts and the forecast. Each is imported when it is first wanted."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.engine.state import Declaration
from tracker.engine.views import Preview
from tracker.language import N_, _
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    model = window.model
    available = When(model).game_has("odds")

    def describe(declaration: Declaration, preview: Preview) -> Preview:
        from tracker.odds.wording import with_odds

        return with_odds(model.rules, model.state, declaration, preview) if available() else preview

    def charts() -> QWidget:
        from ui.features.odds.charts.panel import Charts

        return Charts(model, forecast)

    def forecast() -> None:
        from ui.features.odds.forecast import ForecastDialog

        dialog = next((child for child in window.findChildren(ForecastDialog) if child.isVisible()), None)
        if dialog is None:
            dialog = ForecastDialog(model, window)
            window.retired.connect(dialog.reject)
        dialog.show()
        dialog.activateWindow()
        dialog.run()

    model.aiming.describers.append(describe)
    tab = window.tabs.add(_("Charts"), charts)
    window.menus.follow(partial(window.tabs.set_available, tab), available)
    with window.menus.shown_while(available):
        window.menus.add("fight/round", N_("Forecast…"), forecast, "F5")
        window.menus.add("view/tabs", N_("Charts"), lambda: window.tabs.open(tab), "F6")
