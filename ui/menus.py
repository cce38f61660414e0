"""Every action, with its place in the menus and its shortcut."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tracker.language import N_, _
from ui.widgets import literal

MenuName = Literal["file", "edit", "fight", "fighter", "library", "view", "help"]

_TITLES: dict[MenuName, str] = {
    "file": N_("File"),
    "edit": N_("Edit"),
    "fight": N_("Fight"),
    "fighter": N_("Fighter"),
    "library": N_("Library"),
    "view": N_("View"),
    "help": N_("Help"),
}
_LATIN_KEY = dict(
    zip(map(ord, "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ"), map(ord, "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`"), strict=True)
)


class Entry(NamedTuple):
    """`message` is the English text, by which the action is also known."""

    menu: MenuName | None
    message: str
    action: QAction
    enabled: Callable[[], object] | None
    visible: Callable[[], object] | None
    checked: Callable[[], object] | None


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.menus = {name: window.menuBar().addMenu(_(title)) for name, title in _TITLES.items()}
        self.entries: list[Entry] = []
        for menu in self.menus.values():
            menu.aboutToShow.connect(self.refresh)

    def add(
        self,
        menu: MenuName | None,
        message: str,
        handler: Callable[[], object],
        *shortcuts: str,
        enabled: Callable[[], object] | None = None,
        visible: Callable[[], object] | None = None,
        checked: Callable[[], object] | None = None,
        within: QMenu | None = None,
    ) -> QAction:
        """`message` is marked with N_. With no menu, the action is only a key. A held key acts once."""
        action = QAction(literal(_(message)), self._window)
        action.setShortcuts([QKeySequence(each) for each in shortcuts])
        action.setAutoRepeat(False)
        action.setCheckable(checked is not None)
        action.triggered.connect(lambda: handler())
        if checked:
            action.triggered.connect(self.refresh)
        self._window.addAction(action)
        if menu:
            (within or self.menus[menu]).addAction(action)
        self.entries.append(Entry(menu, message, action, enabled, visible, checked))
        return action

    def separate(self, menu: MenuName) -> None:
        self.menus[menu].addSeparator()

    def submenu(self, menu: MenuName, message: str, fill: Callable[[QMenu], object] | None = None) -> QMenu:
        """`fill` makes its entries anew each time it opens."""
        inner = self.menus[menu].addMenu(_(message))

        def refill() -> None:
            if fill:
                inner.clear()
                fill(inner)

        inner.aboutToShow.connect(refill)
        return inner

    def __getitem__(self, message: str) -> QAction:
        return next(entry.action for entry in self.entries if entry.message == message and entry.action.isVisible())

    def refresh(self) -> None:
        for entry in self.entries:
            if entry.visible:
                entry.action.setVisible(bool(entry.visible()))
            if entry.enabled:
                entry.action.setEnabled(bool(entry.enabled()))
            if entry.checked:
                entry.action.setChecked(bool(entry.checked()))

    def press_as_latin(self, event: QKeyEvent) -> bool:
        """Under a Russian layout, trigger the action whose shortcut is on the same key."""
        if event.key() not in _LATIN_KEY:
            return False
        pressed = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(_LATIN_KEY[event.key()])))
        for action in (entry.action for entry in self.entries):
            if pressed in action.shortcuts() and action.isEnabled():
                if action.autoRepeat() or not event.isAutoRepeat():
                    action.trigger()
                return True
        return False
