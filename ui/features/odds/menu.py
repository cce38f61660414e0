"""Installs the odds shown in a drag, the charts, the forecast and drafting. Each is imported when first wanted."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tracker.engine.rounds import Resolve
from tracker.engine.state import Declaration
from tracker.engine.views import Preview
from tracker.language import N_, _
from ui.model import Model
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import button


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

    def has_a_side_of_the_gms() -> bool:
        return available() and not all(side.players for side in model.state.sides.values())

    enemies = button(_("Enemies declare · E"), draft_sides)
    enemies.setEnabled(when.fighting())
    model.changed.connect(lambda: enemies.setEnabled(when.fighting()))
    window.turn_box.add_button(enemies, has_a_side_of_the_gms)
    _keep_drafts_fresh(model)


def _keep_drafts_fresh(model: Model) -> None:
    """After each beat, whether the GM or a phone resolved it, draft again what has lost its point."""

    def redraft() -> None:
        if _has_drafts_after_a_beat(model):
            from ui.features.odds import drafting

            drafting.redraft(model)

    def redraft_from_afar() -> None:
        with model.from_afar():
            redraft()

    def follow_phones() -> None:
        if model.afar and _has_drafts_after_a_beat(model):
            QTimer.singleShot(0, model, redraft_from_afar)  # not in the midst of another change

    model.played.connect(redraft)
    model.changed.connect(follow_phones)


def _has_drafts_after_a_beat(model: Model) -> bool:
    """Whether drafted plays wait, and the last step resolved a beat. A moment reached by undo is left as it was."""
    history = model.session.history
    if not model.editable or model.session.pause or not 0 < history.cursor == len(history.steps):
        return False
    if not any(isinstance(command, Resolve) for command in history.steps[-1].commands):
        return False
    return any(declaration.drafted and not declaration.done for declaration in model.state.declarations.values())
