"""The menus and their groups. Features add their actions here, with shortcuts and conditions."""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tracker.language import N_, _
from ui.widgets.basics import literal
from ui.widgets.keys import shortcut

Condition = Callable[[], object]

# Each menu's title and its groups, with a line between two groups. An entry's place is written "fight/round".
_MENUS = {
    "file": (N_("File"), ("open", "save", "roster", "share", "quit")),
    "edit": (N_("Edit"), ("undo", "past", "word", "paste")),
    "fight": (N_("Fight"), ("round", "declare", "prepare", "end")),
    "fighter": (N_("Fighter"), ("add", "change", "declare", "sheet", "leave")),
    "library": (N_("Library"), ("find", "keep", "campaign", "files")),
    "view": (N_("View"), ("tabs", "players", "map", "look")),
    "help": (N_("Help"), ("keys", "program")),
}
_LATIN_KEY = dict(
    zip(map(ord, "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ"), map(ord, "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`"), strict=True)
)


class Entry(NamedTuple):
    """A menu action with its English text, by which it is also looked up."""

    message: str
    action: QAction


class Menus:
    def __init__(self, window: QMainWindow, before_action: Callable[[], object]) -> None:
        self._before_action = before_action
        self._window = window
        self.menus: dict[str, QMenu] = {}
        self.entries: list[Entry] = []
        self._ends: dict[str, tuple[QMenu, QAction]] = {}  # by place: the menu, and the line that ends the group
        self._groups: dict[str, list[QAction]] = defaultdict(list)  # by place
        self._ranks: dict[QAction, float] = {}
        self._rank = inf  # of the enclosing `ranked` block
        self._conditions: list[tuple[Callable[[bool], object], Condition]] = []
        self._scope: list[Condition] = []  # of the enclosing `shown_while` blocks
        for name, (title, groups) in _MENUS.items():
            menu = self.menus[name] = window.menuBar().addMenu(_(title))
            menu.aboutToShow.connect(self.refresh)
            self._ends |= {f"{name}/{group}": (menu, menu.addSeparator()) for group in groups}

    def add(
        self,
        place: str | QMenu | None,
        message: str,
        handler: Callable[[], object],
        *shortcuts: str,
        enabled: Condition | None = None,
        visible: Condition | None = None,
        checked: Condition | None = None,
    ) -> QAction:
        """Add an action to a group or a submenu; with `place` None, it is only a key. Mark `message` with N_."""
        action = QAction(literal(_(message)), self._window)
        action.setShortcuts([shortcut(keys) for keys in shortcuts])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: self._before_action())
        action.triggered.connect(lambda: handler())
        self._add_conditions(action, enabled, visible)
        if checked:
            action.setCheckable(True)
            action.triggered.connect(self.refresh)
            self.follow(action.setChecked, checked)
        self._window.addAction(action)
        self._ranks[action] = self._rank
        if isinstance(place, QMenu):
            place.addAction(action)
        elif place:
            self._insert(place, action)
        insort(self.entries, Entry(message, action), key=lambda entry: self._ranks[entry.action])
        return action

    def submenu(
        self,
        place: str,
        message: str,
        fill: Callable[[QMenu], object] | None = None,
        enabled: Condition | None = None,
        visible: Condition | None = None,
    ) -> QMenu:
        """Add a submenu to a group. `fill` makes its entries anew each time it opens."""
        inner = QMenu(_(message), self._ends[place][0])
        self._ranks[inner.menuAction()] = self._rank
        self._insert(place, inner.menuAction())
        self._add_conditions(inner.menuAction(), enabled, visible)
        if fill:
            inner.aboutToShow.connect(inner.clear)
            inner.aboutToShow.connect(lambda: fill(inner))
        return inner

    @contextmanager
    def shown_while(self, condition: Condition) -> Iterator[None]:
        """Show the entries added inside this block, and let their keys work, only while the condition holds."""
        self._scope.append(condition)
        try:
            yield
        finally:
            self._scope.pop()

    @contextmanager
    def ranked(self, rank: int) -> Iterator[None]:
        """Put the entries added inside this block before those of a higher rank, even if those were added first."""
        self._rank = rank
        try:
            yield
        finally:
            self._rank = inf

    def follow(self, setter: Callable[[bool], object], condition: Condition) -> None:
        """Pass the condition's value to `setter` whenever the menus are refreshed."""
        self._conditions.append((setter, condition))

    def __getitem__(self, message: str) -> QAction:
        return next(entry.action for entry in self.entries if entry.message == message and entry.action.isVisible())

    def within(self, menu: QMenu | None) -> list[Entry]:
        """Return a menu's entries in the order shown, submenus included. With None, those that are only keys."""
        if menu is None:
            return [entry for entry in self.entries if entry.action.associatedObjects() == [self._window]]
        known = {entry.action: [entry] for entry in self.entries}
        known |= {inner.menuAction(): self.within(inner) for inner in menu.findChildren(QMenu)}
        return [entry for action in menu.actions() for entry in known.get(action, ())]

    def refresh(self) -> None:
        for setter, condition in self._conditions:
            setter(bool(condition()))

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

    def _insert(self, place: str, action: QAction) -> None:
        (menu, end), group = self._ends[place], self._groups[place]
        index = bisect(group, self._rank, key=self._ranks.__getitem__)
        menu.insertAction([*group, end][index], action)
        group.insert(index, action)

    def _add_conditions(self, action: QAction, enabled: Condition | None, visible: Condition | None) -> None:
        required = [*self._scope, visible] if visible else list(self._scope)
        if required:
            self.follow(action.setVisible, lambda: all(condition() for condition in required))
        if enabled:
            self.follow(action.setEnabled, enabled)
