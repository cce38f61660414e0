"""What the GM typed is kept, and read as meant."""

import pytest
from PySide6.QtWidgets import QApplication, QToolTip

from tracker.engine.transaction import Refused
from tracker.library.data import LibraryDataOf
from tracker.library.scratch import scratch_encounter
from tracker.session import Session
from tracker.storage import encounter
from tracker.storage.journal import recover
from ui.features.files.controller import DocumentController
from ui.features.library.editors import FighterEditor, scratch_model
from ui.features.orders.order_line import OrderLine
from ui.games.masquerade.sheet import AbilitiesAndWeapons
from ui.panels.sheet import Sheet

DUEL = """rules = "masquerade"
fighters = [
  { name = "Ash", side = "us", strength = 3, dexterity = 4, stamina = 2, intuition = 4 },
  { name = "Birch", side = "them", strength = 2, dexterity = 2, stamina = 2, intuition = 1 },
]"""
HOT = """rules = "forged"
fighters = [
  { name = "Ash", side = "us", max_hp = 20, hp = 12, ap = 2 },
  { name = "Birch", side = "them", max_hp = 20, ap = 2, overheat = 4 },
]"""
TOO_LONG = "x" * 20_001


def sheet_of_ash(gm, script=HOT):
    gm.load(script)
    gm.click(gm.row("Ash"))
    gm.press("S")
    return gm.window.findChild(Sheet)


def type_into(gm, field, text):
    field.setFocus()
    gm.type(text)


def paste_into(gm, field, text):
    QApplication.clipboard().setText(text)
    field.setFocus()
    gm.press("Ctrl+V")


def journalled(gm):
    return recover(gm.window.kept[DocumentController].document.journal_path.read_bytes()).session


def values(session, path):
    return [getattr(fighter, path) for fighter in session.state.fighters.values()]


def said(gm, within=None):
    return " ".join(gm.texts(within))


@pytest.fixture
def refusing(monkeypatch):
    """Call it, and the rules refuse every command from then on."""
    return lambda: monkeypatch.setattr(Session, "do", lambda session, commands: Refused("cannot_aim", False))


@pytest.mark.parametrize(
    ("path", "text", "value"), [("notes", "limps", "limps"), ("name", "Oak", "Oak"), ("hp", "7", 7)]
)
@pytest.mark.parametrize("leave", ["save", "close", "fighter", "fight", "language", "theme", "report", "past"])
def test_the_field_being_typed_in_is_flushed(gm, tmp_path, path, text, value, leave):
    sheet = sheet_of_ash(gm)
    session = gm.model.session
    file = tmp_path / "hot.encounter"
    gm.window.kept[DocumentController].save(file)
    type_into(gm, sheet.notes if path == "notes" else sheet.editors[path], text)
    if leave == "save":
        gm.press("Ctrl+S")
        session = encounter.guarded(file).load()
    elif leave == "close":
        gm.press("Ctrl+Q")
        gm.start()
        session = gm.model.session
    elif leave == "fighter":
        gm.model.select([gm["Birch"].id])
    elif leave == "fight":
        gm.load(DUEL)
    elif leave == "past":
        gm.model.show_past(0)
    elif leave == "report":
        seen = []
        gm.window.menus.add(None, "Report", lambda: seen.append(values(session, path)[0])).trigger()
        assert seen == [value]
    else:
        gm.menu("Русский" if leave == "language" else "Light Theme")
    first, second = values(session, path)
    assert first == value != second


def test_undo_takes_back_what_is_being_typed_and_redo_returns_it(gm):
    sheet = sheet_of_ash(gm)
    gm.press("9", "Return")
    type_into(gm, sheet.notes, "limps")
    gm.menu("Undo")
    assert (gm["Ash"].hp, gm["Ash"].notes) == (9, "")
    gm.menu("Redo")
    assert sheet.notes.text() == "limps"


def test_notes_are_journalled_while_typed_as_one_step(gm, qtbot):
    sheet = sheet_of_ash(gm)
    steps = gm.model.session.history.cursor
    for typed, whole in (("owes", "owes"), (" Birch", "owes Birch"), (" oil", "owes Birch oil")):
        type_into(gm, sheet.notes, typed)
        qtbot.waitUntil(lambda whole=whole: values(journalled(gm), "notes")[0] == whole)
    gm.press("Esc")
    assert len(journalled(gm).history.steps) == steps + 1
    gm.press("Ctrl+Z")
    assert gm["Ash"].notes == ""


def test_journalling_leaves_the_open_questions_and_the_focus_alone(gm, qtbot):
    sheet = sheet_of_ash(gm)
    gm.press("Esc", "D")
    gm.type("2d6")
    gm.press("Return")
    for whole in ("a", "aa"):
        type_into(gm, sheet.notes, "a")
        qtbot.waitUntil(lambda whole=whole: gm["Ash"].notes == whole)
        assert sheet.notes.hasFocus()
        assert gm.model.session.pause


@pytest.mark.parametrize("path", ["notes", "name"])
def test_an_overlong_text_is_refused_and_waits_on_its_sheet(gm, path):
    sheet = sheet_of_ash(gm)
    field = sheet.notes if path == "notes" else sheet.editors["name"].input
    paste_into(gm, field, TOO_LONG)
    gm.click(gm.row("Birch"))
    assert "Not saved, on the sheet of Ash" in said(gm)
    assert field.text() == getattr(gm["Birch"], path)
    window = gm.window
    gm.press("Ctrl+Q")
    gm.menu("Light Theme")
    gm.load(DUEL)
    assert (gm.window, window.isVisible(), gm.model.rules.id) == (window, True, "forged")
    gm.click(gm.row("Ash"))
    assert field.text() == TOO_LONG

    field.selectAll()
    type_into(gm, field, "Short")
    gm.press("Esc")
    assert getattr(gm.model.fighter, path) == "Short"
    assert "Not saved" not in said(gm)


def test_a_refused_text_can_be_discarded(gm):
    sheet = sheet_of_ash(gm)
    paste_into(gm, sheet.notes, TOO_LONG)
    gm.press("Ctrl+Q")
    gm.click(gm.button("Discard the text"))
    assert sheet.notes.text() == ""
    assert gm.window.close()


def test_an_overlong_note_keeps_the_library_editor_open(gm):
    gm.load(HOT)
    saved = []
    state = scratch_encounter(gm.model.rules, LibraryDataOf(), [gm["Ash"]])
    editor = FighterEditor(gm.window, scratch_model(gm.model.rules, state, {}, gm.model.theme), "Ash", saved.append)
    editor.open()
    paste_into(gm, gm.dialog().sheet.notes, TOO_LONG)
    gm.click(editor.ok)
    assert (saved, editor.sheet.notes.text()) == ([], TOO_LONG)
    assert "Characters: 20001, and the limit is 20000" in said(gm, editor)


def test_a_form_cuts_no_text(gm):
    gm.press("A")
    form = gm.window.tray.form
    paste_into(gm, form.name, "n" * 201)
    gm.press("Return")
    assert "Name: The text is too long" in said(gm, form)
    gm.press("Backspace", "Return")
    assert gm["n" * 200]


def test_a_number_is_selected_when_it_takes_the_focus(gm):
    sheet = sheet_of_ash(gm, DUEL)
    gm.press("4", "Return")
    gm.click(sheet.editors["sheet.stamina"].input)
    gm.press("5", "Return")
    assert (gm["Ash"].sheet.strength, gm["Ash"].sheet.stamina) == (4, 5)


@pytest.mark.parametrize(("typed", "hp"), [("-3", 9), ("+2*3", 18), ("/5", 2)])
def test_a_number_field_does_arithmetic(gm, typed, hp):
    sheet_of_ash(gm)
    gm.press("End")
    gm.type(typed)
    gm.press("Return")
    assert gm["Ash"].hp == hp


def test_a_sheet_says_why_it_refuses_a_number(gm):
    sheet = sheet_of_ash(gm)
    gm.type("1d6")
    gm.press("Return")
    assert (gm["Ash"].hp, sheet.editors["hp"].input.text()) == (12, "1d6")
    assert "is not a whole number" in QToolTip.text()
    gm.press("Esc")
    assert (gm["Ash"].hp, sheet.editors["hp"].input.text()) == (12, "12")


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_form_refuses_a_number_past_its_range(gm, by_mouse):
    gm.load(HOT)
    gm.press("C")
    gm.type("500")
    if by_mouse:
        gm.click(gm.button("Add", gm.window.tray.form))
    else:
        gm.press("Return")
    assert "How many: 500 is not from 1 to 400." in gm.texts()
    gm.press("End")
    gm.type("/250")
    gm.press("Return")
    assert len(gm.state.fighters) == 4


def test_a_sum_of_dice_is_dealt_typed_logged_and_saved(gm):
    sheet_of_ash(gm)
    gm.press("Esc", "D")
    gm.type("1d6+1d4")
    gm.press("Return")
    gm.type("5 2")
    gm.press("Return")
    assert values(journalled(gm), "hp") == [5, 20]
    assert any("1d6+1d4: typed 5 + 2" in event.line(gm.model.labels).arithmetic for _step, event in gm.window.log.lines)


def test_a_double_tap_of_space_passes_one_round(gm):
    gm.load(HOT)
    start = gm.state.clock.round
    gm.press("Space", "Space")
    assert gm.state.clock.round == start + 1
    gm.press("Space")
    assert gm.state.clock.round == start + 2


def test_a_form_that_gave_way_comes_back_as_it_was_left(gm):
    gm.load(HOT)
    gm.press("T")
    gm.type("blinded")
    gm.press("Tab", "3")
    gm.click(gm.row("Birch"))
    gm.press("T")
    assert gm.window.tray.form.text.text() == ""
    gm.click(gm.row("Ash"))
    gm.press("T")
    assert (gm.window.tray.form.text.text(), gm.window.tray.form.duration.value()) == ("blinded", 3)
    gm.press("Esc", "T")
    assert gm.window.tray.form.text.text() == ""


def test_a_new_theme_keeps_typed_dice_an_order_and_a_form(gm):
    gm.load(HOT)
    gm.press("D")
    gm.type("2d6")
    gm.press("Return")
    gm.type("3 4")
    gm.press("Ctrl+K")
    gm.type("Birch -")
    gm.menu("Add a Zone…")
    gm.type("Roof")
    gm.menu("Light Theme")
    assert gm.window.findChild(OrderLine).field.text() == "Birch -"
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["3 4"]
    gm.menu("Add a Zone…")
    assert gm.window.tray.form.name.text() == "Roof"


def test_a_long_pasted_round_is_not_cut(gm):
    text = "Bolt -1\n" + " " * 40_000 + "\nBolt -2"
    paste_into(gm, gm.window.findChild(OrderLine).field, text)
    assert gm.dialog().editor.toPlainText().endswith("Bolt -2")


@pytest.mark.parametrize(
    ("script", "entry"), [(DUEL, "Damage Table…"), (HOT, "Title and House Rules…"), (HOT, "Give a New Card…")]
)
def test_a_dialog_whose_save_is_refused_stays_open(gm, refusing, script, entry):
    gm.load(script)
    gm.menu(entry)
    dialog = gm.dialog()
    gm.type("Saw")
    refusing()
    gm.click(dialog.ok)
    assert gm.dialog() is dialog
    assert gm.model.labels.reason("cannot_aim") in gm.texts(dialog)


@pytest.mark.parametrize("script", [DUEL, HOT])
def test_an_improvised_action_that_is_refused_stays_in_its_form(gm, refusing, script):
    gm.load(script)
    gm.press("I")
    gm.type("tips the ladle")
    refusing()
    gm.press("Return")
    assert gm.window.tray.form.name.text() == "tips the ladle"


def test_an_ability_typed_without_enter_goes_to_its_own_fighter(gm):
    type_into(gm, sheet_of_ash(gm, DUEL).findChild(AbilitiesAndWeapons).new_ability, "juggling")
    gm.click(gm.row("Birch"))
    assert ["juggling" in gm[name].sheet.abilities for name in ("Ash", "Birch")] == [True, False]
