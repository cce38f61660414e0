"""The set-up scripts, with a system that is made up for each test. .ci/run tries them on a real one."""

import importlib
import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "packaging"
MISSING = {"libabsent.so.1": "libabsent1"}
UPDATE = ["apt-get", "update"]
INSTALL = ["apt-get", "install", "--yes", "--no-install-recommends"]

linux = pytest.mark.skipif(sys.platform != "linux", reason="system packages and desktop entries are Linux's")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return importlib.import_module("environment")


@pytest.fixture
def ran(monkeypatch, environment):
    """The commands that would have been run, by an ordinary user at a terminal who agrees."""
    commands = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_how: commands.append(list(map(str, command))) or 0)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr("sys.stdin", Terminal("\n"))
    return commands


@linux
def test_missing_libraries_are_installed_after_showing_the_command(environment, ran, capsys):
    environment.provide_libraries(MISSING)
    assert ran == [["sudo", *UPDATE], ["sudo", *INSTALL, "libabsent1"]]
    assert " ".join(ran[1]) + "\nRun these now?" in capsys.readouterr().err


@pytest.mark.parametrize("answer", ["n\n", "нет\n", ""])
@linux
def test_nothing_is_installed_without_consent(environment, ran, monkeypatch, answer):
    monkeypatch.setattr("sys.stdin", Terminal(answer))
    with pytest.raises(SystemExit, match="Nothing was installed"):
        environment.provide_libraries(MISSING)
    assert ran == []


@linux
def test_with_no_terminal_nothing_waits_for_an_answer(environment, ran, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    environment.provide_libraries(MISSING)
    assert ran[1] == ["sudo", "--non-interactive", *INSTALL, "libabsent1"]


@linux
def test_without_apt_the_packages_are_named(environment, ran, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)
    with pytest.raises(SystemExit, match="libabsent1"):
        environment.provide_libraries(MISSING)


@linux
def test_a_python_without_ensurepip_or_pip_gets_its_venv_package(environment, ran, monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "_has_ensurepip", lambda: False)
    monkeypatch.setattr(environment, "_pip_installs_elsewhere", lambda: False)
    environment.install(tmp_path, "msgspec")
    assert ran[1][-1] == f"python3.{sys.version_info.minor}-venv"
    assert ran[2][1:3] == ["-m", "venv"]


def test_an_environment_is_made_once_and_again_when_the_pins_change(environment, ran, monkeypatch, tmp_path):
    pins, python = tmp_path / "pins.txt", environment.program(tmp_path / ".venv", "python")
    python.parent.mkdir(parents=True)
    python.touch()
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "PINS", pins)
    installs = []
    for pin in ("msgspec==1", "msgspec==1", "msgspec==2"):
        pins.write_text(pin)
        environment.prepare(".venv")
        installs.append(sum("--editable" in command for command in ran))
    assert installs == [1, 1, 2]


def test_every_dependency_is_pinned_to_a_version_and_not_to_an_address(environment):
    project = tomllib.loads(environment.PROJECT.read_text(encoding="utf-8"))
    wanted = project["project"]["dependencies"] + [x for group in project["dependency-groups"].values() for x in group]
    pins = [re.fullmatch(r"([\w-]+)==[\w.]+( ; .*)?", line) for line in environment.PINS.read_text().splitlines()]
    assert all(pins)
    assert {re.match(r"[\w-]+", each)[0].lower() for each in wanted} <= {pin[1] for pin in pins}


def test_the_scripts_need_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-c", "import start, test, bundle, desktop, windows"], cwd=FOLDER, check=True)


@linux
def test_the_desktop_entry_is_added_and_removed(tmp_path, monkeypatch):
    program, data = tmp_path / "my $games" / "phaseline", tmp_path / "data"
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(data))
    subprocess.run([sys.executable, FOLDER / "desktop.py", program], check=True, capture_output=True)
    entry = (data / "applications" / "phaseline.desktop").read_text(encoding="utf-8")
    assert rf'Exec="{tmp_path}/my \\$games/phaseline" %f' in entry
    assert re.search(r"MimeType=(.*);", entry)[1] in (data / "mime/packages/phaseline.xml").read_text(encoding="utf-8")
    subprocess.run([sys.executable, FOLDER / "desktop.py", "--remove"], check=True, capture_output=True)
    assert not list(data.rglob("*phaseline*"))
