"""Write packaging/pins.txt from pyproject.toml. Versions stay as they are unless `--upgrade` is given."""

import sys
import tomllib

from environment import PINS, PROJECT, prepare, program, run

if __name__ == "__main__":
    groups = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["dependency-groups"]
    uv = program(prepare(".venv-pin", "pin"), "uv")
    every_group = (f"--group={PROJECT}:{group}" for group in groups)
    plain = ("--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--quiet")
    run(uv, "pip", "compile", PROJECT, *every_group, *plain, "--output-file", PINS, *sys.argv[1:])
