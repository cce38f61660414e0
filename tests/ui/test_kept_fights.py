"""The window says "kept" and "back where you left it" only when that is so."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from tests.storage.moments import retitle
from tests.ui.test_files import banners, click, drop, name
from tracker.engine.state import ordered
from tracker.scripts.loading import sample
from tracker.storage import encounter, files, recovery
from tracker.storage.document import Document

EDITED = Path(__file__).parents[1] / "inputs" / "edited-command.encounter"


def notice(gm):
    shown = gm.window.notices.notice
    return shown.text if shown else ""


@pytest.mark.parametrize("route", ["a plain start", "a start with the file", "opening the file"])
@pytest.mark.parametrize("spoilt", [b"Step 0", b"Step 1", b"Step 7", b"phaseline-journal", b"phaseline-encounter"])
def test_a_damaged_journal_is_told_by_every_route(gm, tmp_path, route, spoilt):
    path = tmp_path / "a.encounter"
    if route != "opening the file":
        gm.quit()
    document = Document(sample("forged"))
    document.save(path)
    for number in range(8):
        retitle(document.session, f"Step {number}")
    journal = document.journal_path
    document.close(resume=True)
    journal.write_bytes(journal.read_bytes().replace(spoilt, spoilt.upper(), 1))
    if route == "opening the file":
        drop(gm, path)
    else:
        gm.start(None if route == "a plain start" else path)
    assert banners(gm).count("A fight could not be brought back whole") == 1
    assert "it is damaged" in banners(gm)
    assert "back where you left it" not in notice(gm)


def test_a_fight_past_the_size_limit_is_not_called_kept_and_can_be_returned_to(gm, monkeypatch):
    monkeypatch.setattr(files.check_size, "__defaults__", (100,))
    name(gm, "Long")
    gm.load("masquerade")
    assert "kept" not in notice(gm)
    for _attempt in range(2):
        assert "“Long” is not among the backups" in banners(gm)
        assert "larger than the limit" in banners(gm)
        click(gm, "Put it in the backups")
    assert recovery.encounter_backups() == []
    click(gm, "Return to it")
    assert (gm.state.title, banners(gm)) == ("Long", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open lock file")
def test_an_idle_window_makes_its_journal_again(gm, home):
    name(gm, "Mine")
    shutil.rmtree(home)
    timer = gm.window.findChild(QTimer, "mending")
    assert timer.isActive()
    timer.timeout.emit()
    assert len(list(home.glob("journal/*.journal"))) == 1
    assert list(recovery.orphaned_documents([])) == []


def test_correcting_a_file_with_an_edited_command_gives_a_message(gm, tmp_path):
    gm.start(Path(shutil.copy(EDITED, tmp_path)))
    gm.press(*["PgUp"] * 12, "F2")
    dialog = gm.dialog()
    assert "cannot be played again" in dialog.outcome.body.text()
    assert not dialog.ok.isEnabled()
    assert dialog.skipped_actions.isHidden()
    assert dialog.drift.isHidden()
    gm.press("Esc")


@pytest.mark.parametrize("before", [[], [{"do": "remove_fighter", "who": "nobody"}]], ids=["alone", "behind a refusal"])
@pytest.mark.parametrize(("field", "value"), [("no.such", 1), ("hp", {"a": []})])
def test_a_step_whose_own_command_is_nonsense_gives_a_notice(gm, tmp_path, before, field, value):
    session = sample("forged")
    retitle(session, "One")
    content = json.loads(encounter.encode(session))
    subject = ordered(session.state.fighters)[0].id
    content["steps"][-1]["commands"] = [
        *before,
        {"do": "set_value", "subject": subject, "field": field, "value": value},
    ]
    (tmp_path / "a.encounter").write_text(json.dumps(content))
    gm.start(tmp_path / "a.encounter")
    gm.model.show_past(len(content["steps"]))
    gm.press("F2")
    assert notice(gm).startswith("This step cannot be corrected: ")
