"""The campaign that the cast's window shows, and the one door through which its parts change it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PySide6.QtCore import QObject, Signal

from tracker.campaign.data import Campaign
from tracker.campaign.file import CampaignFile
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card
from tracker.errors import InputError
from tracker.importing.cast_table import CastTable
from tracker.importing.known_cards import known_cards
from tracker.library.file import Library
from ui.shell.window import Window


class CastModel(QObject):
    """A campaign's file with its table, and the members who are picked for each side of the next fight."""

    changed = Signal()
    picks_changed = Signal()
    told = Signal(str, bool)  # a message, and whether it is about a fault

    def __init__(self, window: Window, file: CampaignFile, parent: QObject) -> None:
        super().__init__(parent)
        self.window = window
        self.theme = window.model.theme
        self.file = file
        self.table = CastTable(file.rules, file.content)
        self.picks: dict[str, int] = {}  # each member's side, counting from 0
        self.side_count = 2
        self.picks_are_offered = False  # everyone is picked, and the GM has not touched that

    @property
    def rules(self) -> Rules:
        return self.file.rules

    @cached_property
    def library_cards(self) -> list[Card]:
        return known_cards(self.rules, Library(self.rules).data)

    def require(self, edit: Callable[[Campaign], Campaign], done: str = "") -> None:
        """Change the campaign and say `done`, or raise InputError."""
        self.file.change(edit)
        self.reload()
        self.tell(done)

    def change(self, edit: Callable[[Campaign], Campaign], done: str = "") -> None:
        """Change the campaign, or else say why not."""
        self.attempt(lambda: self.require(edit, done))

    def attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except InputError as error:
            self.warn(str(error))

    def tell(self, text: str) -> None:
        self.told.emit(text, False)

    def warn(self, text: str) -> None:
        self.told.emit(text, True)

    def reload(self) -> None:
        """Show the file's present content. Whoever has just died, retired or gone is no longer picked."""
        old, new = self.table, CastTable(self.rules, self.file.content)
        self.table = new
        self.picks = {
            id_: side
            for id_, side in self.picks.items()
            if id_ in new.state.fighters and (new.is_active(id_) or not old.is_active(id_))
        }
        if self.picks_are_offered:
            self.offer_everyone()
        self.changed.emit()
        self.picks_changed.emit()

    def pick(self, members: Sequence[str], side: int | None) -> None:
        """Put members on a side, or with None on none."""
        self.picks_are_offered = False
        for id_ in members:
            self.picks.pop(id_, None)
            if side is not None:
                self.picks[id_] = side
        self.picks_changed.emit()

    def offer_everyone(self) -> None:
        self.picks = dict.fromkeys(self.table.active, 0)
        self.picks_are_offered = True

    def picked(self, side: int) -> list[str]:
        return [id_ for id_, own in self.picks.items() if own == side]
