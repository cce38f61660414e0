"""Tables of certificates."""

import json
from random import Random

import msgspec
import pytest
from openpyxl import Workbook

from tests.importing.reading import INPUTS, faults, import_result, notes, picked
from tracker.engine.transaction import play
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.games.masquerade.rules.certificates import HandOver, numbered
from tracker.importing.export import roster_csv, script_keys
from tracker.importing.sources import open_file, open_text, read
from tracker.importing.updating import issue_certificates
from tracker.scripts.common import ScriptFormat
from ui.cli import main

RULES = GAMES["masquerade"]
TABLE = INPUTS / "certificates.csv"
KEYS = ("number", "name", "holder", "kind", "ability", "wound", "table_damage", "modifier", "automatic")
HEAD = "№;Оружие;Владелец;Тип;Урон;Модификатор;Обойма\n"


def weapons(source):
    result = import_result(source, "masquerade")
    assert not result.faults, notes(result)
    return script_keys(result)["weapons"]


def after(result):
    assert not result.faults, notes(result)
    return play(RULES, result.state, result.commands(), {}).state


def hands(state):
    return {each.name: [state.name_of(id_) for id_ in each.sheet.cards] for each in state.fighters.values()}


def named(state, name):
    return next(each for each in state.fighters.values() if each.name == name)


def cast():
    knuckles = import_result("Кастет (ближний бой) Драка.", "masquerade").written
    return after(import_result(INPUTS / "cast.csv", "masquerade", library=knuckles))


def scripted(keys):
    format_ = RULES.adapter("script", ScriptFormat)
    return format_.play(msgspec.convert(keys | {"rules": RULES.id}, format_.keys), Random(0))[0].state


@pytest.mark.parametrize("flags", [[], ["--rules", "masquerade"]])
def test_the_command_prints_them_as_weapons(capsys, flags):
    assert not main(["import", str(TABLE), "--json", *flags])
    printed = capsys.readouterr()
    read_ = json.loads(printed.out)["weapons"]
    assert printed.err == ""
    assert picked(read_, *KEYS) == [
        ("101", "Кастет", "Вася Кувалда", "melee", "brawl", "light", 0, 1, False),
        ("102", "Катана", "Коля Эстет", "melee", "melee", "medium", 0, 4, False),
        ("103", "Автомат АК", "Шериф Громов", "firearm", "firearms", "medium", 6, 2, True),
        ("104", "Пистолет ПМ", "Майор Петров", "firearm", "firearms", "medium", 4, 1, False),
        ("105", "Дробовик", "Охотник Матвей", "firearm", "firearms", "medium", 7, 2, False),
        ("106", "Граната", "Охотник Матвей", "explosive", "throwing", "medium", 5, 8, False),
        ("107", "Кол", "Шериф Громов", "melee", "melee", "medium", 0, 1, False),
        ("108", "Пистолет ПМ", "Охранник Семён", "firearm", "firearms", "medium", 4, 3, False),
    ]
    assert [weapon.get("magazine") for weapon in read_] == [None, None, 30, 8, 2, 1, None, 8]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "koi8-r"])
def test_any_encoding_reads_the_same(tmp_path, encoding):
    text = TABLE.read_text("utf-8-sig").replace("№", "Номер")
    (tmp_path / "table.csv").write_bytes(text.encode(encoding))
    assert weapons(tmp_path / "table.csv") == weapons(TABLE)


def test_a_workbook_holds_the_cast_and_its_certificates(tmp_path):
    book = Workbook()
    for sheet, path in ((book.active, TABLE), (book.create_sheet("Люди"), INPUTS / "cast.csv")):
        for line in path.read_text("utf-8-sig").splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(";")])
    book.save(tmp_path / "game.xlsx")
    state = after(import_result(tmp_path / "game.xlsx", "masquerade"))
    assert hands(state)["Шериф Громов"] == ["Автомат АК №103", "Кол №107"]


def test_english_headers_under_a_roster():
    text = (
        "Name,Strength,Dexterity,Stamina,Intuition\nAnn Lee,1,2,3,4\n\n"
        "Cert #,Item,Owner,Type,Dmg,Mod,Clip\n#A-1,Uzi,Ann,SMG,4,+1,20\n2,Glock,,semi-automatic pistol,4,0,-\n"
        "3,Crossbow,-,thrown,,4,1\n4,Baseball bat,,,,2,"
    )
    assert picked(weapons(text), "number", "kind", "ability", "wound", "automatic") == [
        ("A-1", "firearm", "firearms", "medium", True),
        ("2", "firearm", "firearms", "medium", False),
        ("3", "thrown", "archery", "medium", False),
        ("4", "melee", "melee", "light", False),
    ]
    assert hands(after(import_result(text, "masquerade"))) == {"Ann Lee": ["Uzi №A-1"]}


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        (
            "1;Нож;;холодное;;1;\n№1;Меч;;холодное;;1;",
            "row 3, column “№”: the number 1 is used twice; the first is at row 2",
        ),
        ("1;Нож;;холодное;;6;", "row 2: the modifier of “Нож” is 6, and a certificate of its kind allows 0 to 5"),
        ("1;Ф-1;;граната;5;2;", "allows 5 to 15"),
        ("1;Нож;;холодное;;много;", "column “Модификатор”: “много” is not a whole number"),
        ("1;Нож;;волшебное;;1;", "“волшебное” names no kind of weapon"),
        (";Нож;;холодное;;1;", "column “№”: the cell is empty"),
        (f"1;{'я' * 300};;холодное;;1;", "row 2"),
    ],
)
def test_a_bad_row_says_where_and_why(rows, fault):
    assert fault in faults(HEAD + rows, "masquerade")


def test_they_replace_the_holders_plain_weapons_and_unknown_holders_are_reported():
    before = cast()
    assert hands(before)["Вася Кувалда"] == ["Кастет"]
    issued = issue_certificates(RULES, before, [open_file(RULES, TABLE), open_text(RULES, HEAD + "9;Нож;Никто;;;1;")])
    assert hands(issued.state)["Вася Кувалда"] == ["Кастет №101"]
    assert hands(issued.state)["Крыса"] == ["Кастет"]
    assert len(issued.certificates) == 9
    assert "nobody here is named “Никто”" in str(issued.notes[-1])


def test_importing_again_makes_no_second_one_and_says_whom_it_is_taken_from():
    state = issue_certificates(RULES, cast(), [open_file(RULES, TABLE)]).state
    again = issue_certificates(RULES, state, [open_file(RULES, TABLE)])
    assert (again.state, again.notes) == (state, [])
    looting = HandOver(who=named(state, "Коля Эстет").id, card=numbered(state, "102").id, to=named(state, "Волк").id)
    again = issue_certificates(RULES, play(RULES, state, [looting], {}).state, [open_file(RULES, TABLE)])
    assert hands(again.state) == hands(state)
    assert "Катана №102 is taken from Волк" in str(again.notes[0])


def test_an_exported_roster_keeps_them_and_cannot_double_them():
    state = issue_certificates(RULES, cast(), [open_file(RULES, TABLE)]).state
    text = roster_csv(RULES, state).decode("utf-8-sig")
    assert hands(after(import_result(text, "masquerade"))) == hands(state)
    twice = after(import_result(text, "masquerade", state))
    assert sum(hand.count("Кол №107") for hand in hands(twice).values()) == 1


def test_what_is_printed_plays_as_a_script():
    result = read(RULES, RULES.new_state(""), [open_file(RULES, INPUTS / "cast.csv"), open_file(RULES, TABLE)])
    keys = script_keys(result)
    assert hands(scripted(keys)) == hands(after(result))
    shot = {"who": "Охранник Семён", "attack": "Пистолет ПМ", "target": "Волк", "roll": 10}
    state = scripted(keys | {"rounds": [{"plays": [shot]}]})
    assert named(state, "Охранник Семён").ammo(numbered(state, "108")) == 7
    keys["fighters"][5]["weapons"] = ["Катана №102"]
    with pytest.raises(InputError, match="Катана №102 is one object"):
        scripted(keys)


@pytest.mark.parametrize(
    ("cell", "number"), [("101.0", "101"), ("101,00", "101"), ("1.01E+02", "101"), ("007", "007"), ("1.10", "1.10")]
)
def test_a_number_stays_the_same_however_a_spreadsheet_writes_it(cell, number):
    assert weapons(f"{HEAD}{cell};Кол;;холодное;;1;")[0]["number"] == number
