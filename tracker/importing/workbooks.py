"""Rows of cells, from the sheets of an xlsx, ods or xls file."""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from datetime import date
from pathlib import Path

from tracker.errors import InputError
from tracker.importing.grids import Grid, check_extent
from tracker.importing.text import clean
from tracker.importing.xls_errors import copies_with_errors_true
from tracker.language import _
from tracker.storage.files import MEGABYTE

MAX_UNPACKED = 30 * MEGABYTE
MAX_SHEETS = 50

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_MANIFEST = "META-INF/manifest.xml"
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, path: Path) -> list[Grid]:
    """Return a grid for each sheet that is not hidden. `data` is the content of the file at `path`."""
    if data.startswith(_ZIP):
        return _grids(data)
    try:
        grids = _grids(data)
    except InputError:
        _check_password(path)
        raise
    for error, copy in copies_with_errors_true(data):
        with suppress(InputError):  # the bytes only looked like an error
            _fill_errors(grids, _grids(copy), error)
    return grids


def _check_password(path: Path) -> None:
    """Refuse a file that has a password. Calamine tells this only when the file's name gives it the format."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        CalamineWorkbook.from_path(path).close()
    except PasswordError:
        raise _locked() from None
    except (CalamineError, OSError):
        pass


def _locked() -> InputError:
    return InputError(_("it is protected by a password; save a copy without one"))


def _fill_errors(grids: list[Grid], marked: list[Grid], error: str) -> None:
    """Write the error into the empty cells that are TRUE in `marked`."""
    for grid, other in zip(grids, marked, strict=False):
        for row, marks in zip(grid.rows, other.rows, strict=False):
            for column, (cell, mark) in enumerate(zip(row, marks, strict=False)):
                if not cell and mark == str(True):
                    row[column] = error


def _grids(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_repacked(data) if data.startswith(_ZIP) else data))
        shown = (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
        names = [sheet.name for sheet in book.sheets_metadata if (sheet.visible, sheet.typ) == shown]
        if len(names) > MAX_SHEETS:
            raise InputError(_("it has more than {count} sheets").format(count=MAX_SHEETS))
        grids = []
        for sheet in map(book.get_sheet_by_name, names):
            if sheet.end:
                check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
                rows = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                _fill_merged(rows, sheet.merged_cell_ranges or [])
                grids.append(Grid(clean(sheet.name), rows))
        return grids
    except PasswordError:
        raise _locked() from None
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError, ValueError):
        raise InputError(_("it is damaged, or is not an xlsx, ods or xls spreadsheet")) from None


def _repacked(data: bytes) -> bytes:
    """Measure the sheets before calamine lays them out in memory, and keep errors, which it would read as empty."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        parts = {part.filename: part for part in source.infolist() if part.filename.endswith(("xml", "rels", "type"))}
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise InputError(_("it unpacks to more than the limit of {size} MB").format(size=MAX_UNPACKED // MEGABYTE))
        if _ODS_MANIFEST in parts and b":encryption-data" in source.read(_ODS_MANIFEST):
            raise _locked()
        for name, part in parts.items():
            content = source.read(part)
            if name == "content.xml":
                _measure_ods(content)
                content = content.replace(b' office:string-value=""', b"")
            elif b"sheetData" in content:
                _measure_xlsx(content)
                content = re.sub(rb'(<(?:\w+:)?c [^<>]*?\bt=)"e"', rb'\1"str"', content)
            copy.writestr(name, content)
    return packed.getvalue()


def _measure_xlsx(sheet: bytes) -> None:
    height = width = 0
    for cell in _XLSX_CELL.finditer(sheet):
        column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(cell[1])))
        height, width = max(height, int(cell[2])), max(width, column)
        check_extent(height, width)


def _measure_ods(content: bytes) -> None:
    row = column = height = width = 0
    for tag in _ODS_TAG.finditer(content):
        repeated = re.search(rb'-repeated="(\d{1,18})', tag[2])
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            row = height = width = 0
        elif tag[1] == b"table-row":
            row = row + count
            column = 0
        else:
            column += count
            if b"office:" in tag[2]:
                height, width = row, max(width, column)
                check_extent(height, width)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    return clean(str(cell)).strip()


def _fill_merged(rows: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """Copy a cell that is merged downward, such as a side's name, into every row that it covers."""
    for (top, left), (bottom, right) in merged:
        if left == right and left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
