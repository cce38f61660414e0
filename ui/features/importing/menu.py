"""Importing cards and rosters from a file or the clipboard, and exporting the roster as CSV."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tracker.language import N_, _
from ui.features.importing.file_types import SUFFIXES
from ui.shell.when import When
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.features.importing.dialog import ImportDialog


def install(window: Window) -> None:
    model = window.model
    menus = window.menus
    when = When(window.model)
    available = when.game_has("roster")

    def take(path: Path, _where: QPoint) -> bool:
        if path.suffix.lower() not in SUFFIXES or not available():
            return False
        model.show_past(None)
        _start(window, path)
        return True

    with menus.shown_while(available):
        menus.add(
            "file/roster", N_("Import Cards or a Roster…"), lambda: _start(window, ""), "Ctrl+I", enabled=when.editable
        )
        menus.add("file/roster", N_("Export the Roster as CSV…"), lambda: _export(window), enabled=when.has_fighters)
        menus.add(
            "edit/paste",
            N_("Paste Cards or Cells…"),
            lambda: _start(window, QApplication.clipboard().text()),
            "Ctrl+V",
            enabled=when.editable,
        )
    window.file_takers.insert(0, take)


def _start(window: Window, what: Path | str) -> None:
    from ui.features.importing.dialog import ImportDialog

    dialog = ImportDialog(window, window.model)
    dialog.load(what)
    dialog.cast_wanted.connect(partial(_to_cast, window, dialog))
    dialog.open()


def _to_cast(window: Window, dialog: "ImportDialog") -> None:
    """Take the tables to the cast's own import: into this fight's campaign, or else a new one.

    Certificates alone make no cast, so they go to the campaign that was played last.
    """
    from tracker.campaign.file import campaign_of, campaigns
    from ui.features.campaign.cast_import import CastImportDialog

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


def _export(window: Window) -> None:
    from tracker.importing.export import roster_csv
    from ui.widgets.file_dialogs import export

    model = window.model
    name = (model.state.title or _("Roster")) + ".csv"
    content = partial(roster_csv, model.rules, model.state)
    export(window, _("Export the Roster"), "CSV (*.csv)", name, content, model.notify)
