"""Campaigns: the menu entries, and noticing that a fight has ended."""

from functools import cache, partial
from typing import TYPE_CHECKING

from tracker.language import N_
from ui.shell.when import When
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.features.campaign.sync import CampaignSync


def install(window: Window) -> None:
    model = window.model
    available = When(model).game_has("library")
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
        if (before or was_ended) and available():
            sync().follow(just_ended=not before)
        note()

    def note() -> None:
        if (model.session.state.campaign or was_ended) and available():
            sync().note()

    with window.menus.shown_while(available):
        window.menus.add(
            "library/campaign", N_("Campaigns and the Next Fight…"), lambda: _open_campaigns(window), "Ctrl+M"
        )
        window.menus.add(
            "library/campaign",
            N_("Write Back to the Campaign…"),
            lambda: sync().review(),
            enabled=lambda: model.session.state.clock.ended,
        )
    window.campaigns_wanted.connect(partial(_open_campaigns, window))
    window.windowTitleChanged.connect(note)  # saving gives the fight a file, and the window its name
    model.loaded.connect(loaded)
    model.changed.connect(changed)
    changed()


def _open_campaigns(window: Window, chosen: str = "") -> None:
    from ui.features.campaign.overview import CampaignDialog

    CampaignDialog(window, chosen).open()
