"""The menu entries that only Masquerade has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tracker.engine.state import Declaration
from tracker.games.masquerade.rules.commands import GrantAction, SortInitiative
from tracker.language import N_, _
from ui.model.aiming import OtherUse, Target
from ui.shell.menus import Condition
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import button, column, label, with_role


def install(window: Window) -> None:
    model = window.model
    when = When(model)
    playing = when.playing("masquerade")

    def ended() -> bool:
        return playing() and model.editable and model.state.clock.ended

    def add(place: str, message: str, handler: Callable[[], object], enabled: Condition, *keys: str) -> None:
        window.menus.add(place, message, handler, *keys, enabled=enabled)

    def holds_certificate() -> bool:
        state = model.state
        hands = (state.fighters[id_].sheet.cards for id_ in model.selection if id_ in state.fighters)
        return when.selected() and any(state.cards[id_].unique for hand in hands for id_ in hand)

    def grant_action() -> None:
        model.play([GrantAction(who=id_) for id_ in model.selection])

    def hand_over(draft: Declaration, target: Target, shifted: bool) -> OtherUse | None:
        card = model.state.cards.get(draft.card)
        if not (playing() and card and card.unique):
            return None
        from ui.games.masquerade.handing import from_the_hand

        return from_the_hand(model, draft, target, shifted)

    model.aiming.other_uses.append(hand_over)
    add("fighter/change", N_("Bonus or Penalty…"), partial(_open_bonus, window), when.selected_in_fight, "N")
    window.menus.add(
        "fighter/change",
        N_("Hand Over or Loot…"),
        partial(_open_hand_over, window),
        "G",
        enabled=holds_certificate,
        visible=lambda: playing() and any(card.unique for card in model.state.cards.values()),
    )
    add("fighter/declare", N_("Extra Action"), grant_action, when.selected_in_fight, "X")
    add("fight/round", N_("Re-sort Initiative"), lambda: model.play([SortInitiative()]), when.fighting)
    add("fight/prepare", N_("Damage Table…"), partial(_open_damage_table, window), when.editable)
    add("fight/end", N_("Healing and Downtime…"), partial(_open_aftermath, window), ended, "Ctrl+J")

    # After the fight, this panel takes the timer's place.
    heal = button(_("Healing and Downtime…"), partial(_open_aftermath, window), "primary")
    heal.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    panel = with_role(QFrame(), "panel")
    panel.setLayout(
        column(label(_("Wounds can be healed, and time can pass."), "dim", wrap=True), None, heal, margin=7)
    )
    window.top.insertWidget(1, panel)
    panel.setVisible(ended())
    model.changed.connect(lambda: panel.setVisible(ended()))


def _open_bonus(window: Window) -> None:
    from ui.games.masquerade.forms import BonusForm

    window.ask(BonusForm(window.model))


def _open_hand_over(window: Window) -> None:
    from ui.games.masquerade.handing import HandOverForm

    window.ask(HandOverForm(window.model))


def _open_damage_table(window: Window) -> None:
    from ui.games.masquerade.damage_table import DamageTable

    DamageTable(window, window.model).open()


def _open_aftermath(window: Window) -> None:
    from ui.games.masquerade.aftermath import Aftermath

    dialog = next((child for child in window.findChildren(Aftermath) if child.isVisible()), None)
    dialog = dialog or Aftermath(window, window.model)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
