"""Campaigns: the menu entries, and noticing that a fight has ended."""

from functools import cache
from typing import TYPE_CHECKING

from tracker.language import N_
from ui.window import Window

if TYPE_CHECKING:
    from ui.campaign.chronicler import Chronicler


def install(window: Window) -> None:
    model = window.model
    was_ended = model.table.state.clock.ended

    @cache
    def chronicler() -> "Chronicler":
        from ui.campaign.chronicler import Chronicler

        return Chronicler(window)

    def loaded() -> None:
        nonlocal was_ended
        was_ended = model.table.state.clock.ended
        window.banner("campaign", "")
        window.banner("party", "")

    def changed() -> None:
        nonlocal was_ended
        before, was_ended = was_ended, model.table.state.clock.ended
        if before or was_ended:
            chronicler().follow(just_ended=not before)

    window.menus.add("library/campaign", N_("Campaigns and the Next Fight…"), lambda: open_campaigns(window), "Ctrl+M")
    window.menus.add(
        "library/campaign",
        N_("Write Back to the Campaign…"),
        lambda: chronicler().review(),
        enabled=lambda: model.table.state.clock.ended,
    )
    model.loaded.connect(loaded)
    model.changed.connect(changed)
    changed()


def open_campaigns(window: Window, chosen: str = "") -> None:
    from ui.campaign.overview import CampaignDialog

    CampaignDialog(window, chosen).open()
