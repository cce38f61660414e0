"""The conditions, summons and cards that a pasted card can name, and those that it has to define."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec.structs import replace

from tracker.engine.names import Numbering
from tracker.engine.records import new_id
from tracker.engine.state import Card, next_order
from tracker.importing.clauses.words import stem
from tracker.importing.result import ImportResult
from tracker.importing.text import fold
from tracker.library.references import cards_of, with_ids

T = TypeVar("T")
Kind = Literal["card", "condition", "template"]
_LIBRARY = "library:"  # starts the id of a card that has yet to be brought from the library


def kind_of(card: Card) -> Kind:
    if card.playable:
        return "card"
    return "condition" if card.condition else "template"


class Definitions:
    """Finds and drafts definitions for an import, which gets none of them until `keep` is called."""

    def __init__(self, result: ImportResult) -> None:
        self._result = result
        self._library = [replace(card, id=_LIBRARY + card.id) for card in reversed(result.library)]
        self._drafts: dict[str, Card] = {}
        self._expected: dict[tuple[Kind, str], str] = {}

    def expect(self, kind: Kind, name: str, id_: str = "") -> str:
        """Return an id for something that the same paste defines, so that it can be named before it is read."""
        return self._expected.setdefault((kind, fold(name)), id_ or new_id())

    def named(self, kind: Kind, name: str) -> str:
        """Return the id for a name in any grammatical case, or "". The paste comes first, and the library last."""
        known = [(card, title) for card in self._known() if kind_of(card) == kind for title in (card.title, card.name)]
        names = [(title, id_) for (other, title), id_ in self._expected.items() if other == kind]
        names += [(title, card.id) for card, title in known]
        return next((id_ for same in (fold, stem) for title, id_ in names if same(title) == same(name)), "")

    def get(self, id_: str) -> Card | None:
        return self._drafts.get(id_) or next((card for card in self._known() if card.id == id_), None)

    def define(self, card: Card, other_name: str = "", any_name: bool = False) -> str:
        """Return the id of an equal definition of this name, or else of a draft.

        With `any_name`, an equal one of another name will do. If the name is taken, the draft gets `other_name`.
        """
        known = [other for other in (*self._known(), *self._drafts.values()) if kind_of(other) == kind_of(card)]
        equal = [other for other in known if _meaning(other) == _meaning(card)]
        taken = {fold(other.name) for other in known if other.id not in self._drafts}
        for name in filter(None, (card.name, other_name)):
            if same := next((other for other in equal if fold(other.name) == fold(name)), None):
                return same.id
            if any_name and (same := next((other for other in equal if other.id not in self._drafts), None)):
                return same.id
            card = replace(card, name=name)
            if fold(name) not in taken:
                break
        draft = replace(card, id=new_id())
        self._drafts[draft.id] = draft
        return draft.id

    def keep(self, record: T) -> T:
        """Add to the import what the record names, and return the record with the ids that they have there."""
        result = self._result
        for draft in cards_of(record, self._drafts).values():
            names = [card.name for card in result.all_cards.values() if kind_of(card) == kind_of(draft)]
            name = Numbering(names).next(draft.name) if fold(draft.name) in map(fold, names) else draft.name
            order = next_order(result.all_cards.values())
            result.cards[draft.id] = replace(with_ids(draft, self._brought), name=name, order=order)
        self._drafts.clear()
        return with_ids(record, self._brought)

    def _brought(self, id_: str) -> str:
        return self._result.from_library(id_.removeprefix(_LIBRARY)) if id_.startswith(_LIBRARY) else id_

    def _known(self) -> Iterable[Card]:
        return (*self._result.all_cards.values(), *self._library)


def _meaning(card: Card) -> Card:
    return replace(card, id="", order=0, name="", flavour="")
