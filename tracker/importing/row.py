"""One row of a roster: its cells read into values, and the notes on them."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from tracker.engine.applying import tag_of
from tracker.engine.names import unique_names
from tracker.engine.records import Record
from tracker.engine.state import Card, Fighter, Tag
from tracker.errors import InputError, explain
from tracker.importing import cells
from tracker.importing.card_data import read_card_data
from tracker.importing.columns import ABILITY, KEPT, Keys, ability_named, kept_heading
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult, Note
from tracker.importing.text import excerpt, fold
from tracker.language import _
from tracker.library.references import conditions_by_name
from tracker.scripts.common import FighterKeys

K = TypeVar("K", bound=FighterKeys)
R = TypeVar("R", bound=Record)

_LONGEST_HEADING = 110  # with room for a number, it fits a script's key


class Row:
    """One fighter's values by their columns' keys, for a game to make a sheet of."""

    def __init__(self, result: ImportResult, layout: Layout, table: int, index: int) -> None:
        self.result = result
        self.values: Keys = {}
        self._layout = layout
        self._columns = layout.columns or result.columns
        self._table = table
        self._index = index
        self._kept: list[str] = []
        self._kept_remarks: dict[str, Note] = {}  # by the line of `_kept` that each tells of
        self._data: Mapping[str, Card] = {}  # what the row's own card data defines
        self._carried: dict[str, Card] = {}  # the playable ones of those, by their folded names

    def flag(self, key: str | None, text: str, stops: bool = False) -> None:
        """Add a note about the cell of column `key`, or about the whole row if there is no such column."""
        meanings = self._layout.meanings
        self._note(meanings.index(key) if key in meanings else None, text, stops)

    def keep(self, key: str, text: str, why: str) -> None:
        """Put text that has no other place into the fighter's notes, and flag its cell with `why`."""
        self.flag(key, why.format(text=excerpt(text)))
        line = f"{_(self._columns.by_key[key].label)}: {text}"
        self._kept.append(line)
        self._kept_remarks[line] = self.result.notes[-1]

    def unflag_kept(self, is_settled: Callable[[str], bool]) -> None:
        """Take back the remarks about those kept lines that the GM need not hear of again."""
        settled = [note for line, note in self._kept_remarks.items() if is_settled(line)]
        self.result.notes[:] = (note for note in self.result.notes if note not in settled)

    @property
    def is_exported(self) -> bool:
        """Whether the program wrote the table, which then lists all that each fighter holds."""
        return "card_data" in self._layout.meanings

    def has(self, *keys: str) -> bool:
        """Whether the table has a column with one of these meanings."""
        return any(key in self._layout.meanings for key in keys)

    def headers(self, key: str) -> list[str]:
        layout = self._layout
        return [header for header, meaning in zip(layout.headers, layout.meanings, strict=True) if meaning == key]

    def text(self, key: str) -> str:
        """Return the cell of a column as plain text; it is empty if there is no such column."""
        return cells.prose(self._layout.cell(self._index, self._layout.meanings.index(key))) if self.has(key) else ""

    def kept_columns(self) -> dict[str, str]:
        """Return the cells that the rules do not use, the empty ones too, by their headings."""
        layout = self._layout
        kept = [at for at, key in enumerate(layout.meanings) if key == KEPT]
        headings = (" ".join(kept_heading(layout.headers[at]).split())[:_LONGEST_HEADING] or str(at + 1) for at in kept)
        texts = (cells.prose(layout.cell(self._index, at)) for at in kept)
        return dict(zip(unique_names(headings), texts, strict=True))

    def checked(self, record: R) -> R:
        """Return a record that was made of the row's values, or raise InputError if a file could not hold it."""
        try:
            return msgspec.convert(msgspec.to_builtins(record), type(record))
        except msgspec.ValidationError as error:
            raise InputError(explain(error)) from None

    def carries(self, name: str) -> bool:
        """Whether the row's own card data defines this card."""
        return fold(name) in self._carried

    def card(self, name: str) -> Card | None:
        carried = self._carried.get(fold(name))
        if carried and carried.unique and (issued := self.result.namesake(carried)):
            return issued
        return self.result.adopt(carried, self._data) if carried else self.result.card_named(name)

    def cards(self, key: str) -> list[tuple[Card, int]]:
        """Take the cards that a column lists out of `values`, each with its count."""
        found = []
        for entry in self.values.pop(key, ()):
            name, count = (entry, 1) if self.card(entry) else cells.counted(entry)
            if card := self.card(name):
                found.append((card, count))
            else:
                self.keep(key, entry, _("“{text}” is not in the fight or the library, so it is kept in the notes"))
        return found

    def conditions(self) -> list[Tag]:
        """Take the listed conditions out of `values`, each at its level. A name that nothing defines becomes a tag."""
        tags = {}
        for entry in self.values.pop("conditions", ()):
            name, level = (entry, 1) if self._condition(entry) else cells.counted(entry)
            if not (card := self._condition(name)):
                self.values.setdefault("tags", []).append(entry)
            elif level:
                tags[card.id] = tag_of(card, level)
        return list(tags.values())

    def bring_named_conditions(self, fighter: Fighter) -> None:
        """Bring the conditions that the row's card data has for the fighter's heavy traumas."""
        for card in conditions_by_name(self.result.columns.rules, fighter, self._data).values():
            if not self.result.has_condition(card.name):
                self.result.adopt(card, self._data)

    def pair(self, key: str) -> cells.Pair | None:
        """Take a column's pair out of `values`, and flag it if a spreadsheet had made it a date."""
        pair: cells.Pair | None = self.values.pop(key, None)
        if pair and pair.was_date:
            self.flag(
                key,
                _("a spreadsheet turned this cell into a date; it is read as {now}/{most}").format(**pair._asdict()),
            )
        return pair

    def keys(self, kind: type[K]) -> K:
        """Convert the remaining values into a script's keys for a fighter."""
        notes = "\n".join(filter(None, (self.values.get("notes"), *self._kept)))
        columns = {heading: text for heading, text in self.kept_columns().items() if text}
        try:
            return msgspec.convert(self.values | {"notes": notes, "columns": columns}, kind)
        except msgspec.ValidationError as error:
            raise InputError(explain(error)) from None

    def read(self, fill: Mapping[str, str]) -> bool:
        """Read the cells into `values`, and return whether all of them could be read."""
        layout = self._layout
        columns = self._columns
        given = [
            (at, key, layout.cell(self._index, at))
            for at, key in enumerate(layout.meanings)
            if key in columns.by_key and key != KEPT
        ]
        present = {key for _at, key, cell in given if cell}
        lacking = [group for group in (("side",), *columns.required) if not present.intersection(group)]
        filled_in = [(None, group[0], fill.get(group[0], "")) for group in lacking]
        all_read = True
        for at, key, cell in (*given, *filled_in):
            try:
                if cell:
                    self._take(key, cell, "" if at is None else layout.headers[at])
            except cells.UnclearCell:
                if not cells.is_dash(cell):
                    self.keep(key, cell, _("“{text}” is not understood, so it is kept in the notes"))
            except InputError as error:
                self._note(at, str(error), stops=True)
                all_read = False
        for group in (("name",), *columns.required):
            if not present.intersection(group) and not fill.get(group[0]):
                all_read = False
                if column := next((key for key in group if key in layout.meanings), None):
                    self.flag(column, _("the cell is empty, and the game has no default for it"), stops=True)
        return all_read

    def _condition(self, name: str) -> Card | None:
        for card in self._data.values():
            if card.condition and fold(card.name) == fold(name):
                return self.result.adopt(card, self._data)
        return self.result.condition_named(name)

    def _value(self, key: str, cell: str, header: str) -> Any:
        """Read one cell. It may repeat its column's name: beside a number, as in `12 HP`, or alone for a yes."""
        columns = self._columns
        try:
            return columns.by_key[key].read(cell)
        except cells.UnclearCell:
            word = re.sub(r"^(?:не|not) ", "", fold(cell))
            is_own_word = word == fold(header) or columns.recognise(word) == key
            if columns.by_key[key].read is not cells.yes_or_no or not is_own_word:
                raise
            return word == fold(cell)
        except InputError:
            amount, unit = cells.with_unit(cell)
            if columns.recognise(unit) not in (key, key.removeprefix("max_")):
                raise
            return columns.by_key[key].read(amount)

    def _take(self, key: str, cell: str, header: str) -> None:
        value = self._value(key, cell, header)
        if key == "card_data":
            self._data = read_card_data(self.result.columns.rules, value)
            self._carried = {fold(card.title): card for card in self._data.values() if card.playable and not card.basic}
        elif key == ABILITY and self._columns.by_key[key].repeats:
            self.values.setdefault(key, []).append((ability_named(header), value))
        elif key == "notes":
            # A column such as Clan, which the GM has sent to the notes, keeps its name there.
            line = value if self.result.columns.recognise(header) == key or not header else f"{header}: {value}"
            self.values[key] = "\n".join(filter(None, (self.values.get(key), line)))
        elif isinstance(value, list) and key in self.values:
            self.values[key] += value
        else:
            self.values[key] = value

    def _note(self, column: int | None, text: str, stops: bool) -> None:
        place = self._layout.place(self._index, column)
        self.result.notes.append(Note(place, text, stops, (self._table, self._index, column)))
