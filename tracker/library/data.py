"""One game's library as immutable data, and the changes that can be made to it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from tracker.engine.names import caseless, free_name, is_variant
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


def all_cards(rules: Rules, library: LibraryData) -> dict[str, Card]:
    """Return the game's built-in cards together with the library's."""
    return {**rules.new_state("").cards, **library.cards}


def with_entry(
    library: LibraryData, table: str, entry: Entry, images: Mapping[str, bytes] | None = None
) -> LibraryData:
    """Add an entry, or replace the one with its id."""
    if not entry.name.strip():
        raise InputError(_("An entry needs a name."))
    tables = {name: _omit(getattr(library, name), {entry.id}) for name in TABLES}
    tables[table][entry.id] = entry
    return _prune(replace(library, **tables, images={**library.images, **(images or {})}), edited=entry.id)


def with_fighter(
    rules: Rules,
    library: LibraryData,
    role: Role,
    fighter: Fighter,
    cards: Mapping[str, Card],
    images: Mapping[str, bytes],
) -> LibraryData:
    """Store a fighter under its own id, with those of `cards` that it holds."""
    merge = CardMerge(rules, cards, all_cards(rules, library))
    kept = merge.adopt(replace(out_of_fight(rules, fighter), side="", order=0, origin=""))
    return with_entry(_with_cards(library, merge.added), role, kept, images)


def with_card(rules: Rules, library: LibraryData, card: Card) -> LibraryData:
    """Store a card beside any namesake, unless the very same one is there."""
    merge = CardMerge(rules, {card.id: card}, all_cards(rules, library))
    merge.card(card.id)
    return _with_cards(library, merge.added)


def with_edited_card(rules: Rules, library: LibraryData, card: Card) -> LibraryData:
    """Store an edited card, refusing to change the kind of one that is held.

    A card lies in a hand and a consumable in baggage, so neither can become the other.
    """
    old = library.cards.get(card.id, card)
    kind_of = library_adapter(rules).kind_of
    if kind_of(old) != kind_of(card):
        for holder in library.fighters.values():
            if card.id in cards_of(holder, library.cards):
                fault = _("“{card}” cannot change its kind while “{name}” has it.")
                raise InputError(fault.format(card=old.name, name=holder.name))
    return with_entry(library, "cards", card)


def with_named(
    rules: Rules, library: LibraryData, cards: Iterable[Card], fighters: Iterable[Fighter], role: Role
) -> LibraryData:
    """Store imported cards and fighters, each in the place of its namesake."""
    source = {}
    for card in cards:
        source[card.id] = replace(card, id=id_for(library.cards, card.name), one_off=False)
        library = with_entry(library, "cards", source[card.id])
    for fighter in fighters:
        kept = replace(fighter, id=id_for(getattr(library, role), fighter.name))
        library = with_fighter(rules, library, role, kept, source, {})
    return library


def id_for(table: Mapping[str, Entry], name: str) -> str:
    """Return the id of the entry with this name, or else a new one."""
    key = caseless(name)
    return next((id_ for id_, entry in table.items() if caseless(entry.name) == key), None) or new_id()


def picture_of(entry: Entry) -> str:
    if isinstance(entry, Map):
        return entry.backdrop.image if entry.backdrop else ""
    return entry.portrait if isinstance(entry, Fighter) else ""


def map_of(state: State, id_: str, name: str) -> Map:
    return Map(id=id_, name=name, zones=state.zones, backdrop=state.backdrop)


def duplicated(library: LibraryData, id_: str, copy_id: str) -> LibraryData:
    table = library.table_of(id_)
    entry = library.entries[id_]
    return with_entry(library, table, replace(entry, id=copy_id, name=_free_name(getattr(library, table), entry.name)))


def without(library: LibraryData, ids: Collection[str]) -> LibraryData:
    """Delete these entries. A card that a remaining entry holds raises InputError."""
    rest = replace(library, **{table: _omit(getattr(library, table), ids) for table in TABLES})
    for holder in rest.entries.values():
        for card in cards_of(holder, library.cards).values():
            if card.id in ids:
                fault = _("“{card}” cannot be deleted while “{name}” has it.")
                raise InputError(fault.format(card=card.name, name=holder.name))
    return _prune(rest)


def subset(library: LibraryData, ids: Collection[str]) -> LibraryData:
    """Return a library of only these entries, with all the cards and pictures that they need."""
    chosen = tuple(entry for id_, entry in library.entries.items() if id_ in ids)
    wanted = {*ids, *cards_of(chosen, library.cards)}
    return replace(without(library, library.entries.keys() - wanted), samples_in="")


def merged(rules: Rules, library: LibraryData, other: LibraryData) -> LibraryData:
    """Add another library's entries. Nothing is overwritten: a duplicate is skipped, and a namesake gets a number."""
    # Both may hold the same sample, in different languages.
    other = _replace_entries(other, library, set(library.samples) & set(other.samples))
    merge = CardMerge(rules, other.cards, all_cards(rules, library))
    ids = {id_: merge.card(id_) for id_ in other.cards}
    result = _with_cards(library, merge.added)
    for table in (*ROLES, "maps"):
        for foreign in getattr(other, table).values():
            entry = foreign if table == "maps" else merge.adopt(foreign)
            rows = getattr(result, table)
            if any(
                replace(entry, id=existing.id, name=existing.name) == existing
                for existing in _namesakes(rows, entry.name)
            ):
                continue
            id_ = new_id() if entry.id in result.entries else entry.id
            ids[entry.id] = id_
            entry = replace(entry, id=id_, name=_free_name(rows, entry.name))
            result = replace(result, **{table: {**rows, id_: entry}})
    added_samples = (new for old, new in ids.items() if old in other.samples and new not in library.entries)
    samples = (*library.samples, *added_samples)
    return _prune(replace(result, samples=samples, images={**other.images, **library.images}))


def with_samples(rules: Rules, library: LibraryData, samples: LibraryData) -> LibraryData:
    """Add the samples the first time. After that, put those that are still untouched into their language."""
    if not library.samples_in:
        return replace(merged(rules, library, samples), samples_in=samples.samples_in)
    untouched = {
        id_
        for id_, entry in samples.entries.items()
        if id_ in library.samples and cards_of(entry, samples.cards).keys() <= library.cards.keys()
    }
    return replace(_replace_entries(library, samples, untouched), samples_in=samples.samples_in)


def _with_cards(library: LibraryData, cards: Iterable[Card]) -> LibraryData:
    return replace(library, cards={**library.cards, **{card.id: card for card in cards}})


def _replace_entries(library: LibraryData, source: LibraryData, ids: Collection[str]) -> LibraryData:
    """Replace the entries with these ids by their versions in `source`."""
    tables = {}
    for table in TABLES:
        rows = getattr(library, table)
        replacements = {id_: row for id_, row in getattr(source, table).items() if id_ in ids and id_ in rows}
        tables[table] = {**rows, **replacements}
    return replace(library, **tables)


def _omit(table: Mapping[str, Entry], ids: Collection[str]) -> dict[str, Entry]:
    return {id_: entry for id_, entry in table.items() if id_ not in ids}


def _namesakes(table: Mapping[str, Entry], name: str) -> list[Entry]:
    return [entry for entry in table.values() if is_variant(entry.name, name)]


def _free_name(table: Mapping[str, Entry], name: str) -> str:
    return free_name(name, {entry.name for entry in table.values()})


def _prune(library: LibraryData, edited: str = "") -> LibraryData:
    """Drop pictures that nothing shows, and the sample marks of entries that were deleted or edited."""
    entries = library.entries
    shown = set(map(picture_of, entries.values()))
    return replace(
        library,
        images={digest: image for digest, image in library.images.items() if digest in shown},
        samples=tuple(id_ for id_ in library.samples if id_ in entries and id_ != edited),
    )
