"""The menu entries that only Forged has."""

from functools import partial

from tracker.forged.state import Fighter
from tracker.language import N_
from ui.window import Window


def install(window: Window) -> None:
    model = window.model

    def playing() -> bool:
        return model.rules.id == "forged"

    def chosen() -> Fighter | None:
        return model.fighter if model.editable and isinstance(model.fighter, Fighter) else None

    def ask(load: bool) -> None:
        from ui.games.forged.forms import ApForm, LoadForm

        if fighter := chosen():
            window.ask(LoadForm(model, fighter) if load else ApForm(model, fighter))

    def give(consumable: bool) -> None:
        from ui.games.forged.belongings import give_new

        give_new(window, model, consumable)

    window.menus.add("fighter", N_("Give or Spend AP…"), lambda: ask(load=False), "O", enabled=chosen, visible=playing)
    window.menus.add("fighter", N_("Load the Slots…"), lambda: ask(load=True), enabled=chosen, visible=playing)
    for message, consumable in ((N_("Give a New Card…"), False), (N_("Give a New Consumable…"), True)):
        window.menus.add("fighter", message, partial(give, consumable), enabled=chosen, visible=playing)
