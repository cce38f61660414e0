"""What Windows does differently, by mocks: files that another program holds, and names in lower case."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from tests.storage.disks import watched
from tests.storage.moments import moment, retitle
from tests.storage.test_saving import title_in
from tracker.campaign.file import CampaignFile
from tracker.errors import InputError
from tracker.scripts.loading import sample
from tracker.storage import encounter, files, journal, recovery
from tracker.storage.backups import Backups
from tracker.storage.document import Document
from tracker.storage.home import key_of

IN_USE = "it is in use by another program"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(files, "time", mock.Mock(sleep=seconds.append))
    return seconds


@pytest.fixture
def document(tmp_path):
    document = Document(sample("forged"))
    retitle(document.session, "Old")
    document.save(tmp_path / "Gate.encounter")
    retitle(document.session, "New")
    yield document
    document.close()


def refusals(times, winerror=None):
    """A function that raises, so many times, as Windows does. `open` gives no Windows code."""
    left = iter(range(times))

    def refuse():
        if next(left, None) is not None:
            error = PermissionError(errno.EACCES, "Permission denied")
            error.winerror = winerror
            raise error

    return refuse


def held(operation, suffix, times=99, winerror=None):
    refuse = refusals(times, winerror)
    return watched(lambda doing, name: doing == operation and name.endswith(suffix) and refuse())


@contextmanager
def unreadable(suffix, times=99):
    refuse, real = refusals(times), Path.open

    def open_(path, *arguments, **options):
        if path.suffix == suffix:
            refuse()
        return real(path, *arguments, **options)

    with mock.patch.object(Path, "open", open_):
        yield


HOLDS = {
    "access denied": lambda times: held("rename", "Gate.encounter", times, 5),
    "sharing violation": lambda times: held("rename", "Gate.encounter", times, 32),
    "not even read": lambda times: unreadable(".encounter", times),
}


@pytest.mark.parametrize("hold", HOLDS)
def test_a_save_waits_for_a_file_that_is_held_briefly(document, hold, waits):
    with HOLDS[hold](3):
        document.save()
    assert (title_in(document.path), len(waits)) == ("New", 3)


@pytest.mark.parametrize("hold", HOLDS)
def test_a_save_then_says_that_the_file_is_in_use(document, hold, waits):
    with HOLDS[hold](99), pytest.raises(InputError, match=f"Gate.encounter: {IN_USE}"):
        document.save()
    assert (title_in(document.path), document.modified) == ("Old", True)
    assert 0.5 < sum(waits) < 1
    assert not list(document.path.parent.glob("*.tmp"))


def test_a_folder_that_may_not_be_written_is_not_said_to_be_in_use(document, waits):
    with held("open", ".tmp"), pytest.raises(InputError, match="permission is denied"):
        document.save()
    assert not waits


def test_elsewhere_a_denied_permission_means_what_it_says(document, monkeypatch):
    monkeypatch.setattr(files, "_WINDOWS", False)
    with held("rename", "Gate.encounter", 1), pytest.raises(InputError, match="permission is denied"):
        document.save()


@pytest.mark.parametrize("operation", ["open", "write on", "fsync"])
def test_the_journal_waits_too_and_writes_its_line_once(document, operation):
    with held(operation, ".journal", 2):
        retitle(document.session, "Held")
    assert document.failures == {}
    assert moment(journal.recover(document.journal_path.read_bytes()).session) == moment(document.session)


def test_a_journal_that_stays_held_is_said_to_be_in_use(document):
    with held("open", ".journal"):
        retitle(document.session, "Held")
    assert document.failures["journal"].endswith(IN_USE)


def test_a_held_journal_is_not_taken_for_a_damaged_one(document):
    document.close(resume=True)
    faults = []
    with unreadable(".journal"):
        assert list(recovery.orphaned_documents(faults)) == []
    assert faults[0].endswith(IN_USE)
    (back,) = recovery.orphaned_documents([])
    back.close()
    assert back.session.state.title == "New"


def test_setting_aside_and_deleting_wait_too(document):
    campaign = CampaignFile.new(document.session.rules, "Night")
    campaign.change(lambda content: content)
    with held("rename", "", 2, 32):
        campaign.discard()
    with held("rename", "", 2, 32):
        document.file.set_aside()
    with held("delete", ".journal", 2, 32):
        document.close()
    assert (campaign.path.exists(), document.path.exists(), journal.journals()) == (False, False, [])


def test_restore_lists_a_name_as_it_is_spelled(tmp_path, monkeypatch):
    monkeypatch.setattr(os.path, "normcase", lambda path: os.fspath(path).lower())
    document = Document(sample("forged"))
    document.save(tmp_path / "Бой у Ворот.encounter")
    document.close()
    assert [copy.name for copy in recovery.encounter_backups()] == ["Бой у Ворот"]


def test_restore_lists_a_name_as_it_is_spelled_with_its_earlier_backups(home, tmp_path, monkeypatch):
    (tmp_path / "case").mkdir()
    (tmp_path / "case").rename(tmp_path / "Case")
    if "Case" not in [path.name for path in tmp_path.iterdir()]:
        pytest.skip("this system, like Wine 8, ignores a rename that changes only the case")
    monkeypatch.setattr(os.path, "normcase", lambda path: os.fspath(path).lower())
    path = tmp_path / "Бой у Ворот.encounter"
    Backups(home / "backups" / key_of(path), encounter.SUFFIX).add(encounter.encode(sample("masquerade")))
    document = Document(sample("forged"))
    document.save(path)
    document.close()
    assert [copy.name for copy in recovery.encounter_backups()] == ["Бой у Ворот"] * 2
    assert len(document.backups.all()) == 2
    assert document.is_at(tmp_path / "бой у ворот.encounter")
