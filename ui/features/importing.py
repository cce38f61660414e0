"""Importing cards and rosters from a file or the clipboard, and exporting the roster as CSV."""

import re
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker.errors import InputError
from tracker.language import N_, _
from tracker.storage.files import blaming, write_atomically
from ui.window import Window

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods")


def install(window: Window) -> None:
    model, menus = window.model, window.menus

    def editable() -> bool:
        return model.editable

    def take(path: Path) -> bool:
        if path.suffix.lower() not in SUFFIXES:
            return False
        model.show_past(None)
        _start(window, path)
        return True

    menus.separate("file")
    menus.add("file", N_("Import Cards or a Roster…"), lambda: _start(window, ""), "Ctrl+I", enabled=editable)
    menus.add("file", N_("Export the Roster as CSV…"), lambda: _export(window), enabled=lambda: model.state.fighters)
    menus.add(
        "edit",
        N_("Paste Cards or Cells…"),
        lambda: _start(window, QApplication.clipboard().text()),
        "Ctrl+V",
        enabled=editable,
    )
    window.file_takers.insert(0, take)


def _start(window: Window, what: Path | str) -> None:
    from ui.editors.importing import ImportDialog

    dialog = ImportDialog(window, window.model)
    dialog.load(what)
    dialog.open()


def _export(window: Window) -> None:
    from tracker.exchange.importing.export import roster_csv
    from ui.editors.file_names import choose_file

    model = window.model

    def write(path: Path) -> None:
        try:
            with blaming(path):
                write_atomically(path, roster_csv(model.rules, model.state))
        except InputError as error:
            model.notify(str(error))
        else:
            model.notify(_("The roster is in {name}.").format(name=path.name))

    name = re.sub(r"[^\w ()-]+", " ", model.state.title).strip()[:80] or _("Roster")
    choose_file(window, _("Export the roster"), "CSV (*.csv)", write, f"{name}.csv")
