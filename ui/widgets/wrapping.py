"""Labels that can wrap anything."""

import re

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLabel

_BREAK = "\N{ZERO WIDTH SPACE}"
_LONG_WORD = re.compile(r"\S{31,}")
_PIECE = re.compile(r"[^\\/]{1,30}[\\/]?|[\\/]")
_MARKUP = re.compile(r"(<[^<>]*>|&#?\w+;)")
_ANY_SIZE = QSize(1, 1)


def _breakable(text: str) -> str:
    return _LONG_WORD.sub(lambda word: _BREAK.join(_PIECE.findall(word[0])), text)


class WrappingLabel(QLabel):
    """A label that also breaks a long word, such as a path: after its slashes, or else where it must.

    A QLabel is never narrower than its longest word, and so would push its neighbours out of the window.
    """

    def __init__(self) -> None:
        super().__init__()
        self._heights: dict[int, int] = {}  # by width
        self.setWordWrap(True)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._heights.clear()
        self._text = text
        if self.textFormat() != Qt.TextFormat.RichText:
            super().setText(_breakable(text))
            return
        parts = _MARKUP.split(text)  # words and markup by turns; a break inside a tag would spoil it
        parts[::2] = map(_breakable, parts[::2])
        super().setText("".join(parts))

    def clear(self) -> None:
        self.setText("")

    def heightForWidth(self, width: int) -> int:
        """Remember the answer. Layouts ask over and over, and a QLabel lays its text out each time."""
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        self._heights.clear()  # the font or the margins may be new
        super().changeEvent(event)


class Paragraph(WrappingLabel):
    """Plain text that wraps at whatever width it is given.

    A QLabel lays its text out many times to find the width that it would like best, which a long list cannot afford.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def sizeHint(self) -> QSize:
        return _ANY_SIZE

    def minimumSizeHint(self) -> QSize:
        return _ANY_SIZE
