"""The library on disk, one file for each game. An export is a smaller file of the same format."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from tracker.engine.images import check_image
from tracker.engine.integrity import check_state
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter
from tracker.errors import InputError
from tracker.language import N_, _, ngettext
from tracker.storage.files import blaming, read_text, write_atomically
from tracker.storage.formats import Format
from tracker.storage.home import home
from tracker.storage.library.bench import bench
from tracker.storage.library.shelf import TABLES, Shelf, ShelfOf, joined, picked, with_named
from tracker.storage.shared import Codec, SharedFile

SUFFIX = ".library"


def _kind(rules: Rules) -> Any:
    generic: Any = ShelfOf
    return generic[rules.fighter_type, rules.card_type]


def _check(rules: Rules, shelf: Shelf) -> None:
    entries = shelf.entries
    rows = sum(len(getattr(shelf, table)) for table in TABLES)
    if len(entries) < rows or any(id_ != entry.id for id_, entry in entries.items()):
        raise InputError(_("its entries have clashing ids"))
    for image in shelf.images.values():
        check_image(image)
    check_state(rules, bench(rules, shelf, shelf.fighters.values()))
    for map_ in shelf.maps.values():
        check_state(rules, bench(rules, ShelfOf(), map_=map_))


CODEC = Codec[Shelf](Format("phaseline-library", N_("it is not a Phaseline library")), _kind, _check)


class Library(SharedFile[Shelf]):
    def __init__(self, rules: Rules) -> None:
        super().__init__(home() / "library" / f"{rules.id}{SUFFIX}", rules, CODEC, ShelfOf())

    @property
    def shelf(self) -> Shelf:
        return self.content

    def about(self, content: Shelf) -> str:
        return ngettext("{count} entry", "{count} entries", len(content.entries)).format(count=len(content.entries))

    def export(self, ids: Collection[str], path: Path) -> int:
        """Write these entries with all that they need, and count what was written."""
        part = picked(self.shelf, ids)
        with blaming(path):
            if path.resolve().parent == self.path.parent.resolve():
                raise InputError(_("this is the library's own folder; choose another"))
            write_atomically(path, CODEC.encode(self.rules, part))
        return len(part.entries)


def import_file(path: Path) -> tuple[Rules, int]:
    """Add an export to the library of its game, and count the entries that were new."""
    with blaming(path):
        rules, other = CODEC.decode(read_text(path))
    library = Library(rules)
    before = len(library.shelf.entries)
    library.change(lambda shelf: joined(rules, shelf, other))
    return rules, len(library.shelf.entries) - before


def store(rules: Rules, cards: Iterable[Card], fighters: Iterable[Fighter], as_templates: bool = False) -> int:
    """Keep cards, and fighters who hold them or the library's own, each in the place of its namesake."""
    own, roster = [card for card in cards if not card.basic], list(fighters)
    Library(rules).change(
        lambda shelf: with_named(rules, shelf, own, roster, "templates" if as_templates else "characters")
    )
    return len(own) + len(roster)
