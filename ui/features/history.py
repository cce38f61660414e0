"""Undo, redo, and looking back."""

from tracker.language import N_, _
from tracker.wording.log import step_label
from ui.widgets import literal
from ui.window import Window


def install(window: Window) -> None:
    model, menus = window.model, window.menus

    def can_undo() -> bool:
        return bool(model.table.history.cursor or model.table.pause)

    def can_redo() -> bool:
        return model.table.history.cursor < len(model.table.history.steps)

    def name_the_steps() -> None:
        history, reader = model.table.history, model.rules.reader(model.table.state)
        last = step_label(history.steps[history.cursor - 1], reader) if history.cursor else ""
        last = _("the open questions") if model.table.pause else last
        following = step_label(history.steps[history.cursor], reader) if can_redo() else ""
        undo.setText(literal(_("Undo: {step}").format(step=last[:60]) if last else _("Undo")))
        redo.setText(literal(_("Redo: {step}").format(step=following[:60]) if following else _("Redo")))

    def look(direction: int) -> None:
        window.tabs.open(0)
        window.log.step_through(direction)

    undo = menus.add("edit", N_("Undo"), model.undo, "Ctrl+Z", enabled=can_undo)
    redo = menus.add("edit", N_("Redo"), model.redo, "Ctrl+Shift+Z", "Ctrl+Y", enabled=can_redo)
    for action in (undo, redo):
        action.setAutoRepeat(True)
    menus.add(
        "edit", N_("Undo and Forget Its Dice"), lambda: model.undo(forget_dice=True), "Ctrl+Alt+Z", enabled=can_undo
    )
    menus.separate("edit")
    menus.add("edit", N_("Look at an Earlier Moment"), lambda: look(-1), "PgUp").setAutoRepeat(True)
    menus.add("edit", N_("Look at a Later Moment"), lambda: look(1), "PgDown").setAutoRepeat(True)
    menus.add("edit", N_("Rewind to This Moment"), model.rewind, enabled=lambda: model.past is not None)
    model.changed.connect(name_the_steps)
    name_the_steps()
