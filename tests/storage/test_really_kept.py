"""Whatever is written can be read back, and stays one window's own even if the data folder is deleted."""

import shutil
import sys

import pytest
from msgspec.structs import replace

from tests.storage.moments import moment, png, retitle
from tracker.engine.history import History
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.library import file as library_file
from tracker.library.data import LibraryDataOf
from tracker.scripts.loading import sample
from tracker.session import Session
from tracker.storage import journal, recovery
from tracker.storage.backups import Backups
from tracker.storage.document import Document
from tracker.storage.files import MAX_FILE
from tracker.storage.locks import FileBusy

deletes_locks = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open lock file")


def titles_left():
    documents = list(recovery.orphaned_documents([]))
    for document in documents:
        document.close(resume=True)
    return sorted(document.session.state.title for document in documents)


def test_a_backup_too_large_to_open_is_not_written(tmp_path):
    backups = Backups(tmp_path)
    with pytest.raises(InputError, match="limit of 100 MB"):
        backups.add(bytes(MAX_FILE + 1))
    assert backups.all() == []


@pytest.mark.parametrize("fields", [{"title": "я" * 201}, {"title": "\ud800"}, {"sides": {}}], ids=ascii)
def test_a_start_that_could_not_be_loaded_is_written_nowhere_and_that_is_told(tmp_path, fields):
    model = sample("forged")
    document = Document(Session(model.rules, History(replace(model.state, **fields))))
    document.session.keep_image(png())
    assert not document.secure()
    assert set(document.failures) == {"journal", "backup"}
    with pytest.raises(InputError, match=r"a\.encounter: "):
        document.save(tmp_path / "a.encounter")
    assert (journal.journals(), recovery.encounter_backups(), list(tmp_path.glob("a.*"))) == ([], [], [])
    document.close()


@pytest.mark.parametrize(("name", "cause"), [("я" * 201, "longer than 200"), ("\ud800", "cannot be saved")], ids=ascii)
def test_a_library_that_could_not_be_loaded_is_not_encoded(name, cause):
    session = sample("forged")
    card = replace(ordered(session.state.cards)[0], name=name)
    with pytest.raises(InputError, match=cause):
        library_file.CODEC.encode(session.rules, LibraryDataOf(cards={card.id: card}))


@pytest.mark.parametrize("at", [-1, -5])
def test_a_spoilt_last_line_is_damage_and_not_a_torn_one(at):
    document = Document(sample("forged"))
    retitle(document.session, "One")
    data = bytearray(document.journal_path.read_bytes())
    document.close()
    data[at] ^= 1
    assert journal.recover(bytes(data)).damaged


@deletes_locks
@pytest.mark.parametrize("notice", [Document.mend, lambda document: retitle(document.session, "Two")])
def test_a_deleted_data_folder_gets_its_locks_and_journal_back(home, tmp_path, notice):
    document = Document(sample("forged"))
    document.save(tmp_path / "a.encounter")
    retitle(document.session, "One")
    shutil.rmtree(home)
    notice(document)
    assert titles_left() == []
    with pytest.raises(FileBusy):
        Document.open(document.path)
    assert moment(journal.recover(document.journal_path.read_bytes()).session) == moment(document.session)
    document.close()


@deletes_locks
@pytest.mark.parametrize("second_has_quit", [False, True])
@pytest.mark.parametrize("first_plays_on", [False, True])
def test_a_journal_that_another_window_took_meanwhile_is_left_to_it(home, second_has_quit, first_plays_on):
    first = Document(sample("forged"))
    retitle(first.session, "One")
    shutil.rmtree(home / "locks")
    (second,) = recovery.orphaned_documents([])
    retitle(second.session, "Second")
    if second_has_quit:
        second.close(resume=True)
    if first_plays_on:
        retitle(first.session, "First")
    first.close(resume=first_plays_on)
    second.close(resume=True)
    assert titles_left() == ["First"] * first_plays_on + ["Second"]


@deletes_locks
def test_a_file_that_another_window_opened_meanwhile_is_not_saved_over(home, tmp_path):
    first = Document(sample("forged"))
    first.save(tmp_path / "a.encounter")
    shutil.rmtree(home)
    second = Document.open(first.path)
    retitle(first.session, "First")
    with pytest.raises(FileBusy):
        first.save()
    second.close()
    first.save()
    first.close()
