"""Check style, types and the walls between packages: `python3 packaging/check.py`."""

import os
from pathlib import Path

from environment import ROOT, prepare, program, run

if __name__ == "__main__":
    folder = prepare(".venv-test", "test", "check")
    os.chdir(ROOT)
    run(program(folder, "ruff"), "check", ".")
    run(program(folder, "ruff"), "format", "--check", ".")
    run(program(folder, "mypy"), "tracker", "ui", "resources", *sorted(Path("packaging").glob("*.py")))
    run(program(folder, "lint-imports"))
