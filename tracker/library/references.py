"""Finding and changing the cards that a record names, whatever its game and in whichever field."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.names import caseless
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Tag, ordered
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
        "flavour",
        "note",
        "notes",
        "ability",
        "abilities",
        "check",
        "race",
        "class_",
        "columns",
        "number",
    }
)


def cards_named(record: object, cards: Mapping[str, Card]) -> dict[str, Card]:
    """Return the cards that a record itself names by id."""
    return {part: cards[part] for part in _parts(record) if isinstance(part, str) and part in cards}


def cards_of(record: object, cards: Mapping[str, Card]) -> dict[str, Card]:
    """Return the cards that a record names by id, and those that they name in turn."""
    return _closure(record, lambda holder: cards_named(holder, cards))


def needed_by(rules: Rules, record: object, cards: Mapping[str, Card]) -> dict[str, Card]:
    """Return all that must go along with a record: `cards_of` it, and the conditions that are named by name."""
    return _closure(record, lambda holder: cards_named(holder, cards) | conditions_by_name(rules, holder, cards))


def conditions_by_name(rules: Rules, record: object, cards: Mapping[str, Card]) -> dict[str, Card]:
    """Return the conditions that a record names by name, as a heavy trauma does. Of namesakes, it is the newest."""
    condition_name = library_adapter(rules).condition_name
    names = {caseless(name) for part in _parts(record) if (name := condition_name(part))}
    if not names:
        return {}
    newest = {caseless(card.name): card for card in ordered(cards) if card.condition}
    return {card.id: card for name, card in newest.items() if name in names}


def with_ids(record: T, new_id: Callable[[str], str], follow: Callable[[Tag], Tag] = lambda tag: tag) -> T:
    """Return a record with `new_id` applied to all that may be a card's id, and then `follow` to each condition."""

    def changed(value: Any) -> Any:
        if isinstance(value, str):
            return new_id(value)
        if isinstance(value, Struct):
            value = replace(value, **{name: changed(field) for name, field in _fields(value)})
            return follow(value) if isinstance(value, Tag) and value.condition else value
        if isinstance(value, Mapping):
            return dict(changed(tuple(value.items())))
        return tuple(map(changed, value)) if isinstance(value, tuple) else value

    return changed(record)  # type: ignore[no-any-return]


def _closure(record: object, named: Callable[[object], Mapping[str, Card]]) -> dict[str, Card]:
    found: dict[str, Card] = {}
    holders = [record]
    for holder in holders:
        for id_, card in named(holder).items():
            if id_ not in found:
                found[id_] = card
                holders.append(card)
    return found


def _fields(record: Struct) -> Iterator[tuple[str, object]]:
    return ((name, getattr(record, name)) for name in record.__struct_fields__ if name not in _NOT_CARDS)


def _parts(value: object) -> Iterator[object]:
    """Yield the records and the strings in a value, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct):
        yield value
        yield from _parts(tuple(field for _name, field in _fields(value)))
    elif isinstance(value, Mapping):
        yield from _parts(tuple(value.items()))
    elif isinstance(value, tuple):
        for item in value:
            yield from _parts(item)
