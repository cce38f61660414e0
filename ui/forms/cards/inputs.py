"""The plain kinds of clause: a fixed saying, a number, a choice, and the name of another card."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.engine.records import MAX_STAT
from tracker.errors import InputError
from tracker.language import _
from ui.forms.cards.clauses import Clause, Inputs
from ui.forms.cards.definitions import Definitions
from ui.widgets.basics import Combo, Spin, W, button, row


def named(name: str, widget: W) -> W:
    widget.setAccessibleName(name)
    return widget


def saying(title: str, path: str, value: Any = True, off: Any = False, words: str = "") -> Clause:
    """Return a clause with nothing to fill in."""
    return Clause(title, path, off, value, shows=lambda held: bool(held == value), words=words)


def number(
    title: str, path: str, off: int | None = 0, start: int = 1, low: int = 0, high: int = MAX_STAT, words: str = ""
) -> Clause:
    def inputs(value: int) -> Inputs:
        spin = named(_(title), Spin(min(low, value), max(high, value), value))
        return Inputs(spin.value, [spin], amount=spin)

    return Clause(title, path, off, start, inputs, words=words)


def choice(title: str, path: str, labels: Mapping[str, str]) -> Clause:
    """Return a clause that picks one of `labels`, for a field that is otherwise empty."""

    def inputs(value: str) -> Inputs:
        combo = named(_(title), Combo({value: value, **labels} if value not in labels else labels, value))
        return Inputs(lambda: combo.value, [combo])

    return Clause(title, path, "", next(iter(labels)), inputs, words=" ".join(labels.values()))


def reference(
    title: str, path: str, definitions: Definitions, kind: str, shows: Callable[[str], bool] = lambda id_: True
) -> Clause:
    """Return a clause that adds a card of this kind to a tuple of ids."""

    def inputs(value: str) -> Inputs:
        picker = Picker(definitions, kind, value, _(title))
        return Inputs(picker.chosen, [picker])

    return Clause(title, path, (), "", inputs, shows, repeats=True, kind=kind)


class Picker(QWidget):
    """Chooses a card or a definition of one kind. Its buttons change that one, or make another, on the spot."""

    def __init__(self, definitions: Definitions, kind: str, id_: str, name: str) -> None:
        super().__init__()
        self._definitions = definitions
        self._kind = kind
        self.combo = named(name, Combo({}))
        self._change = button(_("edit"), self._edit, "small")
        new = button("+", lambda: definitions.define(self, kind, "", self._offer), "small", _("New…"))
        layout = row(self.combo, self._change, new, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.combo)
        self.combo.currentIndexChanged.connect(self._enable)
        definitions.changed.connect(self._follow)
        self._offer(id_)

    def chosen(self) -> str:
        if not self.combo.value:
            raise InputError(_("Fill in: {field}").format(field=self.combo.accessibleName()))
        return self.combo.value

    def _follow(self) -> None:
        self._offer(self.combo.value)

    def _offer(self, id_: str) -> None:
        titles = self._definitions.titles(self._kind)
        if id_ not in titles:
            card = self._definitions.cards.get(id_)
            titles = {id_: card.title if card else "—", **titles}
        self.combo.offer(titles, id_)

    def _enable(self) -> None:
        card = self._definitions.cards.get(self.combo.value)
        self._change.setEnabled(bool(card and not card.basic and card.id != self._definitions.edited.id))

    def _edit(self) -> None:
        self._definitions.edit(self, self._definitions.cards[self.combo.value], self._offer)
