"""Objects that outlive a window which is built again for another language or theme."""

from collections.abc import Callable
from typing import TypeVar, cast

T = TypeVar("T")


class Kept:
    """Holds one object of each class, so that a feature finds its own again with its type."""

    def __init__(self) -> None:
        self._objects: dict[type, object] = {}

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._objects[kind])

    def ensure(self, kind: type[T], make: Callable[[], T] | None = None) -> T:
        """Return the object of this class. The first call makes it, with `make` or else with no arguments."""
        if kind not in self._objects:
            self._objects[kind] = make() if make else kind()
        return self[kind]
