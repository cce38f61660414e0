"""How a card looks, in the hand and in an editor."""

import re
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.engine.views import Offer
from tracker.language import _
from tracker.wording.signs import sign_colour
from ui.widgets.keys import with_key_names
from ui.widgets.painting import CENTRE, RIGHT, draw_pips, rounded, striped, write
from ui.widgets.signs import draw_sign
from ui.widgets.theme import Theme

CARD_SIZE = QSize(116, 120)
TILE_SIZE = QSize(100, 48)  # a card's small face, in a long hand
_SMALL_KIND = 9  # the size of a phase's name on a narrow card


def draw_card(
    painter: QPainter, theme: Theme, rect: QRect, offer: Offer, stripe: QColor, why_not: str = "", key: str = ""
) -> None:
    """Draw a card. One that cannot be played is dimmed, and shows `why_not` in place of its note."""
    px = theme.px
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(0.55 if why_not or offer.refusal else 1)
    striped(painter, rect, QRect(rect.left(), rect.top(), rect.width(), 3), theme.colour("raised"), stripe, 6)
    inner = rect.adjusted(px(6), px(8), -px(5), -px(5))
    top = inner.top() + _draw_paragraph(painter, theme, inner, offer.title, "text", 11, bold=True, lines=2)
    line = QRect(inner.left(), top + px(2), inner.width(), px(15))
    below = QRect(inner.left(), line.bottom() + px(2), inner.width() + px(3), inner.bottom() - line.bottom())
    foot = QRect(below.left(), below.bottom() - px(26), below.width(), px(27))
    reason_height = len(_wrap(theme, why_not, 10, below.width())) * theme.metrics(10).height()
    if reason_height <= below.height():
        pips = draw_pips(painter, theme, line, offer.cost, offer.cost) + px(2) if offer.cost else 0
        beside = line.adjusted(pips, 0, px(3), 0)
        fits = theme.metrics(10.5).horizontalAdvance(offer.kind) <= beside.width()
        write(painter, theme, beside, offer.kind, "dim", 10.5 if fits else _SMALL_KIND)
    # A short card gives up the second line of its note first.
    foot.setTop(max(foot.top(), below.top() + px(19)))
    figure = QRect(inner.left(), foot.top() - px(22), inner.width(), px(22))
    if reason_height <= foot.height() and below.height() >= px(19):
        room = figure.adjusted(0, 0, -_draw_key(painter, theme, figure.adjusted(0, 1, 2, 1), key), 0)
        if theme.metrics(11, True).horizontalAdvance(offer.figure) + px(16) <= room.width():
            room.setLeft(room.left() + draw_sign(painter, theme, room, offer.sign, 13))
        fitting = (
            size for size in (17, 14) if theme.metrics(size, True).horizontalAdvance(offer.figure) <= room.width()
        )
        write(painter, theme, room, offer.figure, size=next(fitting, 11), bold=True)
    painter.setOpacity(1)
    if why_not:
        foot.setTop(max(line.top(), min(foot.top(), foot.bottom() + 1 - reason_height)))
        _draw_paragraph(painter, theme, foot, why_not, "warn", 10)
    elif foot.height() >= px(12):
        _draw_paragraph(painter, theme, foot, offer.note, "dim", 10.5)


def draw_tile(painter: QPainter, theme: Theme, rect: QRect, offer: Offer, why_not: str = "", key: str = "") -> None:
    """Draw a card's small face: its name on top, and its sign, figure, cost and phase at the foot.

    A line that the name leaves free has the phase in words. `why_not` takes that line and, if need be, the foot.
    """
    px = theme.px
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(0.55 if why_not or offer.refusal else 1)
    edge = QRect(rect.left(), rect.top(), 3, rect.height())
    striped(painter, rect, edge, theme.colour("raised"), theme.colour(sign_colour(offer.sign)), 5)
    inner = rect.adjusted(px(6), px(2), -px(3), -px(2))
    foot = QRect(inner.left(), inner.bottom() - px(15) + 1, inner.width(), px(15))
    head = inner.adjusted(0, 0, 0, -foot.height())
    pitch = min(px(14), max(px(12), head.height() // 2))
    count = max(1, head.height() // pitch)
    lines = [QRect(head.left(), head.top() + pitch * n, head.width(), pitch) for n in range(count)]
    # The key is at the end of the second line, which the name needs least.
    keyed = lines[:2][-1]
    keyed.setRight(keyed.right() - _draw_key(painter, theme, keyed, key))
    size, rows = _fit_title(theme, offer.title, tuple(line.width() for line in lines[:2]))
    for line, text in zip(lines, rows, strict=False):
        write(painter, theme, line.adjusted(0, -2, 0, 2), text, size=size, bold=True)
    free = [line.adjusted(0, -1, 0, 1) for line in lines[len(rows) :]]
    if _fits(theme, why_not, free):
        _draw_foot(painter, theme, foot, offer)
    elif not why_not or _fits(theme, why_not, [foot]):
        for line, text in zip(free, (offer.kind, offer.note), strict=False):
            fits = theme.metrics(10).horizontalAdvance(text) <= line.width()
            write(painter, theme, line, text, "dim", 10 if fits else _SMALL_KIND)
        if not why_not:
            _draw_foot(painter, theme, foot, offer._replace(price="") if free else offer)
        free = [foot]
    else:
        free = _lines_down_to(theme, free[0], foot) if free else [foot]
    painter.setOpacity(1)
    for line, text in zip(free, _flow(theme, why_not, _SMALL_KIND, [line.width() for line in free]), strict=False):
        write(painter, theme, line, text, "warn", _SMALL_KIND)


def narrowest(theme: Theme, offer: Offer) -> int:
    """Return the card width below which a word of the title, the phase or the figure would be cut."""
    words = max((theme.metrics(9.5, True).horizontalAdvance(word) for word in offer.title.split()), default=0)
    figure = theme.metrics(11, True).horizontalAdvance(offer.figure) + theme.px(17)
    kind = theme.metrics(_SMALL_KIND).horizontalAdvance(offer.kind) + theme.px(11) * min(offer.cost, 6)
    return min(theme.px(CARD_SIZE.width()), max(theme.px(78), max(words, figure, kind) + theme.px(12)))


def draw_slot(painter: QPainter, theme: Theme, rect: QRect, offer: Offer | None, key: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if offer is None:
        rounded(painter, rect, None, 5, QPen(theme.colour("line"), 1, Qt.PenStyle.DashLine))
        write(painter, theme, rect.adjusted(theme.px(6), 0, 0, 0), _("empty slot"), "link", 10)
        return
    rounded(painter, rect, theme.colour("raised"), 5, QPen(theme.colour("line"), 1))
    inner = rect.adjusted(theme.px(6), 0, -theme.px(3), 0)
    height = theme.px(12)
    is_cut = theme.metrics(9).horizontalAdvance(offer.title) > inner.width() - _key_width(theme, key)
    if is_cut and " " not in offer.title and rect.height() >= 2 * height:
        # One long word takes a line of its own, above the key.
        inner.setHeight(inner.height() // 2)
        _draw_key(painter, theme, inner.translated(0, inner.height() - 1), key)
        inner.translate(0, theme.px(2))
    else:
        inner.setRight(inner.right() - _draw_key(painter, theme, inner, key))
    size, rows = _fit_title(theme, offer.title, (inner.width(),) * min(2, max(1, inner.height() // height)), False)
    top = inner.center().y() - height * len(rows) // 2
    for index, text in enumerate(rows):
        line = QRect(inner.left(), top + index * height - 1, inner.width(), height + 4)
        write(painter, theme, line, text, "dim" if offer.refusal else "text", size)


class CardFace(QWidget):
    """A card for display only."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.offer: Offer | None = None
        self.setFixedSize(CARD_SIZE * theme.scale)

    def show_offer(self, offer: Offer | None) -> None:
        self.offer = offer
        self.setAccessibleName(offer.title if offer else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.offer:
            draw_card(QPainter(self), self._theme, self.rect(), self.offer, self._theme.side_fill(0))


def _key_text(key: str) -> tuple[str, int]:
    """Return what a key cap says, and at what size."""
    text = with_key_names(key).replace("Shift+", "Sh+")
    return text, 9 if len(text) == 1 else 8


def _key_width(theme: Theme, key: str) -> int:
    """Return the width of a key cap, with a gap."""
    text, size = _key_text(key)
    return max(theme.px(13), theme.metrics(size).horizontalAdvance(text) + theme.px(4)) + theme.px(2) if key else 0


def _draw_key(painter: QPainter, theme: Theme, room: QRect, key: str) -> int:
    """Draw a key cap at the right of `room`, and return its width with a gap."""
    if not key:
        return 0
    px = theme.px
    text, size = _key_text(key)
    cap = QRect(0, 0, _key_width(theme, key) - px(2), px(13))
    cap.moveCenter(room.center())
    cap.moveRight(room.right())
    rounded(painter, cap, None, 3, QPen(theme.colour("link"), 1))
    write(painter, theme, cap, text, "dim", size, align=CENTRE)
    return cap.width() + px(2)


def _fits(theme: Theme, reason: str, lines: list[QRect]) -> bool:
    widths = [line.width() for line in lines]
    advance = theme.metrics(_SMALL_KIND).horizontalAdvance
    rows = _flow(theme, reason, _SMALL_KIND, widths) if lines else []
    return bool(rows) and all(advance(row) <= width for row, width in zip(rows, widths, strict=False))


def _lines_down_to(theme: Theme, first: QRect, foot: QRect) -> list[QRect]:
    """Return as many close lines as there is room for, from the first one to a tile's foot."""
    pitch = theme.px(12)
    count = max(2, (foot.bottom() - first.top()) // pitch)
    return [
        first,
        *(QRect(foot.left(), first.top() + pitch * n, foot.width(), first.height()) for n in range(1, count)),
    ]


def _draw_foot(painter: QPainter, theme: Theme, foot: QRect, offer: Offer) -> None:
    """Draw a tile's last line: from the right the phase and the cost, and in what is left the sign and the figure."""
    px = theme.px
    room = QRect(foot)
    if offer.pace:
        room.setRight(room.right() - px(11))
        draw_sign(painter, theme, foot.adjusted(room.width(), 0, 0, 0), offer.pace, 11)
    if offer.price:
        room.setRight(room.right() - write(painter, theme, room, offer.price, "accent", 9, align=RIGHT) - px(2))
    elif offer.cost > 2:
        room.setRight(room.right() - write(painter, theme, room, str(offer.cost), "accent", 10, True, RIGHT) - px(10))
        draw_pips(painter, theme, foot.adjusted(room.width(), 0, 0, 0), 1, 1)
    elif offer.cost:
        room.setRight(room.right() - px(11) * offer.cost)
        draw_pips(painter, theme, foot.adjusted(room.width() + 1, 0, 0, 0), offer.cost, offer.cost)
    room.setLeft(room.left() + draw_sign(painter, theme, room, offer.sign, 12))
    if offer.figure == offer.title:
        if theme.metrics(9).horizontalAdvance(offer.note) <= room.width():
            write(painter, theme, room, offer.note, "dim", 9)
    elif theme.metrics(11, True).horizontalAdvance(offer.figure) <= room.width():
        write(painter, theme, room, offer.figure, size=11, bold=True)
    else:
        write(painter, theme, room, offer.figure, size=9)


@lru_cache(maxsize=512)
def _fit_title(theme: Theme, title: str, widths: tuple[int, ...], bold: bool = True) -> tuple[float, list[str]]:
    """Return the largest size at which a title fits lines of these widths, and its lines."""
    for size in (11, 10, 9):
        rows = _flow(theme, title, size, list(widths), bold)
        advance = theme.metrics(size, bold).horizontalAdvance
        if all(advance(row) <= width for row, width in zip(rows, widths, strict=False)):
            break
    return size, rows


def _flow(theme: Theme, text: str, size: float, widths: list[int], bold: bool = False) -> list[str]:
    """Break a text, at spaces and hyphens, into lines of these widths. The last line takes all that is left."""
    rows: list[str] = []
    for word in re.findall(r"[^\s-]*-|\S+ ?", " ".join(text.split())):
        joined = rows[-1] + word if rows else ""
        if rows and (
            len(rows) == len(widths)
            or theme.metrics(size, bold).horizontalAdvance(joined.rstrip()) <= widths[len(rows) - 1]
        ):
            rows[-1] = joined
        else:
            rows.append(word)
    return [row.strip() for row in rows]


def _draw_paragraph(
    painter: QPainter,
    theme: Theme,
    room: QRect,
    text: str,
    colour: str,
    size: float,
    bold: bool = False,
    lines: int = 9,
) -> int:
    """Draw wrapped text, shortening its last line if need be, and return its height."""
    metrics = theme.metrics(size, bold)
    limit = max(1, min(lines, room.height() // metrics.height()))
    rows = _wrap(theme, text, size, room.width(), bold)
    if len(rows) > limit:
        rows[limit - 1 :] = [" ".join(rows[limit - 1 :])]
    height = len(rows) * metrics.height()
    for index, row in enumerate(rows):
        fits = metrics.horizontalAdvance(row) <= room.width()
        rect = QRect(room.left(), room.top() + index * metrics.height(), room.width(), metrics.height())
        write(painter, theme, rect, row, colour, size if fits else size - 1.5, bold)
    return height


def _wrap(theme: Theme, text: str, size: float, width: int, bold: bool = False) -> list[str]:
    rows: list[str] = []
    for word in text.split():
        if rows and theme.metrics(size, bold).horizontalAdvance(f"{rows[-1]} {word}") <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows
