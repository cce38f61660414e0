"""Campaigns: the menu entries, and noticing that a fight has ended."""

from functools import cache
from typing import TYPE_CHECKING

from tracker.language import N_
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.features.campaign.sync import CampaignSync


def install(window: Window) -> None:
    model = window.model
    was_ended = model.session.state.clock.ended

    @cache
    def sync() -> "CampaignSync":
        from ui.features.campaign.sync import CampaignSync

        return CampaignSync(window)

    def loaded() -> None:
        nonlocal was_ended
        was_ended = model.session.state.clock.ended
        window.banner("campaign", "")
        window.banner("party", "")

    def changed() -> None:
        nonlocal was_ended
        before, was_ended = was_ended, model.session.state.clock.ended
        if before or was_ended:
            sync().follow(just_ended=not before)

    window.menus.add("library/campaign", N_("Campaigns and the Next Fight…"), lambda: open_campaigns(window), "Ctrl+M")
    window.menus.add(
        "library/campaign",
        N_("Write Back to the Campaign…"),
        lambda: sync().review(),
        enabled=lambda: model.session.state.clock.ended,
    )
    model.loaded.connect(loaded)
    model.changed.connect(changed)
    changed()


def open_campaigns(window: Window, chosen: str = "") -> None:
    from ui.features.campaign.overview import CampaignDialog

    CampaignDialog(window, chosen).open()
