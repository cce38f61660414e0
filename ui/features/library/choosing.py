"""Choosing a kind of entry and confirming a deletion, without blocking the program."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.ruleset import Rules
from tracker.language import _
from tracker.library.listing import kinds
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog


def offer_kinds(menu: QMenu, rules: Rules, create: Callable[[str], object]) -> None:
    for kind, (one, _many) in kinds(rules).items():
        menu.addAction(_(one) + "…", partial(create, kind))


def confirm_deleting(parent: QWidget, question: str, delete: Callable[[], object]) -> None:
    Dialog(parent, _("Delete"), column(label(question, wrap=True)), delete, _("Delete")).open()
