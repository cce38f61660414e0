"""What Qt needs from a Linux system. Left to itself, Qt aborts and often blames the wrong library.

The scripts in packaging/ import this before anything is installed, so it must load with the standard library alone.
"""

import ctypes
import os
import sys
from collections.abc import Mapping

# Each library, and the Debian or Ubuntu package that holds it.
CORE = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}


def platform() -> str | None:
    """Return the platform that Qt will try first, or None if there is no screen and none was asked for."""
    asked = os.environ.get("QT_QPA_PLATFORM", "").replace(";", ":").partition(":")[0]
    if asked:
        return asked
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "xcb" if os.environ.get("DISPLAY") else None


def needed(name: str | None) -> dict[str, str]:
    """Return the libraries that the named Qt platform needs, each with its package."""
    return CORE | {"xcb": X11, "wayland": WAYLAND}.get(name or "", {})


def missing(libraries: Mapping[str, str]) -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    return {library: package for library, package in libraries.items() if not _loads(library)}


def packages(libraries: Mapping[str, str]) -> list[str]:
    return sorted(set(libraries.values()))


def check() -> None:
    """Raise InputError if a window cannot open here."""
    from tracker.errors import InputError
    from tracker.language import _

    if sys.platform != "linux":
        return
    name = platform()
    if name == "wayland" and not missing(WAYLAND) and not _compositor_answers():
        # The variable has outlived its session, as it does in tmux. Qt goes on to X11, unless it was told what to use.
        asked = os.environ.get("QT_QPA_PLATFORM", "")
        name = "xcb" if os.environ.get("DISPLAY") and (not asked or "xcb" in asked) else None
    if lacking := missing(needed(name)):
        fault = _("The window needs {libraries}. On Debian or Ubuntu, run: sudo apt-get install {packages}")
        raise InputError(fault.format(libraries=", ".join(lacking), packages=" ".join(packages(lacking))))
    if name is None or (name == "xcb" and not _display_answers()):
        raise InputError(_("There is no display for the window. “phaseline --help” lists what works without one."))


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _compositor_answers() -> bool:
    """Return whether the Wayland compositor accepts a connection."""
    if "WAYLAND_SOCKET" in os.environ:  # a connection that is handed down can be used only once
        return True
    wayland = ctypes.CDLL("libwayland-client.so.0")
    wayland.wl_display_connect.restype = ctypes.c_void_p
    if connection := wayland.wl_display_connect(None):
        wayland.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)


def _display_answers() -> bool:
    """Return whether the X server accepts a connection.

    The connection is left open: an X server that loses its last client resets, and might turn Qt away.
    """
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
