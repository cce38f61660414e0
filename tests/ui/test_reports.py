from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from tracker.engine.edits import MoveToken, SetValue
from tracker.engine.state import ordered


def hurt_and_hide(gm):
    gm.click(gm.row("Cutter 1"))
    gm.press("D", "2", "Return")
    gm.click(gm.row("Overseer"))
    gm.menu("Hidden from the Players")


def choose(gm, combo, text):
    combo.setFocus()
    gm.press("Home", *["Down"] * combo.findText(text))
    assert combo.currentText() == text


def save_as(gm, path):
    gm.click(gm.button("Save…"))
    chooser = gm.dialog()
    assert isinstance(chooser, QFileDialog)
    gm.press("Ctrl+A")
    gm.type(str(path))
    gm.press("Return")


def test_two_keys_copy_the_round(gm):
    hurt_and_hide(gm)
    gm.press("Ctrl+R")
    shown = gm.dialog().text.toPlainText()
    gm.press("Return")
    assert gm.dialog() is None
    assert QApplication.clipboard().text() == shown
    assert "Cutter 1 takes 2 damage (6 → 4)" in shown


def test_the_readers_and_the_format_are_remembered(gm):
    hurt_and_hide(gm)
    gm.press("Ctrl+R")
    choose(gm, gm.dialog().readers, "The players")
    choose(gm, gm.dialog().format, "BBCode")
    gm.click(gm.button("Copy"))
    QApplication.clipboard().clear()
    gm.press("Ctrl+R", "Return")
    copied = QApplication.clipboard().text()
    assert "[b]Cutter 1[/b] takes [b]2[/b] damage\n" in copied
    assert "Overseer" not in copied


def test_a_report_is_saved_under_its_format_s_suffix(gm, tmp_path):
    gm.model.do([SetValue(field="title", value="Цех <1>")])
    gm.press("Ctrl+R")
    choose(gm, gm.dialog().format, "Printable HTML")
    assert gm.dialog().text.toPlainText().startswith("Цех <1>")
    save_as(gm, tmp_path / "fight")
    assert "<h1>Цех &lt;1&gt;</h1>" in (tmp_path / "fight.html").read_text("utf-8")
    assert gm.dialog() is None


def test_a_report_that_cannot_be_saved_says_why_and_stays_open(gm, tmp_path):
    gm.press("Ctrl+R")
    save_as(gm, tmp_path / "nowhere" / "fight.txt")
    assert any("there is no such file or folder" in text for text in gm.texts(gm.dialog()))


def test_only_the_gm_s_map_shows_where_a_hidden_fighter_is(gm, tmp_path):
    def picture(readers, name):
        gm.menu("Map as PNG…")
        choose(gm, gm.dialog().readers, readers)
        save_as(gm, tmp_path / name)
        return QImage(str(tmp_path / f"{name}.png"))

    hurt_and_hide(gm)
    whole, public = picture("The GM", "a"), picture("The players", "b")
    gm.model.do([MoveToken(who=gm["Overseer"].id, place=ordered(gm.state.fighters)[0].place)])
    assert public.width() > 1000
    assert picture("The GM", "c") != whole
    assert picture("The players", "d") == public


def test_the_map_is_copied_as_a_picture(gm):
    gm.menu("Map as PNG…")
    gm.press("Return")
    assert QApplication.clipboard().image().width() > 1000


def test_the_preview_follows_the_text_size(gm):
    def height():
        gm.press("Ctrl+R")
        found = gm.dialog().text.fontMetrics().height()
        gm.press("Escape")
        return found

    before = height()
    gm.menu("Larger Text")
    assert height() > before
