"""Reading the rows of a roster into fighters. A doubtful cell is flagged, and a wrong one stops the import."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tracker.engine.edits import first_place
from tracker.engine.names import Numbering
from tracker.engine.records import MAX_FIGHTERS, MAX_ZONES, new_id
from tracker.engine.state import Card, Fighter, Place
from tracker.errors import InputError, explain
from tracker.importing import cells
from tracker.importing.columns import ABILITY, SKIP, AmbiguousHeader, Keys, ability_named
from tracker.importing.layouts import MAX_COLUMNS, Layout
from tracker.importing.result import ImportResult, Note
from tracker.importing.text import excerpt, fold
from tracker.language import _
from tracker.scripts.common import FighterKeys

DATA_VERSION = 1
K = TypeVar("K", bound=FighterKeys)


class Row:
    """One fighter's values by their columns' keys, for a game to make a sheet of."""

    def __init__(self, result: ImportResult, layout: Layout, table: int, index: int) -> None:
        self.result = result
        self.values: Keys = {}
        self._layout = layout
        self._at = (table, index)
        self._kept: list[str] = []
        self._carried: dict[str, Card] = {}

    def flag(self, key: str | None, text: str, stops: bool = False) -> None:
        meanings = self._layout.meanings
        self._note(meanings.index(key) if key in meanings else None, text, stops)

    def keep(self, key: str, text: str, why: str) -> None:
        """Put into the notes what has no other place."""
        self._kept.append(f"{_(self.result.game.by_key[key].label)}: {text}")
        self.flag(key, why.format(text=excerpt(text)))

    def carries(self, name: str) -> bool:
        """Whether the row's own card data defines this card."""
        return fold(name) in self._carried

    def card(self, name: str) -> Card | None:
        carried = self._carried.get(fold(name))
        return self.result.adopt(carried) if carried else self.result.card_named(name)

    def cards(self, key: str) -> list[tuple[Card, int]]:
        """The cards that a column lists, each with its count."""
        found = []
        for entry in self.values.pop(key, ()):
            name, count = (entry, 1) if self.card(entry) else cells.counted(entry)
            if card := self.card(name):
                found.append((card, count))
            else:
                self.keep(key, entry, _("“{text}” is not in the fight or the library, so it is kept in the notes"))
        return found

    def pair(self, key: str) -> cells.Pair | None:
        pair: cells.Pair | None = self.values.pop(key, None)
        if pair and pair.was_date:
            self.flag(
                key,
                _("a spreadsheet turned this cell into a date; it is read as {now}/{most}").format(**pair._asdict()),
            )
        return pair

    def keys(self, kind: type[K]) -> K:
        notes = "\n".join(filter(None, (self.values.get("notes"), *self._kept)))
        try:
            return msgspec.convert(self.values | {"notes": notes}, kind)
        except msgspec.ValidationError as error:
            raise InputError(explain(error)) from None

    def read(self, fill: Mapping[str, str]) -> bool:
        """Read the cells, and tell whether all of them could be."""
        layout, game = self._layout, self.result.game
        given = [
            (at, key, layout.cell(self._at[1], at)) for at, key in enumerate(layout.meanings) if key in game.by_key
        ]
        present = {key for _at, key, cell in given if cell}
        lacking = [group for group in (("side",), *game.required) if not present.intersection(group)]
        sound = True
        for at, key, cell in (*given, *((None, group[0], fill.get(group[0], "")) for group in lacking)):
            try:
                if cell:
                    self._take(key, cell, "" if at is None else layout.headers[at])
            except cells.UnclearCell:
                if not cells.is_dash(cell):
                    self.keep(key, cell, _("“{text}” is not understood, so it is kept in the notes"))
            except InputError as error:
                self._note(at, str(error), stops=True)
                sound = False
        for group in (("name",), *game.required):
            if not present.intersection(group) and not fill.get(group[0]):
                sound = False
                if column := next((key for key in group if key in layout.meanings), None):
                    self.flag(column, _("the cell is empty, and the game has no default for it"), stops=True)
        return sound

    def _value(self, key: str, cell: str) -> Any:
        """A number may repeat its column's name, as in `12 HP`."""
        game = self.result.game
        try:
            return game.by_key[key].read(cell)
        except InputError:
            amount, unit = cells.with_unit(cell)
            if game.recognise(unit) not in (key, key.removeprefix("max_")):
                raise
            return game.by_key[key].read(amount)

    def _take(self, key: str, cell: str, header: str) -> None:
        value = self._value(key, cell)
        if key == "card_data":
            self._carried = {fold(card.name): card for card in self._carried_cards(value)}
        elif key == ABILITY:
            self.values.setdefault(key, []).append((ability_named(header), value))
        elif key == "notes":
            # A column such as Clan, which the GM has sent to the notes, keeps its name there.
            line = value if self.result.game.recognise(header) == key or not header else f"{header}: {value}"
            self.values[key] = "\n".join(filter(None, (self.values.get(key), line)))
        elif isinstance(value, list) and key in self.values:
            self.values[key] += value
        else:
            self.values[key] = value

    def _carried_cards(self, cell: str) -> list[Card]:
        try:
            content = msgspec.json.decode(cell, type=dict[str, Any])
            if content.pop("version", None) != DATA_VERSION:
                raise InputError(_("it was written by a later release"))
            return self.result.game.read_cards(content)
        except (msgspec.MsgspecError, RecursionError):
            raise InputError(_("the card data is damaged; clear the cell, or leave the column out")) from None

    def _note(self, column: int | None, text: str, stops: bool) -> None:
        self.result.notes.append(Note(self._layout.place(self._at[1], column), text, stops, (*self._at, column)))


def read_rosters(result: ImportResult, layouts: list[Layout], fill: Mapping[str, str]) -> None:
    """`fill` gives the side, and the numbers that have no default, for rows that lack them."""
    read: list[tuple[Row, Fighter, int]] = []
    sheets = {layout.grid.name for layout in layouts}
    newcomers = _("Imported") if result.state.sides else _("Party")  # a fight's first side is the players'
    room = MAX_FIGHTERS - len(result.state.fighters)
    for table, layout in enumerate(layouts):
        if not layout.included:
            result.notes.append(Note(layout.place(layout.header_row), _("the table that starts here is left out")))
            continue
        _check_columns(result, layout, table, fill)
        side = fill.get("side") or (layout.grid.name if len(sheets) > 1 else newcomers)
        sideless = 0
        for index in layout.rows:
            row = Row(result, layout, table, index)
            if not _is_fighter(row, layout, index) or not row.read(fill):
                continue
            count = row.values.pop("count", 1)
            if (room := room - count) < 0:
                row.flag(None, _("a fight holds at most {count} fighters").format(count=MAX_FIGHTERS), stops=True)
                return
            if not count:
                row.flag("count", _("no copies are asked for, so the row is left out"))
                continue
            if not row.values.get("side"):
                row.values["side"], sideless = side, sideless + 1
            try:
                read.append((row, _fighter(row), count))
            except InputError as error:
                row.flag(None, str(error), stops=True)
        if sideless and not fill.get("side"):
            result.notes.append(Note(layout.place(), _("fighters with no side join “{side}”").format(side=side)))
    _number(result, read)
    if len(result.zones) + len(result.state.zones) > MAX_ZONES:
        result.notes.append(Note("", _("a map holds at most {count} zones").format(count=MAX_ZONES), stops=True))


def _fighter(row: Row) -> Fighter:
    result, values = row.result, row.values
    zone = values.pop("zone", "")
    ground = Place(result.zone(zone)) if zone else first_place(result.state)
    place = ground and Place(ground.zone, values.get("air", False))
    if values.get("air") and not place:
        row.flag("air", _("there is no zone to hover over, so the fighter comes in on the ground"))
    shared = {"id": new_id(), "name": values["name"], "side": result.side(values["side"]), "place": place}
    fighter: Fighter = result.game.fighter(row, shared)
    return fighter


def _number(result: ImportResult, read: list[tuple[Row, Fighter, int]]) -> None:
    rows = Counter(fighter.name for _row, fighter, _count in read)
    single = {fighter.name for _row, fighter, count in read if count == 1 and rows[fighter.name] == 1}
    numbering = Numbering(single)
    for row, fighter, count in read:
        names = [fighter.name] if fighter.name in single else [numbering.next(fighter.name) for _copy in range(count)]
        result.fighters += (replace(fighter, id=new_id(), name=name) for name in names)
        if rows[fighter.name] > 1:
            row.flag("name", _("the name is used more than once, so this one is “{name}”").format(name=names[0]))
        if result.taken_names.intersection(names):
            row.flag("name", _("“{name}” is in the fight already; the newcomer gets a number").format(name=names[0]))


def _check_columns(result: ImportResult, layout: Layout, table: int, fill: Mapping[str, str]) -> None:
    game = result.game

    def note(column: int | None, text: str, stops: bool = True, key: str = SKIP) -> None:
        option = f"--fill {key}=…" if column is None else f'--column "{excerpt(layout.headers[column])}={key}"'
        option = '--column "…=name"' if column is None and key == "name" else option
        result.notes.append(
            Note(layout.place(None, column), text, stops, (table, None, column), option if stops else "")
        )

    offered = set(layout.meanings)
    for index, key in enumerate(layout.meanings):
        known = game.recognise(layout.headers[index])
        if not key:
            likely = known.key if isinstance(known, AmbiguousHeader) else "name"
            offered.add(likely)
            note(
                index,
                _("it may mean “{meaning}” or something else; say which").format(meaning=_(game.by_key[likely].label)),
                key=likely,
            )
        elif key == SKIP:
            if known not in game.ignored and layout.has_values(index):
                note(index, _("it is left out"), stops=False)
        elif not game.by_key[key].repeats and (first := layout.meanings.index(key)) < index:
            fault = _("both it and “{other}” mean “{meaning}”; leave one out")
            note(index, fault.format(other=excerpt(layout.headers[first]), meaning=_(game.by_key[key].label)))
    for group in (("name",), *game.required):
        if not offered.intersection(group) and not fill.get(group[0]):
            note(None, _("no column gives “{meaning}”").format(meaning=_(game.by_key[group[0]].label)), key=group[0])


def _is_fighter(row: Row, layout: Layout, index: int) -> bool:
    """Headings, totals and lines of units stand among the fighters."""
    line = layout.rows[index]
    used = [cell for cell in line if cell and not cells.is_dash(cell)]
    name = layout.cell(index, layout.meanings.index("name")) if "name" in layout.meanings else ""
    if any(line[MAX_COLUMNS:]):
        row.flag(None, _("a fighter can have at most {count} cells").format(count=MAX_COLUMNS), stops=True)
    elif any(line[len(layout.headers) :]):
        row.flag(
            None, _("it has more cells than the header; a text with the separator in it needs quotation marks"), True
        )
    elif not used:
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


def _has_numbers(layout: Layout) -> bool:
    return bool(set(layout.meanings) - {"name", "side", "notes", SKIP})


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
