"""The habits of people who keep rosters: other tables nearby, Markdown, words for yes, and names written once."""

import zipfile

import pytest

from tests.importing.reading import faults, fighters, import_result, notes, picked
from tests.importing.test_workbooks import GANG, ods, xlsx
from tracker.errors import InputError

RATS = "Name,HP,AP\nRat,4,1\nHound,8,2\n"
LOOT = "Item,Price,Weight\nRope,5,2\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{RATS}\n{LOOT}",
        f"{RATS}Loot,,\n{LOOT}",
        f"{RATS}\nThing,Qty,Notes\nRope,5,long",
        f"{RATS}\nName,Price\nRope,5",
        "Side,Name,HP,AP\nA,Rat,4,1\nA,Hound,8,2\n\nThing,Price\nRope,5",
        "Name | Side | HP | AP\n-|-|-|-\nRat | A | 4 | 1\nHound | A | 8 | 2\n\nClue | Where\n--- | ---\nKey | Well",
        "|Name|HP|AP|\n|-|-|-|\n|Rat|4|1|\n|Hound|8|2|\n\n|d6|Event|\n|-|-|\n|1|Rain|",
    ],
)
def test_another_table_is_left_out_with_a_note(text):
    assert picked(fighters(text), "name") == [("Rat",), ("Hound",)]
    assert "the table that starts here is left out" in notes(import_result(text))


def test_a_roster_goes_on_after_the_loot():
    assert len(fighters(f"{RATS}\n{LOOT}\nName,HP,AP\nBat,3,1")) == 3


@pytest.mark.parametrize("row", ["Boss,lots,3", "Boss,?,?", "Boss,TBD,TBD", "Boss,lots,"])
def test_a_fighter_with_bad_numbers_after_a_gap_is_no_header(row):
    assert faults(f"{RATS}\n{row}\nBat,3,1").startswith("row 5, column “HP”")


def test_a_sheet_that_is_no_roster_asks_nothing_and_names_no_side(tmp_path):
    path = xlsx(
        tmp_path,
        Loot=[["Thing", "Qty", "Notes"], ["Rope", 5, "long"]],
        Sheet1=[["Name", "HP", "AP"], ["Rat", 4, 1]],
    )
    assert picked(fighters(path), "name", "side") == [("Rat", "Party")]
    assert "sheet “Loot”, row 1: the table that starts here is left out" in notes(import_result(path))


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("***Rat***", "Rat"),
        ("__Rat__ _King_", "Rat King"),
        ("**[Rat](https://example.org/Rat_(beast))**", "Rat"),
        (r"[[beasts/rat\|Rat]]", "Rat"),
        ("![](rat.png) Rat", "Rat"),
        ("Rat<br>King", "Rat King"),
        (r"\*Rat\*", "*Rat*"),
        ("rat_of_doom [boss]", "rat_of_doom [boss]"),
    ],
)
def test_markdown_is_read_as_it_is_shown(cell, name):
    text = f"| **Name** | HP | AP |\n|---|---|---|\n| {cell} | **4** | *** |"
    assert picked(fighters(text), "name", "hp", "ap") == [(name, 4, 3)]


def test_stars_are_kept_outside_markdown():
    assert fighters("Name,HP,AP\n*Rat*,4,1")[0]["name"] == "*Rat*"


@pytest.mark.parametrize(
    ("header", "cell", "key", "value"),
    [
        ("Скрыт", "Скрыта", "hidden", True),
        ("Скрыт", "не скрыт", "hidden", False),
        ("Flies", "flying", "flies", True),
        ("Сбежал", "сбежала", "fled", True),
        ("Regenerates", "not regenerates", "regenerates", False),
        ("Hidden", "flying", "hidden", False),
    ],
)
def test_a_columns_own_word_means_yes(header, cell, key, value):
    assert fighters(f"Name,HP,AP,{header}\nRat,4,1,{cell}")[0][key] is value


@pytest.mark.parametrize(
    ("cells", "sides"),
    [
        (["A", "", "", "B", ""], "A A A B B"),
        (["", "A", "-", ""], "Party A Party Party"),
        (["A", "A", ""], "A A Party"),
    ],
)
def test_only_a_side_written_once_holds_below(cells, sides):
    text = "Side,Name,HP,AP\n" + "\n".join(f"{cell},Rat,4,1" for cell in cells)
    assert [fighter["side"] for fighter in fighters(text)] == sides.split()


def test_a_side_on_a_row_of_its_own_and_a_zone_written_once():
    text = "Side,Zone,Name,HP,AP\nGang,,,,\n,Pit,Rat,4,1\n,Roof,Bat,3,1\n,,Owl,3,1"
    assert picked(fighters(text), "side", "zone") == [("Gang", "Pit"), ("Gang", "Roof"), ("Gang", "Roof")]
    assert "left out" not in notes(import_result(text))


def test_a_side_that_the_gm_gives_wins_over_the_one_above():
    keys = fighters("Side,Name,HP,AP\nGang,Bolt,4,1\n,Rat,4,1", fill={"side": "Vermin"})
    assert picked(keys, "side") == [("Gang",), ("Vermin",)]


@pytest.mark.parametrize(
    ("rank", "stated", "dice"), [("Омикрон", "", 0), ("Мю", "", 3), ("Мю", "0", 0), ("Xi", "2", 2)]
)
def test_stated_dice_win_over_the_ranks(rank, stated, dice):
    assert fighters(f"Name,HP,AP,Rank,Dice\nRat,4,1,{rank},{stated}")[0]["extra_dice"] == dice


@pytest.mark.parametrize(("word", "kind"), [("Ghoul", "mortal"), ("призрак", "supernatural"), ("голем", "vampire")])
def test_the_gm_is_told_how_a_strange_creature_is_read(word, kind):
    text = f"Name,Str,Dex,Sta,Intuition,Type\nLev,2,2,2,2,{word}"
    assert picked(fighters(text, "masquerade"), "kind", "notes") == [(kind, f"Creature: {word}")]
    assert f"so it is read as “{kind}" in notes(import_result(text, "masquerade"))


def test_an_ods_with_a_password(tmp_path):
    with zipfile.ZipFile(ods(tmp_path, GANG)) as source, zipfile.ZipFile(tmp_path / "locked.ods", "w") as locked:
        locked.writestr("mimetype", source.read("mimetype"))
        locked.writestr("content.xml", bytes(range(256)))
        entry = b"<manifest:file-entry><manifest:encryption-data/></manifest:file-entry></manifest:manifest>"
        manifest = source.read("META-INF/manifest.xml").replace(b"</manifest:manifest>", entry)
        locked.writestr("META-INF/manifest.xml", manifest)
    with pytest.raises(InputError, match="protected by a password"):
        import_result(tmp_path / "locked.ods")
