import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSplitter

from ui.widgets.theme import Theme


def choose(gm, message):
    gm.menu(message)
    gm.activate(gm.window)


def test_language_theme_and_size_change_at_once_and_are_remembered(gm):
    gm.press("1", "Return", "Space")
    session = gm.model.session
    for message in ("Русский", "Light Theme", "125%"):
        choose(gm, message)
    assert gm.model.session is session
    assert gm.card("Ближняя Атака")
    gm.press("4", "Return")
    assert gm.log()[-1] == "Bolt → Cutter 1: 4 урона"
    gm.start()
    assert gm.model.theme == Theme(dark=False, scale=1.25)
    assert gm.window.turn_box.resolve.text().endswith("Пробел")


def test_the_layout_is_remembered(gm):
    handle = gm.window.roster.parentWidget().handle(1)
    assert isinstance(handle.parentWidget(), QSplitter)
    gm.drag(handle, handle.mapToGlobal(handle.rect().center()) + QPoint(60, 0))
    width = gm.window.roster.width()
    assert width > 340
    gm.start()
    assert gm.window.roster.width() == width


@pytest.mark.parametrize("size", ["80%", "200%"])
@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_the_window_still_fits_the_screen(gm, game, size):
    gm.load(game)
    choose(gm, "Русский")
    choose(gm, size)
    needed = gm.window.minimumSizeHint()
    assert needed.width() <= 1366
    assert needed.height() <= 700


def test_shortcuts_work_under_a_russian_layout(gm):
    gm.press("В", "7", "Return")
    assert gm["Bolt"].hp == 9
    gm.press("Ctrl+Я")
    assert gm["Bolt"].hp == 16


def test_no_two_actions_share_a_key(gm):
    for game in ("forged", "masquerade"):
        gm.load(game)
        actions = [entry.action for entry in gm.window.menus.entries if entry.action.isVisible()]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        assert sorted(keys) == sorted(set(keys))


def luminance(colour):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("dark", [True, False])
def test_text_has_the_contrast_that_wcag_aa_asks(dark):
    theme = Theme(dark)
    pairs = [
        (theme.hex(ink), theme.hex(paper)) for ink in ("text", "dim", "warn", "bad") for paper in ("panel", "raised")
    ]
    pairs += [(theme.side_colour(side), theme.hex("panel")) for side in range(6)]
    pairs += [(theme.hex("ink"), theme.side_fill(side)) for side in range(6)]
    for pair in pairs:
        low, high = sorted(luminance(QColor(each)) + 0.05 for each in pair)
        assert high / low >= 4.5, pair
