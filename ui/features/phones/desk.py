"""What the table sees of the window: the fight, the timer, and whether the GM is typing."""

from PySide6.QtCore import QObject, Signal

from tracker.phones.protocol import Timer
from tracker.session import Session
from ui.features.files.controller import DocumentController
from ui.features.timer import menu as timer_menu
from ui.features.timer.countdown import Countdown
from ui.shell.window import Window


class WindowDesk(QObject):
    timer_changed = Signal()  # other than by running down

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.window = window
        self._countdown = window.kept[Countdown]
        self._epoch = 0
        self._last = self._timer()
        self._countdown.changed.connect(self._follow_timer)

    @property
    def session(self) -> Session:
        return self.window.model.session

    def waiting(self, encounter_id: str) -> Session | None:
        return self.window.kept[DocumentController].waiting(encounter_id)

    def timer(self) -> tuple[Timer | None, int]:
        return self._timer(), self._epoch

    def run_timer(self, action: str) -> None:
        timer = self.window.findChild(timer_menu.Timer)
        if action == "restart" and timer:
            timer.restart()
        else:
            self._countdown.set_paused(action == "pause")

    def is_answering(self) -> bool:
        tray = self.window.tray
        return tray.form is not None or tray.questions.has_typing

    def is_journalled(self) -> bool:
        return "journal" not in self.window.kept[DocumentController].document.failures

    def _timer(self) -> Timer | None:
        countdown = self._countdown
        if not countdown.who:
            return None
        running = not countdown.paused and countdown.left_ms > 0
        return Timer(who=countdown.who, left_ms=countdown.left_ms, length_ms=countdown.length_ms, running=running)

    def _follow_timer(self) -> None:
        old, new = self._last, self._timer()
        self._last = new
        if old and new and (old.who, old.length_ms, old.running) == (new.who, new.length_ms, new.running):
            changed = new.left_ms > old.left_ms
        else:
            changed = old != new
        if changed:
            self._epoch += 1
            self.timer_changed.emit()
