import zipfile
from datetime import date

import pytest
from odf import opendocument, table, text
from openpyxl import Workbook

from tests.importing.reading import INPUTS, faults, fighters, import_result, notes, picked
from tracker.errors import InputError

GANG = [
    ["Банда Ржавых"],
    [],
    ["Имя", "Сторона", "ОЗ", "ОД", "Перегрев", "Заметки"],
    ["Болт", "Банда", "11/16", 3, None, "вожак"],
    ["Шило", "Банда", 12.0, 3, 0],
    ["Искра", "Банда", "9/12", 3, 2, "горячая; беречь"],
]


def xlsx(folder, prepare=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    prepare(book)
    book.save(folder / "gang.xlsx")
    return folder / "gang.xlsx"


def ods(folder, rows, repeated=1):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Лист1")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=repeated))
        for value in row:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            line.addElement(cell := table.TableCell(numbercolumnsrepeated=repeated, **({} if value is None else kind)))
            cell.addElement(text.P(text=value))
        line.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    sheet.addElement(padding := table.TableRow(numberrowsrepeated=1_000_000))
    padding.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    document.spreadsheet.addElement(sheet)
    document.save(folder / "gang.ods")
    return folder / "gang.ods"


def test_workbooks_give_the_same_as_csv_whatever_their_names(tmp_path):
    expected = fighters(INPUTS / "roster-forged.csv")
    assert fighters(ods(tmp_path, GANG)) == expected
    assert fighters(xlsx(tmp_path, Лист1=GANG).rename(tmp_path / "gang.csv")) == expected


@pytest.mark.parametrize("day", [date(2026, 12, 7), date(2026, 7, 12)])
def test_seven_of_twelve_is_recovered_from_a_date(tmp_path, day):
    path = xlsx(tmp_path, A=[["Имя", "ОЗ", "ОД"], ["Болт", day, 3]])
    assert picked(fighters(path), "hp", "max_hp") == [(7, 12)]
    assert "sheet “A”, row 2, column “ОЗ”: a spreadsheet turned this cell into a date" in notes(import_result(path))


@pytest.mark.parametrize("cell", [date(2016, 11, 1), "#REF!", 0.5])
def test_a_cell_that_cannot_be_recovered_is_named(tmp_path, cell):
    path = xlsx(tmp_path, A=[[], [None, "Имя", "Макс ОЗ", "ОЗ", "ОД"], [None, "Болт", 16, cell, 3]])
    assert faults(path).startswith("sheet “A”, row 3, column “ОЗ”")


def test_every_visible_sheet_is_read(tmp_path):
    head = ["Имя", "ОЗ", "ОД", "Карты"]
    path = xlsx(
        tmp_path,
        lambda book: setattr(book["Старое"], "sheet_state", "hidden"),
        Обложка=[["Кампания"]],
        Банда=[head, ["Болт", 16, 3, "Пила"]],
        Старое=[head, ["Ржа", 1, 1]],
        Враги=[head, ["Резчик", 6, 2]],
        Добыча=[["Название", "Кол-во"], ["Шестерня", 3]],
        Карты=[["Пила", "(ОД: 2, быстрая)", "Наносит 1д6 урона."]],
    )
    assert picked(fighters(path), "name", "side", "cards") == [("Болт", "Банда", ["Пила"]), ("Резчик", "Враги", [])]
    assert "sheet “Добыча”, row 1: the table that starts here is left out" in notes(import_result(path))
    assert "sheet “Обложка”: nothing was found" in notes(import_result(path))


def test_a_side_merged_down_its_rows(tmp_path):
    rows = [["Сторона", "Имя", "ОЗ", "ОД"], ["Банда", "Болт", 16, 3], [None, "Шило", 12, 3]]
    path = xlsx(tmp_path, lambda book: book.active.merge_cells("A2:A3"), A=rows)
    assert picked(fighters(path), "side") == [("Банда",), ("Банда",)]


def test_a_small_file_cannot_ask_for_a_vast_sheet(tmp_path):
    far = xlsx(tmp_path, lambda book: book.active.cell(1_048_576, 16_384, "x"), A=GANG)
    for path in (far, ods(tmp_path, GANG, repeated=100_000)):
        with pytest.raises(InputError, match="past the limits"):
            import_result(path)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(31 * 2**20))
    with pytest.raises(InputError, match="unpacks to more than"):
        import_result(tmp_path / "packed.xlsx")


@pytest.mark.parametrize("spoil", [lambda data: data[:-200], lambda data: data[:-3] + b"\x7f" + data[-2:]])
def test_a_damaged_workbook(tmp_path, spoil):
    path = xlsx(tmp_path, A=GANG)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match="it is damaged"):
        import_result(path)
