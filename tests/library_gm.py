"""A GM's ways with the library tab and with campaigns."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.libraries import empty_session
from tracker.games import GAMES
from ui.features.files import menu as files
from ui.features.library.panel import LibraryPanel


def library(gm):
    gm.menu("Search the Library")
    return gm.window.findChild(LibraryPanel)


def start_empty(gm, game):
    files.begin(gm.window, empty_session(GAMES[game]))
    gm.settle()


def entry(gm, name):
    """The middle of its row, scrolled into view."""
    view = library(gm).list
    (item,) = view.findItems(name, Qt.MatchFlag.MatchExactly)
    view.scrollToItem(item)
    gm.settle()
    return view.viewport().mapToGlobal(view.visualItemRect(item).center())


def add(gm, name):
    library(gm)
    gm.type(name)
    gm.press("Return")
    library(gm).search.clear()


def choose(gm, text):
    """From the menu that has popped up."""
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == text)
    gm.click(menu.mapToGlobal(menu.actionGeometry(action).center()))


def name_file(gm, path):
    assert isinstance(gm.dialog(), QFileDialog)
    gm.press("Ctrl+A")
    gm.type(str(path))
    gm.dialog().accept()
    gm.settle()


def banner(gm, key):
    strip = gm.window.banners.strips.get(key)
    return strip.text.text() if strip and strip.isVisible() else ""
