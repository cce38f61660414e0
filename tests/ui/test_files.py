import errno
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.storage.disks import failing
from tests.storage.moments import moment, retitle, rich_fight
from tracker.engine.edits import SetValue
from tracker.scripts.loading import open_file, sample
from tracker.storage import encounter, recovery
from tracker.storage.document import Document
from ui.model import Model
from ui.shell import faults

ROOT = Path(__file__).parents[2]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    file = tmp_path / "stick" / "Двор & co.encounter"
    file.write_bytes(encounter.encode(rich_fight("forged")))
    return file


def banners(gm):
    return " | ".join(gm.texts(gm.window.banners))


def click(gm, words):
    gm.settle()
    gm.click(gm.button(words))


def name(gm, title):
    gm.model.do([SetValue(field="title", value=title)])


def answer_dialog(gm, path):
    gm.press("Ctrl+A")
    gm.type(str(path))
    if popup := QApplication.activePopupWidget():  # the list of completions
        popup.hide()
    gm.press("Return")


def drop(gm, path, where=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    point = QPointF(gm.window.mapFromGlobal(where)) if where else QPointF(600, 10)
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(point, Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()


def test_the_first_start_opens_the_sample_in_the_language_of_the_day(gm):
    assert gm["Cutter 1"]
    assert not banners(gm)
    gm.start(language="ru")
    assert gm.state.fighters == sample("forged").state.fighters
    assert "Cutter 1" not in [fighter.name for fighter in gm.state.fighters.values()]


def test_a_fight_never_saved_is_back_at_the_next_start(gm):
    gm.drag(gm.card("Ranged Attack"), gm.token("Cutter 1"))
    gm.press("Space")
    assert gm.model.session.pause
    before = moment(gm.model.session)
    gm.start()
    assert moment(gm.model.session) == before


def test_a_killed_window_comes_back_with_its_file(gm, path):
    gm.quit()
    script = """
        import os, sys
        from pathlib import Path
        from tracker.engine.edits import SetValue
        from ui.application import Program, new_application
        program = Program(new_application(), Path(sys.argv[1]))
        program.window.model.do([SetValue(field="title", value="Last words")])
        os.kill(os.getpid(), 9)
    """
    assert subprocess.run([sys.executable, "-c", textwrap.dedent(script), path], cwd=ROOT).returncode in (9, -9)
    gm.start(path)
    assert (gm.state.title, bool(gm.model.session.pause), banners(gm)) == ("Last words", True, "")
    gm.press("Ctrl+S")
    assert open_file(path).session.state.title == "Last words"


def test_save_asks_for_a_name_once_and_open_gives_the_same_fight(gm, tmp_path):
    name(gm, "One")
    assert gm.window.windowTitle() == "One* — Phaseline"
    gm.press("Ctrl+S")
    answer_dialog(gm, tmp_path / "night v1.2")
    assert gm.window.status.text() == "night v1.2 · saved"
    name(gm, "Two")
    gm.press("Ctrl+S")
    assert not gm.dialog()
    saved = moment(gm.model.session)
    gm.load("masquerade")
    gm.press("Ctrl+O")
    answer_dialog(gm, tmp_path / "night v1.2.encounter")
    assert moment(gm.model.session) == saved


def test_recent_lists_the_latest_first(gm, path):
    other = Path(shutil.copy(path, path.with_name("other.encounter")))
    for each in (path, other, path, other):
        drop(gm, each)
    menu = next(each for each in gm.window.findChildren(QMenu) if each.title() == "Recent")
    menu.popup(gm.window.pos())
    gm.settle()
    assert [action.text().partition(" — ")[0] for action in menu.actions()] == [other.name, "Двор && co.encounter"]
    gm.press("Down", "Down", "Return")
    assert gm.window.windowTitle() == "Двор & co — Phaseline"


@pytest.mark.parametrize("place", ["token", "row"])
def test_a_file_can_be_dropped_on_any_panel(gm, path, place):
    drop(gm, path, getattr(gm, place)("Cutter 1"))
    assert moment(gm.model.session) == moment(open_file(path).session)


def test_a_script_opens_and_is_never_saved_over(gm, tmp_path):
    script = Path(shutil.copy(ROOT / "tests" / "cases" / "forged-refusals.toml", tmp_path))
    text = script.read_bytes()
    gm.start(script)
    assert "The rules refused" in gm.window.notices.notice.text
    gm.press("Ctrl+S")
    answer_dialog(gm, tmp_path / "forged-refusals")
    assert script.read_bytes() == text
    assert moment(open_file(script.with_suffix(".encounter")).session) == moment(gm.model.session)


def test_a_bad_file_leaves_the_fight_and_offers_the_last_good_copy(gm, path):
    drop(gm, path)
    good = moment(gm.model.session)
    gm.load("masquerade")
    session, broken = gm.model.session, path.read_bytes()[:-99]
    path.write_bytes(broken)
    drop(gm, path)
    assert gm.model.session is session
    assert banners(gm).startswith(f"{path}: it is cut short. The last good copy: round ")
    click(gm, "Open the last good copy")
    assert (moment(gm.model.session), path.read_bytes(), banners(gm)) == (good, broken, "")


def test_a_bad_file_on_the_command_line_is_named_over_the_last_fight(gm, tmp_path):
    name(gm, "Last")
    gm.start(tmp_path / "none.encounter")
    assert (gm.state.title, banners(gm)) == ("Last", f"{tmp_path / 'none.encounter'}: there is no such file or folder")


def test_a_vanished_stick_gives_a_banner_that_stands_while_play_goes_on(gm, path):
    drop(gm, path)
    pocket = path.parent.rename(path.parent.with_name("pocket"))
    gm.press("Ctrl+S")
    name(gm, "Played on")
    gm.menu("Light Theme")
    assert banners(gm).startswith(f"Not saved. {path}: there is no such")
    pocket.rename(path.parent)
    click(gm, "Try again")
    assert (open_file(path).session.state.title, banners(gm)) == ("Played on", "")


@pytest.mark.parametrize("restart", [False, True])
def test_the_empty_folder_that_a_stick_leaves_is_not_saved_to_unasked(gm, path, restart):
    drop(gm, path)
    path.unlink()
    if restart:
        gm.start()
    gm.press("Ctrl+S")
    assert banners(gm).startswith(f"Not saved. {path}: it is no longer there")
    assert not path.exists()
    assert gm.window.status.text().endswith("· autosaved")
    click(gm, "Save it there anew")
    assert (moment(open_file(path).session), banners(gm)) == (moment(gm.model.session), "")


def test_a_full_disk_gives_a_banner_and_the_fight_cannot_be_left_unawares(gm):
    with failing(errno.ENOSPC):
        name(gm, "Precious")
        assert "Autosave has stopped" in banners(gm)
        assert gm.window.status.text() == "Precious · NOT SAVED"
        assert not gm.window.close()
        gm.load("masquerade")
        assert gm.state.title == "Precious"
        assert "would lose it" in banners(gm)
    click(gm, "Try again")
    assert not banners(gm)
    gm.start()
    assert gm.state.title == "Precious"


def test_the_gm_can_give_up_a_fight_that_cannot_be_written(gm):
    with failing(errno.ENOSPC):
        name(gm, "Expendable")
        gm.load("masquerade")
        click(gm, "Leave it unsaved")
        assert gm.model.rules.id == "masquerade"
        name(gm, "This too")
        gm.window.close()
        click(gm, "Quit anyway")
        assert not gm.window.isVisible()


def test_a_file_in_another_window_opens_only_as_a_copy(gm, path):
    other = Document.open(path)
    drop(gm, path)
    assert "open in another Phaseline window" in banners(gm)
    click(gm, "Open a copy")
    assert moment(gm.model.session) == moment(other.session)
    gm.press("Ctrl+S")
    assert gm.dialog().windowTitle() == "Save the Fight"
    gm.press("Esc")
    other.close()


def test_a_change_from_outside_stops_a_save_until_the_gm_replaces_it(gm, path):
    drop(gm, path)
    name(gm, "Mine")
    path.write_bytes(encounter.encode(sample("masquerade")))
    gm.press("Ctrl+S")
    assert open_file(path).session.rules.id == "masquerade"
    click(gm, "Replace it")
    assert (open_file(path).session.state.title, banners(gm)) == ("Mine", "")


@pytest.mark.parametrize("noticed", ["on saving", "at the next start", "on opening it at the next start"])
def test_the_gm_can_take_the_outside_version_and_keeps_their_own_as_a_backup(gm, path, noticed):
    drop(gm, path)
    name(gm, "Mine")
    path.write_bytes(encounter.encode(sample("masquerade")))
    if noticed == "on saving":
        gm.press("Ctrl+S")
    else:
        gm.start(path if "opening" in noticed else None)
    assert gm.state.title == "Mine"
    assert "changed by another program" in banners(gm)
    click(gm, "Open that version")
    assert (gm.model.rules.id, banners(gm)) == ("masquerade", "")
    assert recovery.encounter_backups()[0].load().state.title == "Mine"


def test_a_file_that_became_unreadable_is_not_offered_for_replacing(gm, path):
    drop(gm, path)
    path.write_bytes(path.read_bytes()[:-99])
    gm.press("Ctrl+S")
    assert banners(gm) == f"Not saved. {path}: it is cut short, so it is left as it is; choose another name"


def test_a_name_that_the_dialog_did_not_ask_about_is_not_replaced_unasked(gm, path):
    taken = path.rename(path.with_name("night 1.2.encounter"))
    before = taken.read_bytes()
    gm.press("Ctrl+S")
    answer_dialog(gm, taken.with_suffix(""))
    assert (banners(gm), taken.read_bytes()) == (f"Not saved. {taken}: there is already a file of that name", before)


def test_dialogs_start_in_the_latest_folder_that_is_still_there(gm, path, tmp_path):
    drop(gm, Path(shutil.copy(path, tmp_path)))
    drop(gm, path)
    shutil.rmtree(path.parent)
    gm.press("Ctrl+Shift+S")
    assert Path(gm.dialog().directory().path()) == tmp_path
    gm.press("Esc")


def test_a_saved_fight_that_changed_overnight_opens_as_it_is_now(gm, path):
    drop(gm, path)
    gm.quit()
    path.write_bytes(encounter.encode(sample("masquerade")))
    gm.start()
    assert gm.model.rules.id == "masquerade"


def test_restore_lists_round_and_time_and_brings_a_fight_back(gm):
    name(gm, "<b>Left</b>")
    left = moment(gm.model.session)
    gm.load("masquerade")
    assert "kept under File ▸ Restore" in gm.window.notices.notice.text
    gm.menu("Restore…")
    row = gm.dialog().list.topLevelItem(0)
    assert (row.text(1), row.text(2).split()[0], row.text(3)) == ("1", "today", "left unsaved")
    gm.press("Return")
    assert moment(gm.model.session) == left


def test_a_backup_is_made_as_time_passes(gm):
    name(gm, "Later")
    timer = gm.window.findChild(QTimer, "backups")
    assert timer.isActive()
    timer.timeout.emit()
    assert [copy.load().state.title for copy in recovery.encounter_backups()] == ["Later"]


def test_reopening_a_file_offers_the_play_that_was_not_saved(gm, path):
    drop(gm, path)
    name(gm, "Unsaved")
    gm.load("masquerade")
    drop(gm, path)
    assert gm.state.title != "Unsaved"
    click(gm, "Restore it")
    gm.press("Ctrl+S")
    assert open_file(path).session.state.title == "Unsaved"


def test_fights_that_other_windows_left_are_offered(gm, path):
    gm.quit()
    for age, title in enumerate(("Second", "First"), 1):
        document = Document(sample("forged"))
        retitle(document.session, title)
        os.utime(document.journal_path, (10**9 - age,) * 2)
        document.close(resume=True)
    gm.start(path)
    assert banners(gm) == "“Second” was left unsaved."
    click(gm, "Put it in the backups")
    assert [copy.name for copy in recovery.encounter_backups() if copy.backup.reason == "closed"] == ["Second"]
    click(gm, "Return to it")
    assert (gm.state.title, banners(gm)) == ("First", "")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_keeps_the_fight_and_is_logged(gm, monkeypatch):
    def fail(*_arguments):
        raise RuntimeError("a <b>bug</b>")

    name(gm, "Kept")
    before = moment(gm.model.session)
    with monkeypatch.context() as patch:
        patch.setattr("tracker.session.play", fail)
        gm.press("Space", "Space")
    assert moment(gm.model.session) == before
    assert "The fight is kept" in banners(gm)
    click(gm, "Error Log…")
    assert gm.dialog().text.toPlainText().count("RuntimeError: a <b>bug</b>") == 1
    gm.press("Esc")


def test_a_fight_that_cannot_be_shown_does_not_stop_the_next_start(gm, monkeypatch):
    name(gm, "Poison")
    real = Model.load
    monkeypatch.setattr(
        Model, "load", lambda model, session: real(model, None if session.state.title == "Poison" else session)
    )
    gm.start()
    assert gm["Cutter 1"]
    assert "The fight is kept" in banners(gm)
    assert "AttributeError" in faults.log_path().read_text()
    assert recovery.encounter_backups()[0].load().state.title == "Poison"
