"""Build dist/phaseline/, a folder that runs with no Python: `python3 packaging/bundle.py`."""

from environment import ROOT, prepare, program, provide_libraries, provide_programs, run, say

from ui.system_libraries import needed

if __name__ == "__main__":
    folder = prepare(".venv-bundle", "bundle")
    # PyInstaller takes along the system libraries that it finds, and reads them with objdump.
    provide_libraries(needed("xcb"))
    provide_programs({"objdump": "binutils"})
    places = ("--distpath", ROOT / "dist", "--workpath", ROOT / "build")
    run(program(folder, "pyinstaller"), "--noconfirm", "--log-level=WARN", *places, ROOT / "packaging/phaseline.spec")
    say(f"Built {ROOT / 'dist' / 'phaseline'}")
