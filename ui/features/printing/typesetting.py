"""Fitting a card's text on its face: it shrinks, and then continues on further faces."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from ui.features.printing.card import Paragraph, PrintedCard, Style

POINT = 10  # every length is in tenths of a point
# The sizes of body text that are tried, in points, and the size for a card that fits at none of them.
_SIZES = (10, 9, 8, 7, 6.5)
_CONTINUED_SIZE = 7.5


class _Look(NamedTuple):
    scale: float  # of the body text's size
    gap: float  # above the paragraph, in sizes of body text
    bold: bool = False
    italic: bool = False
    centred: bool = False


_LOOKS: dict[Style, _Look] = {
    "title": _Look(1.3, 0, bold=True, centred=True),
    "kind": _Look(0.9, 0.2, centred=True),
    "figure": _Look(1.8, 0.6, bold=True, centred=True),
    "note": _Look(0.9, 0, centred=True),
    "text": _Look(1, 0.35),
    "flavour": _Look(0.9, 0.7, italic=True),
    "boxes": _Look(1.35, 0.1, centred=True),
}


class Line(NamedTuple):
    """One line of a paragraph, and the gap that it wants above it."""

    layout: QTextLayout
    number: int
    gap: float

    @property
    def height(self) -> float:
        return self.gap + self.layout.lineAt(self.number).height()

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        self.layout.lineAt(self.number).draw(painter, corner + QPointF(0, self.gap))


def font(points: float, bold: bool = False, italic: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(round(points * POINT))
    made.setBold(bold)
    made.setItalic(italic)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def faces(card: PrintedCard, room: QSizeF) -> list[list[Line]]:
    """Return the lines of each face that the card takes. Every face after the first repeats the title."""
    paragraphs = (Paragraph("title", card.title), *card.paragraphs)
    for size in _SIZES:
        lines = list(_lines(paragraphs, size, room.width()))
        if height(lines) <= room.height():
            return [lines]
    metrics = QFontMetricsF(_font_for("title", _CONTINUED_SIZE))
    title = metrics.elidedText(" ".join(card.title.split()), Qt.TextElideMode.ElideRight, room.width())
    heading = list(_lines([Paragraph("title", title)], _CONTINUED_SIZE, room.width()))
    filled: list[list[Line]] = [[]]
    for line in _lines(paragraphs, _CONTINUED_SIZE, room.width()):
        if height(filled[-1]) + line.height > room.height():
            filled.append(list(heading))
        filled[-1].append(line)
    return filled


def height(lines: Iterable[Line]) -> float:
    return sum(line.height for line in lines)


def _font_for(style: Style, size: float) -> QFont:
    look = _LOOKS[style]
    return font(size * look.scale, look.bold, look.italic)


def _lines(paragraphs: Iterable[Paragraph], size: float, width: float) -> Iterator[Line]:
    for style, text in paragraphs:
        look = _LOOKS[style]
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if look.centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        for part in filter(str.strip, text.splitlines()):
            layout = QTextLayout(part.replace("\t", " "), _font_for(style, size))
            layout.setTextOption(option)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
            layout.endLayout()
            for number in range(layout.lineCount()):
                yield Line(layout, number, 0 if number else look.gap * size * POINT)
