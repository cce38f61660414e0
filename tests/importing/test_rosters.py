import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.reading import INPUTS, faults, fighters, import_result, notes, picked
from tracker.engine.history import History
from tracker.errors import InputError
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import Card
from tracker.scripts.loading import sample
from tracker.session import Session

GANG = [
    ["Имя", "Сторона", "ОЗ", "ОД", "Перегрев", "Заметки"],
    ["Болт", "Банда", "11/16", "3", "", "вожак"],
    ["Шило", "Банда", "12", "3", "0", ""],
    ["Искра", "Банда", "9/12", "3", "2", "горячая; беречь"],
]
VAMPIRE = "Имя;Сила;Ловкость;Выносливость;Интуиция"


def text_of(rows, separator=";", **style):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **style).writerows(rows)
    return text.getvalue()


def vampire(headers, cells, **options):
    return import_result(f"{VAMPIRE};{headers}\nЛев;2;3;3;2;{cells}", "masquerade", **options)


def test_the_forged_sample():
    assert picked(
        fighters(INPUTS / "roster-forged.csv"), "name", "side", "hp", "max_hp", "ap", "overheat", "notes"
    ) == [
        ("Болт", "Банда", 11, 16, 3, 0, "вожак"),
        ("Шило", "Банда", 12, 12, 3, 0, ""),
        ("Искра", "Банда", 9, 12, 3, 2, "горячая; беречь"),
    ]


def test_the_masquerade_sample():
    keys = ("strength", "dexterity", "stamina", "intuition", "potence", "fortitude", "armour", "blood", "willpower")
    assert picked(fighters(INPUTS / "roster-masquerade.tsv", "masquerade"), "name", *keys, "abilities") == [
        ("Вася", 3, 4, 3, 2, 2, 0, 0, 10, 3, {"brawl": 5}),
        ("Коля", 2, 3, 2, 4, 0, 0, 1, 8, 4, {"brawl": 1, "firearms": 4}),
    ]


HEAD, *BODY = GANG
SAVED_AGAIN = {
    "commas": text_of(GANG, ","),
    "tabs": text_of(GANG, "\t"),
    "all quoted": text_of(GANG, quoting=csv.QUOTE_ALL),
    "old Mac lines": text_of(GANG, lineterminator="\r"),
    "spaces after commas": text_of(GANG, ",").replace(",", ", "),
    "sep line": "sep=~\n" + text_of(GANG, "~"),
    "code fence": f"```csv\n{text_of(GANG)}```",
    "Markdown": "\n".join(f"| {' | '.join(row)} |" for row in [HEAD, [":---"] * 6, *BODY]),
    "titles": '# Выгрузка, 3 мая\nБанда "Ржавые\nБанда;Ржавые;Зона;Двор\n\n' + text_of(GANG),
    "empty rows and columns": text_of([["", *row, "", ""] for row in [HEAD, BODY[0], [" "] * 6, *BODY[1:], [""] * 6]]),
    "capitals": text_of([[f"{cell.upper()}: " for cell in HEAD], *BODY]),
    "English": text_of([["Character", "Team", "Hit Points", "AP", "Heat", "Comments"], *BODY]),
    "short forms": text_of([["Перс.", "Стор.", "ХП (тек./макс.)", "OД", "Перегр.", "Прим."], *BODY]),
    "reversed": text_of([row[::-1] for row in GANG]),
    "numbered": text_of([[str(number or "№"), *row] for number, row in enumerate(GANG)]),
    "an unknown column": text_of([[*row, "Игрок" if row is HEAD else "Петя"] for row in GANG]),
    "in columns": text_of(zip(*GANG, strict=True)),
    "in columns, titled": "Наша банда\n\n" + text_of(zip(["", *HEAD[1:]], *BODY, strict=True)),
    "totals": text_of([*GANG, ["Итого:", "", "40", "9", "2", ""]]),
    "unnamed totals": text_of([*GANG, ["", "", "", "9", "2", ""]]),
    "units": text_of([HEAD, ["", "", "-", "шт", "-", ""], *BODY]),
    "groups above": text_of([["Кто", "", "Числа", "", "", ""], *GANG]),
    "a heading inside": text_of([HEAD, BODY[0], ["Запасные"], *BODY[1:]]),
    "the header again": text_of([HEAD, BODY[0], [], HEAD, *BODY[1:]]),
    "two tables": text_of([HEAD, BODY[0], [], *(row[::-1] for row in [HEAD, *BODY[1:]])]),
    "decimals": text_of(GANG).replace(";3;", ";3,0;").replace(";12;", ";1.2E+01;"),
    "dots and wide digits": text_of(GANG).replace(";3;", ";⬤⬤⬤;").replace(";12;", ";１２;"),
    "out of": text_of(GANG).replace("11/16", "11 из 16").replace("9/12", "9\\12"),
    "dates": text_of(GANG).replace("11/16", "ноя.16").replace("9/12", "09.дек"),
    "English dates": text_of(GANG).replace("11/16", "16-Nov").replace("9/12", "9/12/2026"),
    "two lines of header": text_of(
        [
            ["Имя", "Сторона", "ОЗ", "", "ОД", "Перегрев", "Заметки"],
            ["", "", "тек.", "макс.", "", "", ""],
            *([*row[:2], *(row[2].split("/") * 2)[:2], *row[3:]] for row in BODY),
        ]
    ),
}


@pytest.mark.parametrize("kind", SAVED_AGAIN)
def test_an_ordinary_file_gives_the_same_as_a_clean_one(kind):
    read = fighters(SAVED_AGAIN[kind])
    kept = [keys.pop("columns", {}) for keys in read]
    assert read == fighters(INPUTS / "roster-forged.csv")
    assert kept[0] == {"numbered": {"№": "1"}, "an unknown column": {"Игрок": "Петя"}}.get(kind, {})


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp866", "koi8-r", "mac-cyrillic"],
)
def test_encodings(tmp_path, encoding):
    path = tmp_path / "gang.txt"
    path.write_bytes(text_of(GANG).encode(encoding))
    assert fighters(path) == fighters(INPUTS / "roster-forged.csv")


@pytest.mark.parametrize(("name", "encoding"), [("Zoë Müller", "cp1252"), ("Ёж", "cp1251"), ("БОЛТ", "cp1251")])
def test_one_name_tells_the_code_page(tmp_path, name, encoding):
    path = tmp_path / "gang.csv"
    path.write_bytes(f"Name,HP,AP\n{name},5,2".encode(encoding))
    assert fighters(path)[0]["name"] == name


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (text_of(GANG).encode() + "Ёж".encode("cp1251"), "line 5 is damaged"),
        (bytes(range(256)) * 9, "not a text file"),
        (b'{"format": "phaseline"}', "not plain text or a spreadsheet"),
        (b"PK\x03\x04 and no more", "it is damaged"),
        (b"a;b\n" * 10_001, "past the limits"),
        (b" " * (10 * 2**20 + 1), "limit of 10 MB"),
    ],
    ids=["mixed", "binary", "json", "zip", "rows", "bytes"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, data, cause):
    path = tmp_path / "gang.csv"
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause):
        import_result(path)


@pytest.mark.parametrize(
    "cell",
    [
        "NaN",
        "inf",
        "n/a",
        "#REF!",
        "около 7",
        "7,5",
        "1,000",
        "16/11",
        "7-12",
        "46363",
        "2016-11-01",
        "???",
        "0",
        "1 2",
    ],
)
def test_a_wrong_number_names_its_row(cell):
    assert faults(f"Бой\nИмя;ОЗ;ОД\nШило;5;3\nБолт;{cell};3").startswith("row 4")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Имя;ОЗ;ОД\nБолт;;3", "row 2, column “ОЗ”: the cell is empty"),
        ("Имя;ОЗ;ОД\n;5;3", "row 2, column “Имя”: the cell is empty"),
        ("Имя;Болт;Шило\nОЗ;5;x\nОД;3;3", "column 3, row “ОЗ”: “x” is not a whole number"),
        ("Имя;ОЗ\nБолт;5", "no column gives “AP”"),
        ("Имя;ОЗ;HP;ОД\nБолт;5;6;3", "column “HP”: both it and “ОЗ” mean “HP”"),
        ("Имя;ОЗ;ОД;Травмы\nБолт;9;3;1", "column “Травмы”: it may mean “Light traumas”"),
        ("Кто;ОЗ;ОД\nБолт;9;3", "column “Кто”: it may mean “Name”"),
        ("Имя,ОЗ,ОД\nБолт,12,5,3", "row 2: it has more cells than the header"),
        ("Имя;ОЗ;Макс. ОЗ;ОД\nБолт;5/9;12;3", "row 2: the maximum HP is given as both 9 and 12"),
        ("Имя;ОЗ;ОД;Лёгкие травмы\nБолт;11/12;3;1", "row 2: “Болт” has 11 HP, above the maximum of 8"),
        ("Имя;ОЗ;ОД;Кол-во\nБолт;5;3;2000\nШило;5;3;1", "row 3: a fight holds at most 2000"),
    ],
)
def test_an_ambiguous_roster_names_the_row_or_column(text, fault):
    assert faults(text).startswith(fault)


def test_what_rows_lack_can_be_given_once():
    keys = fighters("Имя;ОЗ\nБолт;5\nШило;", fill={"ap": "2", "max_hp": "8", "side": "Враги"})
    assert picked(keys, "name", "side", "max_hp", "ap") == [("Болт", "Враги", 5, 2)]
    keys = fighters("Имя;ОЗ;ОД\nБолт;5;1\nШило;;1", fill={"max_hp": "8"})
    assert picked(keys, "max_hp") == [(5,), (8,)]


def test_whatever_is_left_out_or_assumed_is_told():
    told = notes(import_result("Имя;ОЗ;ОД;Телефон;Статус\nБолт;07.дек;3;Петя;зол\nЗапас\nШило;-2/8;3\nВсего;5;6"))
    for part in (
        "“Телефон”: the rules do not",
        "read as 7/12",
        "“зол”",
        "“Запас” stands alone",
        "unconscious",
        "totals",
    ):
        assert part in told


def test_a_fighter_whose_words_are_also_headers_is_not_a_header():
    keys = fighters("Имя;Сторона;ОЗ;ОД;Заметки\nБолт;Банда;5;3;\nВраг;Банда;6;2;регенерация")
    assert picked(keys, "name", "hp") == [("Болт", 5), ("Враг", 6)]


def test_a_quotation_mark_in_a_name_swallows_nothing():
    assert picked(fighters('Имя\tОЗ\tОД\n"Ржавый" Джо\t5\t3\n"Шило\t6\t3\nБолт\t7\t3'), "name", "hp") == [
        ('"Ржавый" Джо', 5),
        ('"Шило', 6),
        ("Болт", 7),
    ]


def test_traumas_states_and_ranks():
    text = "Имя;ОЗ;ОД;Лёгк. травмы;Тяж. травмы;Состояние;Ранг;Летает\n"
    text += "Болт;3/16;2/3;1;Хромота: не бегает;без сознания;Ню;да"
    keys = ("hp", "max_hp", "ap", "light_traumas", "heavy_traumas", "unconscious", "rank", "flies")
    assert picked(fighters(text), *keys) == [
        (3, 16, 3, 1, [{"name": "Хромота", "note": "не бегает"}], True, "nu", True)
    ]
    assert picked(fighters(text, answers={"оз": "hp_after_traumas"}), "hp", "max_hp") == [(3, 24)]


def test_namesakes_and_copies_are_numbered():
    keys = fighters("Имя;ОЗ;ОД;Кол-во\nРезчик;6;2;2\nПлевун;4;1;\nПлевун;4;1;\nРезчик 1;9;2;\nБосс;9;2;0")
    assert [key["name"] for key in keys] == ["Резчик 2", "Резчик 3", "Плевун 1", "Плевун 2", "Резчик 1"]


def test_cards_are_found_in_the_library_or_kept_in_the_notes():
    library = [Card(id="a", name="Пила"), Card(id="b", name="Масло", consumable=True)]
    text = "Имя;ОЗ;ОД;Карты;Слот 1;Слот 2;Багаж\nБолт;5;3;Ближняя атака, пила, Дрель;Масло;Масло х3;2 Масло, Масло (3)"
    assert picked(fighters(text, library=library), "cards", "slots", "baggage", "notes") == [
        (["Пила"], ["Масло"] * 3, {"Масло": 6}, "Cards: Дрель")
    ]


def test_a_roster_joins_a_fight_in_one_step():
    session = Session(FORGED, History(sample("forged").state))
    before = session.state
    old = next(iter(before.fighters.values()))
    side, zone = before.name_of(old.side), before.name_of(old.place.zone)
    result = import_result(
        f"Name,Side,HP,AP,Zone\n{old.name},{side.upper()},5,2,{zone}\nRat,Vermin,2,1,Cellar", state=before
    )
    assert session.do(result.commands()) is None
    twin, rat = (session.state.fighters[fighter.id] for fighter in result.fighters)
    assert (twin.name, twin.side, twin.place) == (f"{old.name} 2", old.side, old.place)
    assert (session.state.name_of(rat.side), session.state.name_of(rat.place.zone), rat.ap) == ("Vermin", "Cellar", 1)
    session.undo()
    assert session.state == before


def test_int_is_asked_about_unless_the_sheet_settles_it():
    text = "Имя;Сил;Лов;Вын;Инт{}\nЛев;2;3;3;4;1"
    assert (
        faults(text.format(";Мощь"), "masquerade")
        == "column “Инт”: it may mean “Intuition” or something else; say which"
    )
    assert fighters(text.format(";Мощь"), "masquerade", answers={"инт": "intuition"})[0]["intuition"] == 4
    assert fighters(text.format(";Интеллект"), "masquerade")[0]["intuition"] == 4
    assert fighters(text.format(";Интуиция"), "masquerade")[0]["intuition"] == 1


def test_br_is_never_blood():
    assert "column “БР”: it may mean “Armour”" in notes(vampire("БР", "2"))
    assert vampire("БР", "2").faults
    (both,), (spare,) = vampire("БР;ВР", "2;9").fighters, vampire("БР;Броня", "2;1").fighters
    assert (both.sheet.armour, both.blood, spare.sheet.armour, spare.blood) == (2, 9, 1, 0)


def test_missing_health_needs_a_kind_of_wound():
    assert "say which kind of wound" in str(vampire("Здоровье", "5/7").faults[0])
    assert vampire("Здоровье", "●●●●●○○", answers={"здоровье": "health_medium"}).fighters[0].wounds.medium == 2
    explained = vampire("Здоровье;Лёгкие;Тяж. повр.", "5/8;2;1")
    assert not explained.faults
    assert (explained.fighters[0].health, explained.fighters[0].sheet.health) == (5, 8)


def test_abilities_pools_and_kinds():
    result = vampire("Тип;Кровь;Скрытность;Навыки;Дисциплины;Иниц.", "Человек;7/12;●●;Драка 3, Взлом: 2;Мощь ●●;9")
    (lev,) = result.fighters
    assert (lev.sheet.kind, lev.blood, lev.sheet.potence) == ("mortal", 7, 2)
    assert lev.sheet.abilities == {"скрытность": 2, "brawl": 3, "взлом": 2}
    assert "initiative of 5, which is used instead of 9" in notes(result)


CELLS = ["Имя", "ОЗ", "ОД", "Макс ОЗ", "Сторона", "Зона", "Тяжёлые", "Итого", "Болт", "", "-", "3", "7/12", "●○", '"']


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=6))
def test_any_jumble_gives_faults_or_fighters_that_a_fight_accepts(rows):
    result = import_result("\n".join(map(";".join, [["Имя", "ОЗ", "ОД"], *rows])))
    session = Session(FORGED, History(result.state))
    if not result.faults:
        assert session.do(result.commands()) is None
        assert len(session.state.fighters) == len(result.fighters)


@pytest.mark.parametrize("row", ["7/12 hp;3 AP;x2", "7/12 ОЗ;3од;2 шт.", "7 / 12;3;2×", "7/12;3;Х 2"])
def test_a_number_may_carry_its_own_columns_unit(row):
    assert picked(fighters(f"Name;HP;AP;Qty\nRat;{row}"), "hp", "max_hp", "ap") == [(7, 12, 3)] * 2


@pytest.mark.parametrize("row", ["3 AP;3", "12;12 HP", "12k;3", "2d6 hp;3"])
def test_a_number_with_another_unit_is_refused(row):
    assert "row 2, column" in faults(f"Name;HP;AP\nRat;{row}")


def test_a_second_roster_without_sides_does_not_join_the_first():
    session = Session(FORGED, History(FORGED.new_state("")))
    for name in ("Bolt", "Rat"):
        session.do(import_result(f"Name;HP;AP\n{name};12;3", state=session.state).commands())
    sides = [session.state.sides[fighter.side] for fighter in session.state.fighters.values()]
    assert [(side.name, side.players) for side in sides] == [("Party", True), ("Imported", False)]
