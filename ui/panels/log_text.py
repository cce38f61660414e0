"""A line of the log, laid out for a width: its words, and under them its arithmetic."""

import re
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from tracker.engine.lines import Line
from ui.widgets.theme import Theme

_BLANKS = re.compile(r"[ \t\r\n]+")
_NEW_LINE, _NO_BREAK = "\N{LINE SEPARATOR}", "\N{NO-BREAK SPACE}"
_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)


class Text(NamedTuple):
    layout: QTextLayout
    height: int


class _Look(NamedTuple):
    colour: str
    size: int = 12
    bold: bool = False
    ground: str = ""


@lru_cache(maxsize=128)
def laid_out(line: Line, mark: str, theme: Theme, width: int) -> Text:
    """Lay a line out. `mark` is a small sign to put before it."""
    text, ranges = "", []
    for words, look in _runs(line, mark):
        span = QTextLayout.FormatRange()
        span.start, span.length, span.format = _length(text), _length(words), _format(look, theme)
        ranges.append(span)
        text += words
    layout = QTextLayout(text, theme.font())
    layout.setTextOption(_WRAPPING)
    layout.setCacheEnabled(True)
    layout.setFormats(ranges)
    layout.beginLayout()
    height = 0
    while (row := layout.createLine()).isValid():
        row.setLineWidth(width)
        row.setPosition(QPointF(0, height))
        height += ceil(row.height())
    layout.endLayout()
    return Text(layout, height)


def _runs(line: Line, mark: str) -> list[tuple[str, _Look]]:
    if line.style == "heading":
        runs = [(line.text.upper(), _Look("dim", 10, bold=True))]
    else:
        colour = "bad" if line.style == "grave" else "text"
        runs = [(text, _Look(colour, bold=strong)) for text, strong in line.spans]
    if mark:
        runs[:0] = [(f"{_NO_BREAK}{mark}{_NO_BREAK}", _Look("accent", 11, ground="raised")), (" ", _Look("text"))]
    if line.details:
        runs.append((_NEW_LINE + _with_whole_terms(line).arithmetic, _Look("dim", 11)))
    return [(_BLANKS.sub(" ", text), look) for text, look in runs]


def _with_whole_terms(line: Line) -> Line:
    """Return a line that cannot wrap between a term's sign, its number and its name."""
    details = (
        detail._replace(text=detail.text.replace(" ", _NO_BREAK, 2)) if detail.in_sum else detail
        for detail in line.details
    )
    return line._replace(details=tuple(details))


def _length(text: str) -> int:
    """Return a text's length as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def _format(look: _Look, theme: Theme) -> QTextCharFormat:
    result = QTextCharFormat()
    result.setFont(theme.font(look.size, look.bold))
    result.setForeground(theme.colour(look.colour))
    if look.ground:
        result.setBackground(theme.colour(look.ground))
    return result
