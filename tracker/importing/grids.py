"""Rows of cells, from separated text."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.errors import InputError
from tracker.importing import markdown
from tracker.language import _

MAX_LINES = 10_000  # rows or columns
MAX_CELLS = 300_000
MAX_STRAY_QUOTES = 100

_SEPARATORS = ("\t", ";", ",", "|", "  ")
_FENCE = re.compile(r"^(?:```.*|[ |:+]*-{3}[-|:+ ]*|\|[ :]*-[-|: ]*)$", re.MULTILINE)


class Grid(NamedTuple):
    """The cells of one sheet. Row 1 of the file is `rows[0]`. Rows of separated text may differ in length."""

    name: str
    rows: list[list[str]]
    marked: frozenset[int] = frozenset()  # the rows that the file itself marks as headers

    def turned(self) -> list[list[str]]:
        """Return the rows transposed."""
        width = max(map(len, self.rows), default=0)
        return [[row[index] if index < len(row) else "" for row in self.rows] for index in range(width)]


def check_extent(height: int, width: int) -> None:
    if max(height, width) > MAX_LINES or height * width > MAX_CELLS:
        fault = _("the table is past the limits of {lines} rows or columns and {cells} cells")
        raise InputError(fault.format(lines=MAX_LINES, cells=MAX_CELLS))


def split_text(text: str, score: Callable[[Grid], int]) -> Grid:
    """Split at the separator that a `sep=` line names, or else at the one whose opening rows `score` best."""
    marked = markdown.header_lines(text)
    text = _FENCE.sub("", text)
    if named := re.match(r'"?sep=([^\n"])"?[;,\t]*\n', text, re.IGNORECASE):
        separator = named[1]
        text = text[named.end() - 1 :]
    else:
        opening = "\n".join(line[:20_000] for line in text.lstrip("\n").split("\n", 100)[:100])

        def merit(separator: str) -> tuple[int, int]:
            rows = [row[:200] for row in _rows(opening, separator)]
            return score(Grid("", rows)), sum(len(row) > 1 for row in rows)

        separator = max(_SEPARATORS, key=merit)
    text = text.rstrip("\n " + separator)
    if text.count("\n") > 20 * MAX_LINES:
        check_extent(text.count("\n"), 1)
    is_markdown = separator == "|"
    rows = [_trimmed(row) for row in _rows(markdown.hide_escaped_bars(text) if is_markdown else text, separator)]
    check_extent(len(rows), max(map(len, rows), default=0))
    if is_markdown:
        return Grid("", [[markdown.plain(cell).strip() for cell in row] for row in rows], marked)
    return Grid("", rows)


def _trimmed(row: list[str]) -> list[str]:
    """Strip the cells and drop most of the empty ones at the end: a spreadsheet may pad a row with thousands."""
    cells = [cell.strip() for cell in row]
    used = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
    return cells[: used + 20]


def _rows(text: str, separator: str) -> list[list[str]]:
    if len(separator) > 1:
        return [re.split(r" {2,}", line.strip()) for line in text.split("\n")]
    lines = io.StringIO(text).readlines()
    rows: list[list[str]] = []
    start = strays = 0
    while start < len(lines):
        # Where stray quotation marks abound, no cell is looked for beyond its own line.
        ahead = range(start, len(lines) if strays < MAX_STRAY_QUOTES else start + 1)
        reader = csv.reader(map(lines.__getitem__, ahead), delimiter=separator, skipinitialspace=True, strict=True)
        first = start
        try:
            for row in reader:
                rows.append(row)
                start = first + reader.line_num
        except csv.Error:
            # A quotation mark that is part of the text must not swallow the rows below it.
            cells = lines[start].rstrip("\n").split(separator)
            rows.append([re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells])
            start += 1
            strays += 1
    return rows
