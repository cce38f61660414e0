"""Reports for the chat, and the map as a picture."""

from tracker.language import N_
from ui.window import Window


def install(window: Window) -> None:
    def show(as_map: bool) -> None:
        from ui.sharing.report_dialog import ReportDialog

        ReportDialog(window, window.model, as_map).open()

    window.menus.separate("file")
    window.menus.add("file", N_("Report…"), lambda: show(as_map=False), "Ctrl+R")
    window.menus.add("file", N_("Map as PNG…"), lambda: show(as_map=True), enabled=lambda: window.model.state.zones)
