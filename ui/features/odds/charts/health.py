"""Everyone's health round by round, a row each. A click shows that moment."""

from itertools import pairwise
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from tracker.language import _, number
from tracker.odds.model import odds_model
from tracker.odds.progress import Mark, Point, fight_progress
from ui.features.odds.charts.chart import Chart, whole_ticks
from ui.model import Model
from ui.widgets.basics import tooltip

# The symbol in the plot, the same as a character, its colour, and how far down its row it sits.
_MARKS: dict[Mark, tuple[str, str, str, float]] = {
    "fall": ("t", "▼", "warn", 0.68),
    "injury": ("d", "◆", "lost_for_now", 0.26),
    "death": ("x", "✖", "bad", 0.68),
}
_SNAP_PIXELS = 9


class _Row(NamedTuple):
    name: str
    colour: QColor
    full: int
    points: list[Point]


class HealthChart(Chart):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Health by round"))
        self._rows: list[_Row] = []
        self._cursor = pg.InfiniteLine(pen=pg.mkPen(model.theme.colour("accent"), width=2))
        self.plot.hideAxis("bottom")
        for side in ("top", "right"):
            self.plot.showAxis(side)
        self.view.setCursor(Qt.CursorShape.PointingHandCursor)
        self.view.scene().sigMouseClicked.connect(self._on_click)
        self.view.scene().sigMouseMoved.connect(self._on_hover)

    def content(self) -> tuple[list[_Row], int]:
        tracks, rounds = fight_progress(self.model.rules, self.model.session.history)
        full = odds_model(self.model.rules).full_health
        rows = [
            _Row(track.fighter.name, self.colour_of(track.fighter), full(track.fighter), track.points)
            for track in tracks
        ]
        return rows, max(1, rounds)

    def refresh(self) -> None:
        super().refresh()
        past = self.model.past
        passed = [point.time for point in self._points() if past is not None and point.moment <= past]
        self._cursor.setVisible(bool(passed))
        self._cursor.setPos(max(passed, default=0))

    def draw(self, content: tuple[list[_Row], int]) -> None:
        self._rows, rounds = content
        if not self._rows:
            self.show_empty(_("Add a fighter to begin."))
            return
        theme = self.model.theme
        self.name_rows([row.name for row in self._rows], 20)
        self.plot.setXRange(0, rounds, padding=0.01)
        ticks = whole_ticks(1, rounds)
        self.plot.getAxis("top").setTicks([[(round_ - 0.5, str(round_)) for round_ in ticks]])
        self.plot.getAxis("top").setHeight(theme.px(18))
        finals = [number(row.points[-1].vitals.health) for row in self._rows]
        self.plot.getAxis("right").setTicks([[(index + 0.5, text) for index, text in enumerate(finals)]])
        self.plot.getAxis("right").setWidth(max(map(theme.metrics(11).horizontalAdvance, finals)) + 10)
        middles = [round_ - 0.5 for round_ in ticks]
        plain = {"pen": pg.mkPen(None), "brush": theme.colour("zone")}
        self.plot.addItem(pg.BarGraphItem(x=middles, width=0.96, y0=0, y1=len(self._rows), **plain))
        for index, row in enumerate(self._rows):
            self._draw_row(index, row, rounds)

        keys = []
        if any(point.vitals.hazard for point in self._points()):
            keys.append(("━", "hazard", _(odds_model(self.model.rules).hazard_name)))
        for mark, (symbol, sign, colour, depth) in _MARKS.items():
            spots = []
            for index, row in enumerate(self._rows):
                spots += [(point.time, index + depth) for point in row.points if mark in point.marks]
            if spots:
                style = {"size": theme.px(9), "pen": theme.colour(colour), "brush": theme.colour(colour)}
                self.plot.addItem(pg.ScatterPlotItem(pos=spots, symbol=symbol, useCache=False, **style))
                keys.append((sign, colour, self._meaning(mark)))
        self.plot.addItem(self._cursor)
        self.explain("" if keys else _("Click to see that moment."), *keys)

    def png(self) -> bytes:
        """Return the chart as a PNG, without the hint about clicking it."""
        note = self.note.text()
        self.note.setText(note.replace(_("Click to see that moment."), ""))
        picture = super().png()
        self.note.setText(note)
        return picture

    def _draw_row(self, index: int, row: _Row, end: float) -> None:
        """Draw one fighter's curves on the row's own scale, from its lowest value or 0 to full health."""
        healths = [point.vitals.health for point in row.points]
        hazards = [point.vitals.hazard for point in row.points]
        low, high = min(0, *healths), max(1, row.full, *healths, *hazards)
        times = [*(point.time for point in row.points), end]

        def heights(values: list[int]) -> list[float]:
            return [index + 0.9 - 0.76 * (value - low) / (high - low) for value in values]

        def add_steps(values: list[int], colour: QColor, **style: Any) -> None:
            xs = [time for pair in pairwise(times) for time in pair]
            ys = [height for height in heights(values) for _end in range(2)]
            self.plot.addItem(pg.PlotCurveItem(xs, ys, pen=pg.mkPen(colour, width=1.5), antialias=True, **style))

        fill = QColor(row.colour)
        fill.setAlpha(70)
        add_steps(healths, row.colour, fillLevel=heights([0])[0], brush=fill)
        if any(hazards):
            add_steps(hazards, self.model.theme.colour("hazard"))

    def _meaning(self, mark: Mark) -> str:
        if mark == "injury":
            return _(odds_model(self.model.rules).injury_name)
        return _("falls") if mark == "fall" else _("dies")

    def _points(self) -> list[Point]:
        return [point for row in self._rows for point in row.points]

    def _under_pointer(self, scene_point: QPointF) -> tuple[_Row, float] | None:
        """Return the row and the time under the pointer. The time snaps to a nearby change in that row."""
        where = self.to_plot(scene_point)
        if not 0 <= where.y() < len(self._rows):
            return None
        row = self._rows[int(where.y())]
        nearest = min((point.time for point in row.points), key=lambda time: abs(time - where.x()))
        reach = self.to_plot(scene_point + QPointF(_SNAP_PIXELS, 0)).x() - where.x()
        if abs(nearest - where.x()) <= reach:
            return row, nearest
        return row, max(0, where.x())

    def _on_click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (pointed := self._under_pointer(event.scenePos())):
            _row, time = pointed
            moment = max((point.moment for point in self._points() if point.time <= time), default=0)
            self.model.show_past(moment if moment < len(self.model.session.history.effective) else None)

    def _on_hover(self, scene_point: QPointF) -> None:
        row, time = self._under_pointer(scene_point) or (None, 0)
        point = next((point for point in reversed(row.points) if point.time <= time), None) if row else None
        if row is None or point is None:
            self.view.setToolTip("")
            return
        facts = [_("health {amount}").format(amount=number(point.vitals.health))]
        if point.vitals.hazard:
            facts.append(_(odds_model(self.model.rules).hazard_text).format(level=point.vitals.hazard))
        facts += [self._meaning(mark) for mark in point.marks if point.time == time]
        self.view.setToolTip(tooltip(row.name, " · ".join(facts), _("Click to see that moment.")))
