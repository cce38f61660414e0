"""The columns that the rules do not use, which a fighter keeps by their headings."""

from collections.abc import Iterable

from tracker.engine.state import Fighter
from tracker.importing.cells import is_numeric, written
from tracker.importing.columns import RosterColumns, kept_heading
from tracker.language import _


def headings(fighters: Iterable[Fighter]) -> list[str]:
    """Return the headings of all the fighters' columns in their sheet's order, though a fighter has no empty cells."""
    rows = dict.fromkeys(tuple(fighter.columns) for fighter in fighters)
    before: dict[str, set[str]] = {}
    for row in rows:
        for index, heading in enumerate(row):
            before.setdefault(heading, set()).update(row[:index])
    merged = []
    while before:
        # Sheets that disagree about the order leave no first one.
        first = next((heading for heading, earlier in before.items() if earlier.isdisjoint(before)), next(iter(before)))
        merged.append(first)
        del before[first]
    return merged


def header_for(columns: RosterColumns, heading: str) -> str:
    """Return the header under which a kept column is read back as itself, and not as something for the rules."""
    known = columns.recognise(heading)
    is_plain = (known is None or known in columns.ignored) and not is_numeric(heading)
    if is_plain and kept_heading(heading) == heading:
        return written(heading)
    return _("Column: {name}").format(name=heading)
