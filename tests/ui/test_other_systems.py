"""The window on Windows and on a Mac. What differs there is made up here, so these run anywhere."""

import sys
import wave
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenuBar

from ui.features.players.menu import OpenScreen
from ui.features.timer import chime
from ui.widgets import keys


@pytest.fixture
def mac(gm, monkeypatch):
    monkeypatch.setattr(keys, "ON_MAC", True)
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _bar: True)
    gm.start()
    return gm


def ring_on_windows(monkeypatch, play):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "winsound", SimpleNamespace(PlaySound=play, SND_FILENAME=1, SND_ASYNC=2))
        patch.setattr(chime, "sys", SimpleNamespace(platform="win32"))
        chime.ring()


def test_windows_is_given_a_chime_that_nothing_holds_open(qapp, monkeypatch):
    played = []
    ring_on_windows(monkeypatch, lambda path, _flags: played.append(Path(path)))
    [path] = played
    assert not any(opened.exists() and opened.samefile(path) for opened in Path("/proc/self/fd").glob("*"))
    path.rename(path.with_suffix(".moved")).rename(path)  # which Windows refuses for an open file
    with wave.open(str(path)) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(0.6)


def test_windows_beeps_if_it_cannot_play_the_chime(qapp, monkeypatch):
    def fail(_path, _flags):
        raise RuntimeError("Failed to play sound")

    heard = []
    monkeypatch.setattr(QApplication, "beep", lambda: heard.append("beep"))
    ring_on_windows(monkeypatch, fail)
    assert heard == ["beep"]


@pytest.mark.parametrize("path", ["C:" + r"\Documents\Campaigns" * 12, "ш" * 240], ids=["folders", "one name"])
def test_a_long_path_wraps_and_leaves_a_banners_buttons_in_view(gm, path):
    text = f"{path} cannot be saved."
    gm.window.banner("test", text, [("Try again", lambda: None)])
    gm.settle()
    label, button = gm.window.banners.strips["test"].text, gm.button("Try again")
    assert gm.window.width() == 1366
    assert gm.window.rect().contains(button.mapTo(gm.window, button.rect().bottomRight()))
    assert label.minimumSizeHint().width() <= label.width()
    assert text in gm.texts()


def test_the_save_status_is_outside_a_menu_bar_that_is_the_systems(mac):
    mac.window.set_status("Night · saved")
    assert mac.window.menuBar().cornerWidget() is None
    assert "Night · saved" in mac.texts(mac.window.statusBar())


def test_a_macs_hints_name_its_keys(mac):
    hints = [field.placeholderText() for field in mac.window.findChildren(QLineEdit)]
    assert "⌘K: type an order…" in hints
    mac.press("F1")
    listed = mac.dialog().page.toPlainText()
    assert [name for name in ("⌘⇧S", "⌘⌫", "⌘⇧P", "⇧Enter", "after ⌘K") if name not in listed] == []
    assert [name for name in ("Ctrl", "Alt+", "Shift+", "F11") if name in listed] == []


def test_keys_are_renamed_inside_a_sentence_and_only_on_a_mac(monkeypatch):
    hint = "Del очищает, Delete it, Ctrl+Alt+Z."
    monkeypatch.setattr(keys, "ON_MAC", False)
    assert keys.with_key_names(hint) == hint
    monkeypatch.setattr(keys, "ON_MAC", True)
    assert keys.with_key_names(hint) == "⌘⌫ очищает, Delete it, ⌘⌥Z."


def test_a_mac_removes_a_fighter_without_a_delete_key(mac):
    name = mac.model.roster()[0].name
    mac.click(mac.row(name))
    mac.press("Ctrl+Backspace")
    assert name not in [fighter.name for fighter in mac.model.roster()]


def test_a_macs_delete_key_spares_the_selected_fighter_while_the_gm_is_in_a_panel(mac):
    before = mac.state
    mac.click(mac.row(mac.model.roster()[0].name))
    mac.press("Ctrl+L", "Ctrl+Backspace")
    assert mac.state == before


def test_a_mac_opens_the_players_screen_and_fills_the_display_without_f11(mac):
    mac.press("Ctrl+Shift+P")
    screen = mac.window.kept[OpenScreen].screen
    QTest.keySequence(screen, QKeySequence("Ctrl+Shift+P"))
    assert screen.isFullScreen()


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_a_macs_shortcuts_clash_neither_with_each_other_nor_with_the_system(mac, game):
    mac.load(game)
    actions = [entry.action for entry in mac.window.menus.entries if entry.action.isVisible()]
    taken = Counter(shortcut.toString() for action in actions for shortcut in action.shortcuts())
    assert [shortcut for shortcut, count in taken.items() if count > 1] == []
    assert not taken.keys() & {"F11", "Shift+F11", "Ctrl+M", "Ctrl+H", "Ctrl+Space", "Ctrl+Tab"}
