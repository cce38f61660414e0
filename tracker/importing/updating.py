"""Bringing a cast up to date from tables: a corrected sheet of its people, and a table of its certificates."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.names import caseless
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, ordered
from tracker.engine.transaction import Command, Done, play
from tracker.errors import InputError
from tracker.importing.adapters import RosterFormat, roster_format
from tracker.importing.cells import written
from tracker.importing.columns import ABILITY, Keys
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult, Note
from tracker.importing.row import Row
from tracker.importing.rows import check_columns, fighter_of, is_entry
from tracker.importing.sources import Source, read
from tracker.importing.text import fold
from tracker.language import _
from tracker.library.references import needed_by


class Difference(NamedTuple):
    label: str
    old: str
    new: str


class Updated(NamedTuple):
    """One person before and after, under the same id."""

    old: Fighter
    new: Fighter
    differences: list[Difference]


class Comparison(NamedTuple):
    """What a corrected sheet would change. While there are `faults`, nothing of it should be applied."""

    updated: list[Updated]
    new: list[Fighter]  # their `side` and `place` mean nothing to the cast
    missing: list[Fighter]
    cards: dict[str, Card]  # what the updated and the new need, and the cast lacks
    notes: list[Note]

    @property
    def faults(self) -> list[Note]:
        return [note for note in self.notes if note.stops]


class Issuing(NamedTuple):
    """The cast with its certificates issued. If there are `faults`, it is as it was."""

    state: State
    certificates: list[Card]
    notes: list[Note]

    @property
    def faults(self) -> list[Note]:
        return [note for note in self.notes if note.stops]


def issue_certificates(rules: Rules, state: State, sources: Sequence[Source]) -> Issuing:
    """Give the certificates that the sources list to their holders in `state`, as an import into a fight does."""
    format_ = roster_format(rules).certificates
    tables = [layout for source in sources for layout in source.layouts if format_ and layout.columns is format_]
    result = read(rules, state, [Source(layouts=tables)], expects_holders=True)
    if not (result.certificates or result.notes):
        result.notes.append(Note("", _("no table of certificates was found"), stops=True))
    if result.faults:
        return Issuing(state, [], result.notes)
    after = played(rules, state, result.commands())
    return Issuing(after, [issued.card for issued in result.certificates], result.notes)


def played(rules: Rules, state: State, commands: Sequence[Command]) -> State:
    """Return the state after an import's commands, which ask no questions."""
    done = play(rules, state, commands, {})
    assert isinstance(done, Done)
    return done.state


def compare_sheet(rules: Rules, state: State, sources: Sequence[Source], library: Iterable[Card] = ()) -> Comparison:
    """Compare the sources' rosters with the fighters of `state`, matching by name, or else by the row's number.

    Only what the sheet has a column for is changed, and never wounds, ammunition, conditions or numbered
    certificates. Current blood changes only to come down to a lowered maximum.
    """
    format_ = roster_format(rules)
    result = ImportResult(format_, state, library)
    result.notes += (note for source in sources for note in source.notes)
    rows = _rows(result, [layout for source in sources for layout in source.layouts])
    if not rows and not result.faults:
        result.notes.append(Note("", _("no rows of people were found"), stops=True))
    matches = _matches(rows, state)
    pairs, new = [], []
    for row in rows:
        old = matches.get(row)
        try:
            if (fighter := _read(format_, row, old)) and old:
                pairs.append((old, _corrected(format_, row, old, fighter)))
            elif fighter:
                cards = (id_ for id_ in fighter.sheet.cards if not (id_ in state.cards and state.cards[id_].unique))
                new.append(replace(fighter, sheet=replace(fighter.sheet, cards=tuple(cards))))
        except InputError as error:
            row.flag(None, str(error), stops=True)
    outlook = result.outlook
    updated = [
        Updated(old, fighter, differences)
        for old, fighter in pairs
        if (differences := _differences(format_, outlook, old, fighter))
    ]
    needed = needed_by(rules, (*(change.new for change in updated), *new), outlook.cards)
    found = {fighter.id for fighter in matches.values()}
    missing = [fighter for fighter in ordered(state.fighters) if fighter.id not in found]
    cards_lacking = {id_: card for id_, card in needed.items() if id_ not in state.cards}
    return Comparison(updated, new, missing, cards_lacking, result.notes)


def _rows(result: ImportResult, layouts: list[Layout]) -> list[Row]:
    """Return the rows of people. A sheet of corrections needs no column but the name."""
    rows = []
    names = set()
    excused = dict.fromkeys(result.columns.fillable, "…")
    for table, layout in enumerate(layouts):
        if not layout.included or layout.columns not in (None, result.columns):
            continue
        check_columns(result, layout, table, excused)
        for index in layout.rows:
            row = Row(result, layout, table, index)
            if not is_entry(row, layout, index):
                continue
            if (name := fold(row.text("name"))) and name in names:
                row.flag("name", _("the name “{name}” is used twice").format(name=row.text("name")), stops=True)
            else:
                names.add(name)
                rows.append(row)
    return rows


def _matches(rows: list[Row], state: State) -> dict[Row, Fighter]:
    """Match rows by name. Of the rest, match those that alone share a number with a fighter who is also left over."""
    left = {fold(fighter.name): fighter for fighter in reversed(ordered(state.fighters))}
    matches = {row: left.pop(name) for row in rows if (name := fold(row.text("name"))) in left}
    numbers = {row: _number(row, row.kept_columns()) for row in rows if row not in matches}
    uses = Counter(numbers.values())
    for row, number in numbers.items():
        found = [fighter for fighter in left.values() if _number(row, fighter.columns) == number]
        if number and uses[number] == len(found) == 1:
            matches[row] = found[0]
    return matches


def _number(row: Row, columns: Mapping[str, str]) -> str:
    recognise = row.result.columns.recognise
    return next((caseless(text) for heading, text in columns.items() if recognise(heading) == "number"), "")


def _read(format_: RosterFormat[State, Fighter, Card], row: Row, old: Fighter | None) -> Fighter | None:
    """Read a row as a whole fighter. The numbers that have no default and no column are the old fighter's."""
    absent = [group[0] for group in format_.required if not row.has(*group)]
    if absent and not old:
        fault = _("{name} is not in the cast, and no column gives “{meaning}”")
        raise InputError(fault.format(name=row.text("name"), meaning=_(format_.by_key[absent[0]].label)))
    values = _values(format_, row.result.state, old) if old and absent else {}
    if not row.read({key: str(values[key]) for key in absent}):
        return None
    row.values.pop("count", None)
    row.values["side"] = row.values.get("side") or _("Imported")
    return fighter_of(row)


def _corrected(format_: RosterFormat[State, Fighter, Card], row: Row, old: Fighter, read: Fighter) -> Fighter:
    headings = {fold(heading): heading for heading in old.columns}
    columns = dict(old.columns)
    for heading, text in row.kept_columns().items():
        columns[headings.get(fold(heading), heading)] = text
    # The sheet's own order, where it has all the columns: a cell that was empty then takes its place among them.
    order = [headings.get(fold(heading), heading) for heading in row.kept_columns()]
    if columns.keys() <= set(order):
        columns = {heading: columns[heading] for heading in order}
    return replace(
        format_.corrected(row, old, read),
        name=read.name,
        notes=_notes(format_, row, old, read),
        columns={heading: text for heading, text in columns.items() if text},
    )


def _notes(format_: RosterFormat[State, Fighter, Card], row: Row, old: Fighter, read: Fighter) -> str:
    """Return the sheet's notes, with the lines that an import once made of columns which this sheet lacks."""
    result = row.result
    row.unflag_kept(lambda line: line in old.notes.splitlines() or result.noted_name(line) in result.issued_names)
    if not row.has("notes"):
        return old.notes
    absent = tuple(f"{_(column.label)}: " for column in format_.columns if not row.has(column.key))
    # The sheet goes on listing a weapon that has since been issued as a certificate.
    lines = [
        line
        for line in read.notes.splitlines()
        if line in old.notes or result.noted_name(line) not in result.issued_names
    ]
    kept = [line for line in old.notes.splitlines() if line.startswith(absent) and line not in lines]
    return "\n".join((*lines, *kept))


def _values(format_: RosterFormat[State, Fighter, Card], state: State, fighter: Fighter) -> Keys:
    titles = {id_: card.title for id_, card in needed_by(format_.rules, fighter, state.cards).items()}
    keys = format_.fighter_cells(state, fighter, format_.fighter_keys(state, fighter, titles))
    return {**keys, "name": fighter.name, "notes": fighter.notes}


def _differences(
    format_: RosterFormat[State, Fighter, Card], state: State, old: Fighter, new: Fighter
) -> list[Difference]:
    if old == new:
        return []
    before, after = _values(format_, state, old), _values(format_, state, new)
    labels = {column.key: _(column.label) for column in format_.columns if column.exported}
    labels |= {key: key.partition(":")[2].capitalize() for key in (*before, *after) if key.startswith(f"{ABILITY}:")}
    rows = [(label, _shown(before.get(key)), _shown(after.get(key))) for key, label in labels.items()]
    for heading in {**old.columns, **new.columns}:
        rows.append((heading, old.columns.get(heading, ""), new.columns.get(heading, "")))
    return [Difference(label, was, now) for label, was, now in rows if was != now]


def _shown(value: object) -> str:
    return value if isinstance(value, str) else written(value)
