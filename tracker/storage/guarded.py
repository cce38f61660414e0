"""A file that is saved whole, backed up, locked, and never replaced unseen."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar

from tracker.errors import InputError
from tracker.language import _
from tracker.storage.backups import Backup, Backups
from tracker.storage.files import as_text, check_size, naming_file, read_bytes, rename, write_atomically
from tracker.storage.formats import Format
from tracker.storage.locks import FileBusy, Lock

T = TypeVar("T")


class ChangedOutside(InputError):
    """The file is not what this window last read or wrote."""


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class GuardedFile(Generic[T]):
    """A file with a lock, backups and a check for outside changes.

    Whatever goes wrong is an InputError that names the file. `describe` gives a backup its note.
    """

    def __init__(
        self, path: Path, form: Format, decode: Callable[[str], T], describe: Callable[[T], str] = lambda content: ""
    ) -> None:
        self.path = path
        self.backups = Backups.of(path)
        self.seen: str | None = None  # the fingerprint of what was last read or written
        self._form = form
        self._decode = decode
        self._describe = describe
        self._lock: Lock | None = None

    def lock(self) -> None:
        """Keep other windows out until `unlock`, or raise FileBusy. Without this, a save locks only while it lasts."""
        with naming_file(self.path):
            if self._lock:
                self._lock.renew()
            else:
                self._lock = Lock(self.path)

    def renew_lock(self) -> None:
        """Lock the file again if its lock was deleted. If another window was quicker, the next save says so."""
        if self._lock:
            with suppress(FileBusy):
                self._lock.renew()

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def load(self) -> T:
        with naming_file(self.path):
            data = read_bytes(self.path)
            text = as_text(data)
            content = self._decode(text)
            outdated = bool(self._form.migrations) and self._form.version_of(text.encode()) < self._form.version
        self.seen = fingerprint(data)
        with suppress(OSError, InputError):
            self.backups.add(data, "migrated" if outdated else "saved", self._describe(content))
        return content

    def changed(self) -> bool:
        """Whether something else wrote the file since it was last seen. A missing file has nothing to lose: False."""
        with naming_file(self.path):
            return self.path.is_file() and fingerprint(read_bytes(self.path)) != self.seen

    def save(self, data: bytes, note: str = "", overwrite: bool = False) -> None:
        """Write the file and back it up.

        A file that something else wrote raises ChangedOutside, or with `overwrite` is backed up first. An unreadable
        one is never replaced.
        """
        held = self._lock
        self.lock()
        try:
            changed = self.changed()
            with naming_file(self.path):
                check_size(len(data))
                if changed:
                    self._prepare_overwrite(overwrite)
                try:
                    write_atomically(self.path, data)
                except OSError:
                    # If only the folder's fsync failed, the new file is in place, and is no outsider's work.
                    with suppress(OSError, InputError):
                        if read_bytes(self.path) == data:
                            self.seen = fingerprint(data)
                    raise
            self.seen = fingerprint(data)
            with suppress(OSError, InputError):
                self.backups.add(data, "saved", note)
        finally:
            if not held:
                self.unlock()

    def last_good(self) -> tuple[Backup, T] | None:
        """Return the newest backup that can be read, and its content."""
        for backup in self.backups.all():
            with suppress(InputError, OSError):
                return backup, self._decode(as_text(read_bytes(backup.path)))
        return None

    def set_aside(self) -> Path:
        """Give an unreadable file another name in its folder, so that a good copy can take its place."""
        aside = self.path.with_name(f"{self.path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
        with naming_file(self.path):
            rename(self.path, aside)
        return aside

    def _prepare_overwrite(self, overwrite: bool) -> None:
        data = read_bytes(self.path)
        try:
            note = self._describe(self._decode(as_text(data))) if data else ""
        except InputError as error:
            raise InputError(_("{fault}, so it is left as it is; choose another name").format(fault=error)) from None
        if not overwrite and self.seen is None:
            raise ChangedOutside(_("there is already a file of that name"))
        if not overwrite:
            raise ChangedOutside(_("it was changed by another program or window"))
        if data:
            self.backups.add(data, "replaced", note)
