"""The damage that everyone has taken and dealt."""

from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtGui import QColor

from tracker.language import _
from tracker.odds.progress import fight_progress
from ui.features.odds.charts.chart import Chart
from ui.model import Model


class Row(NamedTuple):
    name: str
    colour: QColor
    taken: int
    dealt: int


class DamageChart(Chart):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Damage taken and dealt"))
        self.plot.hideAxis("bottom")
        self.plot.showAxis("top")

    def content(self) -> list[Row]:
        tracks = fight_progress(self.model.rules, self.model.session.history).tracks
        return [Row(track.fighter.name, self.colour_of(track.fighter), track.taken, track.dealt) for track in tracks]

    def draw(self, content: list[Row]) -> None:
        most = max((max(row.taken, row.dealt) for row in content), default=0)
        if not most:
            self.show_empty(_("Nobody has been hurt yet."))
            return
        theme = self.model.theme
        edge = 1.35 * most
        self.name_rows([row.name for row in content], 18)
        self.plot.setXRange(-edge, edge, padding=0)
        self.plot.getAxis("top").setTicks([[(-edge / 2, _("taken")), (edge / 2, _("dealt"))]])
        self.plot.getAxis("top").setHeight(theme.px(18))
        self.plot.addItem(pg.InfiniteLine(0, pen=theme.colour("line")))
        bars = {"x0": 0, "y": [index + 0.5 for index in range(len(content))], "height": 0.6, "pen": pg.mkPen(None)}
        self.plot.addItem(pg.BarGraphItem(x1=[-row.taken for row in content], brush=theme.colour("fallen"), **bars))
        colours = [row.colour for row in content]
        self.plot.addItem(pg.BarGraphItem(x1=[row.dealt for row in content], brushes=colours, **bars))
        for index, row in enumerate(content):
            if row.taken:
                self.annotate(str(row.taken), -row.taken, index + 0.5, anchor=(1, 0.5))
            if row.dealt:
                self.annotate(str(row.dealt), row.dealt, index + 0.5, anchor=(0, 0.5))
        self.explain(_("In the whole fight so far."))
