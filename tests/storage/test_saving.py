import errno
import itertools
import json
import os
import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.storage.disks import failing, watched
from tests.storage.moments import moment, retitle
from tracker.errors import InputError
from tracker.scripts.loading import open_file, sample
from tracker.storage import journal, recovery
from tracker.storage.backups import Backups
from tracker.storage.document import LONG_BRANCH, Document
from tracker.storage.files import write_atomically
from tracker.storage.formats import Format, TooNew
from tracker.storage.guarded import ChangedOutside, GuardedFile
from tracker.storage.locks import FileBusy

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such thing")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick" / "Бой у ворот.encounter"


@pytest.fixture
def document(path):
    document = Document(sample("forged"))
    retitle(document.session, "Old")
    document.save(path)
    retitle(document.session, "New")
    yield document
    document.close()


def title_in(path):
    return open_file(path).session.state.title


def kept(reason):
    return [copy.load() for copy in recovery.encounter_backups() if copy.backup.reason == reason]


@posix
def test_a_save_writes_then_syncs_then_renames_then_syncs_the_folder(document, path):
    seen, draft = [], f".{path.name}.{os.getpid()}.tmp"
    with watched(lambda *operation: seen.append(operation)):
        document.save()
    assert seen[:6] == [
        *((operation, draft) for operation in ("open", "write", "write on", "fsync")),
        ("rename", path.name),
        ("fsync", "folder"),
    ]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EIO])
def test_whichever_step_of_a_save_fails_nothing_is_lost(document, path, code):
    outcomes = set()
    for failed in itertools.count():
        old, counter = title_in(path), itertools.count()
        retitle(document.session, f"Try {failed}")
        with failing(code, lambda *operation, failed=failed, counter=counter: next(counter) == failed):
            try:
                document.save()
            except InputError as error:
                outcomes.add((str(error).partition(": ")[0], title_in(path) == old, document.modified))
            else:
                outcomes.add(("saved", title_in(path) == old, document.modified))
        assert title_in(path) in (old, f"Try {failed}")
        assert list(path.parent.iterdir()) == [path]
        assert moment(journal.recover(journal.journals()[0].read_bytes()).session) == moment(document.session)
        document.save()
        assert (title_in(path), document.failures) == (f"Try {failed}", {})
        if next(counter) <= failed:
            break
    assert failed > 15
    assert outcomes - {(str(path), False, True)} == {(str(path), True, True), ("saved", False, False)}


def test_a_vanished_stick_is_named_and_the_fight_can_go_elsewhere(document, path, tmp_path):
    shutil.rmtree(path.parent)
    with pytest.raises(InputError, match="encounter: there is no such file or folder"):
        document.save()
    document.save(tmp_path / "b.encounter")
    assert (document.title, title_in(document.path), document.modified) == ("b", "New", False)


def test_a_failed_save_as_keeps_the_old_file_as_its_own(document, path, tmp_path):
    with failing(errno.EROFS), pytest.raises(InputError, match="read-only"):
        document.save(tmp_path / "b.encounter")
    assert (document.path, document.modified) == (path, True)
    document.save(tmp_path / "b.encounter")


@posix
def test_a_save_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_two_windows_cannot_have_one_file(document, path):
    other = Document(sample("masquerade"))
    with pytest.raises(FileBusy, match="another Phaseline window"):
        Document.open(path.parent / ".." / "stick" / path.name)
    with pytest.raises(FileBusy):
        other.save(path, overwrite=True)
    assert title_in(path) == "Old"
    document.close()
    Document.open(path).close()


def test_a_change_from_outside_is_noticed_and_is_backed_up_when_replaced(document, path):
    stamps = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Old", b"Odd"))
    os.utime(path, ns=(stamps.st_atime_ns, stamps.st_mtime_ns))
    with pytest.raises(ChangedOutside):
        document.save()
    assert title_in(path) == "Odd"
    document.save(overwrite=True)
    assert (title_in(path), [each.state.title for each in kept("replaced")]) == ("New", ["Odd"])


def test_a_change_made_while_the_program_was_closed_is_noticed_too(document, path):
    document.close(resume=True)
    path.write_bytes(path.read_bytes().replace(b"Old", b"Odd"))
    (back,) = recovery.orphaned_documents([], path)
    with pytest.raises(ChangedOutside):
        back.save()
    back.close()


def test_an_unreadable_file_is_never_overwritten_and_has_a_last_good_copy(document, path):
    document.save()
    broken = path.read_bytes()[:-50]
    path.write_bytes(broken)
    with pytest.raises(InputError, match="cut short, so it is left as it is"):
        document.save(overwrite=True)
    assert path.read_bytes() == broken
    assert document.file.last_good()[1].state.title == "New"
    document.backups.all()[0].path.write_bytes(broken)
    assert document.file.last_good()[1].state.title == "Old"
    assert document.file.set_aside().read_bytes() == broken


@pytest.mark.parametrize(("undone", "copies"), [(LONG_BRANCH - 1, 0), (LONG_BRANCH, 1)])
def test_a_long_redo_branch_is_backed_up_before_it_is_dropped(document, undone, copies):
    session = document.session
    for number in range(undone):
        retitle(session, str(number))
    session.rewind(2)
    before = moment(session)
    retitle(session, "Another way")
    assert [moment(each) for each in kept("redo")] == [before] * copies


def test_unsaved_play_is_backed_up_in_time_and_on_closing():
    document = Document(sample("forged"))
    document.autosave()
    assert recovery.encounter_backups() == []
    retitle(document.session, "Ночь / двор")
    document.autosave()
    document.autosave()
    document.close()
    listed = [(copy.name, copy.round, copy.backup.reason) for copy in recovery.encounter_backups()]
    assert listed == [("Ночь двор", 1, "closed"), ("Ночь двор", 1, "auto")]
    assert journal.journals() == []


def test_backups_are_thinned_by_age(tmp_path):
    backups, now = Backups(tmp_path), datetime(2030, 1, 1, tzinfo=UTC)
    minutes = [*range(100 * 1440, 2880, -720), *range(2880, 120, -30), *range(120, -1, -2)]
    backups.add(b"branch", "redo", now=now - timedelta(days=101))
    for age in minutes:
        backups.add(b"%d" % age, now=now - timedelta(minutes=age))
    *ages, special = (each.path.read_bytes() for each in backups.all())
    assert special == b"branch"
    assert ages[:7] == [b"0", b"2", b"4", b"6", b"8", b"12", b"22"]
    spans = itertools.pairwise((0, 60, 1440, 30 * 1440, 101 * 1440))
    hour, day, month, older = (sum(low <= int(age) < high for age in ages) for low, high in spans)
    assert (hour, day, month) == (10, 23, 29)
    assert 2 <= older <= 4


def test_a_clock_set_back_does_not_hide_the_newest_backup(tmp_path):
    backups = Backups(tmp_path)
    backups.add(b"first", now=datetime(2030, 1, 1, tzinfo=UTC))
    backups.add(b"second", now=datetime(2001, 1, 1, tzinfo=UTC))
    assert [each.path.read_bytes() for each in backups.all()] == [b"second", b"first"]


def test_an_older_file_is_migrated_and_backed_up_as_it_was(tmp_path):
    form = Format("notes", "it is not notes", (lambda old: {"format": "notes", "hp": old["health"]},))
    file = GuardedFile(tmp_path / "a.json", form, lambda text: form.decode(text, dict))
    old = json.dumps({"format": "notes", "version": 1, "health": 7})
    file.path.write_text(old)
    assert file.load() == {"format": "notes", "version": 2, "hp": 7}
    assert [(each.reason, each.path.read_text()) for each in file.backups.all()] == [("migrated", old)]
    with pytest.raises(TooNew):
        form.decode('{"format": "notes", "version": 3}', dict)


def test_a_fight_too_large_to_open_again_is_not_saved(document, path):
    with pytest.raises(InputError, match="limit of 100 MB"):
        document.file.save(bytes(100 * 2**20 + 1))
    assert title_in(path) == "Old"
