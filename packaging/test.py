"""Run the tests: `python3 packaging/test.py [ARGS]`, with the arguments of pytest. No screen is needed."""

import os
import shutil
import sys

from environment import ROOT, hand_over, prepare, program, provide_libraries

from ui.system_libraries import needed

if __name__ == "__main__":
    folder = prepare(".venv-test", "test", "check")
    provide_libraries(needed("xcb" if shutil.which("Xvfb") else "offscreen"))
    os.chdir(ROOT)
    hand_over(program(folder, "python"), "-m", "pytest", *sys.argv[1:])
