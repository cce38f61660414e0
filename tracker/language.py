"""The user's language. One gettext catalogue serves the window, the log and the command line."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "ru": "Русский"}

_code = "en"
_catalogue = gettext.NullTranslations()
_set_aside: list[str] = []  # the languages that `speaking` has replaced, the program's own first


def set_language(code: str) -> None:
    global _code, _catalogue
    _code, _catalogue = code, catalogue(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language inside this block. An unknown one stands for English."""
    _set_aside.append(_code)
    set_language(code if code in LANGUAGES else "en")
    try:
        yield
    finally:
        set_language(_set_aside.pop())


def own_language() -> AbstractContextManager[None]:
    """Go back to the program's own language inside a block of `speaking`."""
    return speaking(_set_aside[0] if _set_aside else _code)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (files("resources") / "locale" / f"{code}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


def language() -> str:
    return _code


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "ru" if name.lower().startswith("ru") else "en"


def _(message: str) -> str:
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, abs(count))


def pgettext(context: str, message: str) -> str:
    """Translate a message in a context, for an English word that has two translations."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated with `_` when it is shown."""
    return message


def number(value: int) -> str:
    """Format a number with a real minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def capitalised(text: str) -> str:
    """Return the text with its first letter a capital. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]
