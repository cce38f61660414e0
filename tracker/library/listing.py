"""The library as a list to read and search."""

from typing import NamedTuple

from tracker.engine.names import caseless, name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, ordered
from tracker.language import N_, _
from tracker.library.adapter import library_adapter
from tracker.library.data import Entry, LibraryData, all_cards, picture_of
from tracker.library.references import cards_named


class ListedEntry(NamedTuple):
    id: str
    kind: str
    name: str
    about: str
    sample: bool
    picture: str  # an image's hash


def kinds(rules: Rules) -> dict[str, tuple[str, str]]:
    """Return the kinds of entry in this game, each with its message ids for one and for many."""
    return {
        "characters": (N_("Character"), N_("Characters")),
        "templates": (N_("Enemy template"), N_("Enemy templates")),
        **library_adapter(rules).card_kinds,
        "maps": (N_("Map"), N_("Maps")),
    }


def list_entries(rules: Rules, library: LibraryData, search: str = "") -> list[ListedEntry]:
    """List the entries by kind and then by name.

    Every word of `search` must occur in an entry's name, kind, summary or notes.
    """
    labels = kinds(rules)
    words = caseless(search).split()
    rows = []
    for id_, entry in library.entries.items():
        kind = library_adapter(rules).kind_of(entry) if isinstance(entry, Card) else library.table_of(id_)
        name = entry.title if isinstance(entry, Card) and entry.unique else entry.name
        row = ListedEntry(id_, kind, name, _summary(rules, library, entry), id_ in library.samples, picture_of(entry))
        notes = _notes(entry)
        mark = _("sample") if row.sample else ""
        text = caseless(" ".join((row.name, row.about, notes, *map(_, labels[kind]), mark)))
        if all(word in text for word in words):
            rows.append(row)
    return sorted(rows, key=lambda row: (list(labels).index(row.kind), name_order(row.name)))


def best_match(rows: list[ListedEntry], search: str) -> str:
    """Return the id of the row that best fits a search: one that it names, rather than one that only mentions it."""
    wanted = caseless(search)
    if not (wanted and rows):
        return ""
    named = (row for row in rows if wanted in caseless(row.name))
    return min(named, key=lambda row: (caseless(row.name).index(wanted), len(row.name)), default=rows[0]).id


def _notes(entry: Entry) -> str:
    if isinstance(entry, Fighter):
        return entry.notes
    return f"{entry.text} {entry.flavour}" if isinstance(entry, Card) else ""


def _summary(rules: Rules, library: LibraryData, entry: Entry) -> str:
    adapter = library_adapter(rules)
    if isinstance(entry, Card):
        cards = all_cards(rules, library)
        return adapter.about_card(entry, cards) or " ".join(entry.text.split()) or _("only a name")
    if isinstance(entry, Fighter):
        held = ", ".join(card.title for card in cards_named(entry, library.cards).values())
        return " · ".join(filter(None, (adapter.about_fighter(entry), held)))
    return ", ".join(zone.name for zone in ordered(entry.zones))
