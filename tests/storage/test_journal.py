import errno
import shutil
from random import Random

import pytest

from tests.fights import GAMES
from tests.storage.disks import failing, watched
from tests.storage.moments import any_action, moment, retitle, rich_fight
from tracker.engine.history import History
from tracker.errors import InputError
from tracker.scripts.loading import sample
from tracker.session import Session
from tracker.storage import journal, recovery
from tracker.storage.document import Document


def resumed(faults=None):
    document = next(recovery.orphaned_documents([] if faults is None else faults))
    document.close(resume=True)
    return document


def written():
    return journal.journals()[0].read_bytes()


@pytest.mark.parametrize("game", GAMES)
def test_the_journal_holds_every_moment_of_a_fight_never_saved(game):
    document, random = Document(sample(game)), Random(1)
    document.start_journal()
    for _action in range(120):
        any_action(document.session, random)
        assert moment(journal.recover(written()).session) == moment(document.session)
    document.close()


@pytest.mark.parametrize("game", GAMES)
def test_the_next_start_has_the_history_and_the_open_question(game):
    document = Document(rich_fight(game))
    document.start_journal()
    document.close(resume=True)
    back = resumed()
    assert back.session.pause
    assert moment(back.session) == moment(document.session)


def test_a_journal_cut_at_any_byte_loses_only_the_torn_record():
    rules = sample("masquerade").rules
    session = Session(rules, History(rules.new_state("cut")))
    document = Document(session)
    document.start_journal()
    moments = {len(written()): moment(session)}
    for action in (
        *[lambda: retitle(session, f"Бой {session.history.cursor}")] * 3,
        session.undo,
        session.undo,
        session.redo,
    ):
        action()
        moments[len(written())] = moment(session)
    data = written()
    document.close()
    for cut in range(len(data) + 1):
        # A record that lacks only its line break is whole.
        whole = [length for length in moments if length - 1 <= cut]
        if whole:
            recovered = journal.recover(data[:cut])
            assert moment(recovered.session) == moments[max(whole)]
            assert not recovered.damaged
        else:
            with pytest.raises(InputError, match="damaged"):
                journal.recover(data[:cut])


@pytest.mark.parametrize("tail", [b'12345678 {"cur', b"\0" * 4096, b"\xff\r\xfe"])
def test_play_goes_on_after_a_torn_record(tail):
    first = Document(sample("forged"))
    retitle(first.session, "One")
    first.close(resume=True)
    journal.journals()[0].write_bytes(written() + tail)
    faults = []
    second = next(recovery.orphaned_documents(faults))
    retitle(second.session, "Two")
    second.close(resume=True)
    assert [step.patch for step in resumed(faults).session.history.steps] == [{"title": "One"}, {"title": "Two"}]
    assert not faults


def test_damage_in_the_middle_is_told_and_the_journal_is_kept(home):
    document = Document(sample("forged"))
    for title in ("One", "Two", "Three"):
        retitle(document.session, title)
    document.close(resume=True)
    damaged = written().replace(b"Two", b"Twu")
    journal.journals()[0].write_bytes(damaged)
    faults = []
    assert resumed(faults).session.state.title == "One"
    assert "only up to the damage" in faults[0]
    assert [path.read_bytes() for path in home.glob("journal/*.damaged")] == [damaged]


def test_an_unreadable_journal_is_told_once_and_kept(home):
    (home / "journal").mkdir(parents=True)
    (home / "journal" / "a.journal").write_bytes(b"rubbish")
    faults = []
    assert [*recovery.orphaned_documents(faults), *recovery.orphaned_documents(faults)] == []
    assert faults == [f"{home / 'journal' / 'a.journal'}: it is damaged"]
    assert (home / "journal" / "a.damaged").read_bytes() == b"rubbish"


def test_another_window_does_not_take_a_journal_in_use():
    document = Document(sample("forged"))
    retitle(document.session, "Mine")
    assert list(recovery.orphaned_documents([])) == []
    document.close(resume=True)
    assert resumed().title == "Mine"


def test_a_step_is_written_and_synced_before_it_takes_effect():
    document, seen = Document(sample("forged")), []
    retitle(document.session, "Before")
    with watched(lambda operation, name: seen.append((operation, document.session.state.title))):
        retitle(document.session, "After")
    document.close()
    assert seen == [(operation, "Before") for operation in ("open", "write", "write on", "fsync")]


def test_what_a_step_writes_does_not_grow_with_the_history():
    document, growths = Document(sample("forged")), set()
    retitle(document.session, "099")
    for number in range(100, 200):
        before = written()
        retitle(document.session, str(number))
        assert written().startswith(before)
        growths.add(len(written()) - len(before))
    document.close()
    assert len(growths) == 1


@pytest.mark.parametrize("operation", ["open", "write", "write on", "fsync"])
def test_play_goes_on_with_a_full_disk_and_the_journal_catches_up(operation):
    document, told = Document(sample("forged")), []
    retitle(document.session, "One")
    document.on_change = lambda: told.append(list(document.failures))
    with failing(errno.ENOSPC, lambda doing, name: doing == operation):
        retitle(document.session, "Two")
        retitle(document.session, "Three")
    assert document.failures["journal"].endswith("the disk is full")
    retitle(document.session, "Four")
    assert told == [["journal"], []]
    assert document.session.history.cursor == 4
    assert moment(journal.recover(written()).session) == moment(document.session)
    document.close()


def test_a_journal_deleted_in_play_is_written_again(home):
    document = Document(sample("forged"))
    retitle(document.session, "One")
    shutil.rmtree(home / "journal")
    retitle(document.session, "Two")
    assert moment(journal.recover(written()).session) == moment(document.session)
    document.close()


def test_a_data_folder_that_cannot_be_made_stops_neither_play_nor_saving(home, tmp_path):
    home.write_text("a file in the way")
    document = Document(sample("forged"))
    retitle(document.session, "One")
    assert not document.secure()
    assert set(document.failures) == {"journal", "backup"}
    document.save(tmp_path / "a.encounter")
    assert document.secure()
    document.close()
    assert Document.open(tmp_path / "a.encounter").session.state.title == "One"
