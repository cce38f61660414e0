"""Files as GMs write them are read alike by the import dialog and the command line."""

import json

import pytest

from tests.importing.reading import INPUTS, picked
from tests.ui.test_import_command import played
from tests.ui.test_importing import choose, drop_file, lines
from tracker.engine.zones import distances
from tracker.games import GAMES
from tracker.importing.export import script_keys
from tracker.library.file import Library
from tracker.library.samples import add_samples
from ui.cli import main

ZONED = "Name,HP,AP,Zone\nRat,4,1,Pit\nBat,3,1,Roof\nOwl,3,1,Tree"


@pytest.fixture(params=["dialog", "command"])
def route(request, capsys):
    """Import a file, and return its fighters' keys, or None if it is refused, with what the GM is told."""

    def by_command(path, game="forged"):
        status = main(["import", str(path), "--rules", game, "--json"])
        out, err = capsys.readouterr()
        return None if status else json.loads(out)["fighters"], err

    def by_dialog(path, game="forged"):
        gm = request.getfixturevalue("gm")
        gm.load(f'rules = "{game}"')
        dialog = drop_file(gm, path)
        told = lines(dialog.notes)
        if not dialog.ok.isEnabled():
            return None, told
        keys = script_keys(dialog.where.result)["fighters"]
        gm.click(dialog.ok)
        assert len(gm.state.fighters) == len(keys)
        return keys, told

    return by_dialog if request.param == "dialog" else by_command


def written(folder, text):
    (folder / "gang.csv").write_text(text, "utf-8")
    return folder / "gang.csv"


@pytest.mark.parametrize(
    ("name", "key", "values", "note"),
    [
        ("second-table.md", "name", ["Rat", "Hound"], "10: the table that starts here is left out"),
        ("markdown-names.md", "name", ["Rat", "Crow", "Bat", "Elk", "Owl"], ""),
        ("hidden-word.csv", "hidden", [False, True], ""),
        ("side-once.csv", "side", ["Gang", "Gang", "Patrol", "Patrol"], "“Patrol” is taken from above"),
    ],
)
def test_a_file_is_read_right(route, name, key, values, note):
    fighters, told = route(INPUTS / name)
    assert [fighter[key] for fighter in fighters] == values
    assert note in told


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("two-columns.csv", "“Players”: it may mean “Name”"),
        ("locked.xlsx", "it is protected by a password"),
        ("errors.xls", "row 3, column “HP”: “#REF!” is not a whole number"),
        ("errors.xls", "row 4, column “HP”: “#DIV/0!” is not a whole number"),
    ],
)
def test_a_refusal_names_the_cause(route, name, cause):
    fighters, told = route(INPUTS / name)
    assert fighters is None
    assert cause in told


def test_a_cast_has_ghouls_and_weapons_from_a_library_that_was_never_opened(route):
    fighters, told = route(INPUTS / "cast.csv", "masquerade")
    assert [fighter["kind"] for fighter in fighters] == ["vampire"] * 32 + ["mortal"] * 8
    assert fighters[0]["weapons"] == ["Кастет"]
    assert "no “гуль”, so it is read as “mortal or beast”" in told
    assert "“Кастет” is not in" not in told
    assert not Library(GAMES["masquerade"]).path.exists()


def test_a_sample_stored_by_an_import_is_not_doubled_later(tmp_path):
    path = written(tmp_path, "Name,Str,Dex,Sta,Intuition,Weapons\nLev,2,2,2,2,Knuckles")
    assert main(["import", str(path), "--rules", "masquerade", "--library"]) == 0
    library = Library(GAMES["masquerade"])
    add_samples(library)
    assert [card.name for card in library.data.cards.values() if "Knuckles" in card.name] == ["Knuckles"]


def test_a_rank_brings_its_dice_and_zones_a_note(route, tmp_path):
    fighters, told = route(written(tmp_path, "Имя;ОЗ;ОД;Ранг;Зона\nБолт;16;3;Кси;Двор\nШило;12;3;;Цех"))
    assert picked(fighters, "extra_dice", "max_hp") == [(1, 16), (0, 12)]
    assert "the rank's are taken: 1" in told
    assert "Двор, Цех; they can be linked in a row" in told


def test_the_dialog_asks_which_column_is_the_name(gm):
    dialog = drop_file(gm, INPUTS / "two-columns.csv")
    choose(gm, dialog.pages[0].boxes[0], "Name")
    gm.click(dialog.numbers["ap"])
    gm.type("2")
    gm.click(dialog.ok)
    assert (gm["Ash"].hp, gm["Birch"].hp) == (14, 9)


def test_the_command_names_the_option_for_the_name(capsys, tmp_path):
    command = ["import", str(INPUTS / "two-columns.csv"), "--rules", "forged", "--json"]
    assert main(command) == 2
    assert '--column "Players=name"' in capsys.readouterr().err
    assert main([*command, "--column", "Players=name", "--fill", "ap=2"]) == 0
    assert picked(json.loads(capsys.readouterr().out)["fighters"], "name", "hp") == [("Ash", 14), ("Birch", 9)]
    assert main(["import", str(written(tmp_path, "Who,Vigour\nAsh,14")), "--rules", "forged"]) == 2
    assert "--column" in capsys.readouterr().err


def test_the_dialog_links_new_zones_to_the_map(gm, tmp_path):
    last = max(gm.state.zones.values(), key=lambda zone: zone.order)
    dialog = drop_file(gm, written(tmp_path, ZONED))
    gm.click(gm.button("Link the new zones in a row"))
    assert "no links" not in lines(dialog.notes)
    gm.click(dialog.ok)
    away = distances(gm.state.zones, last.id)
    assert [away[gm[name].place.zone] for name in ("Rat", "Bat", "Owl")] == [1, 2, 3]


def test_the_command_links_zones(capsys, tmp_path):
    command = ["import", str(written(tmp_path, ZONED)), "--rules", "forged", "--json"]
    main(command)
    assert "(--link-zones)" in capsys.readouterr().err
    main([*command, "--link-zones"])
    state = played("forged", capsys.readouterr().out)
    assert list(distances(state.zones, next(iter(state.zones))).values()) == [0, 1, 2]
