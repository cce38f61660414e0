"""A GM's steps in the cast's window."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tracker.language import _

INPUTS = Path(__file__).parent / "inputs"


def open_cast(gm):
    gm.press("Ctrl+M")
    return gm.dialog().page


def drop(gm, path):
    """Drop a file on whatever is on top, and return the dialog that opens."""
    top = gm.dialog() or gm.window
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    rest = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    point = QPointF(top.width() / 2, top.height() / 3)
    for event in (QDragEnterEvent(point, *rest), QDropEvent(point, *rest)):
        QApplication.sendEvent(top.windowHandle(), event)
    gm.settle()
    return gm.dialog()


def from_the_two_files(gm):
    open_cast(gm)
    for name in ("cast.csv", "certificates.csv"):
        gm.click(drop(gm, INPUTS / name).ok)
    return gm.dialog().page


def names(page):
    return [page.cast.table.state.name_of(id_) for id_ in page.view.rows.ids]


def member(page, name):
    return next(one for one in page.cast.table.members if one.name == name)


def section(page, title):
    """A column's place, by its English title or its heading, or by a side's number."""
    rows = page.view.rows
    return [rows.headerData(at, Qt.Orientation.Horizontal) for at in range(rows.columnCount())].index(_(title))


def _index(page, name, title):
    return page.view.rows.index(names(page).index(name), section(page, title))


def shown(page, name, *titles):
    return tuple(_index(page, name, title).data() for title in titles)


def cell(gm, page, name, title="Character"):
    """Scroll to a cell, and return its point."""
    view, index = page.view, _index(page, name, title)
    view.scrollTo(index)
    gm.settle()
    return view.viewport().mapToGlobal(view.visualRect(index).center())


def edit(gm, page, name, title, *texts):
    gm.click(cell(gm, page, name, title))
    gm.press("Return")
    for at, text in enumerate(texts):
        gm.press(*["Tab"] * bool(at), "Ctrl+A")
        gm.type(text)
    gm.press("Return")


def certificates(page):
    tree = page.certificates.tree
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return {item.text(0): (item.text(1), item.text(2)) for item in items}


def certificate(page, number):
    tree = page.certificates.tree
    (item,) = tree.findItems(number, Qt.MatchFlag.MatchExactly)
    return tree.viewport().mapToGlobal(tree.visualItemRect(item).center())


def start_fight(gm, *sides):
    """Type each side's names, with commas between, into the open cast, and start."""
    for at, side in enumerate(sides):
        gm.press(*["Tab"] * bool(at))
        gm.type(side)
    gm.press("Return", "Return")


def fight(gm, page, title):
    """Select a fight in the list."""
    page.tabs.setCurrentWidget(page.fights)
    fights = page.fights.list
    (item,) = fights.findItems(f"{title} · ", Qt.MatchFlag.MatchStartsWith)
    gm.settle()
    gm.click(fights.viewport().mapToGlobal(fights.visualItemRect(item).center()))
