"""The library's samples. They are written as a fight script, in which the players' side holds the characters.

A sample's id comes from its place in the script, so new ones go at the ends of their lists.
"""

from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.errors import InputError
from tracker.language import language
from tracker.library.data import LibraryData, LibraryDataOf, Role, with_fighter, with_map, with_samples
from tracker.library.file import Library
from tracker.library.references import with_ids
from tracker.scripts.loading import play_script, sample, sample_script

EDITION = 2


def stocked_library(rules: Rules) -> LibraryData:
    """Return a game's library with its samples. It is empty if there is none or it is unreadable."""
    if "library" not in rules.adapters:
        return LibraryDataOf()
    library = Library(rules)
    with suppress(InputError):  # the library's own panel tells of its faults
        add_samples(library)
    return library.data


def add_samples(library: Library, again: bool = False) -> None:
    """Stock a library once, and keep its samples in the user's language. `again` brings back deleted ones."""
    behind = library.data.samples_in != language() or library.data.samples_edition < EDITION
    if "script" in library.rules.adapters and (again or behind):
        rules = library.rules
        samples = sample_library(library.rules)
        library.change(lambda data: with_samples(rules, replace(data, samples_in="") if again else data, samples))


def sample_library(rules: Rules) -> LibraryData:
    """Build the game's sample library in the user's language. An entry has the same id in every language."""
    state = play_script(sample_script(rules, "library")).session.state
    ids = {id_: f"sample-{id_}" for id_, card in state.cards.items() if not card.basic}
    cards = {
        new: replace(with_ids(state.cards[id_], lambda named: ids.get(named, named)), id=new)
        for id_, new in ids.items()
    }
    data: LibraryData = LibraryDataOf(cards=cards, samples_in=language(), samples_edition=EDITION)
    for fighter in state.fighters.values():
        role: Role = "characters" if state.sides[fighter.side].players else "templates"
        entry = replace(with_ids(fighter, lambda named: ids.get(named, named)), id=f"sample-{fighter.id}")
        data = with_fighter(rules, data, role, entry, {}, {})
    for number, other in enumerate((state, sample(rules.id).state), 1):
        name = other.title.partition(" (")[0]
        data = with_map(rules, data, other, f"sample-m{number}", name, {})
    return replace(data, samples=tuple(data.entries))
