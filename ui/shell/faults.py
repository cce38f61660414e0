"""Unexpected exceptions: the program goes on, the GM is told, and the traceback goes to a log file."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from tracker.storage.files import MEGABYTE
from tracker.storage.home import home

_on_fault: Callable[[], object] | None = None
_last_traceback = ""


def log_path() -> Path:
    return home() / "errors.log"


def watch(tell: Callable[[], object] | None) -> None:
    """Call `tell` after each exception that nothing caught. A debugger's or a test's own hook is left in place."""
    global _on_fault, _last_traceback
    _on_fault = tell
    _last_traceback = ""
    if tell and sys.excepthook is sys.__excepthook__:
        sys.excepthook = _hook
    elif not tell and sys.excepthook is _hook:
        sys.excepthook = sys.__excepthook__


def report(error: BaseException) -> None:
    """Log an exception, unless it repeats the last one, and call the callback given to `watch`."""
    global _last_traceback
    import traceback

    # A fault in painting comes again with every frame.
    if (text := "".join(traceback.format_exception(error))) != _last_traceback:
        _last_traceback = text
        if sys.stderr:
            print(text, file=sys.stderr)
        _write(text)
    if _on_fault:
        _on_fault()


def _hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if isinstance(error, Exception):
        report(error)
    else:
        sys.__excepthook__(kind, error, trace)


def _write(text: str) -> None:
    import platform

    from PySide6 import __version__ as qt

    path = log_path()
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Python {platform.python_version()}, PySide6 {qt}, {sys.platform}"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MEGABYTE:
            path.replace(path.with_name("errors.old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"== {heading}\n{text}\n")
