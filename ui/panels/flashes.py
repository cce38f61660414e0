"""Damage, healing, blocks and falls, shown for a moment over tokens and bars."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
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
            label.deleteLater()

    def _place(self, id_: str) -> None:
        """Put a fighter's labels on its spots, which may have moved or gone out of view."""
        for number, (widget, rect, is_token) in enumerate(self._spots(id_)):
            if rect is None or not widget.isVisible() or not widget.rect().contains(rect.center()):
                self._remove_label((id_, number))
                continue
            label = self.labels.get((id_, number)) or self._new_label(id_, number, rect, is_token)
            corner = rect.center() - label.rect().center()
            if is_token:
                corner.setY(max(0, rect.top() + rect.height() // 3 - label.height()))
            label.move(widget.mapTo(self._window, corner))

    def _new_label(self, id_: str, number: int, rect: QRect, is_token: bool) -> QLabel:
        theme = self._theme
        if is_token:  # no wider than its token, if it can still be read
            theme = replace(theme, scale=min(theme.scale, max(1, round(rect.width() / 34, 1))))
        label = self.labels[id_, number] = QLabel(self._window)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        pixmap = _render(self.shown[id_], is_token, theme, self._window.devicePixelRatioF())
        label.setPixmap(pixmap)
        label.resize(pixmap.deviceIndependentSize().toSize())
        label.show()
        return label


@lru_cache(maxsize=128)
def _render(flashes: tuple[Flash, ...], stacked: bool, theme: Theme, ratio: float) -> QPixmap:
    """Draw bright pills with dark letters, in either theme."""
    theme = replace(theme, dark=True)
    sizes = [13 if flash.kind in ("damage", "healing") else 9.5 for flash in flashes]
    boxes = []
    corner = QPoint()
    for flash, size in zip(flashes, sizes, strict=True):
        width = theme.metrics(size, True).horizontalAdvance(flash.text) + theme.px(8)
        box = QRect(0, 0, width, theme.px(size + 5 if stacked else 18))
        boxes.append(box.translated(corner - QPoint(width // 2, 0) if stacked else corner))
        corner += QPoint(0, box.height()) if stacked else QPoint(box.width(), 0)
    whole = QRect()
    for box in boxes:
        whole = whole.united(box)
    pixmap = blank(whole.width(), whole.height(), ratio)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(-whole.topLeft())
    for flash, size, box in zip(flashes, sizes, boxes, strict=True):
        rounded(painter, box, theme.colour(_FILLS[flash.kind]), theme.px(6), QPen(theme.colour("ink"), 1))
        write(painter, theme, box, flash.text, "ink", size, bold=True, align=CENTRE)
    painter.end()
    return pixmap
