"""The Library tab: search, the entries, and how many of one to add to which side."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from tracker.engine.state import Place, ordered
from tracker.language import _
from tracker.library.listing import best_match, kinds, list_entries
from ui.features.library.choosing import offer_kinds
from ui.features.library.controller import LibraryController
from ui.features.library.dropping import DropSite
from ui.features.library.entry_list import MIME, EntryList
from ui.forms.fighters import MOST_AT_ONCE
from ui.shell.window import Window
from ui.widgets.basics import Combo, Spin, TypingFrame, button, column, label, row, scroll_area, tooltip, widget_of
from ui.widgets.fields import text_field
from ui.widgets.keys import is_pressed


class LibraryPanel(TypingFrame):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self._model = window.model
        self._sides: object = None
        self.search = text_field(hint=_("Search"))
        self.search.setClearButtonEnabled(True)
        self.count = Spin(1, MOST_AT_ONCE, 1)
        self.side = Combo({})
        self.count.setPrefix("×")
        self.count.setFixedWidth(self._model.theme.px(62))
        self.side.setMinimumWidth(40)
        for widget, name in ((self.search, _("Search")), (self.count, _("How many")), (self.side, _("Side"))):
            widget.setAccessibleName(name)
            widget.setToolTip(tooltip(name))
        self.list = EntryList(self._model.theme, self._how_many)
        self._nothing = label(role="dim", wrap=True)
        self._restore = button(_("Restore the Library…"), lambda: self.controller.choose_backup())
        self._add = button(_("Add"), self.add, "primary")
        self._add.setToolTip(tooltip(_("Or drag the entry onto the map.")))
        self._new = button("+", lambda: self._pop_up_menu(self._new, self._fill_new), name=_("New Entry"))
        self._more = button(
            "…", lambda: self._pop_up_menu(self._more, self._fill_more), name=_("Edit, copy, export or delete")
        )
        foot = row(self.count, self.side, self._add, spacing=4)
        foot.setStretch(1, 1)
        top = row(self.search, self._new, self._more, spacing=4)
        body = column(top, self._nothing, self._restore, self.list, foot, margin=3, spacing=4)
        self.setLayout(column(scroll_area(widget_of(body))))

        self.controller = LibraryController(window, self)
        self.controller.changed.connect(self._show)
        self.search.textChanged.connect(lambda: self._fill(None))
        self.search.installEventFilter(self)
        self.list.itemSelectionChanged.connect(self._enable)
        self.list.itemDoubleClicked.connect(lambda item: self.controller.edit(self.list.id_of(item)))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(lambda at: self._pop_up_menu(self.list, self._fill_more, at))
        self._model.changed.connect(self._enable)
        window.map.drop_takers[MIME] = self._dropped
        DropSite(window.roster.viewport(), lambda data, where: self._dropped(data, window.roster.target_at(where)))
        DropSite(window.hand, lambda data, _where: self._dropped(data, None))
        self._fill("")

    def begin_search(self) -> None:
        self.controller.refresh()
        self.search.setFocus()
        self.search.selectAll()

    def add(self) -> None:
        fighter = self._model.fighter
        self._place([row.id for row in self.list.chosen], None, fighter.place if fighter else None)

    def entered(self) -> None:
        if isinstance(focused := QApplication.focusWidget(), QPushButton):
            focused.click()
        else:
            self.add()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pass Up and Down from the search field to the list."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.list.hasFocus() and is_pressed(event, "Del") and self.list.chosen:
            self.controller.delete([row.id for row in self.list.chosen])
        else:
            super().keyPressEvent(event)

    def _how_many(self) -> int:
        self.count.interpretText()
        counted = any(row.kind in ("templates", "consumable", "condition") for row in self.list.chosen)
        return self.count.value() if counted else 1

    def _dropped(self, data: QMimeData, target: str | Place | None) -> None:
        self._place(bytes(data.data(MIME).data()).decode().split("\n"), target)
        self._window.setFocus()

    def _place(self, ids: list[str], target: str | Place | None, beside: Place | None = None) -> None:
        """Place entries on what they were dropped on. Without that, fighters go `beside` and cards to the selected."""
        count = self._how_many()
        side = self.side.value
        for id_ in ids:
            is_card = id_ in self.controller.data.cards
            self.controller.place(id_, target or (None if is_card else beside), side, count)
        self.count.setValue(1)

    def _fill_new(self, menu: QMenu) -> None:
        offer_kinds(menu, self._model.rules, self.controller.create)

    def _fill_more(self, menu: QMenu) -> None:
        ids = [row.id for row in self.list.chosen]
        controller = self.controller
        menu.addAction(_("Edit…"), lambda: controller.edit(ids[0])).setEnabled(len(ids) == 1)
        menu.addAction(_("Duplicate"), lambda: controller.duplicate(ids[0])).setEnabled(len(ids) == 1)
        if text := controller.as_text(ids):
            menu.addAction(_("Copy as Text"), lambda: QApplication.clipboard().setText(text))
        menu.addAction(_("Export…"), lambda: controller.choose_export(ids)).setEnabled(bool(ids))
        menu.addAction(_("Delete…"), lambda: controller.delete(ids)).setEnabled(bool(ids))

    def _pop_up_menu(self, under: QWidget, fill: Callable[[QMenu], object], at: QPoint | None = None) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(under.mapToGlobal(at or under.rect().bottomLeft()))

    def _show(self, id_: str) -> None:
        """Refill the list and select an entry just made or edited, clearing the search if that would hide it."""
        self._fill(id_)
        if id_ and id_ not in self.list.rows:
            self.search.clear()
            self._fill(id_)

    def _fill(self, show: str | None) -> None:
        """Refill the list and select `show`; with None, the entry whose name suits the search best."""
        library = self.controller.library
        rows = list_entries(library.rules, library.data, self.search.text())
        headings = {kind: _(many) for kind, (_one, many) in kinds(library.rules).items()}
        if show is None:
            show = best_match(rows, self.search.text())
        self.list.fill(rows, headings, library.data.images, show)
        nothing = (
            _("Nothing matches.") if library.data.entries else _("The library is empty. Press + to make an entry.")
        )
        self._nothing.setText(library.fault or nothing)
        self._nothing.setVisible(bool(library.fault or not rows))
        self._restore.setVisible(bool(library.fault))
        self._enable()

    def _enable(self) -> None:
        model = self._model
        chosen = {row.kind for row in self.list.chosen}
        if self._sides is not model.state.sides:
            self._sides = model.state.sides
            sides = {side.id: side.name for side in ordered(model.state.sides)}
            self.side.offer({"": _("usual side"), **sides}, self.side.value)
        self.side.setEnabled(bool(chosen & {"characters", "templates"}))
        self._add.setEnabled(bool(chosen) and model.editable)
