"""`phaseline run`, `show` and the public API, as a script's author meets them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import tracker
from tracker.engine.edits import SetValue
from tracker.scripts.loading import play_script
from tracker.storage import encounter
from ui.cli import main

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
DUEL = """
rules = "forged"
zones = ["Yard"]
fighters = [
  { name = "Bolt", side = "gang", max_hp = 40, ap = 3, zone = "Yard" },
  { name = "Cutter", side = "foes", max_hp = 40, ap = 3, zone = "Yard" },
]
"""
THUGS = """
rules = "masquerade"
fighters = [
  { name = "Lev", side = "a", strength = 3, dexterity = 9, stamina = 1, intuition = 1, abilities = { brawl = 3 } },
  { name = "Thug", side = "b", strength = 3, dexterity = 2, stamina = 1, intuition = 1 },
]
"""


def with_plays(*plays, script=DUEL):
    return f"{script}[[rounds]]\nplays = [{', '.join(plays)}]\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "fight.toml"
        path.write_text(text, encoding="utf-8")
        return main(["run", str(path), *flags]), *capsys.readouterr()

    return run


def test_the_public_api_is_three_names():
    assert tracker.__all__ == ["InputError", "run_script", "show_encounter"]
    with pytest.raises(tracker.InputError, match="nowhere"):
        tracker.run_script("nowhere.toml")


def test_run_and_show_agree_and_never_import_qt(tmp_path):
    saved = tmp_path / "tie.encounter"
    program = "import sys; from ui.cli import main; main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    outputs = [
        json.loads(
            subprocess.run(
                [sys.executable, "-c", program, *words, "--json"], cwd=ROOT, capture_output=True, check=True
            ).stdout
        )
        for words in (["run", CASES / "masquerade-tie.toml", "--save", saved], ["show", saved])
    ]
    assert outputs[0]["fighters"] == outputs[1]["fighters"] == tracker.show_encounter(saved)["fighters"]


def test_several_files_give_a_line_each_in_order(capsys):
    paths = [CASES / "forged-overheat.toml", CASES / "masquerade-claws.toml"]
    assert main(["run", str(paths[0]), "--json", str(paths[1])]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == list(map(tracker.run_script, paths))


def test_the_log_has_the_arithmetic_and_the_refusals_in_either_language(run):
    script = with_plays(*['{ who = "Bolt", card = "melee", target = "Cutter", rolls = [3] }'] * 4)
    status, out, _err = run(script)
    assert status == 0
    assert "  Bolt hits Cutter for 3 (Melee Attack · 2d2: typed 3 · 40 → 37)\n" in out
    assert out.endswith("Refused, round 1, play 4: Not enough AP. (no_ap)\n")
    assert "Bolt → Cutter: 3 урона (Ближняя Атака · 2д2: введено 3 · 40 → 37)" in run(script, "--lang", "ru")[1]


def test_a_seed_repeats_the_missing_rolls(run):
    script = with_plays(*['{ who = "Bolt", card = "melee", target = "Cutter" }'] * 3)
    assert run(script, "--seed", "1") == run(script, "--seed", "1")
    assert len({run(script, "--seed", str(seed)) for seed in range(5)}) > 1


def test_a_roll_that_is_not_needed_is_ignored(run):
    assert run(with_plays('{ who = "Bolt", card = "first_aid", target = "Cutter", rolls = [99] }'))[0] == 0


def test_a_d10_that_shows_0_is_10(run):
    assert (
        "rolled 10"
        in run(with_plays('{ who = "Lev", attack = "unarmed", target = "Thug", roll = 0 }', script=THUGS))[1]
    )


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (DUEL + "colour = 1", "unknown key “colour”"),
        (DUEL.replace("ap = 3", 'ap = "3"', 1), "expected a whole number (at fighters[1].ap)"),
        (DUEL.replace("Cutter", "Bolt"), "the name “Bolt” is used twice"),
        (DUEL.replace('["Yard"]', '["Gate"]'), "there is no zone named “Yard”"),
        (DUEL + "options = { extra_traumas = 'many' }", "'many' is not one of the allowed values"),
        (with_plays('{ who = "Blot", card = "melee" }'), "round 1, play 1: there is no fighter named “Blot”"),
        (
            with_plays('{ who = "Bolt", card = "Jab" }', script=DUEL + 'cards = [{ name = "Jab" }]\n'),
            "“Bolt” does not have “Jab”",
        ),
        (with_plays('{ who = "Bolt", card = "melee", target = "Cutter", rolls = [5] }'), "2d2 cannot give 5"),
        (with_plays('{ who = "Bolt" }'), "it needs exactly one of these keys"),
        (DUEL + 'cards = [{ name = "Jab", effects = [{ damage = "lots" }] }]', "“lots” is not a number or dice"),
        (THUGS + 'weapons = [{ name = "Axe", kind = "melee", ability = "melee", modifier = 6 }]', "allows 0 to 5"),
        (
            with_plays('{ who = "Lev", attack = "unarmed", target = "Thug", roll = 11 }', script=THUGS),
            "1d10 cannot give 11",
        ),
        ('rules = "chess"', "one of: forged, masquerade"),
    ],
)
def test_a_malformed_script_gets_one_line_that_names_the_file_and_the_cause(run, script, cause):
    status, out, err = run(script)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "fight.toml" in err
    assert cause in err


def saved_with(tmp_path, script, *commands):
    session = play_script(script).session
    assert session.do(commands) is None
    path = tmp_path / "edited.encounter"
    path.write_bytes(encounter.encode(session))
    return path


def renaming(*ids, name):
    return [SetValue(subject=id_, field="name", value=name) for id_ in ids]


def test_show_loses_no_namesake(tmp_path):
    armed = THUGS.replace("intuition = 1 }", 'intuition = 1, weapons = ["A", "B"] }')
    guns = ", ".join(f'{{ name = "{name}", kind = "firearm", ability = "guns", magazine = 6 }}' for name in "AB")
    twins = [*renaming("f1", "f2", name="Thug"), *renaming("c1", "c2", name="Colt")]
    shown = tracker.show_encounter(saved_with(tmp_path, f"{armed}weapons = [{guns}]", *twins))
    assert shown["order"] == [["Thug"], ["Thug (2)"]]
    assert shown["fighters"]["Thug (2)"]["ammo"] == {"Colt": 6, "Colt (2)": 6}


def test_show_adds_up_consumables_of_one_name(tmp_path):
    script = DUEL.replace("ap = 3,", "ap = 3, baggage = { A = 1, B = 2 },") + 'items = [{ name = "A" }, { name = "B" }]'
    shown = tracker.show_encounter(saved_with(tmp_path, script, *renaming("i1", "i2", "f1", "f2", name="Kit")))
    assert {name: each["baggage"] for name, each in shown["fighters"].items()} == {
        "Kit": {"Kit": 3},
        "Kit (2)": {"Kit": 3},
    }


def test_show_says_a_state_once(tmp_path, capsys):
    main(["show", str(saved_with(tmp_path, THUGS, SetValue(subject="f1", field="wounds.light", value=4)))])
    assert capsys.readouterr().out.splitlines() == ["Lev (a): 3/7, wounded −1", "Thug (b): 7/7, healthy"]
