"""What a start imports. Whatever is added here, every GM waits for at every start."""

import json
import os
import subprocess
import sys

import pytest

_START = """
import json, os, sys
from tests.benchmarks.starting import start_program
def tell(_window):
    print(json.dumps(list(sys.modules)), flush=True)
start_program(tell, lambda window: (tell(window), os._exit(0)))
"""
_FEATURES_BEFORE_PAINT = {
    "campaign.menu",
    "fighters.menu",
    "files.controller",
    "files.menu",
    "library.file_types",
    "library.menu",
    "odds.menu",
    "orders.menu",
    "orders.order_line",
    "rulings.menu",
    "rulings.reminder_banner",
    "timer.countdown",
    "timer.menu",
}
_CORE_BEFORE_PAINT = {"engine", "errors", "games", "language", "scripts", "session", "storage", "wording"}
_HEAVY = {"numpy", "pyqtgraph", "segno", "python_calamine", "starlette", "uvicorn", "asyncio", "multiprocessing", "ssl"}


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """The modules that are loaded at the first paint, and those when keys are taken."""
    own = {"QT_QPA_PLATFORM": "offscreen", "PHASELINE_HOME": str(tmp_path_factory.mktemp("home"))}
    printed = subprocess.run([sys.executable, "-c", _START], env=os.environ | own, capture_output=True, check=True)
    painted, ready = (set(json.loads(line)) for line in printed.stdout.splitlines())
    return painted, ready


def inside(package, modules, depth=1):
    """The names that lie so many levels below a package."""
    below = (name.removeprefix(f"{package}.") for name in modules if name.startswith(f"{package}."))
    return {name for name in below if name.count(".") == depth - 1}


def test_the_first_picture_waits_only_for_what_it_shows(start):
    painted, _ready = start
    assert inside("ui.features", painted, depth=2) == _FEATURES_BEFORE_PAINT
    assert inside("tracker", painted) == _CORE_BEFORE_PAINT
    assert inside("tracker.games", painted) == {"forged"}
    assert inside("tracker.games.forged", painted) == {"game", "rules", "script", "script_keys", "views"}
    assert inside("ui.games", painted, depth=2) == {"forged.menu"}


def test_the_first_key_waits_for_no_phones_cast_or_heavy_library(start):
    _painted, ready = start
    assert inside("tracker", ready) == _CORE_BEFORE_PAINT | {"players"}
    assert inside("ui.features.phones", ready) == inside("ui.features.campaign", ready) == {"menu"}
    assert {name for name in inside("PySide6", ready) if name.startswith("Qt")} == {"QtCore", "QtGui", "QtWidgets"}
    assert not _HEAVY & ready
