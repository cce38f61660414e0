"""Asking for a file, a kind of entry or a yes, without blocking the program."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tracker.engine.ruleset import Rules
from tracker.language import _
from tracker.storage.library.listing import kinds
from ui.editors.file_names import file_dialog
from ui.forms import Dialog
from ui.widgets import column, label


def choose_file(parent: QWidget, title: str, patterns: str, done: Callable[[Path], object], save_as: str = "") -> None:
    dialog = file_dialog(parent, title, None, patterns)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: done(Path(name)))
    dialog.open()


def offer_kinds(menu: QMenu, rules: Rules, create: Callable[[str], object]) -> None:
    for kind, (one, _many) in kinds(rules).items():
        menu.addAction(_(one) + "…", partial(create, kind))


def confirm_deleting(parent: QWidget, question: str, delete: Callable[[], object]) -> None:
    Dialog(parent, _("Delete"), column(label(question, wrap=True)), delete, _("Delete")).open()
