"""Going from one of a campaign's fights to another, and the strip of those that are open."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar, QWidget

from tracker.campaign.data import Entry, without_entry
from tracker.campaign.encounters import file_of, last_copy
from tracker.campaign.file import CampaignFile
from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.errors import InputError
from tracker.language import _
from tracker.session import Session
from tracker.storage.backups import Backups
from tracker.storage.document import Document
from ui.features.campaign.members import title_of
from ui.features.files.controller import DocumentController
from ui.shell.window import Window
from ui.widgets.basics import button, column, label, literal, row, tooltip
from ui.widgets.dialogs import Dialog
from ui.widgets.file_dialogs import recent
from ui.widgets.keys import with_key_names


def open_fight(window: Window, fight: Entry) -> None:
    """Put a campaign's fight in the window: as it was left, or from its own file, or else from its last backup."""
    documents = window.kept[DocumentController]
    if fight.id == window.model.session.state.id or documents.return_to(fight.id):
        return
    path = file_of(fight)
    copy = None if path else last_copy(fight.id)
    if copy:
        own = (path for path in recent() if Backups.of(path).folder == copy.backup.path.parent and path.exists())
        path = next(own, None)
    if path:
        documents.open(path, with_unsaved_play=fight.open)
    elif copy:
        documents.restore(copy)
    else:
        text = _("“{title}” has no copy on this computer: it was never played, or its file is elsewhere.")
        raise InputError(text.format(title=title_of(fight)))


def ask_to_discard(
    parent: QWidget, window: Window, file: CampaignFile, fight: Entry, done: Callable[[], object]
) -> None:
    """Ask, and take an open fight out of its campaign. If it is in the window, another takes its place."""

    def discard() -> None:
        file.change(lambda campaign: without_entry(campaign, fight.id))
        if fight.id == window.model.session.state.id:
            _leave(window, file)
        done()

    question = _("Discard “{title}”? Nothing of it reaches the cast. It stays under File ▸ Restore.")
    words = label(question.format(title=title_of(fight)), wrap=True)
    Dialog(parent, _("Open fights"), column(words), discard, _("Discard")).open()


def _leave(window: Window, file: CampaignFile) -> None:
    for other in file.content.open_fights:
        with suppress(InputError):
            open_fight(window, other)
            return
    window.kept[DocumentController].take(Document(Session(file.rules, History(file.rules.new_state(new_id())))))


class FightStrip(QWidget):
    """A tab for each open fight of the campaign. It is hidden unless there is another fight to go to."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._file: CampaignFile | None = None
        self._fights: list[Entry] = []
        self.tabs = QTabBar(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setAccessibleName(_("Open fights"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(self._go_to, Qt.ConnectionType.QueuedConnection)
        self._discard = button(_("discard…"), self._discard_current, "small")
        self._discard.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        caption = label(with_key_names(_("Open fights · Ctrl+Tab")), "dim")
        self.setLayout(row(caption, self.tabs, None, self._discard, spacing=10))
        self.hide()

    def show_fights(self, file: CampaignFile | None) -> None:
        self._file = file
        here = self._window.model.session.state.id
        fights = file.content.fights if file else []
        self._fights = [fight for fight in fights if (fight.open and not fight.undone) or fight.id == here]
        ids = [fight.id for fight in self._fights]
        with QSignalBlocker(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for index, fight in enumerate(self._fights):
                self.tabs.addTab(literal(title_of(fight)))
                self.tabs.setTabToolTip(index, tooltip(title_of(fight), fight.at[11:16]))
            self.tabs.setCurrentIndex(ids.index(here) if here in ids else -1)
        self._discard.setVisible(any(fight.open and fight.id == here for fight in self._fights))
        self.setVisible(here in ids and len(ids) > 1)

    def step(self, by: int) -> None:
        if not self.isHidden():
            self._go_to((self.tabs.currentIndex() + by) % len(self._fights))

    def _go_to(self, index: int) -> None:
        try:
            open_fight(self._window, self._fights[index])
        except InputError as error:
            self._window.model.notify(str(error))
        self.show_fights(self._file)

    def _discard_current(self) -> None:
        assert self._file
        fight = self._fights[self.tabs.currentIndex()]
        ask_to_discard(self._window, self._window, self._file, fight, partial(self.show_fights, self._file))
