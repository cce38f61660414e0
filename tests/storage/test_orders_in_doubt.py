import pytest

from tests.orders.ordering import Fight
from tracker.errors import InputError
from tracker.storage.document import Document
from tracker.storage.journal import recover

LINES = ("Болт: если жив, бью <b>его</b>", "Шило: жонглирует")


def test_they_are_in_the_journal_and_the_file_and_outlive_an_undo(tmp_path):
    fight = Fight()
    document = Document(fight.session)
    fight.session.keep_orders_in_doubt(LINES)
    fight.give("Болт ближняя р1")
    fight.session.undo()
    assert recover(document.journal_path.read_bytes()).session.orders_in_doubt == LINES
    document.save(tmp_path / "a.encounter")
    fight.session.keep_orders_in_doubt(())
    assert (document.modified, recover(document.journal_path.read_bytes()).session.orders_in_doubt) == (True, ())
    document.close()
    opened = Document.open(tmp_path / "a.encounter")
    assert opened.session.orders_in_doubt == LINES
    opened.close()


def test_keeping_them_leaves_the_questions_open():
    fight = Fight()
    fight.give("Болт ближняя р1")
    session = fight.session
    session.do(session.rules.turn(session.state).commands)
    session.keep_orders_in_doubt(LINES)
    assert session.pause


def test_a_line_that_no_file_could_hold_is_refused():
    with pytest.raises(InputError, match="cannot be saved"):
        Fight().session.keep_orders_in_doubt(["\ud800"])
