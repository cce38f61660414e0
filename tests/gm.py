"""A GM's hands and eyes on a running program. Points are global; a widget stands for its middle."""

import subprocess
import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QWidget

from tracker.engine.state import Place
from tracker.scripts.loading import play_script, sample
from ui.application import Program
from ui.features.files import menu as files

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Gm:
    def __init__(self, application):
        self.application = application
        self.program = None
        self.seconds = 0  # the clock for double taps: only the keys of one `press` are in quick succession

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_exception):
        self.quit()

    def start(self, path=None, language=None):
        """Start the program, or quit it and start it again."""
        self.quit()
        self.program = Program(self.application, path, language)
        self.window.showNormal()
        self.window.setGeometry(0, 0, 1366, 700)
        self.activate(self.window)

    def quit(self):
        if self.program:
            self.window.may_close.clear()
            self.window.close()
            for widget in QApplication.topLevelWidgets():
                if widget.parent() is None:
                    widget.close()
            self.window.deleteLater()
            self.program = None
            self.settle()

    def load(self, game_or_script):
        """A game's sample, or the text of a fight script."""
        session = play_script(game_or_script, seed=1).session if "=" in game_or_script else sample(game_or_script)
        files.begin(self.window, session)
        self.settle()

    def activate(self, widget):
        QTest.qWaitForWindowExposed(widget)
        widget.activateWindow()
        QTest.qWaitForWindowActive(widget)
        self.settle()

    def settle(self):
        for _round in range(3):
            self.application.processEvents()
            self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # Eyes

    @property
    def window(self):
        return self.program.window

    @property
    def model(self):
        return self.window.model

    @property
    def state(self):
        return self.model.state

    def __getitem__(self, name):
        return next(fighter for fighter in self.state.fighters.values() if fighter.name == name)

    def token(self, name):
        return self.window.map.locate(self[name].id)

    def row(self, name):
        return self.window.roster.centre_of(self[name].id)

    def zone(self, name, air=False):
        return self.window.map.locate(Place(next(z.id for z in self.state.zones.values() if z.name == name), air))

    def card(self, title):
        hand = self.window.hand
        return next(
            each for each in hand.cards + hand.slots if each.isVisible() and each.offer and each.offer.title == title
        )

    def chip(self, text):
        return next(chip for chip in self.window.timeline.chips if text in chip.accessibleName())

    def button(self, text, within=None):
        buttons = (within or self.dialog() or self.window).findChildren(QAbstractButton)
        return next(
            button for button in buttons if button.isVisible() and text in (button.text(), button.accessibleName())
        )

    def dialog(self):
        """The dialog on top, made active."""
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        if shown and not shown[-1].isActiveWindow():
            self.activate(shown[-1])
        return shown[-1] if shown else None

    def texts(self, within=None):
        return [
            label.text() for label in (within or self.window).findChildren(QLabel) if label.isVisible() and label.text()
        ]

    def log(self):
        return [event.line(self.model.labels).text for _step, event in self.window.log.lines]

    # Hands

    def menu(self, message):
        """Choose a menu entry by its English text."""
        self.seconds += 1
        action = self.window.menus[message]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def click(self, where, modifier=PLAIN):
        self.move(where)
        self._mouse(QTest.mouseClick, where, modifier)

    def double_click(self, where):
        self._mouse(QTest.mouseDClick, where)

    def right_click(self, where):
        """Return the menu that opens."""
        point = _point(where)
        widget = self._top().childAt(self._top().mapFromGlobal(point)) or self._top()
        QApplication.sendEvent(
            widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, widget.mapFromGlobal(point), point)
        )
        self.settle()
        return QApplication.activePopupWidget()

    def move(self, where):
        top = self._top(where)
        QTest.mouseMove(top.windowHandle(), top.mapFromGlobal(_point(where)))
        self.settle()

    def lift(self, where):
        self.move(where)
        self._press(where)
        self.move(_point(where) + QPoint(14, -14))

    def drop(self, where):
        self.move(where)
        self._release(where)

    def drag(self, source, target):
        self.lift(_point(source))
        self.drop(target)

    def press(self, *keys):
        """Keys as QKeySequence writes them: "Space", "Ctrl+Z", "Return", "Ctrl+Я"."""
        self.seconds += 1
        for key in keys:
            combination = QKeySequence(key)[0]
            text = {"Space": " "}.get(key, key.lower() if len(key) == 1 else "")
            self._key(combination.key(), text, combination.keyboardModifiers())

    def type(self, text):
        for character in text:
            self._key(Qt.Key(ord(character.upper())), character, PLAIN)

    def _top(self, where=None):
        if isinstance(where, QWidget):
            return where.window()
        return QApplication.activePopupWidget() or self.dialog() or self.window

    def _key(self, key, text, modifiers):
        top = self._top()
        if top is self.window and not top.isActiveWindow():
            self.activate(top)
        QTest.sendKeyEvent(QTest.KeyAction.Click, top.windowHandle(), key, text, modifiers)
        self.settle()

    def _mouse(self, act, where, modifier=PLAIN):
        top = self._top(where)
        act(top.windowHandle(), LEFT, modifier, top.mapFromGlobal(_point(where)))
        self.settle()

    def _press(self, where):
        self._mouse(QTest.mousePress, where)

    def _release(self, where):
        self._mouse(QTest.mouseRelease, where)


class RealGm(Gm):
    """Keys are xdotool's names here: "space", "ctrl+z", "Return"."""

    def layout(self, name):
        subprocess.run(["setxkbmap", name], check=True)
        self._heard()

    def move(self, where):
        point = _point(where)
        self.xdotool("mousemove", point.x(), point.y())

    def click(self, where, modifier=PLAIN):
        self.move(where)
        self.xdotool("click", "--delay", 0, 1)

    def double_click(self, where):
        self.move(where)
        self.xdotool("click", "--repeat", 2, "--delay", 30, 1)

    def press(self, *keys):
        for key in keys:
            self._focus()
            self.xdotool("key", key)

    def type(self, text):
        self._focus()
        self.xdotool("type", "--", text)

    def xdotool(self, *arguments):
        process = subprocess.Popen(["xdotool", *map(str, arguments)])
        while process.poll() is None:
            self.application.processEvents()
            time.sleep(0.002)
        assert process.returncode == 0
        self._heard()

    def _focus(self):
        if (top := self._top()) is self.window and not top.isActiveWindow():
            self.activate(top)

    def _heard(self):
        """A round trip to the server, after which all that it has sent is here."""
        self.application.sync()
        self.settle()

    def _press(self, where):
        self.xdotool("mousedown", 1)

    def _release(self, where):
        self.xdotool("mouseup", 1)


def _point(where):
    return where.mapToGlobal(where.rect().center()) if isinstance(where, QWidget) else where
