"""Letting time pass for a whole cast, in a game that has a calendar."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.campaign.file import CampaignFile
from tracker.engine.ruleset import Rules
from ui.forms.game_widgets import game_module
from ui.widgets.theme import Theme


def has_calendar(rules: Rules) -> bool:
    return game_module(rules.id, "time_passing") is not None


def open_time(parent: QWidget, theme: Theme, file: CampaignFile, done: Callable[[], object]) -> None:
    """Open the game's own dialog. `done` runs once the time has passed, and the campaign is saved."""
    if module := game_module(file.rules.id, "time_passing"):
        module.TimeDialog(parent, theme, file, done).open()
