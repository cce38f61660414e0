"""Reading the rows of a roster into fighters. A doubtful cell is flagged, and a wrong one stops the import."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.edits import first_place
from tracker.engine.names import Numbering, caseless
from tracker.engine.records import MAX_FIGHTERS, MAX_ZONES, new_id
from tracker.engine.state import Fighter, Place
from tracker.errors import InputError
from tracker.importing import cells
from tracker.importing.adapters import roster_format
from tracker.importing.columns import KEPT, SKIP, AmbiguousHeader
from tracker.importing.layouts import MAX_COLUMNS, Layout
from tracker.importing.result import ImportResult, Note
from tracker.importing.row import Row
from tracker.importing.text import excerpt, fold
from tracker.language import _


def read_rosters(result: ImportResult, layouts: list[Layout], fill: Mapping[str, str]) -> None:
    """Read the tables' rows into `result.fighters`.

    `fill` gives the side, and the numbers that have no default, for rows that lack them.
    """
    read: list[tuple[Row, Fighter, int]] = []
    sheets = {layout.grid.name for layout in layouts if layout.included and layout.columns in (None, result.columns)}
    newcomers = _("Imported") if result.state.sides else _("Party")  # a fight's first side is the players'
    room = MAX_FIGHTERS - len(result.state.fighters) - len(result.fighters)
    for table, layout in enumerate(layouts):
        if not layout.included:
            result.notes.append(Note(layout.place(layout.header_row), _("the table that starts here is left out")))
            continue
        if layout.columns not in (None, result.columns):
            continue
        check_columns(result, layout, table, fill)
        side = fill.get("side") or (layout.grid.name if len(sheets) > 1 else newcomers)
        sideless = 0
        from_above = {key: _written_above(layout, key) for key in ("side", "zone") if not fill.get(key)}
        for index in layout.rows:
            row = Row(result, layout, table, index)
            if not is_entry(row, layout, index) or not row.read(fill):
                continue
            count = row.values.pop("count", 1)
            room -= count
            if room < 0:
                row.flag(None, _("a fight holds at most {count} fighters").format(count=MAX_FIGHTERS), stops=True)
                return
            if not count:
                row.flag("count", _("no copies are asked for, so the row is left out"))
                continue
            for key, names in from_above.items():
                if index in names:
                    row.values[key] = names[index]
                    row.flag(key, _("the cell is empty, so “{text}” is taken from above").format(text=names[index]))
            if not row.values.get("side"):
                row.values["side"] = side
                sideless += 1
            try:
                read.append((row, fighter_of(row), count))
            except InputError as error:
                row.flag(None, str(error), stops=True)
        if sideless and not fill.get("side"):
            result.notes.append(Note(layout.place(), _("fighters with no side join “{side}”").format(side=side)))
    add_numbered(result, read)
    if len(result.zones) + len(result.state.zones) > MAX_ZONES:
        result.notes.append(Note("", _("a map holds at most {count} zones").format(count=MAX_ZONES), stops=True))


def _written_above(layout: Layout, key: str) -> dict[int, str]:
    """Return, for each row with an empty cell in a column, the name that was written once above it.

    A name that is repeated row by row does not hold for the rows under it, and a dash ends the run.
    """
    if key not in layout.meanings:
        return {}
    column = layout.meanings.index(key)
    found = {}
    holding = previous = ""
    for index in layout.rows:
        cell = layout.cell(index, column)
        if cell:
            holding = ""
            if fold(cell) != fold(previous) and not cells.is_totals(cell):
                with suppress(InputError):  # its own row reports it
                    holding = cells.label_or_dash(cell)
        elif holding:
            found[index] = holding
        previous = cell
    return found


def fighter_of(row: Row) -> Fighter:
    result, values = row.result, row.values
    zone = values.pop("zone", "")
    ground = Place(result.zone(zone)) if zone else first_place(result.state)
    place = ground and Place(ground.zone, values.get("air", False))
    if values.get("air") and not place:
        row.flag("air", _("there is no zone to hover over, so the fighter comes in on the ground"))
    shared = {"id": new_id(), "name": values["name"], "side": result.side(values["side"]), "place": place}
    rules = result.columns.rules
    conditions = row.conditions()
    fighter: Fighter = roster_format(rules).fighter(row, shared)
    row.bring_named_conditions(fighter)
    if conditions and not rules.conditions.living(result.state, fighter):
        row.flag("conditions", _("the dead hold no conditions, so these are left out"))
        return fighter
    names = {caseless(tag.text) for tag in conditions}
    return replace(fighter, tags=(*(tag for tag in fighter.tags if caseless(tag.text) not in names), *conditions))


def add_numbered(result: ImportResult, read: list[tuple[Row, Fighter, int]]) -> None:
    """Add the fighters to the result, numbering copies and namesakes."""
    rows = Counter(caseless(fighter.name) for _row, fighter, _count in read)
    single = {fighter.name for _row, fighter, count in read if count == 1 and rows[caseless(fighter.name)] == 1}
    numbering = Numbering(single)
    unique = {id_: card for id_, card in result.all_cards.items() if card.unique}
    others = (*result.state.fighters.values(), *result.fighters)
    holders = {id_: fighter.name for fighter in others for id_ in fighter.sheet.cards if id_ in unique}
    for row, fighter, count in read:
        names = [fighter.name] if fighter.name in single else [numbering.next(fighter.name) for _copy in range(count)]
        for name in names:
            taken = [id_ for id_ in fighter.sheet.cards if id_ in holders]
            for id_ in taken:
                told = _("{card} is one object, and {name} holds it already")
                row.flag(None, told.format(card=unique[id_].title, name=holders[id_]))
            sheet = replace(fighter.sheet, cards=tuple(id_ for id_ in fighter.sheet.cards if id_ not in taken))
            holders |= {id_: name for id_ in sheet.cards if id_ in unique}
            result.fighters.append(replace(fighter, id=new_id(), name=name, sheet=sheet))
        if rows[caseless(fighter.name)] > 1:
            row.flag("name", _("the name is used more than once, so this one is “{name}”").format(name=names[0]))
        if any(map(result.is_taken, names)):
            row.flag("name", _("“{name}” is in the fight already; the newcomer gets a number").format(name=names[0]))


def check_columns(result: ImportResult, layout: Layout, table: int, fill: Mapping[str, str]) -> None:
    """Note the columns that are unclear, repeated, unused or lacking."""
    columns = layout.columns or result.columns

    def note(column: int | None, text: str, stops: bool = True, key: str = SKIP) -> None:
        if column is not None:
            option = f'--column "{excerpt(layout.headers[column])}={key}"'
        elif key == "name" or columns is not result.columns:
            option = f'--column "…={key}"'
        else:
            option = f"--fill {key}=…"
        result.notes.append(
            Note(layout.place(None, column), text, stops, (table, None, column), option if stops else "")
        )

    offered = set(layout.meanings)
    for index, key in enumerate(layout.meanings):
        known = columns.recognise(layout.headers[index])
        if not key:
            likely = known.key if isinstance(known, AmbiguousHeader) else "name"
            offered.add(likely)
            note(
                index,
                _("it may mean “{meaning}” or something else; say which").format(
                    meaning=_(columns.by_key[likely].label)
                ),
                key=likely,
            )
        elif key == KEPT:
            if known is None and layout.has_values(index):
                note(index, _("the rules do not use it, so it is kept as a column"), stops=False)
        elif key == SKIP:
            if known not in columns.ignored and layout.has_values(index):
                note(index, _("it is left out"), stops=False)
        elif not columns.by_key[key].repeats and (first := layout.meanings.index(key)) < index:
            fault = _("both it and “{other}” mean “{meaning}”; leave one out")
            note(index, fault.format(other=excerpt(layout.headers[first]), meaning=_(columns.by_key[key].label)))
    for group in (("name",), *columns.required):
        if not offered.intersection(group) and not fill.get(group[0]):
            note(None, _("no column gives “{meaning}”").format(meaning=_(columns.by_key[group[0]].label)), key=group[0])


def is_entry(row: Row, layout: Layout, index: int) -> bool:
    """Whether a row is an entry, and not a heading, a total or a line of units. Other rows are flagged."""
    line = layout.rows[index]
    used = [cell for cell in line if cell and not cells.is_dash(cell)]
    name = layout.cell(index, layout.meanings.index("name")) if "name" in layout.meanings else ""
    if any(line[MAX_COLUMNS:]):
        row.flag(None, _("a fighter can have at most {count} cells").format(count=MAX_COLUMNS), stops=True)
    elif any(line[len(layout.headers) :]):
        row.flag(
            None,
            _("it has more cells than the header; a text with the separator in it needs quotation marks"),
            stops=True,
        )
    elif not used or _only_names_a_side(layout, index, used):
        pass
    elif cells.is_totals(name or used[0]) or (not name and _adds_up(layout, index)):
        row.flag(None, _("it is a line of totals, and is left out"))
    elif len(set(used)) == 1 and not cells.is_numeric(used[0]) and _has_numbers(layout):
        row.flag(None, _("“{text}” stands alone, and is left out").format(text=excerpt(used[0])))
    elif not name and "name" in layout.meanings and not any(map(cells.is_numeric, used)):
        row.flag(None, _("it has no name and no numbers, and is left out"))
    else:
        return True
    return False


def _only_names_a_side(layout: Layout, index: int, used: list[str]) -> bool:
    """Whether a row holds nothing but the side of the row under it."""
    if "side" not in layout.meanings or index + 1 not in layout.rows:
        return False
    column = layout.meanings.index("side")
    return used == [layout.cell(index, column)] and not layout.cell(index + 1, column)


def _has_numbers(layout: Layout) -> bool:
    return bool(set(layout.meanings) - {"name", "side", "notes", KEPT, SKIP})


def _adds_up(layout: Layout, index: int) -> bool:
    """Whether it is the last row, and its numbers are the sums of those above."""
    if len(layout.rows) < 3 or index != next(reversed(layout.rows)):
        return False
    matches = []
    for column, cell in enumerate(layout.rows[index]):
        with suppress(InputError):
            if cell:
                above = (layout.cell(other, column) or "0" for other in layout.rows if other != index)
                matches.append(cells.whole(cell) == sum(map(cells.whole, above)))
    return bool(matches) and all(matches)
