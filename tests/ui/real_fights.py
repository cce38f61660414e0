"""Opens a copy of a real fight at one of its moments."""

import shutil
from pathlib import Path

from tracker.session import EntryOf

INPUTS = Path(__file__).parents[1] / "inputs"


def open_at(gm, folder, name, steps, language=None):
    gm.start(Path(shutil.copy(INPUTS / f"{name}.encounter", folder)), language)
    gm.model.session.commit(EntryOf(cursor=steps))
    gm.settle()
