"""Every result with its arithmetic. Only the lines on screen are worded, so a long fight costs nothing."""

from itertools import accumulate
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tracker.engine.events import Event
from tracker.engine.history import Step, shared_steps
from tracker.engine.lines import Line
from tracker.language import _
from ui.model import Model
from ui.widgets.basics import own_viewport, with_role
from ui.widgets.painting import rounded

if TYPE_CHECKING:
    from ui.panels.log_text import Text

_MARGIN = 5


class Log(QAbstractScrollArea):
    """The list of results. It scrolls by lines: the scroll bar's value is the last line in view."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "clear")
        own_viewport(self)
        self._model = model
        self._steps: list[Step] = []
        self.lines: list[tuple[int, Event]] = []  # with the number of its step, from 1
        self.chosen: Event | None = None
        self._past: int | None = None
        self._first_heights: list[int] = []  # of the first lines, which decide how far up it scrolls
        self._line_cache: dict[int, Line] = {}
        self.setAccessibleName(_("Log"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        model.log_changed.connect(self._refresh)
        self._refresh()

    def visible(self) -> list[tuple[int, QRect]]:
        """Return the index and the rectangle of each line in view."""
        shown = []
        bottom = self.viewport().height()
        index = min(self.verticalScrollBar().value(), len(self.lines) - 1)
        while index >= 0 and bottom > 0:
            height = self._height(index)
            bottom -= height
            if height:
                shown.append((index, QRect(0, bottom, self.viewport().width(), height)))
            index -= 1
        return [(index, rect.translated(0, -max(0, bottom))) for index, rect in reversed(shown)]

    def step_through(self, direction: int) -> None:
        """Show the moment before or after the one on show."""
        model = self._model
        moments = sorted({step for step, _event in self.lines})
        here = model.past if model.past is not None else len(self._steps) + 1
        further = [moment for moment in moments if (moment - here) * direction > 0]
        self.chosen = None
        if direction < 0:
            model.show_past(further[-1] if further else model.past)
        else:
            model.show_past(further[0] if further else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = next((index for index, rect in self.visible() if rect.contains(event.position().toPoint())), None)
        if hit is None or self.lines[hit][1] is self.chosen:
            self._model.show_past(None)
        else:
            step, self.chosen = self.lines[hit]
            self._model.show_past(step)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        if event.size().width() != event.oldSize().width():
            self._first_heights.clear()
        self._set_range(follow=bar.value() == bar.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        model = self._model
        painter = QPainter(self.viewport())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not self.lines:
            painter.setPen(model.theme.colour("dim"))
            text = _("Results appear here with their arithmetic. Click one to see that moment.")
            painter.drawText(self.viewport().rect().adjusted(_MARGIN, 8, -_MARGIN, 0), Qt.TextFlag.TextWordWrap, text)
        for index, rect in self.visible():
            if not rect.intersects(event.rect()):
                continue
            step, happened = self.lines[index]
            if step == model.past:
                rounded(painter, rect, model.theme.colour("accent", 70 if happened is self.chosen else 24), 0)
            painter.setOpacity(0.4 if model.past is not None and step > model.past else 1)
            self._text(index).layout.draw(painter, QPointF(_MARGIN, rect.top() + 3))

    def _refresh(self) -> None:
        """Catch up with the history."""
        model = self._model
        steps = model.session.history.effective
        shared = shared_steps(self._steps, steps)
        differing = [*self._steps[shared:], *steps[shared:]]
        while self.lines and self.lines[-1][0] > shared:
            self.lines.pop()
        del self._first_heights[max(0, len(self.lines) - 1) :]  # a line's height depends on the next line
        self._steps[shared:] = steps[shared:]
        for number, step in enumerate(steps[shared:], shared + 1):
            self.lines += [(number, event) for event in step.events]
        # Most steps are declarations, which neither add a line nor change a name in one.
        silent = all(not step.events and step.patch.keys() <= {"declarations", "fighters"} for step in differing)
        if differing and silent and model.past is None and self._past is None:
            return
        self._past = model.past
        self._line_cache.clear()
        if model.past is None:
            self.chosen = None
        self._set_range(follow=model.past is None)
        if model.past is not None and self.chosen is None:
            so_far = sum(1 for step, _event in self.lines if step <= model.past)
            self.verticalScrollBar().setValue(so_far - 1)
        self.setAccessibleDescription(self._line(len(self.lines) - 1).text if self.lines else "")
        self.viewport().update()

    def _first_page(self) -> int:
        """Return how many of the first lines fit in view."""
        heights, room = self._first_heights, self.viewport().height()
        while len(heights) < len(self.lines) and sum(heights) <= room:
            heights.append(self._height(len(heights)))
        return sum(bottom <= room for bottom in accumulate(heights))

    def _set_range(self, follow: bool) -> None:
        fitting = self._first_page()
        bar = self.verticalScrollBar()
        bar.setRange(max(0, fitting - 1), max(0, len(self.lines) - 1))
        bar.setPageStep(max(1, fitting))
        bar.setEnabled(bar.maximum() > bar.minimum())
        if follow:
            bar.setValue(bar.maximum())

    def _line(self, index: int) -> Line:
        if index not in self._line_cache:
            self._line_cache[index] = self.lines[index][1].line(self._model.rules.labels(self._model.session.state))
        return self._line_cache[index]

    def _text(self, index: int) -> "Text":
        from ui.panels.log_text import laid_out

        mark = _("GM") if self.lines[index][1].by_hand else ""
        return laid_out(self._line(index), mark, self._model.theme, self.viewport().width() - 2 * _MARGIN)

    def _height(self, index: int) -> int:
        """Return a line's height. A heading with nothing under it but another heading takes no room."""
        if index + 1 < len(self.lines) and self._line(index).style == self._line(index + 1).style == "heading":
            return 0
        return self._text(index).height + 6
