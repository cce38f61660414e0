"""The tabs of the right column. Each is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QTabWidget, QWidget

from ui.widgets.basics import column, widget_of, with_role


class Tabs(QFrame):
    def __init__(self) -> None:
        super().__init__()
        with_role(self, "panel")
        self._makers: list[Callable[[], QWidget]] = []
        self._built: dict[int, QWidget] = {}
        self._lent: set[int] = set()
        self.widget = QTabWidget()
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.widget.setUsesScrollButtons(False)
        self.widget.setElideMode(Qt.TextElideMode.ElideRight)
        self.widget.tabBar().setDrawBase(False)
        self.widget.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.currentChanged.connect(self.page)
        self.setMinimumSize(200, 40)
        self.setLayout(column(self.widget, margin=4))

    def add(self, title: str, make: Callable[[], QWidget]) -> int:
        self._makers.append(make)
        return self.widget.addTab(widget_of(column(margin=1)), title)

    def open(self, index: int) -> QWidget:
        if index not in self._lent:
            self.widget.setCurrentIndex(index)
        return self.page(index)

    def lend(self, index: int, holder: QWidget | None) -> None:
        """Move a tab's widget into another holder, and hide the tab. With None, take it back."""
        self.set_available(index, holder is None)
        if holder:
            self._lent.add(index)
        else:
            self._lent.discard(index)
        _put_into(holder or self.widget.widget(index), self.page(index))

    def set_available(self, index: int, available: bool) -> None:
        """Show or hide a tab. Hiding the open one returns to the first."""
        if available != self.widget.isTabVisible(index):
            if not available and index == self.widget.currentIndex():
                self.widget.setCurrentIndex(0)
            self.widget.setTabVisible(index, available)

    def page(self, index: int) -> QWidget:
        """Return a tab's widget, building it on first use."""
        if index not in self._built:
            self._built[index] = self._makers[index]()
            _put_into(self.widget.widget(index), self._built[index])
        return self._built[index]


def _put_into(holder: QWidget | None, page: QWidget) -> None:
    if holder and (layout := holder.layout()):
        layout.addWidget(page)
        page.show()
