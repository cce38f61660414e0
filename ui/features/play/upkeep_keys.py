"""The keys that declare a round, pressed while the dice of its upkeep have the focus."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from tracker.engine.questions import Roll
from tracker.engine.rounds import BeginRound
from ui.shell.window import Window
from ui.widgets.keys import is_pressed

# Each key, with the letter on it in the Russian layout.
_KEYS = {"E": "У", "R": "К", "Shift+E": "Shift+У", "Shift+R": "Shift+К"}


class UpkeepKeys(QObject):
    """Lets E and R confirm the upkeep's dice and go on to their own work. A letter is never part of a roll."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._watch_focused_field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._is_upkeep()):
            return False
        pressed = [key for key, russian in _KEYS.items() if is_pressed(event, key) or is_pressed(event, russian)]
        if pressed and not event.isAutoRepeat():
            asked = self._window.model.session.pause
            self._roll_upkeep()
            if self._window.model.session.pause is not asked:
                self._trigger(pressed[0])
        return bool(pressed)

    def _roll_upkeep(self) -> None:
        """Confirm what is asked, and the dice that follow from it. Stop at a ruling, or at a roll that is mistyped."""
        session = self._window.model.session
        while self._is_upkeep():
            asked = session.pause
            self._window.tray.questions.confirm.click()
            pause = session.pause
            if pause is asked or (pause and not all(isinstance(question, Roll) for question in pause.questions)):
                return

    def _is_upkeep(self) -> bool:
        pause = self._window.model.session.pause
        return pause is not None and isinstance(pause.commands[0], BeginRound)

    def _trigger(self, key: str) -> None:
        menus = self._window.menus
        menus.refresh()
        for _message, action in menus.entries:
            if action.shortcut() == key and action.isEnabled():
                action.trigger()

    def _watch_focused_field(self) -> None:
        field = QApplication.focusWidget()
        if isinstance(field, QLineEdit) and self._is_upkeep() and self._window.tray.questions.isAncestorOf(field):
            field.installEventFilter(self)
