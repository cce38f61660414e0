import json

import msgspec
import pytest
from openpyxl import Workbook

from tests.importing.reading import INPUTS
from tracker.games import GAMES
from tracker.importing.export import roster_csv
from tracker.library.file import Library
from tracker.scripts.loading import play_script, sample
from ui.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments, game="forged"):
        status = main(["import", *map(str, arguments), "--rules", game])
        return status, *capsys.readouterr()

    return run


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else msgspec.json.encode(value).decode()


def played(game, printed):
    keys = {"rules": game, **json.loads(printed)}
    return play_script("\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items())).session.state


def test_it_prints_what_it_read_and_stores_nothing(run, home):
    status, out, err = run(INPUTS / "cards.txt", INPUTS / "roster-forged.csv")
    assert status == 0
    assert "Форсаж — 2 AP, fast · range 2\n    deals 3d2 damage" in out
    assert "ОЗ → hp" in out
    assert "Болт (Банда): HP 11 · Maximum HP 16 · AP 3" in out
    assert "line 9, “Дымовая Завеса”: no effect was understood" in err
    assert not home.exists()


def test_json_has_the_defaults_written_out(run):
    _status, out, _err = run(INPUTS / "cards.txt", INPUTS / "roster-forged.csv", "--json")
    printed = json.loads(out)
    assert list(printed) == ["cards", "items", "fighters"]
    assert printed["items"] == [
        {
            "name": "Ремкомплект",
            "range": 0,
            "target": "self",
            "area": False,
            "effects": [{"heal": "1d4", "on": "target"}],
            "text": "",
        }
    ]
    assert {"hp": 12, "regenerates": True, "heavy_traumas": 0, "baggage": {}}.items() <= printed["fighters"][1].items()
    assert len(played("forged", out).cards) == 4 + 7


@pytest.mark.parametrize("game", GAMES)
def test_json_is_a_fight_script(run, tmp_path, game):
    rules, state = GAMES[game], sample(game).state
    (tmp_path / "all.csv").write_bytes(roster_csv(rules, state))
    _status, out, err = run(tmp_path / "all.csv", "--json", "--link-zones", game=game)
    assert rules.summarise(played(game, out)) == rules.summarise(state)
    assert not err


@pytest.mark.parametrize("text", ["", "Just a letter.\nWith, a; few lines.", "Name,HP,AP\n", "Name,HP,AP\nTotal,1,2"])
def test_a_file_with_nothing_in_it_exits_with_2(run, tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    status, out, err = run(tmp_path / "a.txt", "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "a.txt: no cards and no fighters were found" in err


def test_a_question_names_the_option_that_answers_it(run, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Имя;Сил;Лов;Инт\nЛев;2;3;4", "utf-8")
    status, out, err = run(path, game="masquerade")
    assert (status, out) == (2, "")
    assert '--column "Инт=intuition"' in err
    assert "--fill stamina=" in err
    _status, out, _err = run(path, "--column", "Инт=intuition", "--fill", "stamina=1", "--json", game="masquerade")
    assert {"intuition": 4, "stamina": 1}.items() <= json.loads(out)["fighters"][0].items()


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--column=ОЗ=mana", "“mana” is not one of these keys"),
        ("--column=Мана=hp", "no column is headed"),
        ("--fill=ap", "needs an equals sign"),
    ],
)
def test_a_wrong_option_is_refused(run, option, cause):
    status, _out, err = run(INPUTS / "roster-forged.csv", option)
    assert status == 2
    assert cause in err


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [("roster-forged.csv", "masquerade", "forged"), ("roster-masquerade.tsv", "forged", "masquerade")],
)
def test_a_roster_of_the_other_game_is_told_apart(run, name, wrong, right):
    status, _out, err = run(INPUTS / name, game=wrong)
    assert status == 2
    assert f"(--rules {right})" in err


def test_one_sheet_of_a_workbook(run, tmp_path):
    book = Workbook()
    for name in ("Rat", "Bat"):
        sheet = book.create_sheet(f"{name}s")
        sheet.append(["Name", "HP", "AP"])
        sheet.append([name, 3, 1])
    book.save(path := tmp_path / "a.xlsx")
    assert [each["name"] for each in json.loads(run(path, "--sheet", "bats", "--json")[1])["fighters"]] == ["Bat"]
    assert "only these: Rats, Bats" in run(path, "--sheet", "Cats")[2]


def test_it_stores_when_asked(run, tmp_path):
    (tmp_path / "a.csv").write_text("Имя;ОЗ;ОД;Карты\nБолт;5;3;Форсаж", "utf-8")
    assert run(INPUTS / "cards.txt", "--library")[0] == run(tmp_path / "a.csv", "--library")[0] == 0
    data = Library(GAMES["forged"]).data
    (bolt,) = data.characters.values()
    assert (len(data.cards), data.cards[bolt.sheet.cards[-1]].name) == (7, "Форсаж")
