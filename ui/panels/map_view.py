"""The map as a picture: zones, links, arrows and tokens, with pan and zoom."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap, QPolygonF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QWidget

from tracker.engine.state import Fighter, Place, Zone
from tracker.language import _
from tracker.wording.abbreviations import abbreviations
from tracker.wording.conditions import applied_marks
from ui.model import Model
from ui.model.aiming import Target
from ui.panels.map_arrows import Arrow, arrows, draw_arrow
from ui.panels.map_layout import FOOT, lay_out
from ui.panels.marks import COLOURS, draw_squeezed, line_width
from ui.panels.tokens import describe_fighter, halo_of, picture, token, token_style
from ui.widgets.painting import RIGHT, blank, rounded, write

_MIN_ZOOM, _MAX_ZOOM = 0.15, 4.0


class MapView(QWidget):
    """Draws the map. Tokens are child labels, so that each has an accessible name and repaints without Python."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.tokens: dict[str, QLabel] = {}
        self.zoom = 1.0
        self.offset = QPointF()
        self.fitted = True  # until the GM pans or zooms
        self.covered = QRectF()  # by buttons
        self.moved: dict[str, QPointF] = {}
        self.plan = lay_out(model.state, model.roster(), model.rules.has_air, self.moved)
        self._shown: dict[str, tuple[object, ...]] = {}
        self.arrows: list[Arrow] = []
        self._layout_inputs: tuple[object, ...] = ()
        self._background: tuple[object, ...] = ()
        self._ground: QPixmap | None = None  # all that lies under the arrows, as last drawn
        self._signs: Mapping[str, str] = {}  # by the names of the conditions on the map
        self.setAccessibleName(_("Map"))
        self.setMinimumSize(160, 80)
        model.loaded.connect(self._start_over)
        model.map_changed.connect(self.refresh)
        model.timeline_changed.connect(self._redraw_ground)
        model.selection_changed.connect(self.redraw)
        model.questions_changed.connect(self.redraw)
        model.aiming.changed.connect(self.redraw)

    def to_map(self, point: QPointF) -> QPointF:
        return (point - self.offset) / self.zoom

    def to_view(self, rect: QRectF) -> QRectF:
        return QRectF(rect.topLeft() * self.zoom + self.offset, rect.size() * self.zoom)

    def locate(self, target: Target) -> QPoint:
        """Return the middle of a token, or a free spot of a place, in global coordinates."""
        if isinstance(target, Place) and target in self.plan.places:
            rect = self.to_view(self.plan.places[target])
            y = rect.top() + 6 * self.zoom if target.air else rect.bottom() - FOOT * self.zoom / 2
            return self.mapToGlobal(QPointF(rect.center().x(), y).toPoint())
        return self.mapToGlobal(
            self.tokens[target].geometry().center() if target in self.tokens else self.rect().center()
        )

    def token_rect(self, id_: str) -> QRect | None:
        return self.tokens[id_].geometry() if id_ in self.tokens else None

    def target_at(self, where: QPoint) -> Target | None:
        point = self.to_map(self.mapFromGlobal(QPointF(where)))
        return self.plan.token_at(point) or self.plan.place_at(point)

    def fit(self) -> None:
        self.fitted = True
        self.refresh()

    def refresh(self) -> None:
        """Lay the map out again if need be, fit it unless the GM has panned or zoomed, and redraw."""
        model = self.model
        inputs = (
            model.rules,
            model.state.zones,
            self.moved,
            [(fighter.id, fighter.place) for fighter in model.roster()],
        )
        if inputs != self._layout_inputs:
            self._layout_inputs = inputs
            self.plan = lay_out(model.state, model.roster(), model.rules.has_air, self.moved)
        names = (mark.name for fighter in model.roster() if fighter.place for mark in model.marks(fighter))
        self._signs = abbreviations(frozenset(names))
        if self.fitted and not self.moved and self.plan.zones:
            self._fit_into(QRectF(self.rect()))
            if any(self.to_view(zone).intersects(self.covered) for zone in self.plan.zones.values()):
                self._fit_into(QRectF(self.rect()).adjusted(0, self.covered.bottom() - 8, 0, 0))
        self.redraw()

    def redraw(self) -> None:
        """Update only the tokens and arrows that changed, and the ground only if something on it did."""
        model = self.model
        for id_ in self.tokens.keys() - self.plan.tokens.keys():
            self._shown.pop(id_, None)
            self.tokens[id_].hide()
            self.tokens.pop(id_).deleteLater()
        common = (self.zoom, self.offset.x(), self.offset.y(), model.state.sides, model.state.options)
        for id_, spot in self.plan.tokens.items():
            if fighter := model.state.fighters.get(id_):
                marks = model.marks(fighter)
                signs = tuple((self._signs.get(mark.name, ""), COLOURS[mark.kind]) for mark in marks) if marks else ()
                shown = (fighter, marks, signs, spot, halo_of(model, id_), common)
                if self._shown.get(id_) != shown:
                    self._shown[id_] = shown
                    self._place_token(fighter, spot, signs)
        before, self.arrows = self.arrows, arrows(model, self.plan)
        if before != self.arrows:
            self.update(self._area_of([*before, *self.arrows]))
        self._redraw_ground()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.plan.zones or self.model.state.backdrop:
            self.zoom_by(1.15 ** (event.angleDelta().y() / 120), event.position())

    def zoom_by(self, factor: float, around: QPointF) -> None:
        anchor = self.to_map(around)
        self.zoom = max(_MIN_ZOOM, min(_MAX_ZOOM, self.zoom * factor))
        self.offset = around - anchor * self.zoom
        self.fitted = False
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._ground is None or self._ground.devicePixelRatio() != ratio:
            self._ground = self._render_ground(ratio)
        painter = QPainter(self)
        painter.drawPixmap(0, 0, self._ground)
        crossing = [arrow for arrow in self.arrows if event.region().intersects(self._area_of([arrow]))]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.offset)
        painter.scale(self.zoom, self.zoom)
        for arrow in crossing:
            draw_arrow(painter, self.model.theme, arrow)

    def _area_of(self, drawn: Iterable[Arrow]) -> QRect:
        """Return the part of the widget that these arrows can touch, with their heads."""
        points = [point for arrow in drawn for point in (arrow.start, arrow.bend, arrow.end)]
        return self.to_view(QPolygonF(points).boundingRect().adjusted(-14, -14, 14, 14)).toAlignedRect()

    def _redraw_ground(self) -> None:
        state, aiming = self.model.state, self.model.aiming
        background = (
            (self.zoom, self.offset.x(), self.offset.y(), self.size()),
            state.zones,
            # The zones' conditions count the rounds that are left.
            state.clock.round if any(zone.tags for zone in state.zones.values()) else None,
            state.backdrop,
            self.plan.places,
            aiming.reach.places,
            aiming.reach.captions,
            aiming.target if isinstance(aiming.target, Place) else None,
        )
        if background != self._background:
            self._background = background
            self._ground = None
            self.update()

    def _render_ground(self, ratio: float) -> QPixmap:
        model, theme = self.model, self.model.theme
        pixmap = blank(self.width(), self.height(), ratio)
        painter = QPainter(pixmap)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        rounded(painter, self.rect(), theme.colour("panel"), 8)
        backdrop = model.state.backdrop
        if backdrop and (image := model.session.images.get(backdrop.image)):
            painter.drawPixmap(self.to_view(QRectF(*backdrop.frame)).toRect(), picture(image))
        zones = [zone for id_ in self.plan.zones if (zone := model.state.zones.get(id_))]
        painter.setPen(QPen(theme.colour("link"), max(1.5, 3 * self.zoom)))
        for zone in zones:
            for other in zone.links:
                if other > zone.id and other in self.plan.zones:  # each link once, not from both ends
                    painter.drawLine(self._link_line(zone.id, other))
        for zone in zones:
            if self.to_view(self.plan.zones[zone.id].adjusted(0, 0, 0, FOOT)).intersects(QRectF(self.rect())):
                self._draw_zone(painter, zone)
        painter.end()
        return pixmap

    def _fit_into(self, room: QRectF) -> None:
        bounds = self.plan.bounds().adjusted(-12, -10, 12, 10)
        # A map of one or two zones leaves room to draw more.
        largest = 1.5 * self.model.theme.scale if self.model.passive else max(1, room.width() / 760)
        self.zoom = max(0.02, min(room.width() / bounds.width(), room.height() / bounds.height(), largest))
        self.offset = room.center() - bounds.center() * self.zoom

    def _start_over(self) -> None:
        self.fitted = True
        self._shown.clear()
        self._background = ()

    def _place_token(
        self, fighter: Fighter, spot: tuple[float, float, float], signs: tuple[tuple[str, str], ...]
    ) -> None:
        if fighter.id not in self.tokens:
            self.tokens[fighter.id] = QLabel(self)
            self.tokens[fighter.id].setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.tokens[fighter.id].lower()
            self.tokens[fighter.id].show()
        label = self.tokens[fighter.id]
        x, y, map_size = spot
        size = max(4, round(map_size * self.zoom))
        style = token_style(self.model, fighter, halo=halo_of(self.model, fighter.id))._replace(signs=signs)
        pixmap = token(style, self.model.theme, size, self.devicePixelRatioF())
        if label.pixmap().cacheKey() != pixmap.cacheKey():  # a new round changes every fighter, but few tokens
            label.setPixmap(pixmap)
        label.setAccessibleName(describe_fighter(self.model, fighter))
        centre = (QPointF(x, y) * self.zoom + self.offset).toPoint()
        label.setGeometry(centre.x() - size // 2, centre.y() - size // 2, size, size)

    def _link_line(self, one: str, other: str) -> QLineF:
        """Return the line between two zones. It runs edge to edge, so as not to show through zones over a picture."""
        first, second = (self.to_view(self.plan.zones[id_]) for id_ in (one, other))
        way = second.center() - first.center()
        inside = min(first.width() / 2 / max(abs(way.x()), 1e-6), first.height() / 2 / max(abs(way.y()), 1e-6), 0.5)
        return QLineF(first.center() + way * inside * 0.96, second.center() - way * inside * 0.96)

    def _draw_zone(self, painter: QPainter, zone: Zone) -> None:
        model, aiming, zoom = self.model, self.model.aiming, self.zoom
        theme = replace(model.theme, scale=max(0.8, zoom * (1.6 if model.passive else 1.1)))
        rect = self.to_view(self.plan.zones[zone.id])
        rounded(
            painter,
            rect,
            theme.colour("zone", 170 if model.state.backdrop else 255),
            12 * zoom,
            QPen(theme.colour("line"), 1),
        )
        for place in (Place(zone.id), Place(zone.id, air=True)):
            if place in self.plan.places and (place in aiming.reach.places or place == aiming.target):
                colour = "accent" if place == aiming.target else "good"
                area = self.to_view(self.plan.places[place])
                rounded(painter, area, theme.colour(colour, 34), 12 * zoom, QPen(theme.colour(colour), 1.5))
        margin = round(9 * zoom)
        if model.rules.has_air:
            sky = self.to_view(self.plan.places[Place(zone.id, air=True)])
            painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DashLine))
            painter.drawLine(sky.bottomLeft(), sky.bottomRight())
            write(
                painter,
                theme,
                QRect(sky.toRect().left() + margin, sky.toRect().top() + 2, theme.px(90), theme.px(14)),
                _("air"),
                "dim",
                10,
            )
        height = max(round(FOOT * zoom), theme.px(16))
        foot = QRect(
            rect.toRect().left() + margin, rect.toRect().bottom() - height, round(rect.width()) - 2 * margin, height
        )
        taken = write(painter, theme, foot, aiming.reach.captions.get(zone.id, ""), "dim", 11, align=RIGHT)
        named = write(painter, theme, foot.adjusted(0, 0, -taken, 0), zone.name, bold=True)
        if marks := applied_marks(model.state, zone):
            room = foot.adjusted(named + theme.px(4), 0, -taken, 0)
            if line_width(theme, marks) > room.width():  # they hang on the lower edge instead
                theme = replace(theme, scale=max(0.8, zoom))
                room = QRect(rect.toRect().left(), foot.bottom() - theme.px(4), round(rect.width()), theme.px(15))
            draw_squeezed(painter, theme, room, marks)
