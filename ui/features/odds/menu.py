"""Installs the odds shown in a drag, the charts, the forecast and drafting. Each is imported when first wanted."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.engine.state import Declaration
from tracker.engine.views import Preview
from tracker.language import N_, _
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    model = window.model
    when = When(model)
    available = when.game_has("odds")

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

    def draft_sides() -> None:
        from ui.features.odds.drafting import draft_for_the_gm

        draft_for_the_gm(model)

    def draft_selected() -> None:
        from ui.features.odds.drafting import draft

        draft(model, model.selection)

    model.aiming.describers.append(describe)
    tab = window.tabs.add(_("Charts"), charts)
    window.menus.follow(partial(window.tabs.set_available, tab), available)
    with window.menus.shown_while(available):
        window.menus.add("fight/round", N_("Forecast…"), forecast, "F5")
        window.menus.add("fight/declare", N_("Declare for the GM's Sides"), draft_sides, "E", enabled=when.fighting)
        window.menus.add(
            "fighter/declare",
            N_("Declare for the Selected"),
            draft_selected,
            "Shift+E",
            enabled=lambda: model.selection and when.fighting(),
        )
        window.menus.add("view/tabs", N_("Charts"), lambda: window.tabs.open(tab), "F6")
