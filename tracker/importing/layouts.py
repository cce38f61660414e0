"""Finding the tables on a sheet: their headers, which way they run, and what each column means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest

from tracker.importing.cells import is_dash, is_numeric
from tracker.importing.columns import KEPT, SKIP, AmbiguousHeader, RosterColumns
from tracker.importing.grids import Grid
from tracker.importing.text import excerpt, fold
from tracker.language import _

MAX_TABLES = 50
MAX_COLUMNS = 200

# What the GM has said that headers mean, by their folded text.
Answers = Mapping[str, str]


@dataclass
class Layout:
    """One table, turned if need be so that a fighter is a row. Rows and columns are counted from 0."""

    grid: Grid
    sideways: bool
    header_row: int  # -1 if there is none
    headers: list[str]
    rows: dict[int, list[str]]
    meanings: list[str]  # a column's key or SKIP; empty where the GM must be asked
    included: bool = True
    columns: RosterColumns | None = None  # what its meanings are of; None stands for the game's roster

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def put(self, row: int, column: int, text: str) -> None:
        """Set a cell. This also drops whatever stood in its row beyond the headers."""
        self.rows[row] = [text if index == column else self.cell(row, index) for index in range(len(self.headers))]

    def has_values(self, column: int) -> bool:
        """Whether a column holds anything. Without a header, a title that stands alone in its row does not count."""
        rows = (row for row, cells in self.rows.items() if self.headers[column] or sum(map(bool, cells)) > 1)
        return any((cell := self.cell(row, column)) and not is_dash(cell) for row in rows)

    def place(self, row: int | None = None, column: int | None = None) -> str:
        """Describe where a row, a column or a cell is in the GM's own file."""
        parts = [_("sheet “{name}”").format(name=self.grid.name)] if self.grid.name else []
        as_row, as_column = _("row {which}"), _("column {which}")
        if self.sideways:
            as_row, as_column = as_column, as_row
        if row is not None:
            parts.append(as_row.format(which=row + 1))
        if column is not None:
            header = self.headers[column]
            which = _("“{text}”").format(text=excerpt(header)) if header else column + 1
            parts.append(as_column.format(which=which))
        return ", ".join(parts)


@lru_cache(maxsize=4096)
def _recognised(columns: RosterColumns, header: str) -> str | AmbiguousHeader | None:
    return columns.recognise(header)


def _only_words(row: list[str]) -> bool:
    """Whether a row has several cells, all different, with letters and no digits."""
    filled = [cell for cell in row[:MAX_COLUMNS] if cell]
    worded = all(re.search(r"[^\W\d]|[№#]", cell) and not re.search(r"\d", cell) for cell in filled)
    return worded and len(set(filled)) == len(filled) > 1


def _opens_another_table(rows: list[list[str]], start: int, index: int) -> bool:
    """Whether a row after a gap has a word over each cell of the next, one of them in a column of numbers."""
    row = rows[index]
    after_gap = sum(map(bool, rows[index - 1])) < 2
    below = next(filter(any, rows[index + 1 : index + 3]), None)
    if not (after_gap and below and _only_words(row)):
        return False
    if any(cell and not word for word, cell in zip_longest(row, below)):
        return False
    nearby = [*rows[start + 1 : min(index, start + 10)], below]
    return any(word and is_numeric(cell) for other in nearby for word, cell in zip(row, other, strict=False))


class TableFinder:
    """Finds the tables in a grid by the headers that it recognises."""

    def __init__(self, columns: RosterColumns, answers: Answers) -> None:
        self._columns = columns
        self._answers = answers

    def score(self, grid: Grid) -> int:
        """Return the most headers that are recognised in any one row or column."""
        return max(self._most_known(grid.rows), self._most_known(grid.turned()))

    def tables(self, grid: Grid) -> list[Layout]:
        turned = grid.turned()
        sideways = self._most_known(turned) > self._most_known(grid.rows)
        rows = turned if sideways else grid.rows
        starts = self._starts(rows, frozenset() if sideways else grid.marked) or self._bare_start(rows)
        ends = [*starts[1:], len(rows)]
        found = [self._table(grid, sideways, rows[:end], start) for start, end in zip(starts, ends, strict=False)]
        # Two words of a title may look like a header.
        filled = [layout for layout in found if layout.rows]
        likely = (
            at for at, layout in enumerate(filled) if "name" in layout.meanings or self._count_known(layout.headers) > 2
        )
        return filled[next(likely, 0) :]

    def is_roster(self, layout: Layout) -> bool:
        """Whether a column is, or may be, the first number of a sheet. Loot and lists of weapons have none."""
        meanings = map(self._meaning, layout.headers)
        keys = (meaning.key if isinstance(meaning, AmbiguousHeader) else meaning for meaning in meanings)
        return any(key in self._columns.required[0] for key in keys)

    def table(self, grid: Grid, sideways: bool, header_row: int) -> Layout:
        """Return the sheet as one table, which starts where the GM says."""
        return self._table(grid, sideways, grid.turned() if sideways else grid.rows, header_row)

    def _starts(self, rows: list[list[str]], marked: frozenset[int]) -> list[int]:
        """Find the rows of headers. The first must be recognised; a later one may only look like headers."""
        starts: list[int] = []
        for index, row in enumerate(rows):
            if len(starts) > MAX_TABLES:
                break
            is_header = self._is_header(row, first=not starts)
            if starts and not is_header:
                is_header = index in marked or _opens_another_table(rows, starts[-1], index)
            if is_header and not (starts and self._continues(rows, starts[-1], index)):
                starts.append(index)
        return starts

    def _bare_start(self, rows: list[list[str]]) -> list[int]:
        """Find headers of which only one is known: a needed number, with a number under it."""
        needed = {key for group in self._columns.required for key in group}
        for index, (row, below) in enumerate(pairwise(rows[:100])):
            pairs = zip(row[:MAX_COLUMNS], below, strict=False)
            if _only_words(row) and any(self._meaning(top) in needed and is_numeric(cell) for top, cell in pairs):
                return [index]
        return []

    def _table(self, grid: Grid, sideways: bool, rows: list[list[str]], start: int) -> Layout:
        top = rows[start] if 0 <= start < len(rows) else []
        headers = top
        first = start + 1
        if top and first < len(rows) and (joined := self._joined(top, rows[first])):
            headers = joined
            first += 1
        folded = list(map(fold, filter(None, top)))
        body = {
            index: list(row)
            for index, row in enumerate(rows[first:], first)
            if any(row) and not (top and any(row[: len(top)]) and self._repeats(row, folded))
        }
        width = len(headers) or max(map(len, body.values()), default=0)
        used = max(
            (index + 1 for row in (headers, *body.values()) for index, cell in enumerate(row) if cell), default=0
        )
        padded = headers + [""] * width
        headers = padded[: min(width, used, MAX_COLUMNS)]
        layout = Layout(grid, sideways, start, headers, body, [], columns=self._columns)
        layout.meanings = self._meanings(layout)
        return layout

    def _meanings(self, layout: Layout) -> list[str]:
        found = [self._meaning(header) for header in layout.headers]
        filled = [layout.has_values(index) for index in range(len(found))]
        meanings = []
        for index, meaning in enumerate(found):
            if not isinstance(meaning, AmbiguousHeader):
                spare = not filled[index] and any(other == meaning and filled[at] for at, other in enumerate(found))
                meanings.append(meaning if meaning and meaning in self._columns.by_key and not spare else SKIP)
            elif meaning.key in found or not filled[index]:
                meanings.append(SKIP)
            elif meaning.rival in found:
                meanings.append(meaning.key)
            else:
                meanings.append("")
        if "name" not in meanings:
            # The corner of a table is often left empty.
            worded = (
                at
                for at in range(len(found))
                if not all(is_numeric(layout.cell(row, at) or "0") for row in layout.rows)
            )
            if (corner := next(worded, None)) is not None and found[corner] is None:
                meanings[corner] = "" if layout.headers[corner] else "name"
        if KEPT in self._columns.by_key:
            for index, meaning in enumerate(found):
                is_unused = meaning is None or meaning in self._columns.ignored or meaning == KEPT
                if is_unused and meanings[index] == SKIP and layout.headers[index]:
                    meanings[index] = KEPT
        return meanings

    def _meaning(self, header: str) -> str | AmbiguousHeader | None:
        return (self._answers and self._answers.get(fold(header))) or _recognised(self._columns, header)

    def _count_known(self, row: list[str]) -> int:
        return len({self._meaning(cell) for cell in row[:MAX_COLUMNS] if cell} - {None})

    def _most_known(self, rows: list[list[str]]) -> int:
        return max(map(self._count_known, rows[:100]), default=0)

    def _is_header(self, row: list[str], first: bool) -> bool:
        """Whether a row is a header.

        A fighter's row may hold a header's word or two: a side called Gang, a zone called Position.
        """
        has_numbers = any(map(is_numeric, row[:MAX_COLUMNS]))
        known = self._count_known(row)
        if known < 2:
            return False
        named = "name" in map(self._meaning, row)
        if has_numbers:
            return first and named and known > 2
        return first or named or known > 2

    def _continues(self, rows: list[list[str]], start: int, index: int) -> bool:
        """Whether a row is the second line of the header at `start`, or that header again."""
        if index == start + 1 and self._joined(rows[start], rows[index]):
            return True
        return self._repeats(rows[index], list(map(fold, filter(None, rows[start]))))

    def _repeats(self, row: list[str], folded_header: list[str]) -> bool:
        return all(
            cell is not None and fold(cell) == word for cell, word in zip_longest(filter(None, row), folded_header)
        )

    def _joined(self, top: list[str], below: list[str]) -> list[str] | None:
        """Merge a header of two lines, such as Wounds over Light, Medium and Heavy; None if they are not one."""
        if any(map(is_numeric, below)):
            return None
        headers = []
        group = ""
        for upper, lower in zip_longest(top, below, fillvalue=""):
            group = upper or group
            choices = (f"{group} {lower}", lower, upper) if lower else (upper,)
            headers.append(next((choice for choice in choices if self._meaning(choice)), lower or upper))
        return headers if self._count_known(headers) > self._count_known(top) else None
