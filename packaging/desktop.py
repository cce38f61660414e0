"""Put Phaseline in this user's Linux application menu, and let it open .encounter files."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

from environment import ROOT, prepare, program, run, say

ENTRY = "applications/phaseline.desktop"
FILES = {
    ENTRY: ROOT / "packaging" / "phaseline.desktop",
    "mime/packages/phaseline.xml": ROOT / "packaging" / "phaseline.xml",
    "icons/hicolor/scalable/apps/phaseline.svg": ROOT / "resources" / "icons" / "phaseline.svg",
}


def add(data: Path, command: Path) -> None:
    for place, source in FILES.items():
        (data / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, data / place)
    entry = FILES[ENTRY].read_text(encoding="utf-8").replace("Exec=phaseline", f"Exec={quoted(command)}")
    (data / ENTRY).write_text(entry, encoding="utf-8")


def remove(data: Path) -> None:
    for place in FILES:
        (data / place).unlink(missing_ok=True)


def quoted(path: Path) -> str:
    """A desktop entry escapes twice: as an argument, and then as a value."""
    argument = re.sub(r'(["`$\\])', r"\\\1", str(path)).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\") + '"'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", help="an installed or bundled phaseline; by default the checkout's")
    parser.add_argument("--remove", action="store_true", help="take it out again")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("desktop entries are for Linux")
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    if arguments.remove:
        remove(data)
    elif found := shutil.which(arguments.program or program(prepare(".venv"), "phaseline")):
        add(data, Path(found).absolute())
    else:
        parser.error(f"{arguments.program} is not a program")
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(tool) and (data / folder).exists():
            run(tool, data / folder)
    say("Phaseline is out of the menu." if arguments.remove else "Phaseline is in the menu.")


if __name__ == "__main__":
    main()
