"""A Windows made of Wine, with conda-forge's Python and the pinned wheels. It suits Debian 12's Wine 8.0 on x86-64.

All of it is kept in $PHASELINE_WINE, or else in ~/.cache/phaseline/wine, and serves one run at a time.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from pathlib import Path

from environment import PINS, PROJECT, ROOT, install, program, provide_programs, run, say
from smoke import screen

_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PREFIX = Path(os.environ.get("PHASELINE_WINE") or _CACHE / "phaseline" / "wine").absolute()
_DRIVE = PREFIX / "drive_c"
_SYSTEM = _DRIVE / "windows" / "system32"
# A space and Russian letters, as a GM's folder may well have.
CHECKOUT = _DRIVE / "Мои игры" / "phaseline"

_PYTHON = "3.11"
_BINUTILS = "x86_64-w64-mingw32"
_PROGRAMS = {"wine": "wine", f"{_BINUTILS}-ld": "binutils-mingw-w64-x86-64", "Xvfb": "xvfb"}
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_NOT_COPIED = shutil.ignore_patterns(".git", ".venv*", ".*_cache", ".hypothesis", "__pycache__", "build", "dist")
_VARIABLES = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    # No offers to install Mono or Gecko, no entries in the Linux menu, no crash dialog, and our own two libraries.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d;ucrtbase,mscms=n,b",
    "LC_ALL": "C.UTF-8",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": r"C:\wheels",
}


def python(*arguments: str, with_screen: bool = False) -> None:
    """Run Windows's Python in a fresh copy of the checkout, having set up whatever is missing."""
    if sys.platform != "linux":
        sys.exit("This needs Windows, or Linux for Wine.")
    provide_programs(_PROGRAMS)
    with screen() if with_screen else nullcontext("") as display:
        try:
            _once(_make_windows, _PYTHON.encode())
            _once(_fetch_wheels, PINS.read_bytes() + PROJECT.read_bytes())
            _copy_checkout()
            _wine(r"C:\Python\python.exe", *arguments, folder=CHECKOUT, display=display)
        finally:
            # This ends the programs of this prefix, and of no other.
            subprocess.call(["wineserver", "--kill"], env=_environment())


def _once(step: Callable[[Path], None], inputs: bytes) -> None:
    """Take a step, giving it a scratch folder, unless it was last finished with the same inputs."""
    stamp = PREFIX / step.__name__.strip("_")
    digest = hashlib.sha256(inputs).hexdigest()
    if not (stamp.exists() and stamp.read_text() == digest):
        with tempfile.TemporaryDirectory() as scratch:
            step(Path(scratch))
        stamp.write_text(digest)


def _environment(display: str = "") -> dict[str, str]:
    """Return the variables for Wine, without those that describe Linux's own screen, Python or pip."""
    foreign = ("DISPLAY", "WAYLAND_DISPLAY", "PIP_", "PYTHON", "QT_", "VIRTUAL_ENV")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    # With CI set, the tests would insist on xdotool.
    kept.pop("CI", None)
    return kept | _VARIABLES | ({"DISPLAY": display} if display else {})


def _wine(*command: str, folder: Path = PREFIX, display: str = "") -> None:
    """Run a Windows program. Its output is piped, since under Wine Python cannot start with a file for an output."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=folder,
        env=_environment(display),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 2**16):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(process.returncode)


def _make_windows(scratch: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba first: it fetches Python for Windows from conda-forge.")
    if not _FONTS.is_dir():
        sys.exit("Install the DejaVu fonts first. Debian calls them fonts-dejavu-core.")
    say(f"Setting Wine up in {PREFIX}. This happens once, and needs the network.")
    PREFIX.mkdir(parents=True, exist_ok=True)
    _wine("wineboot", "--init")
    _wine("winecfg", "-v", "win10")
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(_FONTS / name, _DRIVE / "windows" / "Fonts")
    _conda(scratch, "python", f"python={_PYTHON}")
    # Scripts and pip for Linux, whose lib/ Wine would confuse with Lib/. A virtual environment gets a pip of its own.
    for name in ("bin", "lib"):
        shutil.rmtree(scratch / "python" / name, ignore_errors=True)
    shutil.copytree(scratch / "python", _DRIVE / "Python", dirs_exist_ok=True)
    _add_libraries(scratch)


def _conda(scratch: Path, name: str, *wanted: str) -> None:
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    places = ("--root-prefix", scratch / "mamba", "--prefix", scratch / name)
    run("micromamba", "create", "--quiet", "--yes", *source, *places, *wanted)


def _add_libraries(scratch: Path) -> None:
    """Add what Windows 10 has and Wine 8.0 lacks. It goes to the system's folder, from which a bundle takes nothing."""
    # numpy needs Microsoft's C library, for complex numbers.
    _add_to_system(scratch / "python" / "ucrtbase.dll")
    # Rust's random numbers, in python-calamine.
    _make_library(scratch, "bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt asks each screen for its colour profile, and can do without one.
    profiles = ("OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile")
    _make_library(scratch, "mscms", dict.fromkeys(profiles, "zero"))
    # Qt converts text with ICU, whose names in Windows carry no version.
    _conda(scratch, "icu", "--no-deps", "icu")
    libraries = scratch / "icu" / "Library" / "bin"
    [common] = libraries.glob("icuuc[0-9]*.dll")
    for library in (common, *libraries.glob("icudt[0-9]*.dll")):
        _add_to_system(library)
    listing = subprocess.check_output([f"{_BINUTILS}-objdump", "--private-headers", common], text=True)
    converters = re.findall(r"\b(ucnv_\w+)(_\d+)$", listing, re.IGNORECASE | re.MULTILINE)
    _make_library(scratch, "icuuc", {name: f"{common.stem}.{name}{version}" for name, version in converters})


def _make_library(scratch: Path, name: str, functions: Mapping[str, str]) -> None:
    """Make a system DLL whose functions are each another library's, or `zero`, which only returns 0."""
    source, code, exports = scratch / "zero.s", scratch / "zero.o", scratch / "exports.def"
    source.write_text(".globl zero\nzero:\n  xor %eax, %eax\n  ret\n")
    exports.write_text("EXPORTS\n" + "".join(f"{function} = {target}\n" for function, target in functions.items()))
    run(f"{_BINUTILS}-as", "-o", code, source)
    library = scratch / f"{name}.dll"
    run(f"{_BINUTILS}-ld", "--shared", "--entry=0", "-o", library, exports, code)
    _add_to_system(library)


def _add_to_system(library: Path) -> None:
    (_SYSTEM / library.name).unlink(missing_ok=True)  # it may be a link to Wine's own
    shutil.copy(library, _SYSTEM)


def _fetch_wheels(scratch: Path) -> None:
    """Download the pins with this system's pip, which knows its network. Wine's pip then installs from a folder."""
    say("Downloading the pinned packages for Windows.")
    install(scratch, "pip")
    download = (program(scratch, "pip"), "download", "--quiet", "--disable-pip-version-check")
    target = ("--platform", "win_amd64", "--python-version", _PYTHON, "--dest", _DRIVE / "wheels")
    run(*download, *target, "--no-deps", *wanted_pins(PINS.read_text()))
    builders = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["build-system"]["requires"]
    run(*download, *target, "--only-binary=:all:", *builders)


def wanted_pins(pins: str) -> list[str]:
    """Return the pins without their conditions, which pip would judge by Linux, and without those for newer Pythons."""
    return [line.partition(" ;")[0] for line in pins.splitlines() if "python_full_version >=" not in line]


def _copy_checkout() -> None:
    """Replace the copy's files, keeping its virtual environments."""
    for path in CHECKOUT.glob("*"):
        if path.is_file():
            path.unlink()
        elif not path.name.startswith(".venv"):
            shutil.rmtree(path)
    shutil.copytree(ROOT, CHECKOUT, ignore=_NOT_COPIED, dirs_exist_ok=True)
