"""A row for dice is used again for later questions, and keeps nothing of the earlier ones."""

from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea

from tests.ui.last_word import FORGED, MASQUERADE, ask_dice, lost, order, roll
from tests.ui.test_many_questions import ask_22_rolls
from tracker.engine.rounds import Withdraw
from ui.panels.questions import QuestionRow


def shown_rows(gm):
    rows = gm.window.tray.questions.findChildren(QuestionRow)
    return sorted((row for row in rows if row.isVisible()), key=lambda row: row.y())


def asked(gm):
    """The open questions' rows, which must be all that shows, in order."""
    rows = shown_rows(gm)
    assert tuple(row.question for row in rows) == gm.model.session.pause.questions
    return rows


def tab_order(gm, count):
    """The dice fields that Tab visits, from the one that has the focus."""
    visited = []
    while len(visited) < count:
        if isinstance(focused := QApplication.focusWidget(), QLineEdit):
            visited.append(focused)
        gm.press("Tab")
    return visited


def test_an_answer_and_a_remark_stay_with_their_question(gm):
    gm.load(FORGED)
    order(gm, "Ann Club Ogre")
    ask_dice(gm, "Ann Hook Ogre")
    (first,) = asked(gm)
    assert any(text.startswith("Reminder") for text in gm.texts(first))
    roll(gm, 4)
    gm.press("Space")
    assert asked(gm) == [first]
    assert gm.texts(first) == ["Ann: Club → Ogre", "1d4 · damage"]
    assert first.editor.accessibleName() == "Ann: Club → Ogre 1d4 · damage"
    assert not gm.window.tray.questions.has_typing
    assert not first.editor.isUndoAvailable()
    assert first.answer() is None
    roll(gm, 1)
    assert lost(gm) == [0, 0, 5]


def test_cancelling_forgets_what_was_typed_and_its_fault(gm):
    gm.load(FORGED)
    ask_dice(gm)
    before = gm.texts(gm.window.tray.questions)
    roll(gm, 9)
    assert gm.texts(gm.window.tray.questions) != before
    gm.press("Esc", "Space")
    (row,) = asked(gm)
    assert row.editor.text() == ""
    assert gm.texts(gm.window.tray.questions) == before


def test_kept_dice_return_to_their_own_question_in_another_row(gm):
    gm.load(FORGED)
    order(gm, "Ann Club Ogre")
    ask_dice(gm, "Ben Melee Ogre")
    roll(gm, 1, 4)
    gm.press("Ctrl+Z")
    gm.model.cancel_questions()
    club = next(iter(gm.state.declarations))
    gm.model.do([Withdraw(declaration=club)])
    gm.press("Space")
    assert [row.editor.text() for row in asked(gm)] == ["4"]


def test_fewer_and_then_more_questions_keep_the_order_of_tab(gm):
    gm.load(FORGED)
    for text, count in (("Ann Flurry Ogre", 3), ("Ben Melee Ogre", 4)):
        ask_dice(gm, text)
        assert tab_order(gm, count) == [row.editor for row in asked(gm)]
        gm.click(gm.button("Cancel"))
    ask_dice(gm, "Ann Hook Ogre")
    assert len(asked(gm)) == 1
    roll(gm, 1)
    gm.press("Space")
    assert tab_order(gm, 4) == [row.editor for row in asked(gm)]


def test_a_question_that_leaves_takes_its_row_and_leaves_the_others_typing(gm):
    gm.load(FORGED)
    order(gm, "Ann Club Ogre")
    ask_dice(gm, "Ben Melee Ogre")
    roll(gm, 1)
    gm.type("3")
    gm.model.do([Withdraw(declaration=next(iter(gm.state.declarations)))])
    gm.settle()
    assert [row.editor.text() for row in asked(gm)] == ["3"]
    gm.press("Esc")
    ask_dice(gm, "Ann Flurry Ogre")
    assert [row.editor.text() for row in asked(gm)] == [""] * 4
    assert tab_order(gm, 4) == [row.editor for row in asked(gm)]


def test_no_row_for_dice_shows_among_questions_of_another_kind(gm):
    gm.load(FORGED)
    ask_dice(gm, "Ann Flurry Ogre")
    gm.press("Esc")
    gm.load(MASQUERADE)
    ask_dice(gm)
    (row,) = asked(gm)
    assert "bonus 0" in gm.texts(row)
    gm.load(FORGED)
    ask_dice(gm)
    (row,) = asked(gm)
    assert gm.texts(row) == ["Ann: Club → Ogre", "1d4 · damage"]


def test_a_long_list_opens_at_its_top_again(gm, qtbot):
    panel = ask_22_rolls(gm)
    bar = panel.findChild(QScrollArea).verticalScrollBar()
    qtbot.waitUntil(lambda: len(shown_rows(gm)) == 22)
    gm.press(*["Tab"] * 21)
    assert bar.value() > 0
    gm.press("Esc", "Space")
    qtbot.waitUntil(lambda: len(shown_rows(gm)) == 22)
    gm.settle()
    assert bar.value() == 0
    assert QApplication.focusWidget() is asked(gm)[0].editor


def test_a_row_grows_and_shrinks_with_its_words(gm):
    gm.load(FORGED)
    ask_dice(gm)
    (row,) = asked(gm)
    short = row.height()
    gm.press("Esc")
    gm.load(FORGED.replace("Ogre", "Ogre with a long and winding name that wraps"))
    ask_dice(gm)
    assert asked(gm) == [row]
    assert row.height() > short
    gm.load(FORGED)
    ask_dice(gm)
    assert row.height() == short
