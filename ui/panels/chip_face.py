"""How a chip looks. It is drawn once, and reused until something on it changes."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from ui.widgets.painting import blank, rounded, shorten, striped, write
from ui.widgets.theme import Theme

TWO_LINES = 27  # the height of a chip that has its target on a second line
_SIZE = 11
_LEFT, _RIGHT, _SPACE, _PHONE = 7, 4, 5, 10
_NAMES_SHARE = 1.4  # short of room, a name may be this many times as wide as the card's title


class Face(NamedTuple):
    name: str
    text: str
    side: int
    signs: str = ""  # for a warning and a ruling
    fizzled: bool = False
    warned: bool = False
    authored: bool = False  # a player declared it
    selected: bool = False


@lru_cache(maxsize=4096)
def full_width(face: Face, theme: Theme) -> int:
    """Return the width at which nothing on a chip is shortened."""
    return _frame_width(face, theme) + sum(map(theme.metrics(_SIZE).horizontalAdvance, _parts(face)))


def fitted(face: Face, theme: Theme, width: int) -> tuple[str, str]:
    """Return the name and the play as they fit in a width. The longest part is shortened first."""
    if width >= full_width(face, theme):
        return face.name, face.text
    metrics = theme.metrics(_SIZE)
    name, card, arrow, target = _parts(face)
    room = width - _frame_width(face, theme) - metrics.horizontalAdvance(arrow)
    parts = [name, card, target]
    shares = [_NAMES_SHARE, 1, _NAMES_SHARE]
    waiting = sorted(range(3), key=lambda index: metrics.horizontalAdvance(parts[index]) / shares[index])
    while waiting:
        allowed = int(room * shares[waiting[0]] / sum(shares[index] for index in waiting))
        index = waiting.pop(0)
        if metrics.horizontalAdvance(parts[index]) > allowed:
            parts[index] = shorten(metrics, parts[index], allowed)
        room -= metrics.horizontalAdvance(parts[index])
    return parts[0], parts[1] + arrow + parts[2]


def in_two_lines(face: Face, theme: Theme, width: int) -> tuple[str, str, str]:
    """Return the name and the card for the first line, and the target for the second. The card is shortened first."""
    metrics = theme.metrics(_SIZE)
    name, card, arrow, target = _parts(face)
    room = width - _frame_width(face, theme)
    name = shorten(metrics, name, room)
    beside = shorten(metrics, card, room - metrics.horizontalAdvance(name)) if arrow else ""
    below = f"→ {target}" if arrow else card
    return name, beside, shorten(metrics, below, width - theme.px(_LEFT) - theme.px(_RIGHT))


@lru_cache(maxsize=256)
def render(face: Face, theme: Theme, width: int, height: int, ratio: float) -> QPixmap:
    px = theme.px
    pixmap = blank(width, height, ratio)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = QRect(0, 0, width, height)
    if face.fizzled:
        rounded(painter, box, None, 4, QPen(theme.colour("dim"), 1, Qt.PenStyle.DashLine))
    else:
        striped(painter, box, QRect(0, 0, 3, height), theme.colour("raised"), theme.side_fill(face.side), 4)
    if face.warned or face.selected:
        rounded(painter, box, None, 4, QPen(theme.colour("warn" if face.warned else "dim"), 1))
    room = box.adjusted(px(_LEFT), 0, 0, 0)
    if height >= px(TWO_LINES):
        name, text, target = in_two_lines(face, theme, width)
        room.setHeight(height // 2 + px(2))
        _write_play(painter, theme, room.translated(0, height - room.height()), target, face)
    else:
        name, text = fitted(face, theme, width)
    if face.authored:
        _draw_phone(painter, theme, room)
        room.setLeft(room.left() + px(_PHONE))
    if face.signs:
        room.setLeft(room.left() + write(painter, theme, room, face.signs, "warn" if face.warned else "text", _SIZE))
    room.setLeft(room.left() + write(painter, theme, room, name, theme.side_colour(face.side), _SIZE) + px(_SPACE))
    _write_play(painter, theme, room, text, face)
    painter.end()
    return pixmap


def _write_play(painter: QPainter, theme: Theme, line: QRect, text: str, face: Face) -> None:
    taken = write(painter, theme, line, text, "warn" if face.warned else "text", _SIZE)
    if face.fizzled:
        painter.fillRect(line.left(), line.top() + line.height() // 2, taken, max(1, theme.px(1)), theme.colour("bad"))


def _parts(face: Face) -> tuple[str, str, str, str]:
    """Split a chip's words into the name, the card, an arrow and the target."""
    card, arrow, target = face.text.rpartition("→ ")
    if not arrow:
        return face.name, face.text, "", ""
    return face.name, card.rstrip(), f" {arrow}" if card else arrow, target


def _frame_width(face: Face, theme: Theme) -> int:
    """Return the width of all but the words."""
    width = theme.px(_LEFT) + theme.px(_RIGHT) + theme.metrics(_SIZE).horizontalAdvance(face.signs)
    if face.text:
        width += theme.px(_SPACE)
    if face.authored:
        width += theme.px(_PHONE)
    return width


def _draw_phone(painter: QPainter, theme: Theme, room: QRect) -> None:
    unit = theme.scale
    body = QRectF(room.left(), room.height() / 2 - 5.5 * unit, 7 * unit, 11 * unit)
    rounded(painter, body, theme.colour("good"), 1.5 * unit)
    painter.fillRect(body.adjusted(unit, 1.5 * unit, -unit, -2.5 * unit), theme.colour("raised"))
