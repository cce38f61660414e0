import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tracker.language import set_language

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test starts in English, with settings and data of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PHASELINE_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return folder


@pytest.fixture(scope="session")
def on_x():
    """Whether windows open on an X server of the tests' own. Without the tools for one, they open off screen."""
    from tests.screen import start_xvfb

    os.environ.pop("WAYLAND_DISPLAY", None)
    available = sys.platform == "linux" and all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap")))
    # Relative, since a drive letter's colon would end the option.
    laptop = os.path.relpath(Path(__file__).with_name("offscreen.json"))
    os.environ["QT_QPA_PLATFORM"] = "xcb" if available else f"offscreen:configfile={laptop}"
    if sys.platform == "win32":  # off screen, Qt does not ask Windows for its fonts
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    if available:
        os.environ["DISPLAY"] = start_xvfb()
    return available


@pytest.fixture(scope="session")
def qapp(on_x):
    from ui.application import new_application
    from ui.features.phones import menu as phones
    from ui.widgets import keys

    phones.FROM_THE_MENU = ("127.0.0.1", 0)  # no test listens beyond loopback, whatever it chooses in the menus
    keys.ON_MAC = False  # the tests press a PC's keys
    return new_application()


@pytest.fixture
def gm(qapp, qtbot, monkeypatch):
    """A GM at a freshly started program, with the Forged sample open. Qt's test events are the hands."""
    from tests.gm import Gm

    with Gm(qapp) as person:
        monkeypatch.setattr("ui.features.play.resolve_key.monotonic", lambda: person.seconds)
        yield person


@pytest.fixture
def real_gm(qapp, qtbot, on_x):
    """The same, but the X server moves the pointer and presses the keys."""
    from tests.gm import RealGm

    if not on_x:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb, xdotool and setxkbmap")
    with RealGm(qapp) as person:
        yield person
    subprocess.run(["setxkbmap", "us"], check=True)
