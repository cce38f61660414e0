"""Where the cards of a hand lie: in one row while they fit, and otherwise as small tiles in several."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect, QSize

from ui.widgets.card_face import CARD_SIZE, TILE_SIZE
from ui.widgets.theme import Theme

_CARD_GAP, _TILE_GAP = 5, 3
_LOWEST_TILE, _HIGHEST_TILE, _WIDEST_TILE = 43, 62, 150


def lay_out(theme: Theme, narrowest: Sequence[int], room: QSize) -> list[QRect]:
    """Return a box for each card, given the least width of its full face. Boxes beyond `room` are scrolled to."""
    count = len(narrowest)
    gap = theme.px(_CARD_GAP)
    spare = room.width() - sum(narrowest) - gap * (count - 1)
    most_rows = (room.height() + theme.px(_TILE_GAP)) // theme.px(_LOWEST_TILE + _TILE_GAP)
    if count and spare < 0 and most_rows > 1:
        return _tiles(theme, count, min(most_rows, max(2, rows_wanted(theme, count, room.width()))), room)
    # The narrow ones grow first, so that all are alike if there is room.
    widths = range(theme.px(CARD_SIZE.width() + 8), 0, -1)
    usable = room.width() - gap * (count - 1)
    usual = next((width for width in widths if sum(max(width, least) for least in narrowest) <= usable), 0)
    boxes: list[QRect] = []
    for least in narrowest:
        boxes.append(QRect(boxes[-1].right() + 1 + gap if boxes else 0, 0, max(usual, least), room.height()))
    return boxes


def rows_wanted(theme: Theme, count: int, width: int) -> int:
    """Return how many rows so many tiles need."""
    gap = theme.px(_TILE_GAP)
    return ceil(count / max(1, (width + gap) // (theme.px(TILE_SIZE.width()) + gap)))


def _tiles(theme: Theme, count: int, rows: int, room: QSize) -> list[QRect]:
    gap = theme.px(_TILE_GAP)
    columns = ceil(count / rows)
    width = max(theme.px(TILE_SIZE.width()), min(theme.px(_WIDEST_TILE), (room.width() + gap) // columns - gap))
    height = min(theme.px(_HIGHEST_TILE), (room.height() + gap) // rows - gap)
    places = [divmod(index, columns) for index in range(count)]
    if columns * (width + gap) - gap > room.width():  # it scrolls, so the first cards go in the first columns
        places = [(index % rows, index // rows) for index in range(count)]
    return [QRect(column * (width + gap), row * (height + gap), width, height) for row, column in places]
