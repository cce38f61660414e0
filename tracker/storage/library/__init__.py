"""The library: characters, enemy templates, cards and maps that outlive any encounter."""

from tracker.storage.library.file import Library, store

__all__ = ["Library", "store"]
