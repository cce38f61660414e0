"""The menu entries that only Masquerade has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tracker.language import N_, _
from tracker.masquerade.commands import GrantAction, Resort
from ui.menus import MenuName
from ui.widgets import button, column, label, with_role
from ui.window import Window


def install(window: Window) -> None:
    model = window.model

    def playing() -> bool:
        return model.rules.id == "masquerade"

    def editable() -> bool:
        return model.editable

    def in_progress() -> bool:
        return model.editable and not model.state.clock.ended

    def chosen() -> bool:
        return in_progress() and model.fighter is not None

    def ended() -> bool:
        return playing() and model.editable and model.state.clock.ended

    def add(menu: MenuName, message: str, handler: Callable[[], object], on: Callable[[], bool], *keys: str) -> None:
        window.menus.add(menu, message, handler, *keys, enabled=on, visible=playing)

    add("fighter", N_("Bonus or Penalty…"), partial(_bonus, window), chosen, "N")
    add(
        "fighter",
        N_("Extra Action"),
        lambda: model.play([GrantAction(who=id_) for id_ in model.selection]),
        chosen,
        "X",
    )
    add("fight", N_("Re-sort Initiative"), lambda: model.play([Resort()]), in_progress)
    add("fight", N_("Damage Table…"), partial(_damage_table, window), editable)
    add("fight", N_("Healing and Downtime…"), partial(_aftermath, window), ended, "Ctrl+J")

    # After the fight it stands where the timer stood.
    heal = button(_("Healing and Downtime…"), partial(_aftermath, window), "primary")
    heal.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    offer = with_role(QFrame(), "panel")
    offer.setLayout(
        column(label(_("Wounds can be healed, and time can pass."), "dim", wrap=True), None, heal, margin=7)
    )
    window.top.insertWidget(1, offer)
    offer.setVisible(ended())
    model.changed.connect(lambda: offer.setVisible(ended()))


def _bonus(window: Window) -> None:
    from ui.games.masquerade.forms import BonusForm

    window.ask(BonusForm(window.model))


def _damage_table(window: Window) -> None:
    from ui.games.masquerade.damage_table import DamageTable

    DamageTable(window, window.model).open()


def _aftermath(window: Window) -> None:
    from ui.games.masquerade.aftermath import Aftermath

    view = next((each for each in window.findChildren(Aftermath) if each.isVisible()), None)
    view = view or Aftermath(window, window.model)
    view.show()
    view.raise_()
    view.activateWindow()
