"""The small dialogs that issue a certificate, and hand certificates over."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from tracker.campaign.certificates import hand_over_all, next_number
from tracker.campaign.data import DESK
from tracker.engine.names import distinct
from tracker.errors import InputError
from tracker.importing.adapters import roster_format
from tracker.importing.cast_import import typed_certificate, with_issued
from tracker.language import _
from tracker.library.adapter import library_adapter
from ui.features.campaign.cast_model import CastModel
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, text_field


class HolderField(QLineEdit):
    """Takes a few letters of a character or a player. `meant` says who that is, and ↑ and ↓ choose another."""

    def __init__(self, cast: CastModel, member: str = "") -> None:
        super().__init__(placeholderText=_("a character or a player"))
        self._table = cast.table
        self._found: list[str] = []
        self.meant = label(role="dim", wrap=True)
        self.setText(cast.table.state.name_of(member) if member else "")
        self.textChanged.connect(self._search)
        self._search()

    def holder(self) -> str:
        if not self.text().strip():
            return DESK
        if not self._found:
            raise InputError(_("Nobody in the cast matches “{text}”.").format(text=self.text().strip()))
        return self._found[0]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            by = 1 if event.key() == Qt.Key.Key_Down else -1
            self._found = self._found[by:] + self._found[:by]
            self._show()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._found = self._table.search.find(self.text())
        self._show()

    def _show(self) -> None:
        try:
            member = self._table.state.fighters.get(self.holder())
        except InputError as error:
            self.meant.setText(str(error))
            return
        more = _("↓ for others: {count}").format(count=len(self._found) - 1) if len(self._found) > 1 else ""
        words = [text for text in member.columns.values() if not text.isdecimal()] if member else []
        self.meant.setText(" · ".join(filter(None, (member.name, *words[:2], more))) if member else _("at the desk"))


def hand_over(cast: CastModel, cards: Sequence[str], holder: str) -> None:
    """Hand certificates over and say so, or raise InputError."""
    state = cast.table.state
    done = f"{', '.join(state.cards[id_].title for id_ in cards)} → "
    done += _("at the desk") if holder == DESK else state.name_of(holder)
    cast.require(lambda campaign: hand_over_all(cast.rules, campaign, cards, holder), done)


class HandOverDialog(Dialog):
    def __init__(self, parent: QWidget, cast: CastModel, cards: Sequence[str]) -> None:
        fields = Fields()
        holder = fields.add(_("To whom"), HolderField(cast))
        fields.addRow("", holder.meant)
        titles = label(", ".join(cast.table.state.cards[id_].title for id_ in cards), "title", wrap=True)
        body = column(titles, fields)
        super().__init__(parent, _("Hand over"), body, lambda: hand_over(cast, cards, holder.holder()), _("Hand over"))
        holder.setFocus()


class IssueDialog(Dialog):
    """A row of a table of certificates, as a form. A known name is enough, and the number is the next free one."""

    def __init__(self, parent: QWidget, cast: CastModel, member: str = "") -> None:
        self._cast = cast
        format_ = roster_format(cast.rules).certificates
        assert format_
        self._format = format_
        fields = Fields()
        self.cells = {"name": fields.add(_(format_.by_key["name"].label), text_field())}
        self.holder = fields.add(_("Holder"), HolderField(cast, member))
        fields.addRow("", self.holder.meant)
        for entry in format_.columns:
            if entry.key == "number" or entry.key in format_.telling:
                self.cells[entry.key] = fields.add(_(entry.label), text_field())
        self.cells["number"].setText(next_number(cast.rules, cast.file.content))
        self._facts = label(_("A known name brings its numbers. Fill in only what differs."), "dim", wrap=True)
        super().__init__(parent, _("Issue a Certificate"), column(fields, self._facts, None), self._issue, _("Issue"))
        self.resize_scaled(cast.theme, 460, 350)
        adapter = library_adapter(cast.rules)
        known = (*cast.table.state.cards.values(), *cast.library_cards)
        names = distinct(card.name for card in known if adapter.kind_of(card) == "certificate" and not card.basic)
        completer = QCompleter(names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.cells["name"].setCompleter(completer)
        for field in self.cells.values():
            field.textChanged.connect(self._show_facts)
        self.cells["name"].setFocus()

    def _typed(self) -> dict[str, str]:
        return {key: field.text().strip() for key, field in self.cells.items()}

    def _show_facts(self) -> None:
        cast = self._cast
        try:
            result, card = typed_certificate(cast.rules, cast.file.content, self._typed(), cast.library_cards)
        except InputError as error:
            self._facts.setText(str(error))
        else:
            facts = " · ".join((card.title, *self._format.facts(card)))
            self._facts.setText("\n".join((facts, *(note.text for note in result.notes))))

    def _issue(self) -> None:
        cast = self._cast
        cells, holder = self._typed(), self.holder.holder()
        done = _("Issued: {name} №{number}").format(**cells)
        cast.require(lambda campaign: with_issued(cast.rules, campaign, cells, holder, cast.library_cards), done)
