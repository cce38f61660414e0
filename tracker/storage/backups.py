"""Dated copies of a file, thinned by age. All that is known about a copy is in its name."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tracker.storage.files import check_size, make_folder, write_atomically
from tracker.storage.home import home, key_of

ROUTINE = ("saved", "auto")
_NEWEST = 5
_SPECIAL = 30
# Among copies up to this age, one is kept for each period of this length.
_PERIODS = (
    (timedelta(hours=1), timedelta(minutes=10)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta.max, timedelta(days=30)),
)
_STAMP = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)_([a-z]+)_([\w-]*)(\.\w+)?")


class Backup(NamedTuple):
    path: Path
    time: datetime
    reason: str
    note: str


class Backups:
    def __init__(self, folder: Path, suffix: str = "") -> None:
        self.folder = folder
        self.suffix = suffix

    @classmethod
    def of(cls, path: Path) -> "Backups":
        """Return a file's backups. Their folder bears its name as it is spelled, which File > Restore shows."""
        key = key_of(path)
        stem = Path(os.path.realpath(path)).stem[:40]
        folder = home() / "backups" / f"{stem}-{key.rpartition('-')[2]}"
        if folder.name != key:
            # An older folder is named by the key. Windows finds it in either case, so a failure here loses nothing.
            with suppress(OSError):
                folder.with_name(key).rename(folder)
        return cls(folder, path.suffix if re.fullmatch(r"\.\w+", path.suffix) else "")

    def all(self) -> list[Backup]:
        """Return the backups, the newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    stamp, reason, note, _suffix = name.groups()
                    with suppress(ValueError):
                        time = datetime.fromisoformat(stamp[:15]).replace(microsecond=int(stamp[15:21]), tzinfo=UTC)
                        found.append(Backup(path, time, reason, note))
        return sorted(found, key=lambda backup: backup.time, reverse=True)

    def add(self, data: bytes, reason: str = "saved", note: str = "", now: datetime | None = None) -> None:
        """Write a backup, unless it repeats the newest, and thin out the old ones.

        `reason` is one lower-case word, and `note` is letters, digits and hyphens.
        One that would be too large to open again raises InputError.
        """
        check_size(len(data))
        earlier = self.all()
        now = now or datetime.now(UTC)
        if earlier:
            newest = earlier[0]
            if reason in (*ROUTINE, newest.reason) and _holds(newest.path, data):
                return
            # A clock that was set back must not make the newest copy look like the oldest.
            now = max(now, newest.time + timedelta(microseconds=1))
        make_folder(self.folder)
        write_atomically(self.folder / f"{now.strftime(_STAMP)}_{reason}_{note}{self.suffix}", data)
        for backup in _surplus(self.all(), now):
            with suppress(OSError):
                backup.path.unlink()


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def _surplus(backups: Sequence[Backup], now: datetime) -> set[Backup]:
    """Return the backups to delete.

    Kept are the newest few, the latest that were made before something was dropped, and the last of each period.
    """
    special = [backup for backup in backups if backup.reason not in ROUTINE]
    kept = {*backups[:_NEWEST], *special[:_SPECIAL]}
    last_of: dict[tuple[timedelta, float], Backup] = {}
    for backup in backups:
        period = next(period for age, period in _PERIODS if now - backup.time <= age)
        last_of.setdefault((period, backup.time.timestamp() // period.total_seconds()), backup)
    return set(backups) - kept - set(last_of.values())
