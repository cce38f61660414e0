"""The Pythons and systems for which the pins have wheels. Elsewhere pip would fail, in words that name no cause.

A Python that is too old must be able to run this.
"""

import platform
import sys
import sysconfig

PYTHONS = ((3, 11), (3, 15))
MACOS = (14,)
GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}


def unmet() -> str:
    """Return what Phaseline needs and does not have here, or nothing."""
    oldest, newest = PYTHONS
    if not oldest <= sys.version_info[:2] <= newest:
        return _needs(f"Python {_dotted(oldest)} to {_dotted(newest)}", _dotted(sys.version_info[:3]))
    if sys.maxsize < 2**32:
        return _needs("a 64-bit Python", "a 32-bit one")
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return _needs("an ordinary Python", "a free-threaded one")
    macos = platform.mac_ver()[0]
    # To a Python built for older systems, every macOS from 11 on says that it is 10.16.
    if macos and macos != "10.16" and _numbers(macos) < MACOS:
        return _needs(f"macOS {_dotted(MACOS)} or newer", macos)
    library, version = platform.libc_ver() if sys.platform == "linux" else ("", "")
    if library == "glibc" and _numbers(version) < GLIBC.get(platform.machine(), ()):
        return _needs(f"a Linux with glibc {_dotted(GLIBC[platform.machine()])} or newer", version)
    return ""


def _needs(wanted: str, found: str) -> str:
    return f"Phaseline needs {wanted}, and this is {found}."


def _dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))


def _numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(part) for part in version.split(".") if part.isdigit())
