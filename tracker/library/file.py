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
from tracker.library.data import TABLES, LibraryData, LibraryDataOf, Role, merged, subset, with_named
from tracker.library.scratch import scratch_encounter
from tracker.storage.files import naming_file, read_text, write_atomically
from tracker.storage.formats import Format, only_additions
from tracker.storage.home import home
from tracker.storage.shared import Codec, SharedFile

SUFFIX = ".library"


def _content_type(rules: Rules) -> Any:
    generic: Any = LibraryDataOf
    return generic[rules.fighter_type, rules.card_type]


def _check(rules: Rules, data: LibraryData) -> None:
    entries = data.entries
    rows = sum(len(getattr(data, table)) for table in TABLES)
    if len(entries) < rows or any(id_ != entry.id for id_, entry in entries.items()):
        raise InputError(_("its entries have clashing ids"))
    for image in data.images.values():
        check_image(image)
    check_state(rules, scratch_encounter(rules, data, data.fighters.values()))
    for map_ in data.maps.values():
        check_state(rules, scratch_encounter(rules, data, map_=map_))


CODEC = Codec[LibraryData](
    Format("phaseline-library", N_("it is not a Phaseline library"), (only_additions,)), _content_type, _check
)


class Library(SharedFile[LibraryData]):
    def __init__(self, rules: Rules) -> None:
        super().__init__(home() / "library" / f"{rules.id}{SUFFIX}", rules, CODEC, LibraryDataOf())

    @property
    def data(self) -> LibraryData:
        return self.content

    def about(self, content: LibraryData) -> str:
        return ngettext("{count} entry", "{count} entries", len(content.entries)).format(count=len(content.entries))

    def export(self, ids: Collection[str], path: Path) -> int:
        """Write these entries with all that they need, and count what was written."""
        part = subset(self.rules, self.data, ids)
        with naming_file(path):
            if path.resolve().parent == self.path.parent.resolve():
                raise InputError(_("this is the library's own folder; choose another"))
            write_atomically(path, CODEC.encode(self.rules, part))
        return len(part.entries)


def import_file(path: Path) -> tuple[Rules, int]:
    """Add an export to the library of its game, and count the entries that were new."""
    with naming_file(path):
        rules, other = CODEC.decode(read_text(path))
    library = Library(rules)
    before = len(library.data.entries)
    library.change(lambda data: merged(rules, data, other))
    return rules, len(library.data.entries) - before


def store(rules: Rules, cards: Iterable[Card], fighters: Iterable[Fighter], as_templates: bool = False) -> int:
    """Save cards and fighters in the library, each in the place of its namesake, and count them.

    The fighters may hold these cards or the library's own.
    """
    own = [card for card in cards if not card.basic]
    roster = list(fighters)
    role: Role = "templates" if as_templates else "characters"
    Library(rules).change(lambda data: with_named(rules, data, own, roster, role))
    return len(own) + len(roster)
