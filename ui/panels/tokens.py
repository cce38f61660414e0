"""A fighter's token: initials or a portrait, in its side's colour and shape, with a ring of health."""

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from tracker.engine.state import Fighter
from tracker.language import _
from ui.model import Model
from ui.widgets.painting import CENTRE, blank, rounded, write
from ui.widgets.pictures import drawing
from ui.widgets.theme import Theme

Halo = Literal["", "selected", "reach", "target", "faded"]
_SIGN_TEXT = 9  # in pixels: the least that can be read
_SMALLEST_SIGNED = 28  # a smaller token has only a dot for its conditions
_SMALLEST_COUNTED = 40  # a smaller one has a dot for those that are left out


class TokenStyle(NamedTuple):
    initials: str
    side: int
    standing: str
    health: float | None  # None for no ring
    hidden: bool
    halo: Halo
    portrait: bytes
    signs: tuple[tuple[str, str], ...] = ()  # an abbreviation and a colour for each condition


def initials(name: str) -> str:
    """Return the letters on a token: `Bo` for Bolt, `C12` for Cutter 12."""
    if numbered := re.fullmatch(r"\W*(\w).*?(\d{1,3})", name):
        return numbered[1].upper() + numbered[2]
    words: list[str] = re.findall(r"\w+", name) or [name or "?"]
    return (words[0][0] + words[1][0]).upper() if len(words) > 1 else words[0][:2].capitalize()


def token_style(model: Model, fighter: Fighter, ring: bool = True, halo: Halo = "") -> TokenStyle:
    status = model.status(fighter)
    return TokenStyle(
        initials(fighter.name),
        model.side_index(fighter.side),
        status.standing,
        round(status.health, 2) if ring and status.bar.segments else None,
        fighter.hidden,
        halo or ("faded" if fighter.fled else ""),
        model.session.images.get(fighter.portrait, b""),
    )


def halo_of(model: Model, id_: str) -> Halo:
    """Return how a fighter is marked by the selection, and by the card being aimed."""
    aiming = model.aiming
    affected = aiming.preview and id_ in aiming.preview.bars and aiming.draft and id_ != aiming.draft.who
    if id_ == aiming.target or affected or id_ in aiming.ticked:
        return "target"
    if id_ in aiming.reach.fighters:
        return "reach"
    if id_ in model.selection:
        return "selected"
    return "faded" if aiming.draft else ""


def describe_fighter(model: Model, fighter: Fighter) -> str:
    """Return in words all that a token or a roster row shows."""
    status = model.status(fighter)
    facts = [model.state.name_of(fighter.side), status.bar.text, status.word, status.figure]
    if status.pips:
        facts.append(_("AP {left} of {total}").format(left=status.pips[0], total=status.pips[1]))
    facts += [badge.text for badge in status.badges] + [mark.text for mark in model.marks(fighter)]
    if fighter.place:
        facts.append(model.state.place_name(fighter.place))
    return f"{fighter.name}: {', '.join(dict.fromkeys(filter(None, facts)))}"


@lru_cache(maxsize=16)
def picture(image: bytes) -> QPixmap:
    """Decode an image file's bytes."""
    pixmap = QPixmap()
    pixmap.loadFromData(image)
    return pixmap


@lru_cache(maxsize=600)
def token(style: TokenStyle, theme: Theme, size: int, ratio: float) -> QPixmap:
    """Render a token `size` pixels wide. `ratio` is the device pixel ratio."""
    pixmap = blank(size, size, ratio)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if style.halo == "faded":
        painter.setOpacity(0.35)
    elif style.standing == "dead":
        painter.setOpacity(0.6)
    if style.health is not None:
        painter.drawPixmap(0, 0, _rings(style.health, style.halo, theme, size, ratio))
    bare = style._replace(health=None, halo="", signs=())
    painter.drawPixmap(0, 0, _face(bare, theme, size, ratio, ringed=style.health is not None))
    if style.signs:
        _draw_signs(painter, theme, style.signs, size)
    painter.end()
    return pixmap


@lru_cache(maxsize=600)
def _face(style: TokenStyle, theme: Theme, size: int, ratio: float, ringed: bool) -> QPixmap:
    """Render the part of a token that a blow leaves as it was."""
    pixmap = blank(size, size, ratio)
    painter = QPainter(pixmap)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    _centre_on(painter, size)
    if not ringed:
        painter.scale(1.45, 1.45)
    _draw_face(painter, theme, style)
    painter.end()
    return pixmap


@lru_cache(maxsize=256)
def _rings(health: float, halo: Halo, theme: Theme, size: int, ratio: float) -> QPixmap:
    """Render the ring of health and the halo, which many tokens share."""
    with drawing(size, size, ratio) as (pixmap, painter):
        _centre_on(painter, size)
        _draw_rings(painter, theme, halo, health)
    return pixmap


def _centre_on(painter: QPainter, size: int) -> None:
    """Make a token's box run from -50 to 50."""
    painter.translate(size / 2, size / 2)
    painter.scale(size / 100, size / 100)


def _draw_signs(painter: QPainter, theme: Theme, signs: tuple[tuple[str, str], ...], size: int) -> None:
    """Draw conditions along a token's foot: as many as can be read. A corner counts them if some are left out."""
    theme = Theme(theme.dark, max(1, size / 54))
    height, padding = theme.px(_SIGN_TEXT + 3), theme.px(5)
    widths = [min(size, theme.metrics(_SIGN_TEXT, True).horizontalAdvance(text) + padding) for text, _colour in signs]
    while widths and (sum(widths) > size or size < _SMALLEST_SIGNED):
        widths.pop()
    x = (size - sum(widths)) // 2
    pills = []
    for (text, colour), width in zip(signs, widths, strict=False):
        pills.append((QRect(x, size - height, width, height), text, colour))
        x += width
    more = len(signs) - len(widths)
    if more and size < _SMALLEST_COUNTED:
        dot = QRectF(size * 0.7, 0, size * 0.3, size * 0.3)
        rounded(painter, dot, theme.colour("text"), dot.width() / 2, QPen(theme.colour("field"), 1))
    elif more:
        width = theme.metrics(_SIGN_TEXT, True).horizontalAdvance(f"+{more}") + theme.px(3)
        pills.append((QRect(size - width, 0, width, height), f"+{more}", "text"))
    for box, text, colour in pills:
        rounded(painter, box, theme.colour("field"), height / 3, QPen(theme.colour(colour, 130), 1))
        write(painter, theme, box, text, colour, _SIGN_TEXT, bold=True, align=CENTRE)


def _draw_rings(painter: QPainter, theme: Theme, halo: Halo, health: float) -> None:
    ring = QRectF(-38.5, -38.5, 77, 77)
    painter.setBrush(theme.colour("zone"))
    painter.setPen(QPen(theme.colour("empty"), 7))
    painter.drawEllipse(ring)
    painter.setPen(QPen(theme.colour("health"), 7, c=Qt.PenCapStyle.FlatCap))
    painter.drawArc(ring, 90 * 16, -round(health * 360 * 16))
    halos = {"selected": ("text", 4), "reach": ("accent", 3), "target": ("accent", 6)}
    if halo in halos:
        colour, width = halos[halo]
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(
            QPen(theme.colour(colour), width, Qt.PenStyle.DotLine if halo == "reach" else Qt.PenStyle.SolidLine)
        )
        painter.drawEllipse(QPointF(), 46.5, 46.5)


def _draw_face(painter: QPainter, theme: Theme, style: TokenStyle) -> None:
    shape = _shape(style.side)
    colour = theme.side_fill(style.side) if style.standing == "up" else theme.colour("fallen")
    painter.fillPath(shape, colour)
    portrait = picture(style.portrait) if style.portrait else None
    box = QRectF(-33, -33, 66, 66)
    if portrait and not portrait.isNull():
        side = min(portrait.width(), portrait.height())
        painter.save()
        painter.setClipPath(shape)
        painter.setOpacity(painter.opacity() * (1 if style.standing == "up" else 0.45))
        painter.drawPixmap(box, portrait, QRectF((portrait.width() - side) / 2, 0, side, side))
        if style.initials[-1].isdigit():
            box = QRectF(-33, 6, 66, 27)
            painter.fillRect(box, colour)
        painter.restore()
        painter.strokePath(shape, QPen(colour, 4))
    if not portrait or portrait.isNull() or style.initials[-1].isdigit():
        painter.setFont(Theme().font(28 if len(style.initials) < 3 else 22, bold=True))
        painter.setPen(theme.colour("ink"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, style.initials)
    if style.standing == "dead":
        painter.setPen(QPen(theme.colour("bad"), 5))
        painter.drawLine(-24, 24, 24, -24)
    if style.hidden:
        painter.strokePath(shape, QPen(theme.colour("panel"), 6, Qt.PenStyle.DotLine))


def _shape(side: int) -> QPainterPath:
    """Return a side's outline: a circle, a rounded square, a hexagon, a diamond, a pentagon, then round again."""
    path = QPainterPath()
    if side % 5 == 0:
        path.addEllipse(QPointF(), 31.5, 31.5)
    elif side % 5 == 1:
        path.addRoundedRect(QRectF(-28, -28, 56, 56), 15, 15)
    else:
        count, radius = {2: (6, 33), 3: (4, 35), 4: (5, 34)}[side % 5]
        corners = (math.tau / count * index for index in range(count + 1))
        path.addPolygon(QPolygonF([QPointF(radius * math.cos(angle), radius * math.sin(angle)) for angle in corners]))
    return path
