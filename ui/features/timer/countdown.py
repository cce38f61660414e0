"""The time to declare: a countdown, and the dials that show it."""

from math import ceil

from PySide6.QtCore import QElapsedTimer, QObject, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.language import _
from ui.widgets.painting import CENTRE, rounded, write
from ui.widgets.theme import Theme

_TICK_MS = 50


class Countdown(QObject):
    """A countdown for one fighter, or for nobody. It only signals, and never moves the turn."""

    changed = Signal()
    expired = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.who = ""
        self.length_ms = self.left_ms = 0
        self.paused = False
        self._elapsed = QElapsedTimer()
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(lambda: self.spend(self._elapsed.restart()))

    @property
    def seconds(self) -> int:
        return ceil(self.left_ms / 1000)

    @property
    def is_up(self) -> bool:
        return bool(self.who) and not self.left_ms

    def reset(self, who: str, seconds: int) -> None:
        """Set the full time. With a fighter it starts at once, and with none it waits."""
        self.who = who
        self.paused = False
        self.length_ms = self.left_ms = 1000 * seconds
        self._start_or_stop()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused and bool(self.who and self.left_ms)
        self._start_or_stop()

    def spend(self, milliseconds: int) -> None:
        if not self._ticker.isActive():
            return
        self.left_ms = max(0, self.left_ms - milliseconds)
        self.changed.emit()
        if not self.left_ms:
            self._ticker.stop()
            self.expired.emit()

    def _start_or_stop(self) -> None:
        if self.who and self.left_ms and not self.paused:
            self._elapsed.start()
            self._ticker.start()
        else:
            self._ticker.stop()
        self.changed.emit()


class Dial(QWidget):
    """A countdown's ring and seconds, filling whatever room it is given. `name` goes under it while it runs."""

    clicked = Signal()

    def __init__(self, theme: Theme, countdown: Countdown) -> None:
        super().__init__()
        self._theme = theme
        self._countdown = countdown
        self.name = ""
        self.setMinimumSize(theme.px(104), theme.px(60))
        countdown.changed.connect(self.refresh)
        self.refresh()

    @property
    def caption(self) -> str:
        countdown = self._countdown
        if countdown.is_up:
            return _("time is up")
        if not countdown.who:
            return _("timer waits")
        return _("paused") if countdown.paused else self.name or _("to declare")

    def refresh(self) -> None:
        if (said := _("Timer") + f": {self._countdown.seconds}, {self.caption}") != self.accessibleName():
            self.setAccessibleName(said)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, countdown = self._theme, self._countdown
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        up = countdown.is_up
        running = bool(countdown.who) and not countdown.paused
        rounded(painter, self.rect(), theme.colour("negative" if up else "panel"), 8)
        foot = theme.px(26)
        size = min(self.width() - theme.px(22), self.height() - foot - theme.px(14))
        ring = QRect((self.width() - size) // 2, (self.height() - foot - size) // 2 + theme.px(4), size, size)
        thickness = size / 11
        band = QRectF(ring).adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.colour("ink" if up else "empty"), thickness))
        painter.drawEllipse(band)
        if countdown.who and countdown.left_ms:
            if not running:
                colour = "link"
            elif countdown.seconds <= 3:
                colour = "bad"
            else:
                colour = "accent"
            painter.setPen(QPen(theme.colour(colour), thickness, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
            painter.drawArc(band, 90 * 16, -round(360 * 16 * countdown.left_ms / countdown.length_ms))
        digits = str(countdown.seconds)
        height = size * (0.42 if len(digits) < 3 else 0.3) / theme.scale
        if up:
            digits_colour = "ink"
        elif running:
            digits_colour = "text"
        else:
            digits_colour = "dim"
        write(painter, theme, ring, digits, digits_colour, height, bold=True, align=CENTRE)
        below = QRect(4, ring.bottom() + 2, self.width() - 8, foot - theme.px(4))
        write(painter, theme, below, self.caption, "ink" if up else "dim", bold=up, align=CENTRE)
