"""The open document."""

from pathlib import Path

from tracker.exchange.scripts import open_file, sample
from tracker.table import Table
from ui.window import Window


def install(window: Window) -> None:
    window.setWindowTitle("Phaseline")


def start(window: Window, path: Path | None) -> None:
    begin(window, open_file(path).table if path else sample("forged"))


def begin(window: Window, table: Table) -> None:
    window.model.load(table)
