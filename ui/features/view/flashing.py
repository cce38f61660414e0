"""When flashes are shown: just after a step is played and painted, unless the GM has turned them off."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.players.fresh_steps import FreshSteps, Played
from tracker.session import Session
from ui.settings import remember, setting
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.panels.flashes import Flashes, Spot

_AFTER_PAINT_MS = 40


class FlashSwitch:
    """The GM's choice, for both windows."""

    def __init__(self) -> None:
        self.on = setting("flashes", True)

    def toggle(self) -> None:
        self.on = not self.on
        remember("flashes", self.on)


class FlashCue(QObject):
    """Gathers the steps that are played, and hands them on once the window has had time to paint them."""

    due = Signal(object)  # a list of Played
    outdated = Signal()  # what is flashing no longer holds

    def __init__(self, parent: QObject, session: Session, wanted: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._wanted = wanted
        self._fresh = FreshSteps(session)
        self._waiting: list[Played] = []
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_PAINT_MS)
        self._timer.timeout.connect(self._hand_on)

    def follow(self, session: Session) -> None:
        """Call it after every change."""
        played = self._fresh.take(session)
        if played is None or not self._wanted():
            self._waiting = []
            self.outdated.emit()
        elif any(step.events for step in played.steps):
            self._waiting.append(played)
            self._timer.start()

    def _hand_on(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting and self._wanted():
            self.due.emit(waiting)


class WindowFlashes(QObject):
    """The flashes of the GM's window."""

    def __init__(self, window: Window, switch: FlashSwitch) -> None:
        super().__init__(window)
        self._window = window
        self.flashes: Flashes | None = None
        model = window.model
        self._cue = FlashCue(self, model.session, lambda: switch.on and model.past is None)
        self._cue.due.connect(self._show)
        self._cue.outdated.connect(self._clear)
        model.changed.connect(self._follow)

    def _follow(self) -> None:
        self._cue.follow(self._window.model.session)

    def _clear(self) -> None:
        if self.flashes:
            self.flashes.clear()

    def _show(self, played: list[Played]) -> None:
        from tracker.players.flashes import flashes
        from tracker.players.viewer import Viewer
        from ui.panels.flashes import Flashes

        model = self._window.model
        self.flashes = self.flashes or Flashes(self._window, model.theme, self._spots)
        self.flashes.show(flashes(model.rules, played, Viewer.gm()))

    def _spots(self, id_: str) -> "list[Spot]":
        from ui.panels.flashes import Spot

        map_, roster = self._window.map, self._window.roster
        on_map = Spot(map_, map_.token_rect(id_), is_token=True)
        if map_.lineup:
            on_map = Spot(map_.lineup, map_.lineup.bar_rect(id_))
        return [on_map, Spot(roster.viewport(), roster.bar_rect(id_))]
