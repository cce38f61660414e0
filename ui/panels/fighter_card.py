"""How a fighter looks where there is no map: as a card, a lower row, one line, or as a bare token."""

from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from tracker.engine.names import caseless
from tracker.engine.state import Fighter
from tracker.engine.views import Badge, Bar, Status
from tracker.language import _
from tracker.wording.abbreviations import abbreviations
from tracker.wording.conditions import Mark
from ui.model import Model
from ui.panels.marks import COLOURS, draw_squeezed, line_width
from ui.panels.tokens import Halo, TokenStyle, token, token_style
from ui.widgets.painting import RIGHT, badge_width, blank, draw_badge, draw_bar, draw_pips, rounded, write
from ui.widgets.theme import Theme

Shape = Literal["card", "row", "line", "token"]
TOKEN = 40  # the size of a bare token
_HEADS: dict[Shape, int] = {"card": 39, "row": 31, "line": 21}  # the height above the pills
_INDENTS: dict[Shape, int] = {"card": 40, "row": 31, "line": 22}  # where the name begins
_BARS: dict[Shape, tuple[int, int]] = {"card": (23, 11), "row": (19, 9), "line": (17, 3)}  # top and height
_MARGIN, _PILLS, _NAME = 5, 17, 12


class Look(NamedTuple):
    """All that a fighter's card shows, but for what follows the mouse."""

    name: str
    style: TokenStyle
    status: Status
    pills: tuple[Badge | Mark, ...]
    faded: bool


def look_of(model: Model, fighter: Fighter) -> Look:
    status, marks = model.status(fighter), model.marks(fighter)
    marked = {caseless(mark.name) for mark in marks if mark.kind == "outside"}
    badges = [Badge(text) for text, holds in ((_("fled"), fighter.fled), (_("hidden"), fighter.hidden)) if holds]
    badges += [badge for badge in status.badges if caseless(badge.text) not in marked]
    faded = fighter.fled or status.standing == "dead"
    return Look(fighter.name, token_style(model, fighter, ring=False), status, (*badges, *marks), faded)


@lru_cache(maxsize=2048)
def width_for(look: Look, shape: Shape, theme: Theme) -> int:
    """Return the width at which the name is whole."""
    if shape == "token":
        return theme.px(TOKEN)
    name = theme.metrics(_NAME, True).horizontalAdvance(look.name)
    figure = theme.metrics(11).horizontalAdvance(look.status.figure) + theme.px(6)
    pips = theme.px(11) * min(look.status.pips[1], 6) + theme.px(6) if look.status.pips else 0
    least_bar = theme.px(60) if look.status.bar.segments else 0
    words = max(name + pips, figure + least_bar) if shape == "card" else name + figure
    return words + theme.px(_INDENTS[shape]) + theme.px(_MARGIN) + 1


@lru_cache(maxsize=2048)
def height_for(look: Look, shape: Shape, theme: Theme, width: int) -> int:
    if shape == "token":
        return theme.px(TOKEN)
    boxes = _pill_boxes(look, shape, theme, width)
    return boxes[-1].bottom() + theme.px(3) if boxes else theme.px(_HEADS[shape])


def bar_box(shape: Shape, theme: Theme, width: int) -> QRect:
    """Return where a card has its bar, with the figure beside it."""
    px = theme.px
    if shape == "token":
        return QRect(0, 0, width, px(TOKEN))
    top, height = _BARS[shape]
    return QRect(px(_INDENTS[shape]), px(top), width - px(_INDENTS[shape]) - px(_MARGIN), px(height))


@lru_cache(maxsize=256)
def render(
    look: Look, shape: Shape, halo: Halo, preview: Bar | None, theme: Theme, size: tuple[int, int], ratio: float
) -> QPixmap:
    px = theme.px
    width, height = size
    if shape == "token":
        return token(_token_style(look, halo), theme, px(TOKEN), ratio)
    pixmap = blank(width, height, ratio)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_ground(painter, theme, QRect(0, 0, width, height), halo)
    painter.setOpacity(0.5 if look.faded or halo == "faded" else 1)
    side = px(_INDENTS[shape] - (8 if shape == "card" else 5))
    corner = (px(_HEADS[shape]) - side) // 2
    painter.drawPixmap(corner, corner, token(look.style, theme, side, ratio))
    _draw_words(painter, theme, bar_box(shape, theme, width), look, shape, preview)
    for pill, box in zip(look.pills, _pill_boxes(look, shape, theme, width), strict=True):
        if isinstance(pill, Badge):
            draw_badge(painter, theme, box, pill)
        else:
            draw_squeezed(painter, theme, box, [pill])
    painter.end()
    return pixmap


def _token_style(look: Look, halo: Halo) -> TokenStyle:
    """Return the look of a bare token, which carries the health and the conditions itself."""
    marks = [pill for pill in look.pills if isinstance(pill, Mark)]
    signs = abbreviations(frozenset(mark.name for mark in marks))
    return look.style._replace(
        health=round(look.status.health, 2) if look.status.bar.segments else None,
        halo=halo or look.style.halo,
        signs=tuple((signs[mark.name], COLOURS[mark.kind]) for mark in marks),
    )


def _draw_ground(painter: QPainter, theme: Theme, box: QRect, halo: Halo) -> None:
    pens = {
        "selected": QPen(theme.colour("dim"), 1.5),
        "reach": QPen(theme.colour("accent"), 1, Qt.PenStyle.DotLine),
        "target": QPen(theme.colour("accent"), 2),
    }
    fill = "raised" if halo in ("selected", "target") else "zone"
    rounded(painter, box, theme.colour(fill), theme.px(6), pens.get(halo))


def _draw_words(painter: QPainter, theme: Theme, bar: QRect, look: Look, shape: Shape, preview: Bar | None) -> None:
    """Draw the name, the pips, the figure and the bar. Without a bar, the figure is a word for the health."""
    px, status = theme.px, look.status
    figure, colour = (preview.text, "accent") if preview else (status.figure, "text")
    if not status.bar.segments:
        colour = "dim" if status.standing == "up" else "bad"
    top = QRect(bar.left(), px(3 if shape == "card" else 1), bar.width(), px(17))
    if shape != "card" and not status.bar.segments:
        top.moveTop((px(_HEADS[shape]) - top.height()) // 2)
    beside_bar = bar.adjusted(0, -px(3), 0, px(3))
    if shape != "card":
        top.setRight(top.right() - write(painter, theme, top, figure, colour, 11, align=RIGHT) - px(4))
    elif status.bar.segments:
        bar.setRight(bar.right() - write(painter, theme, beside_bar, figure, colour, 11, align=RIGHT) - px(6))
    else:
        write(painter, theme, beside_bar, figure, colour, 11)
    top.setLeft(top.left() + write(painter, theme, top, look.name, size=_NAME, bold=True) + px(5))
    if status.pips and top.width() >= px(11) * min(status.pips[1], 6):
        draw_pips(painter, theme, top, *status.pips)
    if bar.width() > 0:
        draw_bar(painter, theme, bar, preview or status.bar)


def _pill_boxes(look: Look, shape: Shape, theme: Theme, width: int) -> list[QRect]:
    """Return a box for each state and condition, in as many lines as they need."""
    left, right = theme.px(_MARGIN), width - theme.px(_MARGIN)
    x, y = left, theme.px(_HEADS[shape] - (1 if shape == "card" else 0))
    boxes = []
    for pill in look.pills:
        wanted = badge_width(theme, pill) + theme.px(3) if isinstance(pill, Badge) else line_width(theme, [pill])
        needed = min(wanted, right - left)
        if x + needed > right:
            x, y = left, y + theme.px(_PILLS)
        boxes.append(QRect(x, y, needed, theme.px(_PILLS - 2)))
        x += needed
    return boxes
