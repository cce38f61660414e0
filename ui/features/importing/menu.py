"""Importing cards and rosters from a file or the clipboard, and exporting the roster as CSV."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tracker.language import N_, _
from ui.features.importing.file_types import SUFFIXES
from ui.shell.when import When
from ui.shell.window import Window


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
    dialog.cast_wanted.connect(lambda: window.cast_import_wanted.emit(dialog))
    dialog.open()


def _export(window: Window) -> None:
    from tracker.importing.export import roster_csv
    from ui.widgets.file_dialogs import export

    model = window.model
    name = (model.state.title or _("Roster")) + ".csv"
    content = partial(roster_csv, model.rules, model.state)
    export(window, _("Export the Roster"), "CSV (*.csv)", name, content, model.notify)
