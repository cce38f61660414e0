"""Real processes are killed in play and in saving. The next start must have all that they showed as done."""

import json
import os
import signal
import subprocess
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.fights import GAMES
from tests.storage.disks import watched
from tests.storage.moments import any_action, retitle
from tracker.scripts.loading import open_file, sample
from tracker.storage import encounter, journal, recovery
from tracker.storage.document import Document
from tracker.storage.guarded import fingerprint

KILLS = 200


def digest(session):
    return fingerprint(encounter.encode(session))


def play_until_killed(session, seed, folder):
    """Tell each moment as it is shown, and die at a seeded disk operation."""
    random, told = Random(seed), os.open(folder / "told", os.O_WRONLY | os.O_CREAT)
    left, doing = random.randrange(1, 100), "play"

    def tell(*words):
        os.write(told, json.dumps(words).encode() + b"\n")

    def before(operation, name):
        nonlocal left
        left -= 1
        if not left:
            tell("killed", f"{doing}: {operation}")
            os.kill(os.getpid(), signal.SIGKILL)

    document = Document(session)
    document.start_journal()
    with watched(before):
        while True:
            tell("shown", digest(session))
            doing = "save" if random.random() < 0.2 else "play"
            if doing == "save":
                tell("saving", digest(session))
                document.save(folder / "fight.encounter")
                tell("saved", digest(session))
            else:
                any_action(session, random)


def kill_many(root):
    """This runs in a plain process of its own, which has no Qt and no threads, and so can fork."""
    tables = [sample(game) for game in GAMES]
    for session in tables:
        retitle(session, "Kills")
    for seed in range(KILLS):
        folder = root / str(seed)
        folder.mkdir()
        os.environ["PHASELINE_HOME"] = str(folder)
        if not (child := os.fork()):
            try:
                play_until_killed(tables[seed % 2], seed, folder)
            finally:
                traceback.print_exc()
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks, to start 200 processes in a few seconds")
def test_a_kill_loses_no_step_that_was_shown(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "tests.storage.test_kills", tmp_path], check=True, cwd=Path(__file__).parents[2]
    )
    points = Counter()
    for seed in range(KILLS):
        folder = tmp_path / str(seed)
        monkeypatch.setenv("PHASELINE_HOME", str(folder))
        last = dict(map(json.loads, (folder / "told").read_text().splitlines()))
        points[last["killed"]] += 1
        faults, file = [], folder / "fight.encounter"
        (document,) = recovery.orphaned_documents(faults)
        assert not faults

        if last["killed"] == "play: fsync" and digest(document.session) != last["shown"]:
            # The record was whole, though not yet shown.
            without_it = journal.journals()[0].read_bytes().splitlines(keepends=True)[:-1]
            assert digest(journal.recover(b"".join(without_it)).session) == last["shown"]
        else:
            assert digest(document.session) == last["shown"]
        on_disk = digest(open_file(file).session) if file.exists() else None
        assert on_disk in (last.get("saved"), last.get("saving"))

        # Neither a dead lock nor a half-finished save is in the GM's way.
        document.save(file, overwrite=document.path is None)
        document.close()
    assert {f"{doing}: {at}" for doing in ("play", "save") for at in ("open", "write", "write on", "fsync")} < {*points}
    assert points["save: rename"]


if __name__ == "__main__":
    kill_many(Path(sys.argv[1]))
