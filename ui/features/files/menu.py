"""The File menu, dropped files, the fight that opens at start-up, and the error log."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QMenu

from tracker.language import N_, _
from tracker.session import Session
from tracker.storage.document import Document
from ui.features.files.controller import DocumentController
from ui.shell import faults
from ui.shell.window import Window
from ui.widgets.basics import literal
from ui.widgets.file_dialogs import recent

_BACKUP_MS = 120_000
_MEND_MS = 3_000


def install(window: Window) -> None:
    documents = window.kept.ensure(DocumentController, partial(DocumentController, window))
    menus = window.menus
    documents.move_to(window)
    menus.add("file/open", N_("Open…"), documents.choose, "Ctrl+O")
    menus.submenu("file/open", N_("Recent"), partial(_list_recent, documents))
    menus.add("file/open", N_("Restore…"), partial(_restore, documents))
    menus.add("file/save", N_("Save"), documents.save, "Ctrl+S")
    menus.add("file/save", N_("Save As…"), documents.save_as, "Ctrl+Shift+S")
    menus.add("help/program", N_("Error Log…"), partial(_show_log, documents))

    window.model.changed.connect(documents.show_name)
    window.file_takers.append(partial(_take_dropped, documents))
    window.may_close.append(documents.may_quit)
    window.closed.connect(documents.quit)
    window.closed.connect(lambda: faults.watch(None))
    # An exception may come in the middle of painting, when no widget can be changed.
    faults.watch(lambda: QTimer.singleShot(0, documents.window, partial(_tell_of_fault, documents)))
    _repeat(window, "backups", _BACKUP_MS, lambda: documents.document.autosave())
    _repeat(window, "mending", _MEND_MS, lambda: documents.document.mend())


def start(window: Window, path: Path | None) -> None:
    window.kept[DocumentController].start(path)


def begin(window: Window, session: Session) -> None:
    """Put a new fight in the window. The one that leaves can be restored."""
    window.kept[DocumentController].take(Document(session))


def _repeat(window: Window, name: str, milliseconds: int, act: Callable[[], None]) -> None:
    timer = QTimer(window, interval=milliseconds)
    timer.setObjectName(name)
    timer.timeout.connect(act)
    window.retired.connect(timer.stop)
    timer.start()


def _take_dropped(documents: DocumentController, path: Path, _where: QPoint) -> bool:
    documents.open(path)
    return True


def _list_recent(documents: DocumentController, menu: QMenu) -> None:
    for path in recent():
        action = menu.addAction(literal(f"{path.name} — {path.parent}"))
        action.triggered.connect(lambda _checked=False, path=path: documents.open(path))
    if menu.isEmpty():
        menu.addAction(_("No recent files")).setEnabled(False)


def _restore(documents: DocumentController) -> None:
    from ui.features.files.restore import Restore

    Restore(documents.window, documents.window.model.theme, documents.restore).open()


def _show_log(documents: DocumentController) -> None:
    from ui.features.files.error_log import ErrorLog

    ErrorLog(documents.window).open()


def _tell_of_fault(documents: DocumentController) -> None:
    if "fault" not in documents.banners:
        message = N_(
            "Phaseline ran into an error of its own. The fight is kept; check that your last action took effect."
        )
        documents.banners.tell("fault", message, [(N_("Error Log…"), partial(_show_log, documents))])
        documents.window.model.refresh(everything=True)
