"""Asking which file to open or to save to, and remembering the recent ones."""

import os
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.language import _
from tracker.storage.encounter import SUFFIX
from ui.settings import remember, setting

_RECENT = 10


def recent() -> list[Path]:
    return [Path(line) for line in setting("recent", "").split("\n") if line]


def note_recent(path: Path) -> None:
    paths = list(dict.fromkeys((path.absolute(), *recent())))
    remember("recent", "\n".join(map(str, paths[:_RECENT])))


def to_open(parent: QWidget, done: Callable[[Path], object]) -> None:
    kinds = _("Encounters and fight scripts") + f" (*{SUFFIX} *.toml);;" + _("All files") + " (*)"
    choose_file(parent, _("Open a Fight"), kinds, done)


def to_save(parent: QWidget, own: Path | None, name: str, done: Callable[[Path, bool], object]) -> None:
    """`done` also learns whether the dialog has asked before replacing that very file."""

    def chosen(path: Path) -> None:
        has_suffix = path.name.lower().endswith(SUFFIX)
        done(path if has_suffix else path.with_name(path.name + SUFFIX), has_suffix)

    kinds = _("Encounters") + f" (*{SUFFIX})"
    choose_file(parent, _("Save the Fight"), kinds, chosen, own.name if own else name[:100] + SUFFIX)


def when(time: datetime) -> str:
    local = time.astimezone()
    days = (datetime.now().date() - local.date()).days
    day = {0: _("today"), 1: _("yesterday")}.get(days) or f"{local:%Y-%m-%d}"
    return f"{day} {local:%H:%M:%S}"


def choose_file(parent: QWidget, title: str, kinds: str, done: Callable[[Path], object], save_as: str = "") -> None:
    """Ask for a file to read; or, given the name to propose, for one to write. It starts where the last one was."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (setting("folder", ""), *(str(path.parent) for path in recent()), documents)
    # A memory stick may have gone.
    start = next((each for each in folders if each and os.access(each, os.F_OK)), str(Path.home()))
    dialog = QFileDialog(parent, title, start, kinds)
    # Qt's own Russian catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    dialog.resize(parent.window().size() * 0.65)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "_", save_as))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen(name: str) -> None:
        remember("folder", str(Path(name).parent))
        done(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.open()
