"""The dialog of every card editor: fields, clauses, and the card as it will look and read."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tracker.engine.cautions import cautions
from tracker.engine.describing import in_a_line
from tracker.engine.effects import MAX_EFFECTS
from tracker.engine.state import Card, Declaration
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.language import _, capitalised, pgettext
from ui.forms.cards.clauses import Clause, put_together, taken_apart, with_fields
from ui.forms.cards.definitions import Definitions
from ui.forms.cards.rows import ClauseList, ClauseRow, controls_in, on_any_edit
from ui.forms.game_widgets import CardHome
from ui.model import Model
from ui.widgets.basics import column, label, row, scroll_area, widget_of
from ui.widgets.card_face import CardFace
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, LongText, required, text_field

K = TypeVar("K", bound=Card)

_THREE_COLUMNS = 1080  # the width of screen that they need, at the usual size of text


class ClauseEditor(Dialog, Generic[K]):
    """The base of the editors. A subclass gives its `title`, its `vocabulary`, and any fields of its own.

    The result is the old record with only the shown fields replaced, so nothing else of it can be lost.
    """

    def __init__(
        self, parent: QWidget, model: Model, card: K, done: Callable[[K], object], home: CardHome | None = None
    ) -> None:
        px = model.theme.px
        self.model = model
        self.old = card
        self._old_name = card.name if card.unique else card.title  # without a certificate's number
        self.definitions = Definitions(model, home, card)
        self.fields = Fields()
        self.name = self.fields.add(pgettext("thing", "Name"), text_field(self._old_name))
        self.face = CardFace(model.theme)
        self.beside = column(self.face)
        self.add_fields()
        self.text = LongText(card.text, _("Reminder: a rule for the GM to apply by hand"))
        self.flavour = LongText(card.flavour, _("Flavour: description that names no rule"))
        self._texts = {"text": (self.text, self.text.text()), "flavour": (self.flavour, self.flavour.text())}
        self._vocabulary = self.vocabulary()
        self.clauses = ClauseList(self.definitions, lambda: self.offered())
        for clause, value in taken_apart(card, self._vocabulary):
            self.clauses.add(clause, value).is_suggestion = not card.title
        self.reading = label(wrap=True)
        self.caution = label(role="warn", wrap=True)
        for box in (self.text, self.flavour):
            box.setFixedHeight(px(56))
        has_room = parent.screen().availableSize().width() >= px(_THREE_COLUMNS)
        body = self._three_columns() if has_room else self._two_columns()
        body.setStretch(1, 1)
        super().__init__(parent, self.title(), body, lambda: self.definitions.save(self.card(), done))
        self.definitions.setParent(self)
        self.fit(self.size().expandedTo(QSize(px(1120), px(540))))

        on_any_edit(self.fields, self.refresh)
        for box in (self.text, self.flavour):
            box.textChanged.connect(self.refresh)
        self.clauses.changed.connect(self.refresh)
        self.definitions.changed.connect(self.refresh)
        QShortcut(QKeySequence("Ctrl+F"), self).activated.connect(self.clauses.finder.setFocus)
        self.clauses.finder.offer()
        self.refresh()
        self.name.setFocus()

    # What a subclass gives

    def title(self) -> str:
        raise NotImplementedError

    def vocabulary(self) -> Sequence[Clause]:
        """Return every clause, the common ones first."""
        raise NotImplementedError

    def add_fields(self) -> None:
        """Add to `fields` what every record of this kind has."""

    def field_values(self) -> dict[str, Any]:
        """Return what those fields say, by path."""
        return {}

    def follow_fields(self) -> None:
        """Enable and limit the fields, after any change."""

    def offers(self, clause: Clause) -> bool:
        return True

    def offered(self) -> list[Clause]:
        """Return the clauses that can be added now. Of two that fit the typed words alike, the first is taken."""
        return list(filter(self.offers, self._vocabulary))

    def checked(self, card: K) -> K:
        """Return the finished record, or raise InputError if the rules allow none like it."""
        return card

    def look(self, card: K) -> Offer:
        return Offer(card.id, card.title, Declaration(id="", who=""), kind=self.title().lower())

    def cautions(self, card: K) -> list[str]:
        return cautions(card, self.definitions.cards)

    # The record

    @property
    def effects(self) -> list[ClauseRow]:
        return [shown for shown in self.clauses.rows if shown.clause.path.endswith("effects")]

    def card(self) -> K:
        name = required(self.name)
        card = self._draft(self._old_name if self.name.text() == self._old_name else name)
        self.definitions.check_name(card)
        return card

    def add_note(self, note: QWidget) -> None:
        """Put a note beside the buttons, where it is read before the change is made."""
        self.buttons.insertWidget(0, note, 1)

    def refresh(self) -> None:
        self.follow_fields()
        self._thread_tabs()
        try:
            card = self._draft(self.name.text() or "…")
        except InputError as error:
            self.caution.setText(str(error))
            return
        self.face.show_offer(self.look(card))
        clauses = in_a_line(self.model.rules.card_lines(card, {**self.definitions.cards, card.id: card}))
        self.reading.setText("\n\n".join(filter(None, (capitalised(clauses), card.text))))
        self.caution.setText("\n\n".join(self.cautions(card)))

    def _draft(self, name: str) -> K:
        if len(self.effects) > MAX_EFFECTS:
            raise InputError(_("There can be at most {limit} effects.").format(limit=MAX_EFFECTS))
        values = put_together(self._vocabulary, ((shown.clause, shown.value()) for shown in self.clauses.rows))
        values |= self.field_values()
        if name != self._old_name:
            values |= {"name": name, "basic": False}
        for path, (box, at_first) in self._texts.items():
            if box.text() != at_first:
                values[path] = box.text().strip()
        return self.checked(with_fields(self.old, values))

    def _three_columns(self) -> QHBoxLayout:
        px = self.model.theme.px
        form = column(self.fields, None, self.text, self.flavour)
        form.addStrut(px(290))
        self.clauses.setMinimumSize(px(470), px(330))
        preview = widget_of(column(self.beside, self.reading, self.caution, None))
        preview.setFixedWidth(px(190))
        return row(form, self.clauses, preview, spacing=14)

    def _two_columns(self) -> QHBoxLayout:
        """Lay out for large text: the preview goes under the fields, and that column scrolls by itself."""
        form = widget_of(column(self.fields, self.caution, self.reading, self.text, self.flavour, self.beside, None))
        area = scroll_area(form)
        area.setFixedWidth(max(self.model.theme.px(200), form.minimumSizeHint().width() + self.model.theme.px(12)))
        return row(area, self.clauses, spacing=14)

    def _thread_tabs(self) -> None:
        """Make Tab go from the fields through the clauses to the finder, and then to the two texts."""
        texts = (self.text, self.flavour)
        controls = [*controls_in(self.fields), *controls_in(self.clauses.column), self.clauses.finder, *texts]
        stops = [control for control in controls if control.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for one, following in pairwise(stops):
            self.setTabOrder(one, following)


class ConditionEditor(ClauseEditor[K]):
    def title(self) -> str:
        return _("Condition")

    def offered(self) -> list[Clause]:
        """Put effects first while a moment has none, so that “damage” is then not taken for the modifier."""
        clauses = super().offered()
        if not self.effects and any(shown.clause.path == "condition.when" for shown in self.clauses.rows):
            clauses.sort(key=lambda clause: clause.path != "condition.effects")
        return clauses

    def checked(self, card: K) -> K:
        assert card.condition
        if card.condition.effects and not card.condition.when:
            raise InputError(_("Its effects need a moment. Add one, such as “at the start of a round”."))
        return card
