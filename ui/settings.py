"""The GM's preferences, in an INI file in the data folder."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from tracker.storage.home import home

T = TypeVar("T")


def setting(key: str, default: T) -> T:
    """A stored value of the default's type. One that is missing or damaged gives the default."""
    try:
        value = _store().value(key, default, type(default))
    except (TypeError, ValueError, EOFError):
        return default
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def _store() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
