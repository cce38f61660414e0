"""The menu entries that only Forged has."""

from collections.abc import Callable
from functools import partial

from tracker.games.forged.rules.fighter import Fighter
from tracker.language import N_
from ui.shell.menus import Condition
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    model = window.model
    when = When(model)

    def can_load() -> bool:
        return when.selected_in_fight() and isinstance(model.fighter, Fighter) and bool(model.fighter.sheet.baggage)

    def can_grow() -> bool:
        return model.editable and when.has_fighters()

    def add(place: str, message: str, handler: Callable[[], object], enabled: Condition, *keys: str) -> None:
        window.menus.add(place, message, handler, *keys, enabled=enabled)

    add("fighter/change", N_("Give or Spend AP…"), partial(_open_form, window, load=False), when.selected_in_fight, "O")
    add("fighter/declare", N_("Load the Slots…"), partial(_open_form, window, load=True), can_load)
    add("fighter/sheet", N_("Give a New Card…"), partial(_give, window, consumable=False), when.selected)
    add("fighter/sheet", N_("Give a New Consumable…"), partial(_give, window, consumable=True), when.selected)
    add("fight/end", N_("Growth…"), partial(_open_growth, window), can_grow, "Ctrl+G")
    window.menus.add(None, N_("Open or close the baggage"), window.hand.reserve.click, "B")


def _open_form(window: Window, load: bool) -> None:
    from ui.games.forged.forms import ApForm, LoadForm

    model = window.model
    assert isinstance(model.fighter, Fighter)
    window.ask(LoadForm(model, model.fighter) if load else ApForm(model, model.fighter))


def _give(window: Window, consumable: bool) -> None:
    from ui.games.forged.belongings import give_new

    give_new(window, window.model, consumable)


def _open_growth(window: Window) -> None:
    from ui.games.forged.growth import GrowthDialog

    GrowthDialog(window, window.model).open()
