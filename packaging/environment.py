"""Virtual environments made from the pins, and the system packages that they need. Standard library only."""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from limits import unmet

# This is the first thing that any Python runs.
if unmet():
    sys.exit(unmet())

import tomllib

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "packaging" / "pins.txt"
PROJECT = ROOT / "pyproject.toml"

sys.path.append(str(ROOT))


def program(folder: Path, name: str) -> Path:
    return folder / "Scripts" / f"{name}.exe" if os.name == "nt" else folder / "bin" / name


def prepare(name: str, *groups: str) -> Path:
    """An environment in the checkout, with these groups of tools. It is made again when the pins change."""
    folder = ROOT / name
    stamp = folder / "made-from"
    digest = hashlib.sha256(PINS.read_bytes() + PROJECT.read_bytes() + os.fsencode(folder)).hexdigest()
    if not (program(folder, "python").exists() and stamp.exists() and stamp.read_text() == digest):
        say(f"Installing into {folder}. This happens once, needs the network, and takes about a minute.")
        known = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["dependency-groups"]
        stamp.unlink(missing_ok=True)
        install(folder, "--editable", str(ROOT), *(tool for group in groups for tool in known[group]))
        stamp.write_text(digest)
    return folder


def install(folder: Path, *requirements: str) -> None:
    """Make an environment if there is none, and install into it at the pinned versions."""
    python = program(folder, "python")
    pip: list[str | Path] = [python, "-m", "pip"]
    if _has_ensurepip():
        run(sys.executable, "-m", "venv", *([] if python.exists() else ["--clear"]), folder)
    elif _pip_installs_elsewhere():
        run(sys.executable, "-m", "venv", "--without-pip", folder)
        pip = [sys.executable, "-m", "pip", "--python", python]
    else:
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        _install_packages([package], "This Python cannot make a virtual environment.")
        run(sys.executable, "-m", "venv", folder)
    run(*pip, "install", "--quiet", "--disable-pip-version-check", "--constraint", PINS, *requirements)


def provide_libraries(libraries: Mapping[str, str]) -> None:
    """Install those of the system libraries that are missing."""
    from ui.system_libraries import missing, packages

    if lacking := missing(libraries):
        _install_packages(packages(lacking), f"These system libraries are missing: {', '.join(lacking)}.")


def provide_programs(programs: Mapping[str, str]) -> None:
    """On Linux, install the packages of those programs that are missing."""
    lacking = {name: package for name, package in programs.items() if not shutil.which(name)}
    if lacking and sys.platform == "linux":
        _install_packages(sorted(lacking.values()), f"These programs are missing: {', '.join(lacking)}.")


def run(*command: str | Path) -> None:
    """Its output goes to standard error, so that the program's own output stays clean."""
    if status := subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"This failed with status {status}: {shlex.join(map(str, command))}")


def hand_over(*command: str | Path) -> None:
    """Become this command, so that signals and the exit status are its own."""
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_signal: None)  # the command gets Ctrl+C too, and answers for both
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _has_ensurepip() -> bool:
    """Debian keeps it in a package of its own."""
    return find_spec("ensurepip") is not None


def _pip_installs_elsewhere() -> bool:
    usage = subprocess.run([sys.executable, "-m", "pip", "--help"], capture_output=True, check=False)
    return b"--python " in usage.stdout


def _install_packages(packages: Sequence[str], why: str) -> None:
    say(why)
    if not shutil.which("apt-get"):
        sys.exit(f"Install them with this system's package manager. Debian calls them: {' '.join(packages)}")
    terminal = sys.stdin is not None and sys.stdin.isatty()
    sudo = [] if os.geteuid() == 0 else ["sudo"] if terminal else ["sudo", "--non-interactive"]
    update = [*sudo, "apt-get", "update"]
    fetch = [*sudo, "apt-get", "install", "--yes", "--no-install-recommends", *packages]
    say(f"  {shlex.join(update)}\n  {shlex.join(fetch)}")
    if sudo and not shutil.which("sudo"):
        sys.exit("There is no sudo here. Run these as root, then start again.")
    if terminal and not _agreed():
        sys.exit("Nothing was installed.")
    # One unreachable source fails the update, though the rest may well have what is needed.
    subprocess.call(update, stdout=sys.stderr)
    run(*fetch)


def _agreed() -> bool:
    say("Run these now? [Y/n]")
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes", "д", "да")
