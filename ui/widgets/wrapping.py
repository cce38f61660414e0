"""A label that can wrap anything."""

import re

from PySide6.QtWidgets import QLabel

_BREAK = "\N{ZERO WIDTH SPACE}"
_LONG_WORD = re.compile(r"\S{31,}")
_PIECE = re.compile(r"[^\\/]{1,30}[\\/]?|[\\/]")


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
        super().setText(_LONG_WORD.sub(lambda word: _BREAK.join(_PIECE.findall(word[0])), text))

    def clear(self) -> None:
        self.setText("")
