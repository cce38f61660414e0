"""The folder that holds everything which the GM did not save by name."""

import hashlib
import os
from pathlib import Path


def home() -> Path:
    """Return the program's data folder, which may not exist yet."""
    if chosen := os.environ.get("PHASELINE_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("phaseline", appauthor=False)


def key_of(path: Path) -> str:
    """Return a name that stands for a file, however its path is spelled. On Windows it is in lower case."""
    real = os.path.normcase(os.path.realpath(path))
    return f"{Path(real).stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"
