"""Finding fights again: in the journals that windows left behind, and among the backups.

Quitting and crashing leave the same thing, so the way back from a crash is taken at every start.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from tracker.errors import InputError
from tracker.language import _
from tracker.session import Session
from tracker.storage import encounter
from tracker.storage.backups import Backup, Backups
from tracker.storage.document import Document
from tracker.storage.files import cause, naming_file, read_bytes, read_text, rename, write_atomically
from tracker.storage.formats import TooNew
from tracker.storage.guarded import fingerprint
from tracker.storage.home import home, key_of
from tracker.storage.journal import Heading, Journal, journals
from tracker.storage.locks import FileBusy


class EncounterBackup(NamedTuple):
    """A backup of an encounter, as File > Restore lists it."""

    backup: Backup
    name: str
    round: int

    @classmethod
    def of(cls, backup: Backup) -> "EncounterBackup":
        round_, _dash, title = backup.note.partition("-")
        stem = backup.path.parent.name.rpartition("-")[0]
        return cls(backup, stem or title.replace("-", " "), int(round_) if round_.isdecimal() else 0)

    def load(self) -> Session:
        with naming_file(self.backup.path):
            return encounter.decode(read_text(self.backup.path))


def encounter_backups() -> list[EncounterBackup]:
    """Return the backups of every encounter, the newest first."""
    backups = (backup for folder in (home() / "backups").glob("*") for backup in Backups(folder).all())
    found = (EncounterBackup.of(backup) for backup in backups if backup.path.suffix == encounter.SUFFIX)
    return sorted(found, key=lambda copy: copy.backup.time, reverse=True)


def unsaved_play(path: Path) -> EncounterBackup | None:
    """Return this file's newest backup, if it holds play that was never saved to the file."""
    backups = encounter.guarded(path).backups.all()
    if backups and backups[0].reason in ("closed", "auto"):
        return EncounterBackup.of(backups[0])
    return None


def orphaned_documents(faults: list[str], path: Path | None = None) -> Iterator[Document]:
    """Yield the journalled fights that no window has open, the latest first; with a `path`, only that file's.

    What is wrong with a journal is added to `faults`, and that journal is kept.
    """
    for found in journals():
        try:
            journal = Journal(found)
        except FileBusy:
            continue
        try:
            wanted = found.exists() and (path is None or _belongs(journal.heading(), path))
            document = _resume(journal, faults) if wanted else None
        except OSError as error:  # the journal may be sound, so the next start tries it again
            document = None
            faults.append(f"{found}: {cause(error)}")
        except InputError as error:
            document = None
            faults.append(f"{found}: {error}")
            if not isinstance(error, TooNew):
                with suppress(OSError):
                    rename(found, found.with_suffix(".damaged"))
        if document:
            yield document
        else:
            journal.release()


def _file_of(heading: Heading) -> Path | None:
    return Path(os.fsdecode(unquote_to_bytes(heading.file))) if heading.file else None


def _belongs(heading: Heading, path: Path) -> bool:
    file = _file_of(heading)
    return file is not None and key_of(file) == key_of(path)


def _resume(journal: Journal, faults: list[str]) -> Document:
    heading, session, changes, damaged = journal.recover()
    if damaged:
        kept = journal.path.with_suffix(".damaged")
        write_atomically(kept, journal.read())
        faults.append(_("{file}: it is damaged, and the fight is back only up to the damage").format(file=kept))
    document = Document(session, heading.name, journal=journal)
    document.lost_steps = damaged
    document.modified = heading.modified or changes > 0
    if path := _file_of(heading):
        document.name = path.stem
        with suppress(FileBusy):  # another window has the file by now, so this fight goes on without one
            file = encounter.guarded(path)
            file.lock()
            document.file = file
            file.seen = heading.seen
            if not os.access(path, os.F_OK):
                document.modified = True
            # The crash may have come between saving the file and starting the journal afresh.
            with suppress(OSError, InputError):
                if document.modified and (data := read_bytes(path)) == encounter.encode(session):
                    document.modified = False
                    file.seen = fingerprint(data)
    return document
