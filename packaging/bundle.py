"""Build dist/phaseline/, a folder that runs with no Python: `python3 packaging/bundle.py`."""

import sys

from environment import ROOT, prepare, program, provide_libraries, provide_programs, run, say

from ui.system_libraries import needed

if __name__ == "__main__":
    folder = prepare(".venv-bundle", "bundle")
    # PyInstaller takes along the system libraries that it finds, and reads them with objdump.
    provide_libraries(needed("xcb"))
    if sys.base_prefix == "/usr":
        # Debian ships Python's shared library apart from Python.
        library = f"libpython{sys.version_info.major}.{sys.version_info.minor}"
        provide_libraries({f"{library}.so.1.0": library})
    provide_programs({"objdump": "binutils"})
    places = ("--distpath", ROOT / "dist", "--workpath", ROOT / "build")
    run(program(folder, "pyinstaller"), "--noconfirm", "--log-level=WARN", *places, ROOT / "packaging/phaseline.spec")
    say(f"Built {ROOT / 'dist' / 'phaseline'}")
