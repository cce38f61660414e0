"""Worker processes, and `phaseline forecast`."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from multiprocessing.context import SpawnProcess

import pytest

from tests.odds.staging import Stage, script
from tracker.engine.edits import SetValue
from tracker.engine.rounds import EndFight
from tracker.errors import InputError
from tracker.odds.workers import MAX_FIGHTS, Forecast
from tracker.storage import encounter
from ui.cli import main

DUEL = {"A1": {"max_hp": 7, "ap": 2}, "B1": {"max_hp": 13, "ap": 1}}


@pytest.fixture
def duel():
    return Stage("forged", DUEL)


def test_one_seed_gives_one_result_on_any_number_of_workers(duel):
    one, three, other = (Forecast(duel.rules, duel.state, 100, *how).finish() for how in ((5, 1), (5, 3), (6, 1)))
    assert one == three != other
    assert one.fights == 100


def test_the_estimate_sharpens_and_cancel_ends_the_workers(duel):
    forecast = Forecast(duel.rules, duel.state, MAX_FIGHTS, 1, workers=1)
    forecast.collect(None)
    early = forecast.estimate.fights
    forecast.collect(None)
    forecast.cancel()
    assert 0 < early < forecast.estimate.fights < MAX_FIGHTS
    assert not forecast.running
    assert not multiprocessing.active_children()


def test_a_worker_that_is_killed_stops_the_forecast_in_words(duel):
    forecast = Forecast(duel.rules, duel.state, MAX_FIGHTS, 1, workers=2)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(InputError, match="ended from outside"):
        forecast.finish()
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_with_its_pipe_still_open_stops_the_forecast_too(duel, monkeypatch):
    """On Windows the parent holds a copy of a worker's end until the worker has started and taken it."""
    held = []
    monkeypatch.setattr(type(multiprocessing.Pipe()[0]), "__exit__", lambda end, *_error: held.append(end))
    forecast = Forecast(duel.rules, duel.state, MAX_FIGHTS, 1, workers=1)
    [worker] = multiprocessing.active_children()
    worker.kill()
    worker.join()
    with pytest.raises(InputError, match="ended from outside"):
        forecast.collect()
    assert len(held) == 1


def test_starting_a_worker_never_fills_the_pipe_that_it_reads_only_once_loaded(monkeypatch):
    crowd = Stage("forged", {f"{side}{number}": {} for side in "AB" for number in range(20)})
    sizes, start = [], SpawnProcess.start

    def measure(process):
        sizes.append(len(pickle.dumps([value for value in process._args if not hasattr(value, "fileno")])))
        start(process)

    monkeypatch.setattr(SpawnProcess, "start", measure)
    assert Forecast(crowd.rules, crowd.state, 1, 1).finish().fights == 1
    assert max(sizes) < 1024 < len(pickle.dumps(crowd.state))


def test_workers_end_when_their_parent_is_killed():
    program = (
        "import os, sys\n"
        "from tracker.scripts.loading import sample\n"
        "from tracker.odds.workers import Forecast\n"
        "session = sample('forged')\n"
        "forecast = Forecast(session.rules, session.state, 10**7, 1, workers=1)\n"
        "forecast.collect(None)\n"
        "print('PySide6' in sys.modules, 'numpy' in sys.modules, flush=True)\n"
        "os._exit(9)\n"
    )
    # The workers inherit the output pipe, so it closes only when the last of them has gone.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (9, "False False\n", "")


def test_the_command_reads_scripts_and_encounters_alike(tmp_path, capsys):
    (tmp_path / "duel.toml").write_text(script("forged", DUEL))
    (tmp_path / "duel.encounter").write_bytes(encounter.encode(Stage("forged", DUEL, begin=False).session))
    for name in ("duel.toml", "duel.encounter"):
        assert main(["forecast", str(tmp_path / name), "--fights", "40", "--seed", "3", "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    assert (first["fights"], list(first["wins"]), first["seed"]) == (40, ["A", "B"], 3)
    assert sum(first["wins"].values()) + first["draws"] == pytest.approx(1)
    assert first["timeouts"] == 0
    assert first["fighters"]["A1"]["dies"] == pytest.approx(1 - first["wins"]["A"])

    assert main(["forecast", str(tmp_path / "duel.toml"), "--fights", "5"]) == 0
    assert "Real players choose better" in capsys.readouterr().out


def test_sides_of_one_name_are_both_listed(duel, tmp_path, capsys):
    duel.session.do([SetValue(subject=duel.id("B"), field="name", value="A")])
    (tmp_path / "duel.encounter").write_bytes(encounter.encode(duel.session))
    main(["forecast", str(tmp_path / "duel.encounter"), "--fights", "1", "--json"])
    assert list(json.loads(capsys.readouterr().out)["wins"]) == ["A", "A (2)"]


@pytest.mark.parametrize(
    ("fighters", "ended", "fights", "cause"),
    [({"A1": {}}, False, "5", "two sides"), (DUEL, True, "5", "is over"), (DUEL, False, "0", "from 1 to")],
)
def test_the_command_refuses_in_one_sentence(fighters, ended, fights, cause, tmp_path, capsys):
    session = Stage("forged", fighters).session
    session.do([EndFight()] if ended else [])
    (tmp_path / "fight.encounter").write_bytes(encounter.encode(session))
    assert main(["forecast", str(tmp_path / "fight.encounter"), "--fights", fights]) == 2
    assert cause in capsys.readouterr().err


def test_the_command_tells_a_time_out_from_a_draw(tmp_path, capsys):
    (tmp_path / "apart.toml").write_text(script("forged", {"A1": {}, "B1": {"zone": "Far"}}, zones=["Near", "Far"]))
    main(["forecast", str(tmp_path / "apart.toml"), "--fights", "2", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["timeouts"], result["draws"]) == (1, 1)
    main(["forecast", str(tmp_path / "apart.toml"), "--fights", "2"])
    text = capsys.readouterr().out
    assert "Draw: 0%" in text
    assert "Time-out: 100%" in text
