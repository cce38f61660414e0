"""The timer of a game that limits the time to declare."""

from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox

from tracker.language import N_, _
from ui.features.timer.countdown import Countdown, Dial
from ui.forms.form import Form
from ui.settings import remember, setting
from ui.shell.window import Window
from ui.widgets.basics import Spin, tooltip
from ui.widgets.keys import with_key_names

_DEFAULT_SECONDS = 10
_MOST_SECONDS = 600


def install(window: Window) -> None:
    model, menus = window.model, window.menus
    timer = Timer(window)

    def has_timer() -> bool:
        return model.rules.has_timer

    def is_active() -> bool:
        return timer.seconds > 0 and not model.state.clock.ended

    inner = menus.submenu("fight/round", N_("Timer"), visible=has_timer)
    menus.add(inner, N_("Pause or Resume the Timer"), timer.toggle, "W", enabled=is_active, visible=has_timer)
    menus.add(inner, N_("Restart the Timer"), timer.restart, "Shift+W", enabled=is_active, visible=has_timer)
    menus.add(inner, N_("Timer Settings…"), lambda: window.ask(TimerForm(window, timer)), visible=has_timer)


@dataclass
class _TimedTurn:
    """Whose turn the countdown was started for. It starts again only when `moment` changes."""

    who: str = ""
    moment: object = None


class Timer(QObject):
    """Keeps the countdown on whoever the turn waits for."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._model = window.model
        self.countdown = window.kept.ensure(Countdown)
        self._timed = window.kept.ensure(_TimedTurn)
        self.dial = Dial(window.model.theme, self.countdown)
        self.dial.setFixedWidth(self.dial.minimumWidth())
        self.dial.setToolTip(tooltip(with_key_names(_("Click, or press W, to pause. Shift+W starts it again."))))
        window.top.insertWidget(1, self.dial)
        self.dial.clicked.connect(self.toggle)
        self.countdown.expired.connect(self._ring)
        window.model.changed.connect(self._follow_turn)
        window.model.selection_changed.connect(self._follow_selection)
        window.model.loaded.connect(self._restart_paused)
        window.closed.connect(lambda: self.countdown.reset("", 0))
        self._read_settings()
        self._follow_turn()

    def toggle(self) -> None:
        if self.countdown.is_up:
            self.restart()
        else:
            self.countdown.set_paused(not self.countdown.paused)

    def restart(self) -> None:
        self._read_settings()
        self._timed.who = ""
        self._timed.moment = None
        self._follow_turn()

    def _read_settings(self) -> None:
        stored = setting("timer/seconds", _DEFAULT_SECONDS)
        if not setting("timer/on", True):
            self.seconds = 0
        elif 0 < stored <= _MOST_SECONDS:
            self.seconds = stored
        else:
            self.seconds = _DEFAULT_SECONDS
        self.for_gm = setting("timer/for_gm", True)
        self.sound = setting("timer/sound", True)

    def _restart_paused(self) -> None:
        """Restart the timer paused, because opening a fight does not ask anybody to declare."""
        self.restart()
        self.countdown.set_paused(True)

    def _follow_selection(self) -> None:
        self._follow_turn(*self._model.selection[-1:])

    def _follow_turn(self, chosen: str = "") -> None:
        """Time whoever must declare; in a tie, the one whom the GM chose. Others' declarations do not restart it."""
        model = self._model
        shown = model.rules.has_timer and self.seconds > 0 and not model.state.clock.ended
        self.dial.setVisible(shown)
        if model.past is not None:
            self.countdown.set_paused(True)
            return
        state = model.state
        waiting = model.turn.waiting if shown and not model.session.pause else ()
        candidates = (chosen, self._timed.who, *model.selection[-1:], *waiting)
        who = next((id_ for id_ in candidates if id_ in waiting), "")
        timed = bool(who) and (self.for_gm or state.sides[state.fighters[who].side].players)
        declared = sum(1 for declaration in state.declarations.values() if declaration.who == who)
        moment = (who, timed, state.id, state.clock, declared)
        self.dial.name = state.name_of(who) if timed else ""
        if moment != self._timed.moment:
            self._timed.who = who
            self._timed.moment = moment
            self.countdown.reset(who if timed else "", self.seconds)
        self.dial.refresh()

    def _ring(self) -> None:
        if self.sound:
            from ui.features.timer import chime

            chime.ring()


class TimerForm(Form):
    def __init__(self, window: Window, timer: Timer) -> None:
        super().__init__(window.model, _("Time to declare"))
        self._timer = timer
        self._menus = window.menus
        self.seconds = self.fields.add(_("Seconds"), Spin(0, _MOST_SECONDS, timer.seconds))
        self.for_gm = self.fields.add("", QCheckBox(_("For the GM's sides too")))
        self.sound = self.fields.add("", QCheckBox(_("A sound when time is up")))
        self.seconds.setSpecialValueText(_("no timer"))
        self.seconds.selectAll()
        self.for_gm.setChecked(timer.for_gm)
        self.sound.setChecked(timer.sound)

    def apply(self) -> bool:
        remember("timer/on", self.seconds.value() > 0)
        remember("timer/seconds", self.seconds.value())
        remember("timer/for_gm", self.for_gm.isChecked())
        remember("timer/sound", self.sound.isChecked())
        self._timer.restart()
        self._menus.refresh()
        return True
