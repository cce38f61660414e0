"""What is on the players' screen. It is given their view, and never the fight itself."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.lines import Span
from tracker.engine.views import Chip, Lane
from tracker.language import _
from tracker.players.view import LineView, View, round_title
from tracker.wording.conditions import tag_mark
from ui.features.players.other_sides import OtherSides
from ui.features.players.passive import passive_session
from ui.features.timer.countdown import Countdown, Dial
from ui.model import Model
from ui.panels.map_view import MapView
from ui.panels.roster import Roster
from ui.panels.roster_rows import row_height
from ui.panels.timeline import Timeline
from ui.widgets.basics import column, row
from ui.widgets.painting import RIGHT, rounded, write
from ui.widgets.theme import Theme

# The screen is laid out as if it were this large, and scaled.
WIDTH, HEIGHT = 860, 484
_GAP, _HEAD, _TIMELINE, _PARTY, _OTHERS, _LINE, _LINES = 5, 26, 106, 240, 164, 18, 3
_SLACK = 24  # the roster's margins, and letters that do not scale exactly


class Scene(NamedTuple):
    """The players' view, divided among the parts of the screen."""

    view: View
    images: Mapping[str, bytes]

    @property
    def party(self) -> View:
        """The view with only the players' own fighters, for the roster."""
        own = tuple(fighter for fighter in self.view.fighters if fighter.own)
        return replace(self.view, fighters=own, lanes=(), plans=())

    @property
    def whole(self) -> View:
        """The view with a shortened timeline, for every other panel."""
        return replace(self.view, lanes=tuple(_uncluttered(self.view.lanes)))

    @property
    def news(self) -> tuple[LineView, ...]:
        """The log, with a heading for each round and no other headings."""
        news: list[LineView] = []
        for chapter in self.view.chapters:
            if lines := [line for line in chapter.lines if line.style != "heading"]:
                news += [LineView(spans=(Span(chapter.title),), style="heading"), *lines]
        return tuple(news)

    def party_scale(self, scale: float, height: int) -> float:
        """The scale at which the whole party fits, since nobody can scroll a television."""
        fighters = self.party.fighters
        sides = {fighter.side for fighter in fighters}
        room = height - scale * (_HEAD + _TIMELINE + 4 * _GAP) - 12
        shown = (tuple(tag_mark(tag.as_tag(), self.view.round) for tag in fighter.tags) for fighter in fighters)
        rows = sum(row_height(marks, Theme(), _PARTY - _SLACK) + 1 for marks in shown)
        needed = rows + 20 * len(sides) + 1
        return min(scale, int(20 * room / needed) / 20)


def _uncluttered(lanes: Sequence[Lane]) -> Iterator[Lane]:
    """Leave out empty lanes, and keep only the names in those played before the last. Large letters need the room."""
    busy = [lane for lane in lanes if lane.chips]
    played = list(takewhile(lambda lane: lane.when == "past", busy))
    for lane in lanes:
        if lane in played[:-1]:
            yield lane._replace(chips=tuple(dict.fromkeys(Chip(chip.who, "", done=True) for chip in lane.chips)))
        elif lane.chips or lane.when == "now" or not busy:
            yield lane


class Stage(QWidget):
    def __init__(self, scene: Scene, theme: Theme, party_scale: float) -> None:
        super().__init__()
        px = theme.px
        party_theme = Theme(theme.dark, party_scale)
        self.model = Model(passive_session(scene.whole, scene.images), theme, self, passive=True)
        self._party = Model(passive_session(scene.party, scene.images), party_theme, self, passive=True)
        self.timeline, self.map, self.party = Timeline(self.model), MapView(self.model), Roster(self._party)
        self.others, self.news, self.head = OtherSides(self.model), _News(theme), _Head(self.model)
        self.head.setFixedHeight(px(_HEAD))
        self.timeline.setFixedHeight(px(_TIMELINE))
        self.timeline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.party.setFixedWidth(px(_PARTY))
        self.party.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.others.setFixedWidth(px(_OTHERS))
        self.news.setMinimumHeight(px(_LINE) * _LINES + px(10))
        self._countdown = Countdown()
        self.dial = Dial(theme, self._countdown)
        self.dial.setFixedSize(px(_TIMELINE), px(_TIMELINE))
        top = row(self.timeline, self.dial, spacing=px(_GAP))
        centre = column(self.map, self.news, spacing=px(_GAP))
        centre.setStretch(0, 1)
        middle = row(self.party, centre, self.others, spacing=px(_GAP))
        layout = column(self.head, top, middle, margin=px(_GAP), spacing=px(_GAP))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def present(self, scene: Scene) -> None:
        for model, view in ((self.model, scene.whole), (self._party, scene.party)):
            session = passive_session(view, scene.images)
            if view.id == model.state.id and view.game == model.rules.id:
                model.replace_session(session)
            else:
                model.load(session)
        self.map.setVisible(bool(scene.view.zones))
        self.news.put(scene.news)
        if now := next((rect for lane, rect in self.timeline.lanes if lane.when == "now"), None):
            self.timeline.horizontalScrollBar().setValue(now.left() - self.timeline.width() // 5)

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
