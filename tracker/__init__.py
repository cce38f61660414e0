"""Phaseline's public API is the names in `__all__`. Every other name and module is internal and may change."""

from os import PathLike
from pathlib import Path
from typing import Any

from tracker.errors import InputError

__all__ = ["InputError", "run_script", "show_encounter"]


def run_script(path: str | PathLike[str], *, seed: int | None = None) -> dict[str, Any]:
    """Play a fight script, and return what `phaseline run --json` prints. A bad script raises InputError."""
    from tracker.scripts.loading import run_file

    return run_file(Path(path), seed).result


def show_encounter(path: str | PathLike[str]) -> dict[str, Any]:
    """Read a saved encounter, and return what `phaseline show --json` prints. A bad file raises InputError."""
    from tracker.scripts.loading import open_file

    session = open_file(Path(path)).session
    return session.rules.summarise(session.state)
