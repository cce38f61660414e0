"""Campaigns: the menu entries, and noticing that a fight has ended."""

from functools import cache
from typing import TYPE_CHECKING

from tracker.language import N_
from ui.shell.when import When
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.features.campaign.sync import CampaignSync
    from ui.features.importing.dialog import ImportDialog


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
        is_in_use = sync.cache_info().currsize  # its strip may have to go
        if is_in_use or ((model.session.state.campaign or was_ended) and available()):
            sync().note()

    def open_cast(chosen: str = "") -> None:
        from ui.features.campaign.cast_window import CastWindow

        dialog = CastWindow(window, chosen)
        dialog.finished.connect(lambda: sync().show_open_fights())
        dialog.open()

    def import_cast(dialog: "ImportDialog") -> None:
        from ui.features.campaign.cast_import import continue_in_cast

        continue_in_cast(window, dialog)

    with window.menus.shown_while(available):
        window.menus.add("library/campaign", N_("Campaigns and the Next Fight…"), open_cast, "Ctrl+M")
        window.menus.add(
            "library/campaign",
            N_("The Next Open Fight"),
            lambda: sync().strip.step(1),
            "Ctrl+Tab",
            visible=lambda: model.session.state.campaign,
        )
        window.menus.add(
            "library/campaign",
            N_("Write Back to the Campaign…"),
            lambda: sync().review(),
            enabled=lambda: model.session.state.clock.ended,
        )
    window.campaigns_wanted.connect(open_cast)
    window.cast_import_wanted.connect(import_cast)
    window.windowTitleChanged.connect(note)  # saving gives the fight a file, and the window its name
    model.loaded.connect(loaded)
    model.changed.connect(changed)
    changed()
