"""The round from left to right: a lane for each beat, and a chip for each declaration."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.views import Lane
from tracker.language import _
from ui.model import Model
from ui.panels.chips import ChipWidget, chip_texts
from ui.widgets.painting import rounded, write
from ui.widgets.strip import Strip
from ui.widgets.theme import Theme

_GAP = 6
_FULL, _SHORT = 0, 1  # indices into a chip's two texts, or a lane's two titles
# Roomiest first: which of a chip's texts must fit, the widest chip, and which of a lane's titles must fit.
_FITS = ((_FULL, 260, _FULL), (_FULL, 260, _SHORT), (_SHORT, 190, _SHORT), (_SHORT, 132, _SHORT))


class Timeline(Strip):
    """The lanes, which chips fill column by column. Short of room, names shrink to initials, and then it scrolls."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self.lanes: list[tuple[Lane, QRect]] = []
        self._pool: list[ChipWidget] = []
        self._in_use = 0
        self._scrolled_to: tuple[int, int | None] | None = None
        self._canvas = _Canvas(model, self)
        self.hold(self._canvas)
        self.setAccessibleName(_("Timeline"))
        self.setMinimumHeight(model.theme.px(56))
        self._lane_cache: tuple[object, Sequence[Lane]] = (None, ())
        model.timeline_changed.connect(self._refresh)
        model.selection_changed.connect(self._arrange)
        model.aiming.changed.connect(self._mark_shifts)

    @property
    def chips(self) -> list[ChipWidget]:
        return self._pool[: self._in_use]

    @property
    def _lanes(self) -> Sequence[Lane]:
        """The lanes of the state on show. Each use checks the state: a resize can come before the model's signal."""
        if self._lane_cache[0] is not self._model.state:
            lanes = list(self._model.rules.lanes(self._model.state))
            clock = self._model.state.clock
            # Until something is declared, the fight stands at the head of the round.
            opening = clock.beat is None and not clock.ended and all(lane.when != "now" for lane in lanes)
            if lanes and opening and not self._model.passive:
                lanes[0] = lanes[0]._replace(when="now")
            self._lane_cache = (self._model.state, lanes)
        return self._lane_cache[1]

    def beat_at(self, where: QPoint) -> int | None:
        point = self._canvas.mapFromGlobal(where)
        return next((lane.beat for lane, rect in self.lanes if rect.contains(point)), None)

    def centre_of(self, beat: int) -> QPoint:
        """Return the centre of a lane, in global coordinates."""
        return self._canvas.mapToGlobal(next(rect for lane, rect in self.lanes if lane.beat == beat).center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _refresh(self) -> None:
        self._lane_cache = (None, ())
        self._arrange()
        current = next(((lane, rect) for lane, rect in self.lanes if lane.when == "now"), None)
        if current and (now := (self._model.state.clock.round, current[0].beat)) != self._scrolled_to:
            self._scrolled_to = now
            self.ensureVisible(current[1].left() + min(current[1].width(), self.width()) // 2, 0, self.width() // 3, 0)

    def _mark_shifts(self) -> None:
        draft = self._model.aiming.draft
        shifts = next(
            (widget.chip.shifts_to for widget in self.chips if draft and draft.id in widget.chip.declarations), ()
        )
        if shifts != self._canvas.shift_targets:
            self._canvas.shift_targets = shifts
            self._canvas.update()

    def _arrange(self) -> None:
        model, px = self._model, self._model.theme.px
        rows = max(1, (self.height() - px(24) - 8) // px(24))
        texts = [[chip_texts(model, chip) for chip in lane.chips] for lane in self._lanes]
        columns, widths = self._measure(texts, rows)
        sides = {id_: model.side_index(id_) for id_ in model.state.sides}
        lanes = []
        left = 0
        used = 0
        for lane, lane_texts, lane_columns, width in zip(self._lanes, texts, columns, widths, strict=True):
            lanes.append((lane, QRect(left, 0, width, self.viewport().height())))
            x = left + px(7)
            for index, chip in enumerate(lane.chips):
                across, down = divmod(index, rows)
                if across and not down:  # the top of a further column
                    x += lane_columns[across - 1] + px(3)
                if used == len(self._pool):
                    self._pool.append(ChipWidget(model, self._canvas, self.beat_at))
                rect = QRect(x, px(24) + down * px(24), lane_columns[across], px(21))
                self._pool[used].put(chip, lane_texts[index], sides[model.state.fighters[chip.who].side], rect)
                used += 1
            left += width + _GAP
        for index in range(min(used, self._in_use), max(used, self._in_use)):
            self._pool[index].setVisible(index < used)
        self._in_use = used
        before, self.lanes = self.lanes, lanes
        self._canvas.resize(max(left - _GAP, 0), self.viewport().height())
        if _outlines(before) != _outlines(lanes):
            self._canvas.update()

    def _measure(self, texts: list[list[tuple[str, str]]], rows: int) -> tuple[list[list[int]], list[int]]:
        """Return the widths of each lane's columns, and of the lanes: as roomy as will fit."""
        theme, px = self._model.theme, self._model.theme.px
        room = self.width() - _GAP * (len(texts) - 1)
        for form, widest, title in _FITS:
            columns = [_column_widths(theme, lane_texts, form, rows, px(widest)) for lane_texts in texts]
            widths = []
            for lane, lane_columns in zip(self._lanes, columns, strict=True):
                chips_width = sum(lane_columns) + px(3) * len(lane_columns) + px(11)
                title_width = _width(theme, _titles(lane)[title], True) + px(17)
                widths.append(max(chips_width, title_width))
            if sum(widths) <= room:
                break
        spare = max(0, room - sum(widths))
        for index, lane in enumerate(self._lanes):
            extra = min(spare, max(0, _width(theme, _titles(lane)[_FULL], True) + px(17) - widths[index]))
            widths[index] += extra
            spare -= extra
        # What the full titles have left is shared evenly.
        return columns, [width + (spare + index) // len(widths) for index, width in enumerate(widths)]


class _Canvas(QWidget):
    def __init__(self, model: Model, timeline: Timeline) -> None:
        super().__init__()
        self._model, self._timeline = model, timeline
        self.shift_targets: tuple[int, ...] = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._model.theme
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for lane, rect in self._timeline.lanes:
            if not rect.intersects(event.rect()):
                continue
            now = lane.when == "now"
            pen = QPen(theme.colour("accent"), 2) if now else None
            if lane.beat in self.shift_targets:
                pen = QPen(theme.colour("good"), 2, Qt.PenStyle.DashLine)
            rounded(
                painter, rect, theme.colour("zone" if now else "panel", 140 if lane.when == "past" else 255), 8, pen
            )
            title = QRect(rect.left() + theme.px(8), theme.px(4), rect.width() - theme.px(14), theme.px(17))
            text = next((other for other in _titles(lane) if _width(theme, other, True) <= title.width()), "")
            write(painter, theme, title, text, "accent" if now else "dim", 10.5, bold=True)


def _outlines(lanes: list[tuple[Lane, QRect]]) -> list[tuple[str, str, QRect]]:
    """Return what the canvas draws of each lane. Chips draw themselves."""
    return [(lane.title, lane.when, rect) for lane, rect in lanes]


def _column_widths(theme: Theme, texts: list[tuple[str, str]], form: int, rows: int, limit: int) -> list[int]:
    """Return the width of each column of a lane: that of its widest chip, up to `limit`."""
    widths = []
    for first in range(0, len(texts), rows):
        widest = max(_width(theme, pair[form], False) for pair in texts[first : first + rows])
        widths.append(min(limit, widest + theme.px(14)))
    return widths


def _titles(lane: Lane) -> tuple[str, str]:
    """Return a lane's title twice: in full, and without its last part."""
    full = lane.title.upper()
    return full, re.sub(r" [/·] [^/·\d]*$", "", full)


@lru_cache(maxsize=4096)
def _width(theme: Theme, text: str, title: bool) -> int:
    return (theme.metrics(10.5, True) if title else theme.metrics(11)).horizontalAdvance(text)
