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
from tracker.library.adapter import library_adapter
from tracker.library.transfer import CardMerge, cards_of, out_of_fight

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


class LibraryDataOf(Record, Generic[F, K], frozen=True, kw_only=True):
    """The contents of a library.

    Fighters refer to its cards by id, so a card is edited once for all who hold it. Basic cards are not stored.
    """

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


LibraryData = LibraryDataOf[Fighter, Card]
Entry = Fighter | Card | Map


def all_cards(rules: Rules, data: LibraryData) -> dict[str, Card]:
    """Return the game's built-in cards together with the library's."""
    return {**rules.new_state("").cards, **data.cards}


def with_entry(data: LibraryData, table: str, entry: Entry, images: Mapping[str, bytes] | None = None) -> LibraryData:
    """Add an entry, or replace the one with its id."""
    if not entry.name.strip():
        raise InputError(_("An entry needs a name."))
    tables = {name: _less(getattr(data, name), {entry.id}) for name in TABLES}
    tables[table][entry.id] = entry
    return _tidied(replace(data, **tables, images={**data.images, **(images or {})}), edited=entry.id)


def with_fighter(
    rules: Rules,
    data: LibraryData,
    role: Role,
    fighter: Fighter,
    cards: Mapping[str, Card],
    images: Mapping[str, bytes],
) -> LibraryData:
    """Store a fighter under its own id, with those of `cards` that it holds."""
    merge = CardMerge(rules, cards, all_cards(rules, data))
    kept = merge.adopt(replace(out_of_fight(rules, fighter), side="", order=0, origin=""))
    data = replace(data, cards={**data.cards, **{card.id: card for card in merge.added}})
    return with_entry(data, role, kept, images)


def with_card(rules: Rules, data: LibraryData, card: Card) -> LibraryData:
    """Store a card beside any namesake, unless the very same one is there."""
    merge = CardMerge(rules, {card.id: card}, all_cards(rules, data))
    merge.card(card.id)
    return replace(data, cards={**data.cards, **{each.id: each for each in merge.added}})


def with_edited_card(rules: Rules, data: LibraryData, card: Card) -> LibraryData:
    """Store an edited card, refusing to change the kind of one that is held.

    A card lies in a hand and a consumable in baggage, so neither can become the other.
    """
    old, kind_of = data.cards.get(card.id, card), library_adapter(rules).kind_of
    for holder in data.fighters.values() if kind_of(old) != kind_of(card) else ():
        if card.id in cards_of(holder, data.cards):
            fault = _("“{card}” cannot change its kind while “{name}” has it.")
            raise InputError(fault.format(card=old.name, name=holder.name))
    return with_entry(data, "cards", card)


def with_named(
    rules: Rules, data: LibraryData, cards: Iterable[Card], fighters: Iterable[Fighter], role: Role
) -> LibraryData:
    """Store imported cards and fighters, each in the place of its namesake."""
    source = {}
    for card in cards:
        source[card.id] = replace(card, id=id_for(data.cards, card.name), one_off=False)
        data = with_entry(data, "cards", source[card.id])
    for fighter in fighters:
        kept = replace(fighter, id=id_for(getattr(data, role), fighter.name))
        data = with_fighter(rules, data, role, kept, source, {})
    return data


def id_for(table: Mapping[str, Entry], name: str) -> str:
    """Return the id of the entry with this name, or else a new one."""
    return next((id_ for id_, entry in table.items() if entry.name.casefold() == name.casefold()), None) or new_id()


def picture_of(entry: Entry) -> str:
    if isinstance(entry, Map):
        return entry.backdrop.image if entry.backdrop else ""
    return entry.portrait if isinstance(entry, Fighter) else ""


def map_of(state: State, id_: str, name: str) -> Map:
    return Map(id=id_, name=name, zones=state.zones, backdrop=state.backdrop)


def duplicated(data: LibraryData, id_: str, copy_id: str) -> LibraryData:
    table, entry = data.table_of(id_), data.entries[id_]
    return with_entry(data, table, replace(entry, id=copy_id, name=_free_name(getattr(data, table), entry.name)))


def without(data: LibraryData, ids: Collection[str]) -> LibraryData:
    """Delete these entries. A card that a remaining entry holds raises InputError."""
    rest = replace(data, **{table: _less(getattr(data, table), ids) for table in TABLES})
    for holder in rest.entries.values():
        for card in cards_of(holder, data.cards).values():
            if card.id in ids:
                fault = _("“{card}” cannot be deleted while “{name}” has it.")
                raise InputError(fault.format(card=card.name, name=holder.name))
    return _tidied(rest)


def subset(data: LibraryData, ids: Collection[str]) -> LibraryData:
    """Return a library of only these entries, with all the cards and pictures that they need."""
    wanted = {*ids, *cards_of(tuple(entry for id_, entry in data.entries.items() if id_ in ids), data.cards)}
    return replace(without(data, data.entries.keys() - wanted), samples_in="")


def merged(rules: Rules, data: LibraryData, other: LibraryData) -> LibraryData:
    """Add another library's entries. Nothing is overwritten: a duplicate is skipped, and a namesake gets a number."""
    other = _reworded(other, data, set(data.samples) & set(other.samples))  # the same sample, in another language
    merge = CardMerge(rules, other.cards, all_cards(rules, data))
    ids = {id_: merge.card(id_) for id_ in other.cards}
    result = replace(data, cards={**data.cards, **{card.id: card for card in merge.added}})
    for table in (*ROLES, "maps"):
        for foreign in getattr(other, table).values():
            entry, rows = foreign if table == "maps" else merge.adopt(foreign), getattr(result, table)
            if not any(replace(entry, id=there.id, name=there.name) == there for there in _namesakes(rows, entry.name)):
                id_ = ids[entry.id] = new_id() if entry.id in result.entries else entry.id
                entry = replace(entry, id=id_, name=_free_name(rows, entry.name))
                result = replace(result, **{table: {**rows, id_: entry}})
    samples = (*data.samples, *(new for old, new in ids.items() if old in other.samples and new not in data.entries))
    return _tidied(replace(result, samples=samples, images={**other.images, **data.images}))


def with_samples(rules: Rules, data: LibraryData, samples: LibraryData) -> LibraryData:
    """Add the samples the first time. After that, put those that are still untouched into their language."""
    if not data.samples_in:
        return replace(merged(rules, data, samples), samples_in=samples.samples_in)
    untouched = {
        id_
        for id_, entry in samples.entries.items()
        if id_ in data.samples and cards_of(entry, samples.cards).keys() <= data.cards.keys()
    }
    return replace(_reworded(data, samples, untouched), samples_in=samples.samples_in)


def _reworded(data: LibraryData, source: LibraryData, ids: Collection[str]) -> LibraryData:
    """Replace the entries with these ids by their versions in `source`."""
    tables = {
        table: {
            id_: getattr(source, table).get(id_, row) if id_ in ids else row
            for id_, row in getattr(data, table).items()
        }
        for table in TABLES
    }
    return replace(data, **tables)


def _less(table: Mapping[str, Entry], ids: Collection[str]) -> dict[str, Entry]:
    return {id_: entry for id_, entry in table.items() if id_ not in ids}


def _namesakes(table: Mapping[str, Entry], name: str) -> list[Entry]:
    return [entry for entry in table.values() if is_variant(entry.name, name)]


def _free_name(table: Mapping[str, Entry], name: str) -> str:
    return free_name(name, {entry.name for entry in table.values()})


def _tidied(data: LibraryData, edited: str = "") -> LibraryData:
    """Drop pictures that nothing shows, and the sample marks of entries that were deleted or edited."""
    entries = data.entries
    shown = set(map(picture_of, entries.values()))
    return replace(
        data,
        images={digest: image for digest, image in data.images.items() if digest in shown},
        samples=tuple(id_ for id_ in data.samples if id_ in entries and id_ != edited),
    )
