"""File ▸ Restore: the backups of every fight, with a summary of the one that is chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.language import N_, _, ngettext
from tracker.storage.recovery import EncounterBackup, encounter_backups
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog
from ui.widgets.file_dialogs import when
from ui.widgets.theme import Theme

_REASONS = {
    "saved": N_("as in its file"),
    "auto": N_("during play"),
    "closed": N_("left unsaved"),
    "redo": N_("before undone steps were dropped"),
    "replaced": N_("before the file was replaced"),
    "migrated": N_("in an older format"),
}
_MOST_NAMED = 8


class Restore(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, restore: Callable[[EncounterBackup], object]) -> None:
        self._copies = encounter_backups()
        self.list = QTreeWidget()
        self.list.setAccessibleName(_("Backups"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAllColumnsShowFocus(True)
        self.list.setAlternatingRowColors(True)
        self.list.setHeaderLabels([_("Fight"), _("Round"), _("Time"), _("Copy made")])
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setMinimumSectionSize(theme.px(70))
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for copy in self._copies:
            why = _(_REASONS.get(copy.backup.reason, ""))
            QTreeWidgetItem(self.list, [copy.name or _("Untitled"), str(copy.round), when(copy.backup.time), why])
        self.about = label(_("There are no backups yet. They are made as you play and save."), wrap=True)
        self.about.setMinimumHeight(3 * self.about.fontMetrics().lineSpacing())
        note = label(_("The open fight is backed up first, and no file changes until you save."), "dim", wrap=True)
        body = column(self.list, self.about, note)
        body.setStretch(0, 1)
        super().__init__(parent, _("Restore a Backup"), body, lambda: restore(self._chosen()), _("Restore"))
        width, height = (720, 440) if self._copies else (480, 120)
        self.resize_scaled(theme, width, height)
        for widget in (self.list, note):
            widget.setHidden(not self._copies)
        self.ok.setEnabled(False)
        self.list.currentItemChanged.connect(self._describe_chosen)
        self.list.itemDoubleClicked.connect(lambda: self.ok.click())
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.list.setFocus()

    def _chosen(self) -> EncounterBackup:
        return self._copies[self.list.currentIndex().row()]

    def _describe_chosen(self) -> None:
        try:
            session = self._chosen().load()
        except InputError as error:
            self.about.setText(str(error))
            self.ok.setEnabled(False)
            return
        rules, state = session.rules, session.state
        count = session.history.cursor
        fighters = ordered(state.fighters)
        statuses = ((fighter.name, rules.status(state, fighter)) for fighter in fighters[:_MOST_NAMED])
        named = [f"{name} {status.bar.text or status.word}" for name, status in statuses]
        if len(fighters) > _MOST_NAMED:
            named.append("…")
        steps = ngettext("{count} step", "{count} steps", count).format(count=count)
        self.about.setText(f"{_(rules.title)}, {steps}\n{' · '.join(named)}")
        self.ok.setEnabled(True)
