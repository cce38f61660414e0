"""What is on the players' screen. It is given their view, and never the fight itself."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTextOption
from PySide6.QtWidgets import QWidget

from tracker.engine.lines import Span
from tracker.language import _
from tracker.players.view import LineView, View, round_title
from ui.features.players.passive import passive_session
from ui.features.timer.countdown import Countdown, Dial
from ui.model import Model
from ui.panels.flashes import Flashes, Spot
from ui.panels.lineup import Lineup
from ui.panels.map_view import MapView
from ui.panels.timeline import Timeline
from ui.widgets.basics import column, row
from ui.widgets.painting import RIGHT, rounded, write
from ui.widgets.theme import Theme

# The screen is laid out as if it were this large, and scaled.
WIDTH, HEIGHT = 860, 484
_GAP, _HEAD, _TIMELINE, _DIAL, _LINE, _POSTER = 5, 26, 116, 106, 18, 190
_PARTY, _OTHERS, _CROWD = 200, 200, 330  # widths beside a map
_CROWDED = 20  # so many of the other sides get the wider panel


class Scene(NamedTuple):
    """The players' view, its pictures, and why each of their own declarations that came to nothing did so."""

    view: View
    images: Mapping[str, bytes]
    failures: Mapping[str, str]
    left: frozenset[str]  # the sides that stand on the left

    @property
    def shown(self) -> View:
        """The view without its empty lanes. Large letters need the room."""
        lanes = self.view.lanes
        if any(lane.chips for lane in lanes):
            lanes = tuple(lane for lane in lanes if lane.chips or lane.when == "now")
        return replace(self.view, lanes=lanes)

    @property
    def news(self) -> tuple[LineView, ...]:
        """The log, with a heading for each round and no other headings."""
        news: list[LineView] = []
        for chapter in self.view.chapters:
            if lines := [line for line in chapter.lines if line.style != "heading"]:
                news += [LineView(spans=(Span(chapter.title),), style="heading"), *lines]
        return tuple(news)


class Stage(QWidget):
    """With a map, the sides stand to its left and right. Without one they share its room, above the log."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        super().__init__()
        px = theme.px
        self._scene = scene
        self.model = Model(passive_session(scene.shown, scene.images), theme, self, passive=True)
        self.timeline, self.map = Timeline(self.model, lambda: self._scene.failures), MapView(self.model)
        self.party = Lineup(self.model, lambda fighter: fighter.side in self._scene.left)
        self.others = Lineup(self.model, lambda fighter: fighter.side not in self._scene.left)
        self.news, self.head, self.poster = _News(theme), _Head(self.model), _PosterView(theme)
        self.flashes = Flashes(self, theme, self._spots)
        self.party.setAccessibleName(_("Roster"))
        self.others.setAccessibleName(_("The other sides"))
        self.head.setFixedHeight(px(_HEAD))
        self.timeline.setFixedHeight(px(_TIMELINE))
        self.timeline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.poster.setFixedWidth(px(_POSTER))
        self._countdown = Countdown()
        self.dial = Dial(theme, self._countdown)
        self.dial.setFixedSize(px(_DIAL), px(_TIMELINE))
        top = row(self.timeline, self.dial, spacing=px(_GAP))
        if scene.view.zones:
            self.party.setFixedWidth(px(_PARTY))
            self.news.setFixedHeight(px(_LINE) * 3 + px(10))
            centre = column(self.map, self.news, spacing=px(_GAP))
            body = row(self.party, centre, self.others, self.poster, spacing=px(_GAP))
            body.setStretch(1, 1)
        else:
            self.map.setParent(self)
            self.map.hide()
            self.news.setFixedHeight(px(_LINE) * 5 + px(10))
            sides = row(self.party, self.others, spacing=px(_GAP))
            body = row(column(sides, self.news, spacing=px(_GAP)), self.poster, spacing=px(_GAP))
        layout = column(self.head, top, body, margin=px(_GAP), spacing=px(_GAP))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def present(self, scene: Scene) -> None:
        self._scene = scene
        model, view = self.model, scene.view
        session = passive_session(scene.shown, scene.images)
        if view.id == model.state.id and view.game == model.rules.id:
            model.replace_session(session)
        else:
            model.load(session)
        others = sum(fighter.side not in scene.left for fighter in view.fighters)
        self.others.setVisible(others > 0)
        if view.zones:
            self.others.setFixedWidth(model.theme.px(_OTHERS if others < _CROWDED else _CROWD))
        self.news.put(scene.news)

    def time(self, real: Countdown, live: bool) -> None:
        """Show the timer, running only for one of the party. For anybody else it would show that they are planning."""
        shown = self._countdown
        live = live and real.who in self.model.turn.waiting
        shown.who, shown.left_ms, shown.paused = (
            (real.who, real.left_ms, real.paused) if live else ("", real.length_ms, False)
        )
        shown.length_ms = real.length_ms
        self.dial.name = self.model.state.name_of(shown.who)
        self.dial.setVisible(self.model.rules.has_timer and real.length_ms > 0 and not self.model.state.clock.ended)
        self.dial.refresh()

    def _spots(self, id_: str) -> list[Spot]:
        cards = (Spot(lineup, lineup.bar_rect(id_)) for lineup in (self.party, self.others))
        return [Spot(self.map, self.map.token_rect(id_), is_token=True), *cards]


class _PosterView(QWidget):
    """A picture with a text under it. The picture grows by whole pixels, so that a QR code stays sharp."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._picture: QImage | None = None
        self.hide()

    def put(self, picture: QImage | None, text: str) -> None:
        self._picture = picture
        self.setAccessibleName(text)
        self.setVisible(picture is not None or bool(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = self._theme, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, self.rect(), theme.colour("panel"), 8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        margin = theme.px(8)
        room = self.rect().adjusted(margin, margin, -margin, -margin)
        if (picture := self._picture) is not None and not picture.isNull():
            times = min(room.width() / picture.width(), room.height() * 0.7 / picture.height())
            box = QRect(room.topLeft(), picture.size() * (int(times) or times))
            box.translate((room.width() - box.width()) // 2, 0)
            painter.drawImage(box, picture)
            room.setTop(box.bottom() + margin)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        painter.setFont(theme.font(12, bold=True))
        painter.setPen(theme.colour("text"))
        painter.drawText(QRectF(room), self.accessibleName(), option)


class _Head(QWidget):
    """The round, the fight's title, and who is awaited."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        model.changed.connect(self._refresh)

    def _refresh(self) -> None:
        model = self._model
        self.setAccessibleName(" · ".join(filter(None, (round_title(model.state.clock.round), model.turn.hint))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        model, theme, painter = self._model, self._model.theme, QPainter(self)
        room = self.rect().adjusted(theme.px(6), 0, -theme.px(6), 0)
        taken = write(painter, theme, room, round_title(model.state.clock.round), size=18, bold=True)
        room.setLeft(room.left() + taken + theme.px(12))
        taken = write(painter, theme, room.adjusted(0, 0, -room.width() * 2 // 3, 0), model.state.title, "dim", 14)
        write(painter, theme, room.adjusted(taken + theme.px(12), 0, 0, 0), model.turn.hint, "accent", 14, align=RIGHT)


class _News(QWidget):
    """The latest lines of the log, without their arithmetic."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.lines: tuple[LineView, ...] = ()
        self.setAccessibleName(_("Log"))

    def put(self, lines: tuple[LineView, ...]) -> None:
        self.lines = lines
        self.setAccessibleDescription(lines[-1].text if lines else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px, painter = self._theme, self._theme.px, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, self.rect(), theme.colour("panel"), 8)
        for index, line in enumerate(self.lines[-max(1, (self.height() - px(10)) // px(_LINE)) :]):
            room = QRect(px(9), px(5) + index * px(_LINE), self.width() - px(18), px(_LINE))
            colour = {"plain": "text", "heading": "dim", "grave": "bad"}[line.style]
            if theme.metrics(13, bold=True).horizontalAdvance(line.text) > room.width():
                write(painter, theme, room, line.text, colour, 12)
                continue
            for span in line.spans:
                strong = span.strong or line.style == "heading"
                room.setLeft(room.left() + write(painter, theme, room, span.text, colour, 13, bold=strong))
