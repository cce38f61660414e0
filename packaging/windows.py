"""Test and bundle Phaseline as a Windows program: `python3 packaging/windows.py [test [ARGS] | bundle]`.

With no word it does both. ARGS are those of pytest. On Linux it sets Wine up, and runs itself there.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import wine
from environment import ROOT, run, say

ARCHIVE = Path("dist", "phaseline-windows.zip")


def test(arguments: list[str]) -> None:
    if sys.platform == "win32":
        run(sys.executable, ROOT / "packaging" / "test.py", *arguments)
    else:
        wine.python("packaging/windows.py", "test", *arguments)


def bundle() -> None:
    if sys.platform == "win32":
        run(sys.executable, ROOT / "packaging" / "bundle.py")
        shutil.make_archive(str(ROOT / ARCHIVE.with_suffix("")), "zip", ROOT / "dist", "phaseline")
        with tempfile.TemporaryDirectory(prefix="Мои игры ") as folder:
            shutil.unpack_archive(ROOT / ARCHIVE, folder)
            run(sys.executable, ROOT / "packaging" / "smoke_windows.py", Path(folder, "phaseline", "phaseline.exe"))
    else:
        wine.python("packaging/windows.py", "bundle", with_screen=True)
        (ROOT / "dist").mkdir(exist_ok=True)
        shutil.copy(wine.CHECKOUT / ARCHIVE, ROOT / ARCHIVE)
    say(f"Built {ROOT / ARCHIVE}, {(ROOT / ARCHIVE).stat().st_size / 2**20:.0f} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            test([])
            bundle()
        case ["test", *arguments]:
            test(arguments)
        case ["bundle"]:
            bundle()
        case _:
            sys.exit(__doc__)
