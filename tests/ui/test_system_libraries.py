import socket
import sys

import pytest

from tracker.errors import InputError
from ui import system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems bring what Qt needs")


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_no_display_is_said_plainly():
    with pytest.raises(InputError, match="no display"):
        system_libraries.check()


@pytest.mark.skipif(bool(system_libraries.missing(system_libraries.WAYLAND)), reason="needs Wayland's libraries")
def test_a_wayland_session_that_has_ended_is_no_display_unless_x11_answers(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(InputError, match="no display"):
        system_libraries.check()
    with monkeypatch.context() as patch:
        patch.setenv("DISPLAY", ":7")
        patch.setattr(system_libraries, "X11", {})
        patch.setattr(system_libraries, "_display_answers", lambda: True)
        system_libraries.check()
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind(str(tmp_path / "wayland-0"))
        compositor.listen()
        system_libraries.check()


def test_a_missing_library_names_its_package_only_where_it_is_needed(monkeypatch):
    monkeypatch.setattr(system_libraries, "X11", {"libabsent.so.1": "libabsent1"})
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    system_libraries.check()
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(InputError, match=r"needs libabsent\.so\.1\. .* apt-get install libabsent1$"):
        system_libraries.check()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"DISPLAY": ":7"}, "xcb"),
        ({"DISPLAY": ":7", "WAYLAND_DISPLAY": "wayland-0"}, "wayland"),
        ({"DISPLAY": ":7", "QT_QPA_PLATFORM": "minimal:enable_fonts;xcb"}, "minimal"),
    ],
)
def test_the_platform_is_the_one_that_qt_will_try(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_libraries.platform() == expected
