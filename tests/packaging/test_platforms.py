"""What the set-up scripts do for other systems and other Pythons, which are made up for each test."""

import importlib
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from PySide6.QtGui import QImage

ROOT = Path(__file__).parents[2]
PINS = (ROOT / "packaging" / "pins.txt").read_text()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


@pytest.fixture
def unmet(script, monkeypatch):
    limits = script("limits")

    def on(python=(3, 11, 0), bits=64, free_threaded=False, macos="", glibc="", machine="x86_64"):
        with monkeypatch.context() as patch:
            patch.setattr("sys.version_info", python)
            patch.setattr("sys.maxsize", 2 ** (bits - 1) - 1)
            patch.setattr("sys.platform", "linux" if glibc else "darwin" if macos else "win32")
            patch.setattr("sysconfig.get_config_var", lambda name: free_threaded)
            patch.setattr("platform.mac_ver", lambda: (macos, (), ""))
            patch.setattr("platform.libc_ver", lambda: ("glibc", glibc))
            patch.setattr("platform.machine", lambda: machine)
            return limits.unmet()

    return on


@pytest.mark.parametrize(
    ("system", "needs"),
    [
        ({"python": (3, 10, 9)}, "Python 3.11 to 3.15, and this is 3.10.9"),
        ({"python": (3, 16, 0)}, "Python 3.11 to 3.15, and this is 3.16.0"),
        ({"bits": 32}, "a 64-bit Python, and this is a 32-bit one"),
        ({"free_threaded": True}, "an ordinary Python, and this is a free-threaded one"),
        ({"macos": "13.6"}, "macOS 14 or newer, and this is 13.6"),
        ({"glibc": "2.31"}, "a Linux with glibc 2.34 or newer, and this is 2.31"),
        ({"glibc": "2.36", "machine": "aarch64"}, "a Linux with glibc 2.39 or newer, and this is 2.36"),
    ],
)
def test_a_system_without_wheels_is_told_what_it_lacks(unmet, system, needs):
    assert unmet(**system) == f"Phaseline needs {needs}."


@pytest.mark.parametrize("system", [{}, {"python": (3, 15, 4)}, {"macos": "14.0"}, {"macos": "26"}, {"glibc": "2.34"}])
def test_other_systems_go_ahead(unmet, system):
    assert unmet(**system) == ""


def test_the_start_script_says_the_limit_before_it_installs_anything():
    program = "import sys, runpy; sys.version_info = (3, 16, 0); runpy.run_path('start.py')"
    ended = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "packaging", capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (1, "Phaseline needs Python 3.11 to 3.15, and this is 3.16.0.\n")


def test_the_project_and_the_manual_state_the_same_pythons(script):
    (_three, oldest), (_three, newest) = script("limits").PYTHONS
    allowed = SpecifierSet(PROJECT["project"]["requires-python"])
    assert [minor for minor in range(30) if f"3.{minor}" in allowed] == list(range(oldest, newest + 1))
    for page in ("README.md", "docs/install.md"):
        assert f"Python 3.{oldest} to 3.{newest}" in (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize(("python", "has_wheels"), [("3.11.0", "<2.5"), ("3.15.0", ">=2.5")])
def test_each_python_is_pinned_to_a_numpy_that_has_wheels_for_it(python, has_wheels):
    pins = [Requirement(line) for line in PINS.splitlines() if line.startswith("numpy")]
    [pin] = [pin for pin in pins if not pin.marker or pin.marker.evaluate({"python_full_version": python})]
    assert str(pin.specifier).removeprefix("==") in SpecifierSet(has_wheels)


def test_an_editable_install_keeps_the_checkouts_path_out_of_pth_files():
    """windows.py proves the effect, by installing into a folder with a Russian name."""
    assert PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["dev-mode-exact"]


def test_wine_gets_the_pins_for_windows_and_one_version_of_each(script):
    names = [Requirement(pin).name for pin in script("wine").wanted_pins(PINS)]
    assert sorted(names) == sorted({Requirement(line).name for line in PINS.splitlines()})
    assert ";" not in "".join(script("wine").wanted_pins(PINS))


def test_the_windows_icon_holds_a_picture_of_each_size(script, qapp):
    icon = script("icon").windows_icon()
    assert QImage.fromData(icon, "ico").width() == 16
    entries = [struct.unpack_from("<8x2I", icon, 6 + 16 * number) for number in range(icon[4])]
    pictures = [QImage.fromData(icon[offset : offset + length]) for length, offset in entries]
    assert [picture.width() for picture in pictures] == [16, 24, 32, 48, 64, 256]
    assert pictures[-1].pixelColor(128, 55).name() == "#f0b44c"
