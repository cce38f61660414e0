"""Damage, healing, blocks and falls, shown for a moment over tokens and bars."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import islice
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPen, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from tracker.players.flashes import Flash
from ui.widgets.painting import CENTRE, blank, rounded, write
from ui.widgets.theme import Theme

_TICK_MS = 30
_LIFE = 70  # in ticks
_PER_TICK = 3  # how many fighters a tick attends to, so that none is long enough to hold up a key
_FADE = 12  # the last ticks, in which a flash pales
_SHADES = 3  # of fading. Each is a kept picture, so a tick draws nothing anew
_SMALLEST = 0.75  # the scale below which a flash cannot be read
_FILLS = {"damage": "bad", "healing": "good", "block": "resource", "miss": "dim", "fall": "text"}


class Spot(NamedTuple):
    """A token or a bar, as a rectangle in a widget. Flashes stack above a token, and lie along a bar."""

    widget: QWidget
    rect: QRect | None
    is_token: bool = False


class Flashes(QObject):
    """Each flash is a small label that ignores the mouse. An overlay would repaint all the panels under it."""

    def __init__(self, window: QWidget, theme: Theme, spots: Callable[[str], Iterable[Spot]]) -> None:
        super().__init__(window)
        self._window, self._theme, self._spots = window, theme, spots
        self.shown: dict[str, tuple[Flash, ...]] = {}
        self.labels: dict[tuple[str, int], QLabel] = {}  # by the fighter, and the number of its spot
        self._spare: list[QLabel] = []  # making a label costs more than all the rest
        self._ends: dict[str, int] = {}  # the tick at which each fighter's flashes end
        self._turns: deque[str] = deque()  # the order in which ticks attend to the fighters
        self._now = 0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)

    def show(self, flashes: Mapping[str, tuple[Flash, ...]]) -> None:
        """Show each fighter's flashes in place of any that it has, a few fighters at a time."""
        for id_, signs in reversed(list(flashes.items())):
            self._remove(id_)
            self.shown[id_] = signs
            self._ends[id_] = self._now + _LIFE + len(flashes) // _PER_TICK
            self._turns.appendleft(id_)
            self._timer.start()

    def clear(self) -> None:
        for id_ in list(self.shown):
            self._remove(id_)

    def tick(self) -> None:
        self._now += 1
        for id_ in list(islice(self._turns, _PER_TICK)):
            if self._now < self._ends[id_]:
                self._place(id_)
                self._turns.rotate(-1)
            else:
                self._remove(id_)
        if not self.shown:
            self._timer.stop()

    def _remove(self, id_: str) -> None:
        if self.shown.pop(id_, None):
            del self._ends[id_]
            self._turns.remove(id_)
            for key in [key for key in self.labels if key[0] == id_]:
                self._remove_label(key)

    def _remove_label(self, key: tuple[str, int]) -> None:
        if label := self.labels.pop(key, None):
            label.hide()
            self._spare.append(label)

    def _place(self, id_: str) -> None:
        """Put a fighter's labels on its spots, which may have moved or gone out of view."""
        opacity = min(1, ceil((self._ends[id_] - self._now) * _SHADES / _FADE) / (_SHADES + 1))
        for number, (widget, rect, is_token) in enumerate(self._spots(id_)):
            in_view = rect is not None and widget.isVisible() and widget.rect().contains(rect.center())
            fit = _fit(self.shown[id_], is_token, self._theme, rect.width(), rect.height()) if rect else None
            if not (rect and in_view and fit):
                self._remove_label((id_, number))
                continue
            label = self.labels.get((id_, number)) or self._take_label(id_, number)
            pixmap = _render(*fit, is_token, opacity, self._window.devicePixelRatioF())
            if label.pixmap().cacheKey() != pixmap.cacheKey():
                label.setPixmap(pixmap)
                label.resize(pixmap.deviceIndependentSize().toSize())
            corner = rect.center() - label.rect().center()
            if is_token:
                corner.setY(max(0, rect.top() + rect.height() // 3 - label.height()))
            label.move(widget.mapTo(self._window, corner))
            label.show()

    def _take_label(self, id_: str, number: int) -> QLabel:
        label = self.labels[id_, number] = self._spare.pop() if self._spare else QLabel(self._window)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return label


@lru_cache(maxsize=256)
def _fit(
    flashes: tuple[Flash, ...], is_token: bool, theme: Theme, width: int, height: int
) -> tuple[tuple[Flash, ...], Theme] | None:
    """Return as many of the flashes as fit a spot of this size, with the theme to draw them in, or None.

    They shrink first, and then lose their last ones, so that none covers a neighbour's.
    """
    room = width * (1.2 if is_token else 1)
    largest = min(theme.scale, max(1, width / 34 if is_token else height / 11))
    for count in range(len(flashes), 0, -1):
        for tenths in range(round(largest * 10), 0, -1):
            scaled = replace(theme, scale=max(_SMALLEST, tenths / 10))
            if _whole(_boxes(flashes[:count], scaled, is_token)).width() <= room:
                return flashes[:count], scaled
            if scaled.scale == _SMALLEST:
                break
    return None


def _size(flash: Flash) -> float:
    return 13 if flash.kind in ("damage", "healing") else 9.5


def _boxes(flashes: tuple[Flash, ...], theme: Theme, stacked: bool) -> list[QRect]:
    boxes = []
    corner = QPoint()
    for flash in flashes:
        width = theme.metrics(_size(flash), True).horizontalAdvance(flash.text) + theme.px(8)
        box = QRect(0, 0, width, theme.px(_size(flash) + 5 if stacked else 18))
        boxes.append(box.translated(corner - QPoint(width // 2, 0) if stacked else corner))
        corner += QPoint(0, box.height()) if stacked else QPoint(box.width(), 0)
    return boxes


def _whole(boxes: list[QRect]) -> QRect:
    return reduce(QRect.united, boxes)


@lru_cache(maxsize=256)
def _render(flashes: tuple[Flash, ...], theme: Theme, stacked: bool, opacity: float, ratio: float) -> QPixmap:
    """Draw bright pills with dark letters, in either theme."""
    theme = replace(theme, dark=True)
    boxes = _boxes(flashes, theme, stacked)
    whole = _whole(boxes)
    pixmap = blank(whole.width(), whole.height(), ratio)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(opacity)
    painter.translate(-whole.topLeft())
    for flash, box in zip(flashes, boxes, strict=True):
        rounded(painter, box, theme.colour(_FILLS[flash.kind]), theme.px(6), QPen(theme.colour("ink"), 1))
        write(painter, theme, box, flash.text, "ink", _size(flash), bold=True, align=CENTRE)
    painter.end()
    return pixmap
