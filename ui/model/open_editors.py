"""Text that is typed into a sheet but is not yet part of the fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


class RefusedText(NamedTuple):
    text: str
    fault: str


class OpenEditors(QObject):
    """Makes editors hand over what they hold, and keeps the text that the fight refused until it is mended.

    The model calls `flush` before any change and any switch of fighter, moment or fight; so does every menu action.
    """

    flushing = Signal()
    refused_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.refused: dict[tuple[str, str], RefusedText] = {}  # by the fighter's id and the field's path
        self.storing = False  # the change in progress comes from an editor

    def flush(self) -> bool:
        """Store what is typed, and return whether no refused text is left over."""
        if not self.storing:
            with self.store():
                self.flushing.emit()
        return not self.refused

    @contextmanager
    def store(self) -> Iterator[None]:
        """Mark the changes made inside this block as an editor's own, which start no flush."""
        before = self.storing
        self.storing = True
        try:
            yield
        finally:
            self.storing = before

    def refuse(self, who: str, path: str, refused: RefusedText) -> None:
        self.refused[who, path] = refused
        self.refused_changed.emit()

    def forget(self, who: str, path: str) -> None:
        if self.refused.pop((who, path), None):
            self.refused_changed.emit()

    def discard_refused(self) -> None:
        self.flush()
        self.refused.clear()
        self.refused_changed.emit()
