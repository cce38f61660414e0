"""The popup over the order line: what Enter would do, and completions, fixes and menu actions to choose from."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.language import _
from tracker.orders.completion import actions_named, after_the_names, completions, in_other_layout
from tracker.orders.plan import Fix, UnreadableOrder
from tracker.orders.reader import OrderContext, read_order
from tracker.orders.words import in_both_languages
from ui.features.orders.plans import carry_out, described, order_context, tinted
from ui.model import Model
from ui.shell.menus import Menus
from ui.widgets.basics import column, label, with_role
from ui.widgets.keys import with_key_names

_VISIBLE_ROWS = 7
_GLANCED_AT = 3  # of the fighters of a large group, while the GM is typing
_TYPING_PAUSE_MS = 250


class OrderPreview(QFrame):
    def __init__(self, model: Model, menus: Menus, window: QWidget, field: QLineEdit) -> None:
        super().__init__(window)
        with_role(self, "strip")
        self._model = model
        self._menus = menus
        self._field = field
        self._context = order_context(model)
        self._actions: list[tuple[str, tuple[str, QAction]]] = []
        self._whose: tuple[str, ...] = ()  # the fighters named before an action of the Fighter menu
        self._must_choose = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._read_whole)
        self.choices: list[Fix | QAction] = []
        self._listed: list[list[str]] = []
        self.words = label(wrap=True)
        self.words.setTextFormat(Qt.TextFormat.RichText)
        self.words.setAccessibleName(_("What the order would do"))
        self.list = with_role(QTreeWidget(), "clear")
        self.list.setAccessibleName(_("Suggestions"))
        self.list.setColumnCount(2)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setResizeContentsPrecision(0)  # by the rows in view
        self.list.itemClicked.connect(lambda: self.confirm())
        # A click here leaves the focus in the line.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(field)
        keys = label(_("Enter: do it · Tab: complete · ↑↓: choose · Esc: close"), "dim", wrap=True)
        self.setLayout(column(self.list, self.words, keys, margin=9))

    def open(self) -> None:
        self._context = order_context(self._model)
        self._menus.refresh()
        self._actions = list(_menu_actions(self._menus))
        self.read()

    def read(self) -> None:
        """Read the line's text again, and show its choices and what it would do.

        An order for a large group is read for its first few at each key, and for all when the typing pauses.
        """
        self._show(replace(self._context, most=_GLANCED_AT))

    def _read_whole(self) -> None:
        if self.isVisible():
            choice = self.choices[self._row] if self._row >= 0 else None
            self._show(self._context)
            if choice and choice in self.choices:
                self._highlight(self.choices.index(choice))

    def _show(self, context: OrderContext) -> None:
        model = self._model
        text = self._field.text()
        plan = read_order(context, text)
        if plan.unread:
            self._pause.start()
        else:
            self._pause.stop()
        doubt = plan.doubts[0] if plan.doubts else None
        actions = actions_named(text, self._actions)
        self._whose = ()
        if isinstance(doubt, UnreadableOrder) and not actions:
            own = self._menus.menus["fighter"].actions()
            of_fighter = [(message, (title, action)) for message, (title, action) in self._actions if action in own]
            actions = actions_named(after_the_names(self._context, text), of_fighter)
            self._whose = read_order(self._context, text).who if actions else ()
        # An order comes before a menu action, unless it is in doubt or the text is that action's very name.
        worded = any(map(str.isalpha, text)) and not plan.declared
        to_menu = bool(actions) and (doubt is not None or (actions[0][0] and worded))
        self._must_choose = to_menu and doubt is not None

        rows: list[tuple[str, str, Fix | QAction]] = []
        fixes = completions(self._context, text)
        if doubt and text.strip() and not to_menu:
            fixes += doubt.fixes
        if doubt and not actions and not read_order(context, other := in_other_layout(text)).doubts:
            rows.append((other, _("the other layout"), Fix(other, other)))
        # One row for each label: its first fix, in the place of its last.
        by_label = {fix.label: fix for fix in reversed(fixes)}
        rows += [(fix.label, "", fix) for fix in reversed(by_label.values())]
        menu_rows = [(title, _shortcut(action), action) for _whole, (title, action) in actions]
        if to_menu:
            self._fill([*menu_rows, *rows], current=0)
        else:
            self._fill([*rows, *menu_rows], current=-1)

        if not text.strip():
            words = tinted(model, _("A declaration, damage such as -7, add 5 and a name, or any action of the menus."))
        elif to_menu:
            names = ", ".join(map(plan.state.name_of, self._whose))
            words = tinted(model, names[:300], "text") if self._whose else ""
        elif not (plan.commands or plan.notes or doubt):
            names = ", ".join(map(plan.state.name_of, plan.who))
            words = tinted(model, _("Select: {names}").format(names=names[:300]), "text")
        else:
            words = described(model, plan)
        if self._field.fontMetrics().horizontalAdvance(text) > self._field.width() - 16:
            words = f"{tinted(model, text[:300])}<br>{words}"
        self.words.setText(words)
        self.words.setVisible(bool(words))
        self._place()

    def step(self, direction: int) -> None:
        """Move the highlight through the choices, and back to none if the text is an order by itself."""
        first = 0 if self._must_choose else -1  # row -1 is no choice
        count = len(self.choices) - first
        self._highlight(first + (self._row - first + direction) % count)

    def complete(self) -> None:
        fixes = (choice for choice in self.choices[max(0, self._row) :] if isinstance(choice, Fix))
        if fix := next(fixes, None):
            self._field.setText(fix.text)

    def confirm(self, stay: bool = False) -> None:
        """Take the highlighted choice, or else carry out the order. With `stay`, the line keeps the focus."""
        model, field = self._model, self._field
        choice = self.choices[self._row] if self._row >= 0 else None
        if isinstance(choice, Fix):
            field.setText(choice.text)
            return
        text = field.text()
        whose = self._whose
        plan = read_order(self._context, text)
        if choice is None and plan.doubts and text.strip():
            if self._pause.isActive():
                self._read_whole()
            return
        # The focus goes first, so that a question or a form that opens can take it.
        self.window().setFocus()
        field.clear()
        if choice:
            if whose:
                model.select(whose)
            choice.trigger()
        elif plan.commands and not carry_out(model, plan):
            field.setText(text)
            field.setFocus()
        elif not (plan.commands or plan.notes):
            model.select(plan.who or model.selection)
        if stay and not choice and not model.session.pause:
            field.setFocus()

    @property
    def _row(self) -> int:
        return self.list.currentIndex().row()

    def _highlight(self, row: int) -> None:
        self.list.setCurrentIndex(self.list.model().index(row, 0))

    def _fill(self, rows: list[tuple[str, str, Fix | QAction]], current: int) -> None:
        self.choices = [choice for _title, _note, choice in rows]
        texts = [[title, note] for title, note, _choice in rows]
        if texts != self._listed:
            self._listed = texts
            items = [QTreeWidgetItem(cells) for cells in texts]
            for item, (_title, note) in zip(items, texts, strict=True):
                if note:
                    item.setForeground(1, self._model.theme.colour("dim"))
            self.list.clear()
            self.list.addTopLevelItems(items)
        self._highlight(current)
        self.list.setVisible(bool(rows))
        self.list.setFixedHeight(max(0, self.list.sizeHintForRow(0)) * min(len(rows), _VISIBLE_ROWS) + 4)

    def _place(self) -> None:
        window, field = self.window(), self._field
        corner = field.mapTo(window, QPoint(field.width(), -4))
        width = min(corner.x(), max(field.width(), self._model.theme.px(500)))
        height = min(corner.y(), self.heightForWidth(width))
        self.setGeometry(corner.x() - width, corner.y() - height, width, height)
        self.show()
        self.raise_()


def _menu_actions(menus: Menus) -> Iterator[tuple[str, tuple[str, QAction]]]:
    """Yield each usable action, with the message by which it is found and the title that is shown."""
    known = {entry.action: entry.message for entry in menus.entries}

    def walk(menu: QMenu, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, QAction]]]:
        inner = {other.menuAction(): other for other in menu.findChildren(QMenu)}
        for action in menu.actions():
            titles = (*path, action.text().replace("&&", "&"))
            if not (action.text() and action.isEnabled() and action.isVisible()):
                continue
            if action in inner:
                inner[action].aboutToShow.emit()
                yield from walk(inner[action], titles)
            else:
                message = known.get(action, titles[-1])
                if path:
                    message = " ".join((*path, *dict.fromkeys(in_both_languages(message))))
                yield message, (" ▸ ".join(titles), action)

    for menu in menus.menus.values():
        yield from walk(menu, ())


def _shortcut(action: QAction) -> str:
    return with_key_names(action.shortcut().toString()) or _("menu")
