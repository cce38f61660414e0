"""The middle of the window: the map and, in a fight without one, the selected fighter's sheet beside it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from ui.panels.tabs import Tabs
from ui.panels.zone_map import ZoneMap
from ui.widgets.basics import column, row, with_role

_SHEET, _CARDS = 290, 330  # the sheet's width, and the least that it leaves to the fighters' cards


class Centre(QWidget):
    """It borrows the sheet from its tab, so that there is only ever one, and the log stays in view beside it."""

    _resized = Signal()

    def __init__(self, map_: ZoneMap, tabs: Tabs) -> None:
        super().__init__()
        self._map, self._tabs = map_, tabs
        self._tab: int | None = None
        self._holder = with_role(QFrame(), "panel")
        self._holder.setLayout(column(margin=4))
        self._holder.setFixedWidth(map_.model.theme.px(_SHEET))
        self._holder.hide()
        self.setLayout(row(map_, self._holder, spacing=6))
        self.setMinimumSize(map_.minimumSize())
        # Queued: moving the sheet ends its typing, which must not happen inside another change.
        for signal in (map_.lineup_toggled, self._resized):
            signal.connect(self._arrange, Qt.ConnectionType.QueuedConnection)

    def offer_sheet(self, tab: int) -> None:
        self._tab = tab

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.emit()

    def _arrange(self) -> None:
        roomy = self.width() >= self._map.model.theme.px(_SHEET + _CARDS)
        wanted = roomy and self._map.lineup is not None
        if self._tab is not None and wanted == self._holder.isHidden():
            self._tabs.lend(self._tab, self._holder if wanted else None)
            self._holder.setVisible(wanted)
