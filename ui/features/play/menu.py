"""Playing a round: the Resolve key, choosing fighters, cards and targets by keyboard, and ending the fight."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.engine.hands import KEYS
from tracker.engine.rounds import EndFight, Withdraw
from tracker.engine.state import Declaration, ordered
from tracker.language import N_
from ui.features.play.resolve_key import ResolveKey
from ui.features.play.upkeep_keys import UpkeepKeys
from ui.forms.sides import side_menu
from ui.model import Model
from ui.panels.hand import key_of
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    model, menus = window.model, window.menus
    when = When(model)

    UpkeepKeys(window)
    resolve = ResolveKey(model)
    menus.add("fight/round", N_("Resolve"), resolve.press, "Space", enabled=when.fighting)
    menus.add(
        "fight/declare",
        N_("Pass"),
        window.turn_box.pass_turn,
        "P",
        enabled=lambda: when.fighting() and model.turn.waiting and not model.turn.commands,
        visible=lambda: model.rules.has_timer,
    )
    menus.add(
        "fight/declare",
        N_("Withdraw the Last Declaration"),
        partial(_withdraw, model),
        "Backspace",
        enabled=lambda: model.editable and _last_declaration(model),
    )
    menus.add("fight/prepare", N_("Title and House Rules…"), partial(_open_house_rules, window), enabled=when.editable)
    menus.submenu(
        "fight/prepare", N_("Sides"), partial(_fill_sides, window), lambda: model.editable and model.state.sides
    )
    menus.add("fight/prepare", N_("Add a Zone…"), window.map.add_zone, "Z", enabled=when.editable)
    menus.add("fight/end", N_("End the Fight"), lambda: model.do([EndFight()]), "Ctrl+E", enabled=when.fighting)

    for message, handler, keys in (
        (N_("Next fighter or target"), partial(_step, window, 1), ("Down", "Right")),
        (N_("Previous fighter or target"), partial(_step, window, -1), ("Up", "Left")),
        (N_("Select the next fighter too"), partial(_step, window, 1, extend=True), ("Shift+Down",)),
        (N_("Select the previous fighter too"), partial(_step, window, -1, extend=True), ("Shift+Up",)),
    ):
        menus.add(None, message, handler, *keys).setAutoRepeat(True)
    menus.add(None, N_("Play the card at the target"), partial(_confirm, window), "Return", "Enter")
    menus.add(None, N_("Put the card back, or return to the present"), partial(_escape, window), "Esc")
    for number in range(1, KEYS + 1):
        message = N_("Take a card by its number") if number < 10 else N_("Take a card after the ninth")
        menus.add(None, message, partial(window.hand.choose_number, number), key_of(number))
    menus.add(None, N_("Fold or unfold the selected fighter's copies"), window.roster.fold_selected, "F")


def _step(window: Window, direction: int, extend: bool = False) -> None:
    model, ids = window.model, window.roster.order
    if model.aiming.draft:
        model.aiming.cycle(direction)
    elif ids:
        index = ids.index(model.fighter.id) + direction if model.fighter else 0
        following = ids[index % len(ids)]
        others = [id_ for id_ in model.selection if id_ != following] if extend else []
        model.select([*others, following])


def _confirm(window: Window) -> None:
    aiming = window.model.aiming
    if aiming.draft:
        aiming.drop(aiming.target)
    elif window.notices.notice and window.notices.notice.anyway:
        window.notices.go_ahead()
    elif window.model.session.pause:
        window.model.advance()


def _escape(window: Window) -> None:
    model = window.model
    window.notices.dismiss()
    if model.aiming.draft:
        model.aiming.cancel()
    elif model.past is not None:
        model.show_past(None)
    elif window.tray.form:
        window.tray.close_form()
    else:
        model.select(model.selection[-1:])


def _last_declaration(model: Model) -> Declaration | None:
    """Return the selected fighter's latest declaration that is still open, or else anybody's."""
    waiting = [declaration for declaration in model.state.declarations.values() if not declaration.done]
    return max(waiting, key=lambda declaration: (declaration.who in model.selection, declaration.order), default=None)


def _withdraw(model: Model) -> None:
    if (declaration := _last_declaration(model)) and model.do([Withdraw(declaration=declaration.id)]):
        model.select([declaration.who])


def _fill_sides(window: Window, menu: QMenu) -> None:
    for side in ordered(window.model.state.sides):
        menu.addMenu(side_menu(menu, window.model, side, window.ask))


def _open_house_rules(window: Window) -> None:
    from ui.features.play.house_rules import HouseRules

    HouseRules(window, window.model).open()
