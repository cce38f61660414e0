"""The library as a list to read and search."""

from typing import NamedTuple

from tracker.engine.names import caseless
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, ordered
from tracker.language import N_, _
from tracker.storage.library.shelf import Entry, Shelf, picture_of
from tracker.storage.travel import cards_of, keeping


class Listed(NamedTuple):
    id: str
    kind: str
    name: str
    about: str
    sample: bool
    picture: str  # an image's hash


def kinds(rules: Rules) -> dict[str, tuple[str, str]]:
    """The kinds of entry in this game, each with its message ids for one and for many."""
    return {
        "characters": (N_("Character"), N_("Characters")),
        "templates": (N_("Enemy template"), N_("Enemy templates")),
        **keeping(rules).card_kinds,
        "maps": (N_("Map"), N_("Maps")),
    }


def listed(rules: Rules, shelf: Shelf, search: str = "") -> list[Listed]:
    """By kind and then by name. Every word of `search` must occur in an entry's name, kind, summary or notes."""
    labels, words, rows = kinds(rules), caseless(search).split(), []
    for id_, entry in shelf.entries.items():
        kind = keeping(rules).kind_of(entry) if isinstance(entry, Card) else shelf.table_of(id_)
        row = Listed(id_, kind, entry.name, _about(rules, shelf, entry), id_ in shelf.samples, picture_of(entry))
        notes = entry.notes if isinstance(entry, Fighter) else entry.text if isinstance(entry, Card) else ""
        mark = _("sample") if row.sample else ""
        text = caseless(" ".join((row.name, row.about, notes, *map(_, labels[kind]), mark)))
        if all(word in text for word in words):
            rows.append(row)
    return sorted(rows, key=lambda row: (list(labels).index(row.kind), caseless(row.name)))


def best_match(rows: list[Listed], search: str) -> str:
    """The id of the entry that a search names, rather than of one that only holds it."""
    wanted = caseless(search).strip()
    if not (wanted and rows):
        return ""
    named = (row for row in rows if wanted in caseless(row.name))
    return min(named, key=lambda row: (caseless(row.name).index(wanted), len(row.name)), default=rows[0]).id


def _about(rules: Rules, shelf: Shelf, entry: Entry) -> str:
    game = keeping(rules)
    if isinstance(entry, Card):
        return game.about_card(entry)
    if isinstance(entry, Fighter):
        cards = ", ".join(card.name for card in cards_of(entry, shelf.cards).values())
        return " · ".join(filter(None, (game.about_fighter(entry), cards)))
    return ", ".join(zone.name for zone in ordered(entry.zones))
