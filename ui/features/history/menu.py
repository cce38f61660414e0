"""Undo, redo, and looking back."""

from functools import partial

from tracker.language import N_, _
from tracker.wording.log import step_label
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import literal


def install(window: Window) -> None:
    model, menus = window.model, window.menus
    when = When(model)

    def can_undo() -> bool:
        return bool(model.session.history.cursor or model.session.pause)

    def can_redo() -> bool:
        return model.session.history.cursor < len(model.session.history.steps)

    def in_the_past() -> bool:
        return model.past is not None

    def name_the_steps() -> None:
        history = model.session.history
        labels = model.rules.labels(model.session.state)
        last = step_label(history.steps[history.cursor - 1], labels) if history.cursor else ""
        if model.session.pause:
            last = _("the open questions")
        following = step_label(history.steps[history.cursor], labels) if can_redo() else ""
        undo.setText(literal(_("Undo: {step}").format(step=last[:60]) if last else _("Undo")))
        redo.setText(literal(_("Redo: {step}").format(step=following[:60]) if following else _("Redo")))

    def show_moment(direction: int) -> None:
        window.tabs.open(0)
        window.log.step_through(direction)

    undo = menus.add("edit/undo", N_("Undo"), model.undo, "Ctrl+Z", enabled=can_undo)
    redo = menus.add("edit/undo", N_("Redo"), model.redo, "Ctrl+Shift+Z", "Ctrl+Y", enabled=can_redo)
    menus.add(
        "edit/undo",
        N_("Undo and Forget Its Dice"),
        lambda: model.undo(forget_dice=True),
        "Ctrl+Alt+Z",
        enabled=can_undo,
    )
    earlier = menus.add(
        "edit/past", N_("Look at an Earlier Moment"), lambda: show_moment(-1), "PgUp", enabled=when.has_history
    )
    later = menus.add("edit/past", N_("Look at a Later Moment"), lambda: show_moment(1), "PgDown", enabled=in_the_past)
    menus.add("edit/past", N_("Rewind to This Moment"), model.rewind, enabled=in_the_past)
    menus.add("view/tabs", N_("Show the Log"), partial(window.tabs.open, 0), "L")
    for action in (undo, redo, earlier, later):
        action.setAutoRepeat(True)
    model.changed.connect(name_the_steps)
    name_the_steps()
