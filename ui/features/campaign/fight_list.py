"""A campaign's fights, the latest first: to open, to set aside, or if still open, to discard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tracker.campaign.data import Entry, with_undone
from tracker.language import _, pgettext
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.members import title_of
from ui.features.campaign.open_fights import ask_to_discard, open_fight
from ui.widgets.basics import button, column, row, tooltip


class FightList(QWidget):
    opened = Signal()

    def __init__(self, cast: CastModel) -> None:
        super().__init__()
        self._cast = cast
        self._fights: list[Entry] = []
        self.list = QListWidget()
        self.list.setAccessibleName(pgettext("list", "Fights"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._open = button(_("Open"), self._open_current)
        self._aside = button(_("Set aside"), self._set_aside)
        self._aside.setToolTip(tooltip(_("The cast is then as if the fight never took place.")))
        self.setLayout(column(self.list, row(self._open, self._aside)))
        self.list.itemDoubleClicked.connect(self._open_current)
        self.list.currentRowChanged.connect(self._offer)
        cast.changed.connect(self._show)
        self._show()

    @property
    def _current(self) -> Entry | None:
        at = self.list.currentRow()
        return self._fights[at] if 0 <= at < len(self._fights) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_current()
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        current = self._current
        self._fights = sorted(self._cast.file.content.fights, key=lambda fight: fight.open)[::-1]
        self.list.clear()
        for fight in self._fights:
            note = _("set aside") if fight.undone else _("not finished") if fight.open else ""
            heading = " · ".join(filter(None, (title_of(fight), note, fight.at[:16].replace("T", " "))))
            names = ", ".join(map(self._cast.table.state.name_of, fight.members))
            item = QListWidgetItem(f"{heading}\n{names}", self.list)
            item.setToolTip(tooltip(heading, names))
            if not fight.counts:
                item.setForeground(self._cast.theme.colour("dim" if fight.undone else "good"))
        ids = [fight.id for fight in self._fights]
        self.list.setCurrentRow(ids.index(current.id) if current and current.id in ids else -1)
        self._offer()

    def _offer(self) -> None:
        fight = self._current
        self._open.setEnabled(fight is not None)
        self._aside.setEnabled(fight is not None)
        if fight and fight.undone:
            self._aside.setText(_("Count it again"))
        else:
            self._aside.setText(_("Discard…") if fight and fight.open else _("Set aside"))
        self._aside.setAccessibleName(self._aside.text())

    def _open_current(self) -> None:
        def go(fight: Entry) -> None:
            open_fight(self._cast.window, fight)
            self.opened.emit()

        if fight := self._current:
            self._cast.attempt(lambda: go(fight))

    def _set_aside(self) -> None:
        cast = self._cast
        fight = self._current
        if fight and fight.open and not fight.undone:
            ask_to_discard(self, cast.window, cast.file, fight, cast.reload)
        elif fight:
            cast.change(lambda campaign: with_undone(campaign, fight.id, not fight.undone))
