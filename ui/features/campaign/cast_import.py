"""Importing into a cast: the import dialog's column mapping, over what would differ in the campaign."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.campaign.party import party
from tracker.engine.records import MAX_NAME
from tracker.engine.ruleset import Rules
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.importing.cast_import import CastChanges, changes_from, with_changes
from tracker.language import _
from ui.features.importing.dialog import ImportDialog
from ui.features.importing.reading import ReadingDialog
from ui.shell.window import Window
from ui.widgets.basics import Combo, label, row, widget_of
from ui.widgets.fields import required, text_field


class CastImportDialog(ReadingDialog):
    """Brings people and certificates into the campaign `file` or, with None, into a new one."""

    def __init__(self, parent: QWidget, window: Window, file: CampaignFile | None) -> None:
        self._is_new = file is None
        self._changes: CastChanges | None = None
        games = {id_: rules for id_, rules in GAMES.items() if {"library", "roster"} <= set(rules.adapters)}
        self.game = Combo({id_: _(rules.title) for id_, rules in games.items()}, window.model.rules.id)
        self.game.setAccessibleName(_("Game"))
        self.game.setMinimumContentsLength(12)
        self.file = file or CampaignFile.new(games[self.game.value], "")
        self.name = text_field(hint=_("a name for the new campaign"))
        self.name.setAccessibleName(_("Title"))
        self.take_back = QCheckBox()
        naming = widget_of(row(label(_("Title"), "dim"), self.name, label(_("Game"), "dim"), self.game))
        foot = widget_of(row(naming) if self._is_new else row(naming, self.take_back, None))
        naming.setVisible(self._is_new)
        title = _("Import into “{name}”").format(name=file.content.name) if file else _("New Cast from a Spreadsheet")
        verb = _("Update the cast") if file else _("Make the cast")
        super().__init__(parent, self.file.rules, window.model.theme, title, foot, verb)
        self.text.setPlaceholderText(_("Paste cells from a spreadsheet, with their headers."))
        self.take_back.toggled.connect(self.read)
        self.game.activated.connect(lambda: self._change_game(games[self.game.value]))

    def load(self, what: Path | str) -> None:
        if isinstance(what, Path) and not self.name.isModified():
            self.name.setText(what.stem)
        super().load(what)

    def open_source(self, what: Path | str) -> None:
        """A new cast is of the game that its headers look like, unless the GM has just chosen one."""
        super().open_source(what)
        hinted = {note.option for note in self.source.notes}
        likelier = next((rules for id_, rules in GAMES.items() if f"--rules {id_}" in hinted), None)
        if likelier and self._is_new and not self.game.hasFocus():
            self.game.setCurrentIndex(self.game.findData(likelier.id))
            self._use_game(likelier)
            super().open_source(what)

    def read(self) -> None:
        file = self.file
        source = self.mapped_source()
        if not (source.layouts or source.notes or source.text.strip()):
            state = party(file.rules, file.content)
            changes = CastChanges(state, state, [], [], 0)
        else:
            changes = changes_from(file.rules, file.content, source, self.library_cards, self.take_back.isChecked())
        self._changes = changes
        words = _("Return certificates to their listed holders: {count}")
        self.take_back.setText(words.format(count=changes.strayed))
        if not self._is_new:
            self.take_back.setVisible(bool(changes.strayed))
        if changes.entries:
            heading = _("What will change: {count}").format(count=len(changes.entries))
        else:
            heading = _("Nothing differs from the cast") if source.layouts else _("What was read")
        self.show_reading(heading, changes.entries, changes.notes)
        self.ok.setEnabled(changes.is_ready)

    def deliver(self) -> None:
        file, changes = self.file, self._changes
        if changes is None or not changes.is_ready:
            raise InputError(_("Settle these first"))
        if self._is_new:
            file.content = replace(file.content, name=required(self.name))
        title = (self.origin.text() or _("Import"))[:MAX_NAME]
        file.change(lambda campaign: with_changes(file.rules, campaign, changes, title))

    def _use_game(self, rules: Rules) -> None:
        self.file = CampaignFile.new(rules, "")
        self.use_rules(rules)

    def _change_game(self, rules: Rules) -> None:
        self._use_game(rules)
        self.load(self.opened)


def continue_in_cast(window: Window, dialog: ImportDialog) -> None:
    """Take the tables of the fight's import to the cast's own: into this fight's campaign, or else a new one.

    Certificates alone make no cast, so they go to the campaign that was played last.
    """
    source = dialog.mapped_source()
    files = campaigns(window.model.rules)
    file = campaign_of(window.model.session.state, files)
    if file is None and all(table.columns not in (None, dialog.columns) for table in source.layouts):
        file = next(iter(files), None)
    dialog.reject()
    cast = CastImportDialog(window, window, file)
    cast.accepted.connect(lambda: window.campaigns_wanted.emit(cast.file.path.stem))
    cast.load(dialog.opened)
    if cast.rules is dialog.rules:
        cast.take_over(source)
    cast.open()
