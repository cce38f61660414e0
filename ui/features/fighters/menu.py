"""The Fighter menu and the sheet: what the GM does to fighters by hand, in any game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.edits import MoveToken, RemoveFighter, SetValue
from tracker.engine.state import Place
from tracker.language import N_, _
from ui.forms.conditions import TagForm
from ui.forms.fighters import AddFighterForm, CopiesForm, HealForm
from ui.forms.form import Form
from ui.forms.game_widgets import widgets_of
from ui.model import Model
from ui.shell.menus import Condition
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import literal


def install(window: Window) -> None:
    model, menus = window.model, window.menus
    when = When(model)
    sheet = window.tabs.add(_("Sheet"), partial(_make_sheet, model))
    window.centre.offer_sheet(sheet)

    def add_form(place: str, message: str, make: Callable[[Model], Form], key: str, enabled: Condition) -> None:
        menus.add(place, message, lambda: window.ask(make(model)), key, enabled=enabled)

    def copies(model: Model) -> Form:
        return CopiesForm(model, model.state.fighters[model.selection[-1]])

    def add_flag(message: str, path: str) -> None:
        def is_set() -> bool:
            return bool(getattr(model.fighter, path, False))

        def flip() -> None:
            model.do(SetValue(subject=who, field=path, value=not is_set()) for who in model.selection)

        menus.add("fighter/leave", message, flip, enabled=when.selected, checked=is_set)

    add_form("fighter/add", N_("Add a Fighter…"), AddFighterForm, "A", when.editable)
    add_form("fighter/add", N_("Add Copies…"), copies, "C", when.selected)
    add_form(
        "fighter/change",
        N_("Deal Damage or an Effect…"),
        lambda model: widgets_of(model.rules).harm(model),
        "D",
        when.selected,
    )
    add_form("fighter/change", N_("Heal…"), HealForm, "H", when.selected)
    add_form("fighter/change", N_("Condition or Tag…"), TagForm, "T", when.selected)
    menus.submenu(
        "fighter/change", N_("Move To"), partial(_fill_places, model), lambda: when.selected() and when.has_zones()
    )
    menus.add(
        "fighter/declare",
        N_("Improvise…"),
        window.hand.improvise,
        "I",
        enabled=when.selected_in_fight,
        visible=lambda: model.rules.improvises,
    )
    menus.add(
        "fighter/sheet",
        N_("Open the Sheet"),
        lambda: window.tabs.open(sheet).setFocus(),
        "S",
        enabled=lambda: model.selection,
    )
    add_flag(N_("Fled"), "fled")
    add_flag(N_("Hidden from the Players"), "hidden")
    menus.add(
        "fighter/leave",
        N_("Remove"),
        lambda: model.do(RemoveFighter(who=who) for who in model.selection),
        "Del",
        enabled=when.selected,
    )


def _make_sheet(model: Model) -> QWidget:
    from ui.panels.sheet import Sheet

    return Sheet(model)


def _fill_places(model: Model, menu: QMenu) -> None:
    def move(place: Place) -> None:
        model.do(MoveToken(who=who, place=place) for who in model.selection)

    for place in model.state.places(model.rules.has_air):
        menu.addAction(literal(model.state.place_name(place)), partial(move, place))
