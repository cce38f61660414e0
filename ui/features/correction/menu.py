"""The menu entry that corrects the past, from the line of the log that is on show."""

from functools import partial

from tracker.errors import InputError
from tracker.language import N_, _
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    window.menus.add(
        "edit/past", N_("Correct the Past…"), partial(_correct, window), "F2", enabled=When(window.model).has_history
    )
    window.notices.past_choices.append((_("Correct · F2"), partial(_correct, window)))


def _correct(window: Window) -> None:
    from tracker.correction import step_behind
    from ui.features.correction.dialog import CorrectionDialog

    model = window.model
    if model.past is None:
        window.tabs.open(0)
        model.notify(_("First click the line of the log that is wrong, or reach it with PgUp."))
        return
    try:
        event = window.log.chosen
        CorrectionDialog(window, model, step_behind(model.session, model.past - 1, event), event).open()
    except InputError as error:
        model.notify(_("This step cannot be corrected: {fault}.").format(fault=error))
