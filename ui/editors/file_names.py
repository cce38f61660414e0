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


def recent_folder() -> Path | None:
    """The latest that is still there: a memory stick may have gone."""
    return next((path.parent for path in recent() if os.access(path.parent, os.F_OK)), None)


def to_open(parent: QWidget, done: Callable[[Path], object]) -> None:
    kinds = _("Encounters and fight scripts") + f" (*{SUFFIX} *.toml);;" + _("All files") + " (*)"
    dialog = file_dialog(parent, _("Open a Fight"), recent_folder(), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: done(Path(name)))
    dialog.open()


def to_save(parent: QWidget, own: Path | None, name: str, done: Callable[[Path, bool], object]) -> None:
    """`done` also learns whether the dialog has asked before replacing that very file."""

    def chosen(name: str) -> None:
        has_suffix = name.lower().endswith(SUFFIX)
        done(Path(name if has_suffix else name + SUFFIX), has_suffix)

    dialog = file_dialog(parent, _("Save the Fight"), recent_folder(), _("Encounters") + f" (*{SUFFIX})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(own.name if own else re.sub(r'[\\/:*?"<>|]', "_", name)[:100] + SUFFIX)
    dialog.fileSelected.connect(chosen)
    dialog.open()


def when(time: datetime) -> str:
    local = time.astimezone()
    days = (datetime.now().date() - local.date()).days
    day = {0: _("today"), 1: _("yesterday")}.get(days) or f"{local:%Y-%m-%d}"
    return f"{day} {local:%H:%M:%S}"


def file_dialog(parent: QWidget, title: str, folder: Path | None, kinds: str) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    start = next((each for each in (folder, Path(documents)) if each and each.is_dir()), Path.home())
    dialog = QFileDialog(parent, title, str(start), kinds)
    # Qt's own Russian catalogue lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    dialog.resize(parent.window().size() * 0.65)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
