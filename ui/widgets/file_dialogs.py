"""Asking which file to open or to save to, and remembering the recent ones."""

import os
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.storage.encounter import SUFFIX
from tracker.storage.files import naming_file, write_atomically
from ui.settings import remember, setting

_RECENT = 10
_LONGEST_NAME = 100


def recent() -> list[Path]:
    return [Path(line) for line in setting("recent", "").split("\n") if line]


def note_recent(path: Path) -> None:
    paths = list(dict.fromkeys((path.absolute(), *recent())))
    remember("recent", "\n".join(map(str, paths[:_RECENT])))


def to_open(parent: QWidget, done: Callable[[Path], object]) -> None:
    """Ask which fight to open, and pass its path to `done`."""
    kinds = _("Encounters and fight scripts") + f" (*{SUFFIX} *.toml);;" + _("All files") + " (*)"
    choose_file(parent, _("Open a Fight"), kinds, done)


def to_save(parent: QWidget, own: Path | None, name: str, done: Callable[[Path, bool], object]) -> None:
    """Ask where to save a fight. `done` gets the path, and whether the dialog asked before replacing that very file."""

    def chosen(path: Path) -> None:
        has_suffix = path.name.lower().endswith(SUFFIX)
        done(path if has_suffix else path.with_name(path.name + SUFFIX), has_suffix)

    kinds = _("Encounters") + f" (*{SUFFIX})"
    choose_file(parent, _("Save the Fight"), kinds, chosen, own.name if own else name + SUFFIX)


def when(time: datetime) -> str:
    """Format a time as local, with "today" or "yesterday" in place of those dates."""
    local = time.astimezone()
    days = (datetime.now().date() - local.date()).days
    day = {0: _("today"), 1: _("yesterday")}.get(days) or f"{local:%Y-%m-%d}"
    return f"{day} {local:%H:%M:%S}"


def choose_file(parent: QWidget, title: str, kinds: str, done: Callable[[Path], object], save_as: str = "") -> None:
    """Ask for a file to read; or, given the name to propose, for one to write. It starts where the last one was."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (setting("folder", ""), *(str(path.parent) for path in recent()), documents)
    # A memory stick may have gone.
    start = next((folder for folder in folders if folder and os.access(folder, os.F_OK)), str(Path.home()))
    dialog = QFileDialog(parent, title, start, kinds)
    # Qt's own Russian catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    dialog.resize(parent.window().size() * 0.65)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(_file_name(save_as))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen(name: str) -> None:
        remember("folder", str(Path(name).parent))
        done(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.open()


def export(
    parent: QWidget,
    title: str,
    kinds: str,
    name: str,
    content: Callable[[], bytes],
    tell: Callable[[str], object],
    failed: Callable[[str], object] | None = None,
) -> None:
    """Ask where to write `content`, write it, and `tell` how that went."""

    def write(path: Path) -> None:
        try:
            with naming_file(path):
                write_atomically(path, content())
        except InputError as error:
            (failed or tell)(_("Not saved. {fault}").format(fault=error))
        else:
            tell(_("Saved to {file}").format(file=path))

    choose_file(parent, title, kinds, write, name)


def _file_name(wanted: str) -> str:
    """Return `wanted` as a file name that every system allows."""
    stem, _dot, suffix = re.sub(r'[\s\\/:*?"<>|\x00-\x1f]+', " ", wanted).rpartition(".")
    return f"{stem.strip('. ')[:_LONGEST_NAME] or _('Untitled')}.{suffix}"
