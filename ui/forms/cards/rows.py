"""The clauses of the record in an editor: a row for each, and the finder that adds more."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from tracker.errors import InputError
from tracker.language import _
from ui.forms.cards.clauses import Clause
from ui.forms.cards.definitions import Definitions
from ui.forms.cards.finder import Finder
from ui.forms.cards.search import Found, search
from ui.widgets.basics import button, column, label, row, scroll_area, widget_of, with_role


def controls_in(layout: QLayout) -> Iterator[QWidget]:
    """Yield the widgets of a layout and of those inside it, in reading order."""
    for index in range(layout.count()):
        item = layout.itemAt(index)
        assert item
        widget = item.widget()
        if inner := widget.layout() if widget else item.layout():
            yield from controls_in(inner)
        elif widget:
            yield widget


def on_any_edit(layout: QLayout, handler: Callable[[], object]) -> None:
    for control in controls_in(layout):
        if isinstance(control, QComboBox):
            control.currentTextChanged.connect(handler)
        elif isinstance(control, QSpinBox):
            control.valueChanged.connect(handler)
        elif isinstance(control, QLineEdit | QPlainTextEdit):
            control.textChanged.connect(handler)


class ClauseRow(QFrame):
    changed = Signal()

    def __init__(self, clause: Clause, value: Any, remove: Callable[["ClauseRow"], None]) -> None:
        super().__init__()
        with_role(self, "panel")
        self.clause = clause
        self.is_suggestion = False  # a new card starts with it, and it has not been touched
        self.inputs = inputs = clause.inputs(value)
        self.amount = inputs.amount
        self._rare = widget_of(_labelled(inputs.rare))
        line = row(label(clause.label, "title"), *inputs.line, None)
        for index, control in enumerate(inputs.line, 1):
            if isinstance(control, QSpinBox):
                control.setFixedWidth(control.fontMetrics().horizontalAdvance("0" * 11))
            else:
                line.setStretch(index, 2 if control.layout() else 1)
        if inputs.rare:
            line.addWidget(button("…", self._show_rare, "small", _("More about this clause")))
        line.addWidget(button("×", lambda: remove(self), "small", _("Remove the clause")))
        layout = column(line, _labelled(inputs.below), self._rare, margin=5, spacing=4)
        self.setLayout(layout)
        self._rare.setVisible(inputs.unusual and bool(inputs.rare))
        on_any_edit(layout, self.announce)
        for control in (*inputs.line, *inputs.below):
            if edited := getattr(control, "edited", None):  # a control that grows reports its own edits
                edited.connect(self.announce)

    def announce(self) -> None:
        self.is_suggestion = False
        self.changed.emit()

    def value(self) -> Any:
        try:
            return self.inputs.read()
        except InputError as error:
            raise InputError(f"{self.clause.label}: {error}") from None

    def type_amount(self, text: str) -> None:
        field = self.amount.findChild(QLineEdit) if isinstance(self.amount, QSpinBox) else self.amount
        if isinstance(field, QLineEdit):
            field.setText(text)
        if isinstance(self.amount, QSpinBox) and self.amount.hasAcceptableInput():
            self.amount.interpretText()

    def _show_rare(self) -> None:
        self._rare.setVisible(self._rare.isHidden())


class ClauseList(QWidget):
    """`offered` says which clauses the finder has at the moment."""

    changed = Signal()

    def __init__(self, definitions: Definitions, offered: Callable[[], Sequence[Clause]]) -> None:
        super().__init__()
        self._definitions = definitions
        self._offered = offered
        self.rows: list[ClauseRow] = []
        self.column = column(spacing=4)
        self._area = scroll_area(widget_of(column(self.column, None)))
        self.finder = Finder(self._search)
        self.finder.chosen.connect(self._take)
        layout = column(self._area, self.finder, self.finder.choices, spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def add(self, clause: Clause, value: Any) -> ClauseRow:
        for other in [other for other in self.rows if clause.displaces(other.clause)]:
            self.remove(other)
        added = ClauseRow(clause, value, self._remove_by_hand)
        self.rows.append(added)
        self.column.addWidget(added)
        added.changed.connect(self.changed)
        return added

    def remove(self, removed: ClauseRow) -> None:
        self.rows.remove(removed)
        self.column.removeWidget(removed)
        removed.hide()
        removed.deleteLater()

    def _remove_by_hand(self, removed: ClauseRow) -> None:
        self.finder.setFocus()
        self.remove(removed)
        self.finder.offer()
        self.changed.emit()

    def _search(self, typed: str) -> list[Found]:
        """Search the clauses. With nothing typed, those that are said already and cannot repeat are left out."""
        said = [] if typed.strip() else [shown.clause for shown in self.rows]
        clauses = [clause for clause in self._offered() if clause.repeats or clause not in said]
        return search(typed, clauses, self._definitions.titles)

    def _take(self, found: Found) -> None:
        clause = found.clause
        if found.new_name:
            self._definitions.define(self, clause.kind, found.new_name, lambda id_: self._take(_named(found, id_)))
            return
        alike = (shown for shown in self.rows if shown.clause is clause)
        said = next((shown for shown in alike if shown.is_suggestion or not clause.repeats), None)
        taken = said or self.add(clause, clause.naming(found.card) if found.card else clause.start)
        taken.is_suggestion = False
        taken.show()
        if found.amount:
            taken.type_amount(found.amount)
        self.finder.offer()
        self.changed.emit()
        # The focus goes to the first thing that is still to be filled in.
        filled = [taken.amount] if found.amount else []
        line = () if found.card else taken.inputs.line
        blanks = [control for control in (*line, *taken.inputs.below) if control not in filled]
        first = blanks[0] if blanks and (found.card or not found.amount) else self.finder
        first.setFocus()
        QTimer.singleShot(0, taken, lambda: self._area.ensureWidgetVisible(taken))


def _named(found: Found, id_: str) -> Found:
    return found._replace(card=id_, new_name="")


def _labelled(controls: Sequence[QWidget]) -> QGridLayout:
    """Lay controls out two to a line, each after its name."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(4)
    for index, control in enumerate(controls):
        line, place = divmod(index, 2)
        grid.addWidget(label(control.accessibleName(), "dim"), line, 2 * place)
        grid.addWidget(control, line, 2 * place + 1)
        grid.setColumnStretch(2 * place + 1, 1)
    return grid
