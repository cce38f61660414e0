"""The part of a sheet that a game has of its own."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.model import Model


class SheetPart(QWidget):
    """The base of a game's part of the sheet. It refreshes for the selected fighter, but only while visible."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        model.changed.connect(self._refresh_if_visible)
        model.selection_changed.connect(self._refresh_if_visible)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_visible()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()
