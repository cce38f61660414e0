"""The menu entries for the order line, a pasted round, repeating the last round, and the list of keys."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from tracker.engine.questions import Roll
from tracker.engine.rounds import BeginRound
from tracker.engine.state import ordered
from tracker.language import N_, _, ngettext
from tracker.wording.verdicts import is_reminder
from ui.features.orders.order_line import OrderLine
from ui.model import Model
from ui.shell.editing_keys import EditingKeys
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import button, literal


def install(window: Window) -> None:
    model = window.model
    menus = window.menus
    when = When(window.model)
    available = when.game_has("orders")
    line = OrderLine(model, menus, window)
    line.round_pasted.connect(partial(_draft, window))
    window.side.addWidget(line)
    window.carried.append(line)
    menus.follow(line.setVisible, available)
    EditingKeys(window)

    def can_repeat() -> bool:
        clock = model.state.clock
        played_out = clock.beat is not None and _round_is_over(model)
        return available() and when.fighting() and not model.session.pause and (clock.round > 1 or played_out)

    def repeat_all() -> None:
        _repeat(model, model.state.fighters)

    with menus.shown_while(available):
        menus.add("fight/declare", N_("Type an Order"), line.begin, "Ctrl+K")
        menus.add(
            "fight/declare",
            N_("Paste a Round of Orders…"),
            partial(_paste, window),
            "Ctrl+Shift+V",
            enabled=when.unfinished,
        )
        menus.add(
            "fight/declare",
            N_("Open the Orders in Doubt…"),
            lambda: _draft(window, ""),
            visible=lambda: model.session.orders_in_doubt,
            enabled=when.unfinished,
        )
        repeating = menus.submenu("fight/declare", N_("Repeat"), enabled=can_repeat)
        everyone = menus.add(repeating, N_("Repeat Last Round"), repeat_all, "R", enabled=can_repeat)
        repeating.aboutToShow.connect(partial(_fill_sides, model, repeating, everyone))
        menus.add(
            "fighter/declare",
            N_("Repeat for the Selected"),
            lambda: _repeat(model, model.selection),
            "Shift+R",
            enabled=lambda: model.selection and can_repeat(),
        )
    menus.add(
        "fight/round",
        N_("Roll Out the Round"),
        partial(_roll_out, window),
        "Ctrl+Enter",
        "Ctrl+Return",
        enabled=when.fighting,
    )
    menus.add("help/keys", N_("Keys and Orders"), partial(_list_keys, window), "F1")

    again = button(_("Repeat last round · R"), repeat_all)
    again.setEnabled(can_repeat())
    window.turn_box.add_button(again, available)
    model.changed.connect(lambda: again.setEnabled(can_repeat()))
    _follow_orders_in_doubt(window)


def _round_is_over(model: Model) -> bool:
    return any(isinstance(command, BeginRound) for command in model.turn.commands[:1])


def _repeat(model: Model, who: Iterable[str]) -> None:
    from tracker.orders.plan import AmbiguousOrder, Plan
    from tracker.orders.repeat import repeat

    plan = Plan(model.rules, model.state)
    try:
        repeat(plan, model.session.history.effective, tuple(who))
    except AmbiguousOrder as doubt:
        model.notify(doubt.message)
    else:
        if model.play(plan.commands) and plan.notes:
            notes = plan.notes[:5]
            if len(plan.notes) > 5:
                notes.append("…")
            model.notify("\n".join(notes))


def _fill_sides(model: Model, menu: QMenu, everyone: QAction) -> None:
    menu.clear()  # it deletes only the sides' actions: the window owns the other
    menu.addAction(everyone)
    menu.addSeparator()
    for side in ordered(model.state.sides):
        members = [fighter.id for fighter in model.roster() if fighter.side == side.id]
        menu.addAction(literal(side.name), partial(_repeat, model, members))


def _roll_out(window: Window) -> None:
    """Confirm what is asked now, then resolve with the program's dice up to a ruling, a reminder or the round's end."""
    model, session = window.model, window.model.session
    round_ = max(1, model.state.clock.round)
    shown = session.pause
    while model.state.clock.round <= round_:
        before = (session.pause, session.history.cursor)
        done = len(session.history.effective)
        if session.pause:
            if session.pause is not shown and not all(
                isinstance(question, Roll) for question in session.pause.questions
            ):
                return
            window.tray.questions.confirm.click()
        elif model.state.clock.round and _round_is_over(model):
            return
        else:
            model.advance()
        events = (event for step in session.history.effective[done:] for event in step.events)
        reminded = any(is_reminder(session.state, event.reminder) for event in events)
        if reminded or before == (session.pause, session.history.cursor):
            return


def _paste(window: Window) -> None:
    _draft(window, QGuiApplication.clipboard().text())


def _draft(window: Window, text: str) -> None:
    from ui.features.orders.order_draft import DraftDialog

    DraftDialog(window, window.model, text).open()


def _follow_orders_in_doubt(window: Window) -> None:
    """Keep a banner up while the fight has lines that were left out of an accepted draft."""
    model = window.model
    shown = 0

    def refresh() -> None:
        nonlocal shown
        count = len(model.session.orders_in_doubt)
        if count == shown:
            return
        shown = count
        text = ngettext("{count} pasted order is still in doubt.", "{count} pasted orders are still in doubt.", count)
        choices: list[tuple[str, Callable[[], object]]] = [
            (_("Open"), partial(_draft, window, "")),
            (_("Discard"), lambda: model.session.keep_orders_in_doubt(())),
        ]
        window.banner("orders in doubt", text.format(count=count) if count else "", choices)
        window.menus.refresh()

    model.changed.connect(refresh)
    refresh()


def _list_keys(window: Window) -> None:
    from ui.features.orders.key_list import KeyList

    KeyList(window, window.menus, window.model).open()
