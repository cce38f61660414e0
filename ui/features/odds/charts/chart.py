"""The base of every chart: a plot in the theme's colours, a note under it, and export of both with a title."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.state import Fighter, ordered
from ui.model import Model
from ui.widgets.basics import column, label
from ui.widgets.painting import write

# A saved picture has this many pixels for each on the screen.
_SHARPNESS = 2


class Chart(QWidget):
    def __init__(self, model: Model, name: str) -> None:
        super().__init__()
        self.model = model
        self.name = name
        self.title = name
        self.note = label(role="dim", wrap=True)
        self.view = pg.PlotWidget(background=model.theme.colour("panel"), enableMenu=False)
        self.view.setAntialiasing(True)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAccessibleName(name)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot = self.view.getPlotItem()
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.disableAutoRange()
        for side in ("left", "right", "top", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(model.theme.colour("panel"))
            axis.setTextPen(model.theme.colour("text" if side == "left" else "dim"))
            axis.setStyle(tickFont=model.theme.font(11), tickLength=0, hideOverlappingLabels=False)
        layout = column(self.view, self.note, None, margin=2, spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._drawn: object = None

    def content(self) -> Any:
        """Return all that the drawing depends on. `refresh` redraws only when this changes."""
        raise NotImplementedError

    def draw(self, content: Any) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        content = self.content()
        if content != self._drawn:
            self._drawn = content
            self.plot.clear()
            self.view.show()
            self.draw(content)

    def png(self) -> bytes:
        """Return the title, the plot and the note as a PNG."""
        theme = self.model.theme
        margin = theme.px(8)
        top = theme.px(28)
        width = max(self.width(), theme.metrics(12, bold=True).horizontalAdvance(self.title))
        size = QSize(width + 2 * margin, top + self.height() + margin)
        image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_SHARPNESS)
        image.fill(theme.colour("panel"))
        with QPainter(image) as painter:
            write(painter, theme, QRect(margin, 0, width, top), self.title, bold=True)
            self.render(painter, QPoint(margin, top), renderFlags=QWidget.RenderFlag.DrawChildren)
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def show_empty(self, why: str) -> None:
        """Hide the plot, and say why there is nothing to draw."""
        self.view.hide()
        self.explain(why)

    def explain(self, text: str, *keys: tuple[str, str, str]) -> None:
        """Set the note under the plot. Each key of the legend is a sign, the name of its colour, and its meaning."""
        theme = self.model.theme
        signs = (
            f'<span style="color:{theme.hex(colour)}">{sign}</span>&nbsp;{html.escape(meaning)}'
            for sign, colour, meaning in keys
        )
        parts = (html.escape(text).replace("\n", "<br>"), "&nbsp; ".join(signs))
        self.note.setTextFormat(Qt.TextFormat.RichText)
        self.note.setText("<br>".join(filter(None, parts)))

    def name_rows(self, names: Sequence[str], height: int) -> None:
        """Label the rows and size the plot for them. Row `n` lies between `n` and `n + 1`, from the top down."""
        theme = self.model.theme
        metrics = theme.metrics(11)
        shown = [metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, theme.px(78)) for name in names]
        axis = self.plot.getAxis("left")
        axis.setTicks([[(row + 0.5, name) for row, name in enumerate(shown)]])
        axis.setWidth(max(map(metrics.horizontalAdvance, shown)) + 10)
        self.plot.invertY(True)
        self.plot.setYRange(0, len(names), padding=0)
        least_height = 14 if theme.large else height
        self.view.setMinimumHeight(theme.px(least_height * len(names) + 20))
        self.view.setMaximumHeight(theme.px(4 * height * len(names) + 24))

    def annotate(self, text: str, x: float, y: float, anchor: tuple[float, float]) -> None:
        item = pg.TextItem(text, self.model.theme.colour("text"), anchor=anchor)
        item.setFont(self.model.theme.font(10))
        item.setPos(x, y)
        self.plot.addItem(item)

    def colour_of(self, fighter: Fighter) -> QColor:
        """Return the colour of a fighter's side, by the present's sides, since a past moment may not have them all."""
        sides = [side.id for side in ordered(self.model.session.state.sides)]
        return self.model.theme.side_colour(sides.index(fighter.side))

    def to_plot(self, scene_point: QPointF) -> QPointF:
        """Convert a point in the scene to the plot's coordinates."""
        return QPointF(self.plot.getViewBox().mapSceneToView(scene_point))


def whole_ticks(low: int, high: int, most: int = 8) -> list[int]:
    """Return at most `most` round numbers from `low` to `high`."""
    steps = (base * 10**power for power in range(12) for base in (1, 2, 5))
    step = next(step for step in steps if high - low < most * step)
    first = math.ceil(low / step) * step
    return list(range(first, high + 1, step))
