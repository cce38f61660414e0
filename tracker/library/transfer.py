"""Moving fighters between encounters, the library and a campaign. Their cards go too, under ids that are free there."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.applying import carried_on
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, next_order
from tracker.library.adapter import library_adapter

T = TypeVar("T")

# Whatever these fields hold, it is not a card's id.
_NOT_CARDS = frozenset(
    {
        "id",
        "side",
        "origin",
        "source",
        "amount_from",
        "modifiers",
        "title",
        "name",
        "text",
        "note",
        "notes",
        "ability",
        "abilities",
    }
)


def out_of_fight(rules: Rules, fighter: Fighter) -> Fighter:
    """Return a fighter as it leaves a fight: with its wounds, but without its place or what ends with the fight."""
    leaving = replace(fighter, place=None, fled=False, tags=carried_on(fighter.tags), played={})
    return library_adapter(rules).without_round_state(leaving)


def pictures_of(state: State, images: Mapping[str, bytes]) -> dict[str, bytes]:
    used = [fighter.portrait for fighter in state.fighters.values()]
    used.append(state.backdrop.image if state.backdrop else "")
    return {digest: images[digest] for digest in used if digest in images}


def cards_of(record: object, cards: Mapping[str, Card]) -> dict[str, Card]:
    """Return the cards that a record names in any of its fields, and those that they name in turn."""
    found: dict[str, Card] = {}
    holders = [record]
    for holder in holders:
        for id_ in _strings(holder):
            if id_ in cards and id_ not in found:
                found[id_] = cards[id_]
                holders.append(cards[id_])
    return found


class CardMerge:
    """Brings cards from `source` into a copy of `target`. One that is already there, under any id, is reused."""

    def __init__(self, rules: Rules, source: Mapping[str, Card], target: Mapping[str, Card]) -> None:
        self.cards = dict(target)
        self.added: list[Card] = []
        self._known_by_id = library_adapter(rules).known_by_id
        self._source = source
        self._taken: set[str] = set()  # two like pistols in one hand must stay two
        self._ids: dict[str, str] = {}

    def adopt(self, record: T) -> T:
        """Bring over the cards that a record names, and return the record with their ids in the target."""
        return self._remap_ids(record)  # type: ignore[no-any-return]

    def card(self, id_: str) -> str:
        """Bring a card over, once, and return its id in the target."""
        if id_ not in self._ids:
            self._ids[id_] = id_  # ends a ring of cards that name each other
            self._ids[id_] = self._bring(self._source[id_])
            self._taken.add(self._ids[id_])
        return self._ids[id_]

    def _bring(self, card: Card) -> str:
        fixed = self._known_by_id(card)
        if fixed and card.id in self.cards:
            return card.id
        card = self.adopt(card)
        if not fixed:
            for existing in self.cards.values():
                if existing.id not in self._taken and replace(card, id=existing.id, order=existing.order) == existing:
                    return existing.id
        card = replace(card, id=new_id() if card.id in self.cards else card.id, order=next_order(self.cards.values()))
        self.cards[card.id] = card
        self.added.append(card)
        return card.id

    def _remap_ids(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.card(value) if value in self._source else value
        if isinstance(value, Struct):
            return replace(value, **{name: self._remap_ids(field) for name, field in _fields(value)})
        if isinstance(value, Mapping):
            return dict(self._remap_ids(tuple(value.items())))
        return tuple(map(self._remap_ids, value)) if isinstance(value, tuple) else value


def _fields(record: Struct) -> Iterable[tuple[str, object]]:
    return ((name, getattr(record, name)) for name in record.__struct_fields__ if name not in _NOT_CARDS)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield from _strings(tuple(field for _name, field in _fields(value)))
    elif isinstance(value, Mapping):
        yield from _strings(tuple(value.items()))
    elif isinstance(value, tuple):
        for item in value:
            yield from _strings(item)
