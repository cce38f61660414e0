"""One game's library as immutable data, and the changes that can be made to it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from tracker.engine.names import free_name, is_variant
from tracker.engine.records import Id, Name, Record, new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Backdrop, Card, Fighter, State, Zone
from tracker.errors import InputError
from tracker.language import _
from tracker.storage.travel import CardMerge, cards_of, keeping, packed

F = TypeVar("F", bound=Fighter)
K = TypeVar("K", bound=Card)

Role = Literal["characters", "templates"]
ROLES: tuple[Role, ...] = ("characters", "templates")
TABLES = (*ROLES, "cards", "maps")


class Map(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    zones: Mapping[Id, Zone] = {}
    backdrop: Backdrop | None = None


class ShelfOf(Record, Generic[F, K], frozen=True, kw_only=True):
    """Fighters name the shelf's cards, so a card is edited once for all who hold it. Basic cards are not kept."""

    characters: Mapping[Id, F] = {}
    templates: Mapping[Id, F] = {}
    cards: Mapping[Id, K] = {}
    maps: Mapping[Id, Map] = {}
    images: Mapping[Id, bytes] = {}
    samples: tuple[Id, ...] = ()  # the entries that shipped with the program and have not been edited
    samples_in: Name = ""  # their language; empty until they have been added

    @property
    def fighters(self) -> dict[str, F]:
        return {**self.characters, **self.templates}

    @property
    def entries(self) -> dict[str, F | K | Map]:
        return {**self.characters, **self.templates, **self.cards, **self.maps}

    def table_of(self, id_: str) -> str:
        for table in TABLES:
            if id_ in getattr(self, table):
                return table
        raise InputError(_("The entry is no longer in the library."))


Shelf = ShelfOf[Fighter, Card]
Entry = Fighter | Card | Map


def all_cards(rules: Rules, shelf: Shelf) -> dict[str, Card]:
    return {**rules.new_state("").cards, **shelf.cards}


def with_entry(shelf: Shelf, table: str, entry: Entry, images: Mapping[str, bytes] | None = None) -> Shelf:
    """Add an entry, or replace the one with its id."""
    if not entry.name.strip():
        raise InputError(_("An entry needs a name."))
    tables = {name: _less(getattr(shelf, name), {entry.id}) for name in TABLES}
    tables[table][entry.id] = entry
    return _tidied(replace(shelf, **tables, images={**shelf.images, **(images or {})}), edited=entry.id)


def with_fighter(
    rules: Rules, shelf: Shelf, role: Role, fighter: Fighter, cards: Mapping[str, Card], images: Mapping[str, bytes]
) -> Shelf:
    """Keep a fighter under its own id, with those of `cards` that it holds."""
    merge = CardMerge(rules, cards, all_cards(rules, shelf))
    kept = merge.adopt(replace(packed(rules, fighter), side="", order=0, origin=""))
    shelf = replace(shelf, cards={**shelf.cards, **{card.id: card for card in merge.added}})
    return with_entry(shelf, role, kept, images)


def with_card(rules: Rules, shelf: Shelf, card: Card) -> Shelf:
    """Keep a card beside any namesake, unless the very same one is there."""
    merge = CardMerge(rules, {card.id: card}, all_cards(rules, shelf))
    merge.card(card.id)
    return replace(shelf, cards={**shelf.cards, **{each.id: each for each in merge.added}})


def with_edited_card(rules: Rules, shelf: Shelf, card: Card) -> Shelf:
    """A card lies in a hand and a consumable in baggage, so one that is held cannot become the other."""
    old, kind_of = shelf.cards.get(card.id, card), keeping(rules).kind_of
    for holder in shelf.fighters.values() if kind_of(old) != kind_of(card) else ():
        if card.id in cards_of(holder, shelf.cards):
            fault = _("“{card}” cannot change its kind while “{name}” has it.")
            raise InputError(fault.format(card=old.name, name=holder.name))
    return with_entry(shelf, "cards", card)


def with_named(rules: Rules, shelf: Shelf, cards: Iterable[Card], fighters: Iterable[Fighter], role: Role) -> Shelf:
    """Keep things that come from outside, each in the place of its namesake."""
    source = {}
    for card in cards:
        source[card.id] = replace(card, id=id_for(shelf.cards, card.name), one_off=False)
        shelf = with_entry(shelf, "cards", source[card.id])
    for fighter in fighters:
        kept = replace(fighter, id=id_for(getattr(shelf, role), fighter.name))
        shelf = with_fighter(rules, shelf, role, kept, source, {})
    return shelf


def id_for(table: Mapping[str, Entry], name: str) -> str:
    """The id of the entry with this name, or else a new one."""
    return next((id_ for id_, entry in table.items() if entry.name.casefold() == name.casefold()), None) or new_id()


def picture_of(entry: Entry) -> str:
    if isinstance(entry, Map):
        return entry.backdrop.image if entry.backdrop else ""
    return entry.portrait if isinstance(entry, Fighter) else ""


def map_of(state: State, id_: str, name: str) -> Map:
    return Map(id=id_, name=name, zones=state.zones, backdrop=state.backdrop)


def duplicated(shelf: Shelf, id_: str, copy_id: str) -> Shelf:
    table, entry = shelf.table_of(id_), shelf.entries[id_]
    return with_entry(shelf, table, replace(entry, id=copy_id, name=_free_name(getattr(shelf, table), entry.name)))


def without(shelf: Shelf, ids: Collection[str]) -> Shelf:
    rest = replace(shelf, **{table: _less(getattr(shelf, table), ids) for table in TABLES})
    for holder in rest.entries.values():
        for card in cards_of(holder, shelf.cards).values():
            if card.id in ids:
                fault = _("“{card}” cannot be deleted while “{name}” has it.")
                raise InputError(fault.format(card=card.name, name=holder.name))
    return _tidied(rest)


def picked(shelf: Shelf, ids: Collection[str]) -> Shelf:
    """These entries with all the cards and pictures that they need."""
    wanted = {*ids, *cards_of(tuple(entry for id_, entry in shelf.entries.items() if id_ in ids), shelf.cards)}
    return replace(without(shelf, shelf.entries.keys() - wanted), samples_in="")


def joined(rules: Rules, shelf: Shelf, other: Shelf) -> Shelf:
    """Add another shelf's entries. Nothing is overwritten: a twin is skipped, and a namesake gets a number."""
    other = _reworded(other, shelf, set(shelf.samples) & set(other.samples))  # the same sample, in another language
    merge = CardMerge(rules, other.cards, all_cards(rules, shelf))
    ids = {id_: merge.card(id_) for id_ in other.cards}
    result = replace(shelf, cards={**shelf.cards, **{card.id: card for card in merge.added}})
    for table in (*ROLES, "maps"):
        for foreign in getattr(other, table).values():
            entry, rows = foreign if table == "maps" else merge.adopt(foreign), getattr(result, table)
            if not any(replace(entry, id=there.id, name=there.name) == there for there in _namesakes(rows, entry.name)):
                id_ = ids[entry.id] = new_id() if entry.id in result.entries else entry.id
                entry = replace(entry, id=id_, name=_free_name(rows, entry.name))
                result = replace(result, **{table: {**rows, id_: entry}})
    samples = (*shelf.samples, *(new for old, new in ids.items() if old in other.samples and new not in shelf.entries))
    return _tidied(replace(result, samples=samples, images={**other.images, **shelf.images}))


def with_samples(rules: Rules, shelf: Shelf, samples: Shelf) -> Shelf:
    """Add the samples the first time. After that, put those that are still untouched into their language."""
    if not shelf.samples_in:
        return replace(joined(rules, shelf, samples), samples_in=samples.samples_in)
    untouched = {
        id_
        for id_, entry in samples.entries.items()
        if id_ in shelf.samples and cards_of(entry, samples.cards).keys() <= shelf.cards.keys()
    }
    return replace(_reworded(shelf, samples, untouched), samples_in=samples.samples_in)


def _reworded(shelf: Shelf, source: Shelf, ids: Collection[str]) -> Shelf:
    """With these entries as `source` has them."""
    tables = {
        table: {
            id_: getattr(source, table).get(id_, row) if id_ in ids else row
            for id_, row in getattr(shelf, table).items()
        }
        for table in TABLES
    }
    return replace(shelf, **tables)


def _less(table: Mapping[str, Entry], ids: Collection[str]) -> dict[str, Entry]:
    return {id_: entry for id_, entry in table.items() if id_ not in ids}


def _namesakes(table: Mapping[str, Entry], name: str) -> list[Entry]:
    return [entry for entry in table.values() if is_variant(entry.name, name)]


def _free_name(table: Mapping[str, Entry], name: str) -> str:
    return free_name(name, {entry.name for entry in table.values()})


def _tidied(shelf: Shelf, edited: str = "") -> Shelf:
    """Without pictures that nothing shows, and without sample marks on what is gone or is now the GM's own."""
    entries = shelf.entries
    shown = set(map(picture_of, entries.values()))
    return replace(
        shelf,
        images={digest: image for digest, image in shelf.images.items() if digest in shown},
        samples=tuple(id_ for id_ in shelf.samples if id_ in entries and id_ != edited),
    )
