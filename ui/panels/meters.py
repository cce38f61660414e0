"""The selected fighter's labelled bars, and its conditions."""

from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QWidget

from tracker.engine.views import Bar
from tracker.language import _
from ui.model import Model
from ui.panels.condition_list import ConditionList
from ui.widgets.basics import column, label, row, tooltip, with_role
from ui.widgets.painting import RIGHT, draw_bar, write
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme


class Meter(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.bar = Bar("", "", ())
        self.setFixedHeight(theme.px(26))

    def put(self, bar: Bar) -> None:
        if bar != self.bar:
            self.bar = bar
            self.setAccessibleName(f"{bar.label}: {bar.text}")
            self.setToolTip(tooltip(self.accessibleName()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = _render(self.bar, self._theme, self.width(), self.height(), self.devicePixelRatioF())
        QPainter(self).drawPixmap(0, 0, picture)


@lru_cache(maxsize=64)
def _render(bar: Bar, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    with drawing(width, height, ratio, theme.colour("panel")) as (picture, painter):
        line = QRect(0, 0, width, theme.px(14))
        taken = write(painter, theme, line.adjusted(0, 0, -width // 2, 0), bar.label, "dim", 11)
        room = line.adjusted(taken + 8, 0, 0, 0)
        fits = theme.metrics(11).horizontalAdvance(bar.text) <= room.width()
        write(painter, theme, room, bar.text, size=11 if fits else 10, align=RIGHT)
        draw_bar(painter, theme, QRect(0, theme.px(15), width, theme.px(9)), bar)
    return picture


class Meters(QFrame):
    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "panel")
        self._model = model
        self._name = label(role="title")
        self._name.setMinimumWidth(1)
        self._points = label(role="dim")  # a folded copy has no room for them in the roster
        heading = row(self._name, self._points)
        heading.setStretch(0, 1)
        self.conditions = ConditionList(model)
        self._column = column(heading, self.conditions, margin=8, spacing=2)
        self.meters: list[Meter] = []
        self.setLayout(self._column)
        model.changed.connect(self._refresh)
        model.selection_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        model, fighter = self._model, self._model.fighter
        bars = model.rules.meters(model.state, fighter) if fighter else []
        more = f"  +{len(model.selection) - 1}" if len(model.selection) > 1 else ""
        self._name.setText(fighter.name + more if fighter else "")
        pips = model.status(fighter).pips if fighter else None
        self._points.setText(_("AP {left} of {total}").format(left=pips[0], total=pips[1]) if pips else "")
        while len(self.meters) < len(bars):
            self.meters.append(Meter(model.theme))
            self._column.insertWidget(len(self.meters), self.meters[-1])
        for index, meter in enumerate(self.meters):
            meter.setVisible(index < len(bars))
            if index < len(bars):
                meter.put(bars[index])
        self.conditions.refresh()
