"""The round from left to right: a lane for each beat, and a chip for each declaration."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.engine.fizzled import fizzled
from tracker.engine.views import Lane
from tracker.language import _
from ui.model import Model
from ui.panels.chip_face import full_width
from ui.panels.chips import ChipWidget, Play, play_of
from ui.panels.lane_layout import GAP, Need, Share, chip_boxes, fits_whole, share_out
from ui.panels.shared_chips import shared
from ui.widgets.basics import tooltip
from ui.widgets.painting import CENTRE, LEFT, RIGHT, rounded, write
from ui.widgets.strip import Strip
from ui.widgets.theme import Theme

_TITLE_SIZE, _TITLE_MARGIN = 10.5, 7
_MOST_LISTED = 20


class _Outline(NamedTuple):
    """What the canvas draws of a lane. Chips draw themselves."""

    title: str
    when: str
    folded: bool
    unseen: int  # how many of its chips are not shown
    takes_drop: bool


class Timeline(Strip):
    """The lanes, which chips fill column by column.

    Short of room, copies that make the same play share a chip, and empty and resolved lanes fold into strips.
    """

    def __init__(self, model: Model, failures: Callable[[], Mapping[str, str]] | None = None) -> None:
        """`failures` gives the declarations that came to nothing, for a model whose session has no history."""
        super().__init__()
        self._model = model
        self._failures = failures or (lambda: fizzled(model.session.history, model.past))
        self.lanes: list[tuple[Lane, QRect]] = []
        self.unseen: list[int] = []  # for each lane, how many of its chips are not shown
        self._shares: list[Share] = []
        self.chips: list[ChipWidget] = []
        self._spare: list[ChipWidget] = []
        self._opened: int | None = None  # the index of a folded lane that the GM has clicked
        self._apart: set[str] = set()  # the copies that the GM wants a chip each for
        self._scrolled_to: tuple[int, int | None] | None = None
        self._canvas = _Canvas(model.theme, self)
        self.hold(self._canvas)
        self.setAccessibleName(_("Timeline"))
        self.setMinimumHeight(model.theme.px(56))
        self._described: tuple[object, Sequence[Lane], list[list[Play]]] = (None, (), [])
        model.timeline_changed.connect(self._refresh)
        model.selection_changed.connect(self._mark_selected)
        model.aiming.changed.connect(self._outline)

    def beat_at(self, where: QPoint) -> int | None:
        index = self._index_at(where)
        return None if index is None else self.lanes[index][0].beat

    def centre_of(self, beat: int) -> QPoint:
        """Return the centre of a lane, in global coordinates."""
        return self._canvas.mapToGlobal(next(rect for lane, rect in self.lanes if lane.beat == beat).center())

    def toggle_lane(self, where: QPoint) -> None:
        """Open the folded lane at a global point, or let the opened one fold again."""
        index = self._index_at(where)
        if index is not None and not self._model.passive and (self.unseen[index] or index == self._opened):
            self._opened = None if index == self._opened else index
            self._arrange()

    def about_lane(self, where: QPoint) -> str:
        """Return the tooltip of the lane at a global point: its title, and its chips if it is folded."""
        index = self._index_at(where)
        if index is None:
            return ""
        lines = [self.lanes[index][0].title]
        if self.unseen[index] and not self._model.passive:
            plays = shared(self._model.state, self._round()[1][index], ())
            lines += [play.words for play in plays[:_MOST_LISTED]]
            lines.append(_("Click to open it."))
        return tooltip(*lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _index_at(self, where: QPoint) -> int | None:
        point = self._canvas.mapFromGlobal(where)
        return next((index for index, (_lane, rect) in enumerate(self.lanes) if rect.contains(point)), None)

    def _round(self) -> tuple[Sequence[Lane], list[list[Play]]]:
        """The lanes and their plays. Each use checks the state: a resize can come before the model's signal."""
        model = self._model
        if self._described[0] is not model.state:
            lanes = list(model.rules.lanes(model.state))
            clock = model.state.clock
            # Until something is declared, the fight stands at the head of the round.
            opening = clock.beat is None and not clock.ended and all(lane.when != "now" for lane in lanes)
            if lanes and opening and not model.passive:
                lanes[0] = lanes[0]._replace(when="now")
            resolved = any(chip.done and chip.declarations for lane in lanes for chip in lane.chips)
            failures = self._failures() if resolved else {}
            sides = {id_: model.side_index(id_) for id_ in model.state.sides}
            plays = [[play_of(model, chip, sides, failures) for chip in lane.chips] for lane in lanes]
            self._described = (model.state, lanes, plays)
        return self._described[1:]

    def _refresh(self) -> None:
        self._described = (None, (), [])
        current = next((index for index, lane in enumerate(self._round()[0]) if lane.when == "now"), None)
        now = (self._model.state.clock.round, current)
        moved_on = now != self._scrolled_to
        if self._scrolled_to and self._scrolled_to[0] != now[0]:
            self._apart.clear()
        self._scrolled_to = now
        if moved_on:
            self._opened = None
        self._arrange()
        if moved_on and current is not None:
            rect = self.lanes[current][1]
            self.ensureVisible(rect.left() + min(rect.width(), self.width()) // 2, 0, self.width() // 3, 0)

    def _mark_selected(self) -> None:
        for widget in self.chips:
            widget.put(widget.play, widget.geometry())

    def _outline(self) -> None:
        draft = self._model.aiming.draft
        dragged = (widget.chip for widget in self.chips if draft and draft.id in widget.chip.declarations)
        shifts = next((chip.shifts_to for chip in dragged), ()) if draft and draft.id else ()
        self._canvas.put(
            [
                (_Outline(lane.title, lane.when, share.folded, unseen, lane.beat in shifts), rect)
                for (lane, rect), share, unseen in zip(self.lanes, self._shares, self.unseen, strict=True)
            ]
        )

    def _split(self, copies: Sequence[str]) -> None:
        self._apart.update(copies)
        self._arrange()

    def _needs(self, lanes: Sequence[Lane], plays: list[list[Play]]) -> list[Need]:
        theme = self._model.theme
        return [
            Need(
                lane.when,
                tuple(full_width(play.face, theme) for play in plays[index]),
                title=_title_width(theme, _titles(lane.title)[0]),
                short_title=_title_width(theme, _titles(lane.title)[1]),
                opened=index == self._opened,
            )
            for index, lane in enumerate(lanes)
        ]

    def _arrange(self) -> None:
        theme = self._model.theme
        lanes, plays = self._round()
        needs = self._needs(lanes, plays)
        if not fits_whole(needs, self.width(), self.height(), theme):
            plays = [shared(self._model.state, lane_plays, self._apart) for lane_plays in plays]
            needs = self._needs(lanes, plays)
        scrolls = not self._model.passive
        height = self.height()
        sharing = share_out(needs, self.width(), height, theme, scrolls)
        if scrolls and sum(share.width + GAP for share in sharing.lanes) - GAP > self.width():
            height -= self.horizontalScrollBar().sizeHint().height()
            sharing = share_out(needs, self.width(), height, theme, scrolls)
        self._shares = sharing.lanes
        self.lanes, self.unseen = [], []
        placed: list[tuple[Play, QRect]] = []
        left = 0
        for lane, lane_plays, need, share in zip(lanes, plays, needs, sharing.lanes, strict=True):
            boxes = [box.translated(left, 0) for box in chip_boxes(need, share, sharing, height, theme)]
            placed += zip(lane_plays, boxes, strict=False)
            self.lanes.append((lane, QRect(left, 0, share.width, self.viewport().height())))
            self.unseen.append(sum(len(play.chips) for play in lane_plays[len(boxes) :]))
            left += share.width + GAP
        self._place(placed)
        self._canvas.resize(max(left - GAP, 0), self.viewport().height())
        self._outline()

    def _place(self, placed: list[tuple[Play, QRect]]) -> None:
        while len(self.chips) > len(placed):
            self._spare.append(self.chips.pop())
            self._spare[-1].hide()
        while len(self.chips) < len(placed):
            self.chips.append(self._spare.pop() if self._spare else self._new_chip())
            self.chips[-1].show()
        for widget, (play, rect) in zip(self.chips, placed, strict=True):
            widget.put(play, rect)

    def _new_chip(self) -> ChipWidget:
        widget = ChipWidget(self._model, self._canvas, self.beat_at)
        widget.split_wanted.connect(self._split)
        return widget


class _Canvas(QWidget):
    def __init__(self, theme: Theme, timeline: Timeline) -> None:
        super().__init__()
        self._theme, self._timeline = theme, timeline
        self._outlines: list[tuple[_Outline, QRect]] = []

    def put(self, outlines: list[tuple[_Outline, QRect]]) -> None:
        if outlines != self._outlines:
            self._outlines = outlines
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._timeline.toggle_lane(event.globalPosition().toPoint())
        event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._timeline.about_lane(event.globalPos()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for outline, rect in self._outlines:
            if rect.intersects(event.rect()):
                painter.save()
                painter.translate(rect.topLeft())
                _draw_lane(painter, self._theme, outline, rect.width(), rect.height())
                painter.restore()


def _draw_lane(painter: QPainter, theme: Theme, lane: _Outline, width: int, height: int) -> None:
    """Draw a lane's box and title. Its width changes too often for a kept picture to pay."""
    px = theme.px
    now = lane.when == "now"
    pen = QPen(theme.colour("accent"), 2) if now else None
    if lane.takes_drop:
        pen = QPen(theme.colour("good"), 2, Qt.PenStyle.DashLine)
    fill = theme.colour("zone" if now else "panel", 140 if lane.when == "past" else 255)
    rounded(painter, QRect(0, 0, width, height), fill, 8, pen)
    if lane.folded:
        _write_folded(painter, theme, QRect(0, 0, width, height), lane)
    else:
        room = QRect(px(_TITLE_MARGIN), px(2), width - 2 * px(_TITLE_MARGIN), px(17))
        if lane.unseen:
            taken = write(painter, theme, room, f"+{lane.unseen}", "text", _TITLE_SIZE, bold=True, align=RIGHT)
            room.setRight(room.right() - taken - px(4))
        _write_title(painter, theme, room, lane, LEFT)


def _write_folded(painter: QPainter, theme: Theme, strip: QRect, lane: _Outline) -> None:
    """Write how many chips a folded lane holds, and its title, which runs downwards unless it is very short."""
    px = theme.px
    foot = QRect(0, strip.height() - px(18), strip.width(), px(17))
    write(painter, theme, foot, str(lane.unseen or ""), "text", _TITLE_SIZE, bold=True, align=CENTRE)
    if len(_titles(lane.title)[-1]) <= 2:
        _write_title(painter, theme, QRect(0, px(2), strip.width(), px(17)), lane, CENTRE)
    else:
        length = foot.top() if lane.unseen else strip.height()
        painter.translate(strip.width(), 0)
        painter.rotate(90)
        _write_title(painter, theme, QRect(px(5), 0, length - px(5), strip.width()), lane, LEFT)


def _write_title(painter: QPainter, theme: Theme, room: QRect, lane: _Outline, align: Qt.AlignmentFlag) -> None:
    full, short = _titles(lane.title)
    fits = theme.metrics(_TITLE_SIZE, True).horizontalAdvance(full) <= room.width()
    colour = "accent" if lane.when == "now" else "dim"
    write(painter, theme, room, full if fits else short, colour, _TITLE_SIZE, bold=True, align=align)


@lru_cache(maxsize=256)
def _titles(title: str) -> tuple[str, str]:
    """Return a lane's title twice: in full, and without its last part."""
    return title.upper(), re.sub(r" [/·] [^/·\d]*$", "", title.upper())


@lru_cache(maxsize=256)
def _title_width(theme: Theme, title: str) -> int:
    return theme.metrics(_TITLE_SIZE, True).horizontalAdvance(title) + 2 * theme.px(_TITLE_MARGIN)
