"""Locks that the operating system holds for a process, so that a crash can never leave one behind."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from tracker.errors import InputError
from tracker.language import _
from tracker.storage.files import make_folder
from tracker.storage.home import home, key_of


class FileBusy(InputError):
    """Another window holds the lock."""


class Lock:
    """The sole right to write one file. Where no lock can be made at all, play goes on without it."""

    def __init__(self, path: Path) -> None:
        self._descriptor: int | None = None
        self._file = home() / "locks" / f"{key_of(path)}.lock"
        self.renew()

    @property
    def is_lost(self) -> bool:
        """Whether its lock file was deleted, so that it no longer keeps anyone out."""
        if self._descriptor is None:
            return False
        with suppress(OSError):
            return not os.path.samestat(os.fstat(self._descriptor), self._file.stat())
        return True

    def renew(self) -> None:
        """Take the lock, unless it is held already. Raise FileBusy if another window has it."""
        if self._descriptor is not None and not self.is_lost:
            return
        self.release()
        try:
            make_folder(self._file.parent)
            self._descriptor = os.open(self._file, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return
        try:
            _take(self._descriptor)
        except OSError as error:
            self.release()
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise FileBusy(_("it is open in another Phaseline window")) from None

    def release(self, for_good: bool = False) -> None:
        """Release the lock, and with `for_good` delete its lock file.

        That is free of races only if the locked file will never exist again.
        """
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
        if for_good:
            with suppress(OSError):
                self._file.unlink()


def _take(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
