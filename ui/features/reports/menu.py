"""Reports for the chat, and the map as a picture."""

from tracker.language import N_
from ui.shell.when import When
from ui.shell.window import Window


def install(window: Window) -> None:
    when = When(window.model)

    def show(as_map: bool) -> None:
        from tracker.players.readers import Alliance
        from ui.features.reports.dialog import ReportDialog

        ReportDialog(window, window.model, window.kept.ensure(Alliance), as_map).open()

    window.menus.add("file/share", N_("Report…"), lambda: show(as_map=False), "Ctrl+R", enabled=when.has_fighters)
    window.menus.add("file/share", N_("Map as PNG…"), lambda: show(as_map=True), enabled=when.has_zones)
