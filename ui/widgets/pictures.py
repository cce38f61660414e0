"""Drawing into a picture that is kept, so that painting it again is one copy."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap


@contextmanager
def drawing(width: int, height: int, ratio: float, ground: QColor | None = None) -> Iterator[tuple[QPixmap, QPainter]]:
    """Yield a picture, clear unless it has a `ground`, and a painter on it. `ratio` is the device pixel ratio."""
    picture = QPixmap(round(width * ratio), round(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(ground or Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield picture, painter
