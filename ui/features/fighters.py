"""The Fighter menu and the sheet: what the GM does to fighters by hand, in any game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.edits import MoveToken, RemoveFighter, SetValue
from tracker.engine.state import Place, ordered
from tracker.language import N_, _
from ui.editors.fighters import AddFighterForm, CopiesForm, HealForm, TagForm
from ui.forms import Form
from ui.games import widgets_of
from ui.model import Model
from ui.widgets import literal
from ui.window import Window


def install(window: Window) -> None:
    model, menus = window.model, window.menus
    sheet = window.tabs.add(_("Sheet"), partial(_sheet, model))

    def chosen() -> bool:
        return model.editable and model.fighter is not None

    def form(message: str, make: Callable[[Model], Form], key: str) -> None:
        menus.add("fighter", message, lambda: window.ask(make(model)), key, enabled=chosen)

    def flag(message: str, path: str) -> None:
        def is_set() -> bool:
            return bool(getattr(model.fighter, path, False))

        def flip() -> None:
            model.do(SetValue(subject=who, field=path, value=not is_set()) for who in model.selection)

        menus.add("fighter", message, flip, enabled=chosen, checked=is_set)

    menus.add(
        "fighter", N_("Add a Fighter…"), lambda: window.ask(AddFighterForm(model)), "A", enabled=lambda: model.editable
    )
    form(N_("Add Copies…"), lambda model: CopiesForm(model, model.state.fighters[model.selection[-1]]), "C")
    menus.separate("fighter")
    form(N_("Deal Damage or an Effect…"), lambda model: widgets_of(model.rules).harm(model), "D")
    form(N_("Heal…"), HealForm, "H")
    form(N_("Tag…"), TagForm, "T")
    form(N_("Improvise…"), lambda model: widgets_of(model.rules).improvise(model), "I")
    menus.submenu("fighter", N_("Move To"), partial(_fill_places, model))
    menus.add("fighter", N_("Open the Sheet"), lambda: window.tabs.open(sheet).setFocus(), "S")
    menus.separate("fighter")
    flag(N_("Fled"), "fled")
    flag(N_("Hidden from the players"), "hidden")
    menus.add(
        "fighter",
        N_("Remove"),
        lambda: model.do(RemoveFighter(who=who) for who in model.selection),
        "Del",
        enabled=chosen,
    )
    menus.separate("fighter")
    menus.add("view", N_("Show the Log"), partial(window.tabs.open, 0), "L")


def _sheet(model: Model) -> QWidget:
    from ui.panels.sheet import Sheet

    return Sheet(model)


def _fill_places(model: Model, menu: QMenu) -> None:
    def move(place: Place) -> None:
        model.do(MoveToken(who=who, place=place) for who in model.selection)

    for zone in ordered(model.state.zones):
        for place in (Place(zone.id), Place(zone.id, air=True))[: 1 + model.rules.has_air]:
            menu.addAction(literal(model.state.place_name(place)), partial(move, place))
