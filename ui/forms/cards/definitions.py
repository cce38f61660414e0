"""The cards and definitions that an open editor can name, and where those made on the way are kept."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.edits import PutCard
from tracker.engine.names import caseless, name_order
from tracker.engine.records import new_id
from tracker.engine.state import Card
from tracker.errors import InputError
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.data import all_cards
from tracker.library.file import Library
from tracker.library.merging import CardMerge
from tracker.library.references import needed_by
from ui.forms.game_widgets import CardHome, widgets_of
from ui.model import Model


class Definitions(QObject):
    """The home's cards, the library's definitions, and what was made or changed since the editor opened.

    Nothing reaches the home until `save`. Without a home of its own, the card belongs to the model's fight.
    """

    changed = Signal()

    def __init__(self, model: Model, home: CardHome | None, edited: Card) -> None:
        super().__init__()
        self._model = model
        self._home = home
        self.edited = edited
        self._start = home.cards if home else model.state.cards
        self._adapter = library_adapter(model.rules)
        self.cards: dict[str, Any] = self._with_library() if home is None or home.offers_library else dict(self._start)

    def kind_of(self, id_: str) -> str:
        return self._adapter.kind_of(self.cards.get(id_, self.edited))

    def titles(self, kind: str) -> dict[str, str]:
        """Return the titles of the cards of one kind, by their ids. A new condition can name itself."""
        found = [card for card in self.cards.values() if self.kind_of(card.id) == kind and not card.one_off]
        titles = {card.id: card.title for card in sorted(found, key=lambda card: name_order(card.title))}
        if self.edited.condition and self.kind_of(self.edited.id) == kind:
            titles.setdefault(self.edited.id, _("this condition"))
        return titles

    def define(self, parent: QWidget, kind: str, name: str, done: Callable[[str], object]) -> None:
        """Open an editor on something new. `done` receives its id."""
        self.edit(parent, replace(self._adapter.new_card(new_id(), kind), name=name), done)

    def edit(self, parent: QWidget, card: Card, done: Callable[[str], object]) -> None:
        def keep(cards: Sequence[Card]) -> None:
            self.cards.update({kept.id: kept for kept in cards})

        def finish(edited: Card) -> None:
            keep([edited])
            self.changed.emit()
            done(edited.id)

        edit_card = widgets_of(self._model.rules).edit_card
        assert edit_card
        edit_card(parent.window(), self._model, card, finish, CardHome(self.cards, keep))

    def check_name(self, card: Card) -> None:
        """Refuse to give a definition the name of another, since orders and scripts know it only by its name."""
        if card.playable or (card.id in self._start and self._start[card.id].name == card.name):
            return
        for other in self._start.values():
            same_kind = self._adapter.kind_of(other) == self._adapter.kind_of(card)
            if same_kind and other.id != card.id and caseless(other.name) == caseless(card.name):
                raise InputError(_("“{name}” is already defined. Choose another name.").format(name=other.name))

    def save(self, card: Card, done: Callable[[Any], object]) -> None:
        """Keep the definitions that are changed, or new and needed, and hand the card to `done`."""
        changed = [self.cards[id_] for id_, old in self._start.items() if self.cards[id_] != old and id_ != card.id]
        needed = {id_ for holder in (card, *changed) for id_ in needed_by(self._model.rules, holder, self.cards)}
        new = [other for id_, other in self.cards.items() if id_ in needed and id_ not in self._start]
        definitions = [other for other in (*new, *changed) if other.id != card.id]
        if self._home is None:
            with self._model.leading_with([PutCard(card=definition) for definition in definitions]):
                done(card)
            return
        if definitions:
            self._home.keep(definitions)
        done(card)

    def _with_library(self) -> dict[str, Card]:
        """Return the home's cards, with those of the library's definitions that have no namesake among them."""
        rules = self._model.rules
        shelf = all_cards(rules, Library(rules).data)
        merge = CardMerge(rules, shelf, self._start)
        taken = {caseless(card.name) for card in self._start.values() if not card.playable}
        for card in shelf.values():
            if not card.playable and caseless(card.name) not in taken:
                merge.card(card.id)
        return {**self._start, **{card.id: card for card in merge.added}}
