"""A label that can wrap anything."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

_BREAK = "\N{ZERO WIDTH SPACE}"
_LONG_WORD = re.compile(r"\S{31,}")
_PIECE = re.compile(r"[^\\/]{1,30}[\\/]?|[\\/]")
_MARKUP = re.compile(r"(<[^<>]*>|&#?\w+;)")


def _breakable(text: str) -> str:
    return _LONG_WORD.sub(lambda word: _BREAK.join(_PIECE.findall(word[0])), text)


class WrappingLabel(QLabel):
    """A label that also breaks a long word, such as a path: after its slashes, or else where it must.

    A QLabel is never narrower than its longest word, and so would push its neighbours out of the window.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        if self.textFormat() != Qt.TextFormat.RichText:
            super().setText(_breakable(text))
            return
        parts = _MARKUP.split(text)  # words and markup by turns; a break inside a tag would spoil it
        parts[::2] = map(_breakable, parts[::2])
        super().setText("".join(parts))

    def clear(self) -> None:
        self.setText("")
