"""The File menu, dropped files, the fight that a start opens, and the error log."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from tracker.language import N_, _
from tracker.storage.document import Document
from tracker.table import Table
from ui import faults
from ui.desk import Desk
from ui.editors.file_names import recent
from ui.widgets import literal
from ui.window import Window

_BACKUP_MS = 120_000


def install(window: Window) -> None:
    if "desk" not in window.kept:
        window.kept["desk"] = Desk(window)
    desk, menus = _desk(window), window.menus
    desk.move_to(window)
    menus.add("file/open", N_("Open…"), desk.choose, "Ctrl+O")
    menus.submenu("file/open", N_("Recent"), partial(_list_recent, desk))
    menus.add("file/open", N_("Restore…"), partial(_restore, desk))
    menus.add("file/save", N_("Save"), desk.save, "Ctrl+S")
    menus.add("file/save", N_("Save As…"), desk.save_as, "Ctrl+Shift+S")
    menus.add("help/program", N_("Error Log…"), partial(_show_log, desk))

    window.model.changed.connect(desk.show_name)
    window.file_takers.append(partial(_take_dropped, desk))
    window.may_close.append(desk.may_quit)
    window.closed.connect(desk.quit)
    window.closed.connect(lambda: faults.watch(None))
    # An exception may come in the middle of painting, when no widget can be changed.
    faults.watch(lambda: QTimer.singleShot(0, desk.window, partial(_tell_of_fault, desk)))
    timer = QTimer(window, interval=_BACKUP_MS)
    timer.setObjectName("backups")
    timer.timeout.connect(lambda: desk.document.look_after())
    window.retired.connect(timer.stop)
    timer.start()


def start(window: Window, path: Path | None) -> None:
    _desk(window).start(path)


def begin(window: Window, table: Table) -> None:
    """Put a new fight in the window. The one that leaves can be restored."""
    _desk(window).take(Document(table))


def _desk(window: Window) -> Desk:
    desk: Desk = window.kept["desk"]
    return desk


def _take_dropped(desk: Desk, path: Path) -> bool:
    desk.open(path)
    return True


def _list_recent(desk: Desk, menu: QMenu) -> None:
    for path in recent():
        action = menu.addAction(literal(f"{path.name} — {path.parent}"))
        action.triggered.connect(lambda _checked=False, path=path: desk.open(path))
    if menu.isEmpty():
        menu.addAction(_("No recent files")).setEnabled(False)


def _restore(desk: Desk) -> None:
    from ui.editors.restore import Restore

    Restore(desk.window, desk.window.model.theme, desk.restore).open()


def _show_log(desk: Desk) -> None:
    from ui.editors.error_log import ErrorLog

    ErrorLog(desk.window).open()


def _tell_of_fault(desk: Desk) -> None:
    if "fault" not in desk.banners:
        message = N_(
            "Phaseline ran into an error of its own. The fight is kept; check that your last action took effect."
        )
        desk.banners.tell("fault", message, [(N_("Error Log…"), partial(_show_log, desk))])
        desk.window.model.refresh(everything=True)
