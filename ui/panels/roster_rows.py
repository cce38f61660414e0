"""How the roster's rows for a side and a fighter look. A row is plain data that can measure and draw itself."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from tracker.engine.views import Badge, Bar, Status
from tracker.wording.conditions import Mark
from ui.panels.marks import draw_wrapped, wrapped_height
from ui.panels.tokens import TokenStyle, token
from ui.widgets.painting import RIGHT, badge_width, draw_badge, draw_bar, draw_pips, rounded, write
from ui.widgets.theme import Theme

PLUS = 24  # the width of the "add a fighter" sign at the end of a side's heading
HEIGHT, SIDE_HEIGHT = 45, 19  # of a fighter's row without conditions, and of a side's heading
_DEAD_HEIGHT = 22
_INDENT, _MARGIN, _MARKS_TOP = 41, 6, 42

Aim = Literal["", "reach", "target"]


class SideRow(NamedTuple):
    name: str
    side: int
    note: str

    def height(self, theme: Theme, width: int) -> int:
        return theme.px(SIDE_HEIGHT)

    def draw(self, painter: QPainter, theme: Theme, rect: QRect) -> None:
        line = rect.adjusted(6, 2, -6, 0)
        write(painter, theme, line, "+", "dim", 14, bold=True, align=RIGHT)
        line.setRight(line.right() - theme.px(PLUS - 6))
        taken = write(painter, theme, line, self.note, "dim", 10, align=RIGHT)
        colour = theme.side_colour(self.side)
        write(painter, theme, line.adjusted(0, 0, -taken - 6, 0), self.name.upper(), colour, 10, bold=True)


class FighterRow(NamedTuple):
    """The name has the first claim on the top line. Pips then go beside the bar, and badges under it."""

    name: str
    style: TokenStyle
    status: Status
    badges: tuple[Badge, ...]
    marks: tuple[Mark, ...]
    fled: bool
    selected: bool = False
    aim: Aim = ""
    preview: Bar | None = None

    def height(self, theme: Theme, width: int) -> int:
        if self.status.standing == "dead":
            return theme.px(_DEAD_HEIGHT)
        if not (self.badges or self.marks):
            return theme.px(HEIGHT)
        room = _beside_the_token(theme, width)
        below = self._below(self._caption(theme, room))
        return theme.px(HEIGHT) + wrapped_height(below, theme, room)

    def bar_box(self, theme: Theme, rect: QRect) -> QRect:
        px = theme.px
        room = _beside_the_token(theme, rect.width())
        if self.status.standing == "dead":
            return QRect(rect.left() + px(_INDENT), rect.top() + px(4), room, px(13))
        pips = 0 if self._caption(theme, room).pips else _pips_width(theme, self.status.pips)
        return QRect(rect.left() + px(_INDENT), rect.top() + px(25), room - pips, px(13))

    def draw(self, painter: QPainter, theme: Theme, rect: QRect) -> None:
        px = theme.px
        dead = self.status.standing == "dead"
        draw_frame(painter, theme, rect.adjusted(0, 1, 0, -1), self.selected, self.aim)
        size = px(18 if dead else 30)
        picture = token(self.style, theme, size, painter.device().devicePixelRatioF())
        painter.drawPixmap(px(19) - size // 2, (px(_DEAD_HEIGHT if dead else HEIGHT) - size) // 2, picture)
        painter.setOpacity(0.6 if dead or self.fled else 1)
        line = QRect(px(_INDENT), px(2 if dead else 4), _beside_the_token(theme, rect.width()), px(18))
        if dead:
            line.setLeft(line.left() + write(painter, theme, line, self.name, size=11) + px(5))
            _draw_badges(painter, theme, line, self.badges)
            return
        caption = self._caption(theme, line.width())
        below = self._below(caption)
        draw_wrapped(painter, theme, QRect(line.left(), px(_MARKS_TOP), line.width(), rect.height()), below)
        bar = self.bar_box(theme, rect)
        draw_bar(painter, theme, bar, self.preview or self.status.bar)
        if self.status.pips and not caption.pips:
            draw_pips(painter, theme, QRect(bar.right() + px(4), bar.top(), line.width(), px(12)), *self.status.pips)
        self._draw_caption(painter, theme, line, caption)

    def _below(self, caption: "_Caption") -> tuple[Badge | Mark, ...]:
        return (*self.badges[caption.badges :], *self.marks)

    def _caption(self, theme: Theme, width: int) -> "_Caption":
        return _fit_caption(theme, width, self.name, self.status.figure, self.status.pips, self.badges)

    def _draw_caption(self, painter: QPainter, theme: Theme, line: QRect, caption: "_Caption") -> None:
        px, pips = theme.px, self.status.pips
        figure, colour = (self.preview.text, "accent") if self.preview else (self.status.figure, "text")
        taken = write(painter, theme, line, figure, colour, bold=bool(self.preview), align=RIGHT)
        line.setRight(line.right() - taken - px(4))
        line.setLeft(line.left() + write(painter, theme, line, self.name, size=caption.size, bold=True) + px(4))
        if pips and caption.pips and _pips_width(theme, pips) <= line.width() + px(4):
            draw_pips(painter, theme, line, *pips)
            line.setLeft(line.left() + _pips_width(theme, pips))
        _draw_badges(painter, theme, line, self.badges[: caption.badges])


class _Caption(NamedTuple):
    size: float  # of the name
    pips: bool  # they fit beside it
    badges: int  # how many fit


def draw_frame(painter: QPainter, theme: Theme, frame: QRect, selected: bool, aim: Aim) -> None:
    """Draw the ground of a fighter that is selected, within reach, or aimed at."""
    if selected:
        rounded(painter, frame, theme.colour("raised"), 6, QPen(theme.colour("line"), 1))
    if aim == "target":
        rounded(painter, frame, theme.colour("accent", 30), 6, QPen(theme.colour("accent"), 2))
    elif aim:
        rounded(painter, frame, theme.colour("accent", 18), 6, QPen(theme.colour("accent"), 1, Qt.PenStyle.DotLine))


def _beside_the_token(theme: Theme, width: int) -> int:
    return max(1, width - theme.px(_INDENT + _MARGIN))


def _pips_width(theme: Theme, pips: tuple[int, int] | None) -> int:
    if pips is None:
        return 0
    if pips[1] > 6:
        return theme.metrics(11).horizontalAdvance(f"●{pips[1]}/{pips[1]}") + theme.px(3)
    return theme.px(11) * pips[1] + theme.px(2)


@lru_cache(maxsize=1024)
def _fit_caption(
    theme: Theme, width: int, name: str, figure: str, pips: tuple[int, int] | None, badges: tuple[Badge, ...]
) -> _Caption:
    room = width - theme.metrics().horizontalAdvance(figure) - theme.px(4)
    size = next((size for size in (12, 11) if theme.metrics(size, True).horizontalAdvance(name) <= room), 10)
    room -= theme.metrics(size, True).horizontalAdvance(name) + theme.px(4)
    pips_fit = _pips_width(theme, pips) <= room + theme.px(4)
    if pips_fit:
        room -= _pips_width(theme, pips)
    count = 0
    for badge in badges:
        if badge_width(theme, badge) > room:
            break
        room -= badge_width(theme, badge) + theme.px(3)
        count += 1
    return _Caption(size, pips_fit, count)


def _draw_badges(painter: QPainter, theme: Theme, line: QRect, badges: tuple[Badge, ...]) -> None:
    """Draw the badges that fit whole."""
    for badge in badges:
        if badge_width(theme, badge) <= line.width():
            line.setLeft(line.left() + draw_badge(painter, theme, line, badge) + theme.px(3))
