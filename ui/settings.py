"""The GM's preferences, in an INI file in the data folder."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from tracker.storage.home import home

T = TypeVar("T")


def setting(key: str, default: T) -> T:
    """Return a stored value of the default's type, or the default if it is missing or damaged."""
    try:
        value = _store().value(key, default, type(default))
    except (TypeError, ValueError, EOFError):
        return default
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    """Store a value for `setting` to read."""
    _store().setValue(key, value)


def _store() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
