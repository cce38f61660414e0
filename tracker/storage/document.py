"""An open fight: its session, the journal that follows every change, and its file, if it has one."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from tracker.errors import InputError
from tracker.language import _
from tracker.session import Entry, Session
from tracker.storage import encounter
from tracker.storage.backups import Backups
from tracker.storage.files import naming_file
from tracker.storage.guarded import GuardedFile, fingerprint
from tracker.storage.home import home, key_of
from tracker.storage.journal import Journal

LONG_BRANCH = 5  # steps

FailureKind = Literal["journal", "backup"]


class FileMissing(InputError):
    """The file has left its folder. Where a stick was mounted, an empty folder of another disk may remain."""


class Document:
    """A session with its file, journal and backups.

    A journal or backup that cannot be written never stops play: it is listed in `failures` until it can be.
    """

    def __init__(
        self, session: Session, name: str = "", file: GuardedFile[Session] | None = None, journal: Journal | None = None
    ) -> None:
        self.session = session
        self.name = name  # for a fight with no file
        self.file = file
        self.modified = False
        self.lost_steps = False  # it came back from a damaged journal
        self.failures: dict[FailureKind, str] = {}
        self.on_change: Callable[[], None] = lambda: None  # of `modified` or `failures`
        self._journal = journal
        self._backup_is_due = False
        session.record = self._record
        session.clock = lambda: datetime.now().isoformat(timespec="seconds")

    @classmethod
    def open(cls, path: Path) -> "Document":
        file = encounter.guarded(path.absolute())
        file.lock()
        try:
            return cls(file.load(), file=file)
        except BaseException:
            file.unlock()
            raise

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def title(self) -> str:
        return self.path.stem if self.path else self.session.state.title or self.name

    @property
    def backups(self) -> Backups:
        if self.file:
            return self.file.backups
        fight = fingerprint(self.session.history.start.id.encode())[:12]
        return Backups(home() / "backups" / f"-{fight}", encounter.SUFFIX)

    @property
    def journal_path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def is_at(self, path: Path) -> bool:
        return self.path is not None and key_of(self.path) == key_of(path)

    def start_journal(self, fight: bytes | None = None) -> None:
        """Write the journal afresh. The first change does so, if nothing did before."""
        journal = self._journal = self._journal or Journal()
        where = quote(os.fsencode(self.file.path)) if self.file else ""
        seen = self.file.seen if self.file else None
        name = self.name.encode(errors="replace").decode()
        with self._track_trouble("journal", journal.path):
            journal.start(fight or encounter.encode(self.session), name, where, seen, self.modified)

    def save(self, path: Path | None = None, overwrite: bool = False) -> None:
        """Save to its own file, or to another that then becomes its own. If that fails, nothing has changed."""
        file = self.file if path is None or self.is_at(path) else encounter.guarded(path.absolute())
        if file is None:
            raise ValueError("a fight with no file needs a path")
        with naming_file(file.path):
            if file.seen and not overwrite and file.path.parent.is_dir() and not file.path.exists():
                raise FileMissing(_("it is no longer there: it was moved or deleted, or its disk was taken out"))
            fight = encounter.encode(self.session)
        file.lock()
        try:
            file.save(fight, encounter.note(self.session), overwrite)
        except BaseException:
            if file is not self.file:
                file.unlock()
            raise
        if self.file and self.file is not file:
            self.file.unlock()
        self.file = file
        self.modified = False
        self._backup_is_due = False
        self.start_journal(fight)
        self.on_change()

    def back_up(self, reason: str) -> bool:
        """Write a backup, and return whether that worked."""
        with self._track_trouble("backup", self.backups.folder):
            self.backups.add(encounter.encode(self.session), reason, encounter.note(self.session))
            self._backup_is_due = False
        return "backup" not in self.failures

    def mend(self) -> None:
        """Make the file's lock and the journal again, if they were deleted. It is cheap: call it every few seconds."""
        if self.file:
            self.file.renew_lock()
        if self._journal and not self._journal.is_current and "journal" not in self.failures:
            self.start_journal()

    def autosave(self) -> None:
        """Back up what has changed, and retry what failed. Call it every few minutes."""
        if self._journal and not self._journal.is_current:
            self.start_journal()
        if self._backup_is_due or "backup" in self.failures:
            self.back_up("auto")

    def secure(self) -> bool:
        """Copy unsaved play to a backup before closing. Return whether the fight is safe on some disk."""
        self.mend()
        return not self.modified or self.back_up("closed") or bool(self._journal and self._journal.is_current)

    def close(self, resume: bool = False) -> None:
        """Unlock the file and delete the journal.

        The journal stays if the next start is to `resume` this fight, or if no backup could take its place.
        """
        self.session.record = lambda entry: None
        if self.file:
            self.file.unlock()
        if journal := self._journal:
            stale = "journal" in self.failures and not self.modified
            if not stale and (resume or (self.modified and not self.back_up("closed"))):
                journal.release()
            else:
                journal.discard()
        self._journal = None

    def _record(self, entry: Entry) -> None:
        history = self.session.history
        if self.file:
            self.file.renew_lock()
        if entry.step and len(history.steps) - history.cursor >= LONG_BRANCH:
            self.back_up("redo")
        if not (self._journal and self._journal.is_current):
            self.start_journal()
        if self._journal and self._journal.is_current:
            with self._track_trouble("journal", self._journal.path):
                self._journal.append(entry)
        self._backup_is_due = True
        if not self.modified:
            self.modified = True
            self.on_change()

    @contextmanager
    def _track_trouble(self, duty: FailureKind, path: Path) -> Iterator[None]:
        """Note a failure in `failures` instead of raising it, and clear the note on success."""
        before = dict(self.failures)
        try:
            with naming_file(path):
                yield
        except InputError as error:
            self.failures[duty] = str(error)
        else:
            self.failures.pop(duty, None)
        if self.failures != before:
            self.on_change()
