"""One game's library as immutable data, and the changes that can be made to it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from tracker.engine.names import caseless, free_name, is_variant
from tracker.engine.records import Id, Name, Record, Tally, new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Backdrop, Card, Fighter, State, Zone, next_order
from tracker.errors import InputError
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.merging import CardMerge
from tracker.library.references import cards_named, cards_of, needed_by
from tracker.library.transfer import out_of_fight, standing_zones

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
    samples_edition: Tally = 1  # the last whose samples have been added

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
    """Store a fighter under its own id, with those of `cards` that it needs."""
    if role == "characters" and library_adapter(rules).is_summoned(fighter):
        raise InputError(_("“{name}” was summoned, and can be kept only as a template.").format(name=fighter.name))
    merge = _merge(rules, cards, library)
    kept = merge.adopt(replace(out_of_fight(rules, fighter), side="", order=0, origin=""))
    return with_entry(_with_merged(library, merge), role, kept, images)


def with_map(
    rules: Rules, library: LibraryData, state: State, id_: str, name: str, images: Mapping[str, bytes]
) -> LibraryData:
    """Store a fight's map, with its zones' standing hazards and their definitions."""
    merge = _merge(rules, state.cards, library)
    zones = {zone.id: merge.adopt(zone) for zone in standing_zones(state).values()}
    map_ = Map(id=id_, name=name, zones=zones, backdrop=state.backdrop)
    return with_entry(_with_merged(library, merge), "maps", map_, images)


def with_card(rules: Rules, library: LibraryData, id_: str, cards: Mapping[str, Card]) -> LibraryData:
    """Store one of `cards` and all that it needs, each beside any namesake, unless the very same one is there."""
    merge = _merge(rules, cards, library)
    merge.card(id_)
    return _with_merged(library, merge)


def with_edited_card(
    rules: Rules, library: LibraryData, card: Card, cards: Mapping[str, Card] | None = None
) -> LibraryData:
    """Store an edited card, and those of `cards` that it names. The kind of one that is in use cannot change.

    A card lies in a hand and a consumable in baggage, so neither can become the other.
    """
    old = library.cards.get(card.id)
    kind_of = library_adapter(rules).kind_of
    if old and kind_of(old) != kind_of(card):
        for holder in library.entries.values():
            if card.id in cards_named(holder, library.cards):
                fault = _("“{card}” cannot change its kind while “{name}” has it.")
                raise InputError(fault.format(card=old.name, name=holder.name))
    merge = _merge(rules, cards or {}, library)
    merge.ids |= {id_: id_ for id_, other in library.cards.items() if (cards or {}).get(id_) == other}
    merge.ids[card.id] = card.id
    card = merge.adopt(card)
    library = _with_merged(library, merge)
    order = library.cards[card.id].order if old else next_order(all_cards(rules, library).values())
    return with_entry(library, "cards", replace(card, order=order))


def with_named(
    rules: Rules, library: LibraryData, cards: Iterable[Card], fighters: Iterable[Fighter], role: Role
) -> LibraryData:
    """Store imported cards and fighters, each in the place of its namesake of the same kind.

    A unique card replaces the one with its number. A definition replaces nothing,
    since other entries may depend on its namesake.
    """
    kind_of = library_adapter(rules).kind_of
    source = {card.id: card for card in cards}
    playable = [card for card in source.values() if card.playable]
    merge = _merge(rules, source, library)
    for card in playable:
        of_its_kind = {
            id_: other for id_, other in library.cards.items() if kind_of(other) == kind_of(card) and not other.unique
        }
        merge.ids[card.id] = (merge.own_copy(card) or new_id()) if card.unique else id_for(of_its_kind, card.name)
    for id_ in source:
        merge.card(id_)
    stored = [replace(merge.adopt(card), id=merge.ids[card.id], one_off=False) for card in playable]
    roster = [merge.adopt(fighter) for fighter in fighters]
    library = _with_merged(library, merge)
    for card in stored:
        library = with_edited_card(rules, library, card)
    for fighter in roster:
        kept = replace(fighter, id=id_for(getattr(library, role), fighter.name))
        library = with_fighter(rules, library, role, kept, {}, {})
    return library


def id_for(table: Mapping[str, Entry], name: str) -> str:
    """Return the id of the entry with this name, or else a new one."""
    key = caseless(name)
    return next((id_ for id_, entry in table.items() if caseless(entry.name) == key), None) or new_id()


def picture_of(entry: Entry) -> str:
    if isinstance(entry, Map):
        return entry.backdrop.image if entry.backdrop else ""
    return entry.portrait if isinstance(entry, Fighter) else ""


def duplicated(library: LibraryData, id_: str, copy_id: str) -> LibraryData:
    table = library.table_of(id_)
    entry = library.entries[id_]
    return with_entry(library, table, replace(entry, id=copy_id, name=_free_name(getattr(library, table), entry.name)))


def without(rules: Rules, library: LibraryData, ids: Collection[str]) -> LibraryData:
    """Delete these entries. A card or a definition that a remaining entry needs raises InputError."""
    rest = replace(library, **{table: _omit(getattr(library, table), ids) for table in TABLES})
    for holder in rest.entries.values():
        for card in needed_by(rules, holder, library.cards).values():
            if card.id in ids:
                fault = _("“{card}” cannot be deleted while “{name}” has it.")
                raise InputError(fault.format(card=card.name, name=holder.name))
    return _prune(rest)


def subset(rules: Rules, library: LibraryData, ids: Collection[str]) -> LibraryData:
    """Return a library of only these entries, with all the cards and pictures that they need."""
    chosen = tuple(entry for id_, entry in library.entries.items() if id_ in ids)
    wanted = {*ids, *needed_by(rules, chosen, library.cards)}
    return replace(without(rules, library, library.entries.keys() - wanted), samples_in="")


def merged(rules: Rules, library: LibraryData, other: LibraryData) -> LibraryData:
    """Add another library's entries. Nothing is overwritten: a duplicate is skipped, and a namesake gets a number."""
    # Both may hold the same sample, in different languages.
    other = _replace_entries(other, library, set(library.samples) & set(other.samples))
    merge = _merge(rules, other.cards, library)
    ids = {id_: merge.card(id_) for id_ in other.cards}
    result = _with_merged(library, merge)
    for table in (*ROLES, "maps"):
        for foreign in getattr(other, table).values():
            entry = merge.adopt(foreign)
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
    """Add the samples that the library has never had, and put those that are still untouched into their language."""
    stocked = {"samples_in": samples.samples_in, "samples_edition": samples.samples_edition}
    if not library.samples_in:
        return replace(merged(rules, library, samples), **stocked)
    untouched = {
        id_
        for id_, entry in samples.entries.items()
        if id_ in library.samples and cards_of(entry, samples.cards).keys() <= library.cards.keys()
    }
    library = _replace_entries(library, samples, untouched)
    if library.samples_edition < samples.samples_edition:
        counts = library_adapter(rules).first_samples
        first = {f"sample-{prefix}{number}" for prefix, count in counts.items() for number in range(1, count + 1)}
        library = merged(rules, library, subset(rules, samples, samples.entries.keys() - first))
    return replace(library, **stocked)


def _merge(rules: Rules, source: Mapping[str, Card], library: LibraryData) -> CardMerge:
    return CardMerge(rules, source, all_cards(rules, library), namesakes=True)


def _with_merged(library: LibraryData, merge: CardMerge) -> LibraryData:
    cards = merge.cards
    return replace(library, cards={id_: cards[id_] for id_ in (*library.cards, *(card.id for card in merge.added))})


def _replace_entries(library: LibraryData, source: LibraryData, ids: Collection[str]) -> LibraryData:
    """Replace the entries with these ids by their versions in `source`. A card keeps its place in the order."""
    tables = {}
    for table in TABLES:
        rows = getattr(library, table)
        replacements = {id_: row for id_, row in getattr(source, table).items() if id_ in ids and id_ in rows}
        if table == "cards":
            replacements = {id_: replace(card, order=rows[id_].order) for id_, card in replacements.items()}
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
