"""Start Phaseline from the checkout: `python3 packaging/start.py [ARGS]`, with the arguments of `phaseline`."""

import sys

from environment import hand_over, prepare, program, provide_libraries

from ui.system_libraries import needed, platform

# These print text, and need none of Qt's libraries.
_WITHOUT_QT = {"run", "show", "report", "forecast", "import", "-h", "--help"}

if __name__ == "__main__":
    folder = prepare(".venv")
    if _WITHOUT_QT.isdisjoint(sys.argv[1:]):
        provide_libraries(needed(platform()))
    hand_over(program(folder, "phaseline"), *sys.argv[1:])
