from PySide6.QtWidgets import QApplication

from tests.benchmarks.playing import endless_play, fight
from ui.features.files import menu as files
from ui.panels.questions import QuestionRow


def ask_22_rolls(gm):
    session = fight(40)
    actions = endless_play(session)
    for _action in range(23):
        session.do(next(actions))
    files.begin(gm.window, session)
    gm.settle()
    gm.model.play(next(actions))
    assert len(session.pause.questions) == 22
    return gm.window.tray.questions


def test_a_long_list_of_questions_fills_in_after_its_first_rows(gm, qtbot):
    panel = ask_22_rolls(gm)
    assert len(panel.findChildren(QuestionRow)) < 22
    qtbot.waitUntil(lambda: len(panel.findChildren(QuestionRow)) == 22)
    gm.settle()
    rows = sorted(panel.findChildren(QuestionRow), key=lambda row: row.y())
    assert tuple(row.question for row in rows) == gm.model.session.pause.questions
    assert QApplication.focusWidget() is rows[0].editor


def test_confirming_before_the_last_rows_are_built_still_uses_the_dice_kept_for_them(gm):
    panel = ask_22_rolls(gm)
    session = gm.model.session
    last = session.pause.questions[-1]
    rolled = last.dice.roll(session.random)
    session.keep_dice({last.key: rolled})
    panel.confirm.click()
    assert session.history.steps[-1].answers[last.key] is rolled
