"""The journal of an open fight: a heading, the whole fight, then a line for every change since.

A line is the CRC-32 of its JSON in eight hexadecimal digits, a space, and the JSON.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw

from tracker.engine.records import Record, Tally, new_id
from tracker.errors import InputError
from tracker.language import N_, _
from tracker.session import Entry, Session
from tracker.storage import encounter
from tracker.storage.files import delete, make_folder, retry_while_in_use, sync, write_atomically
from tracker.storage.formats import Format, parse
from tracker.storage.home import home
from tracker.storage.locks import FileBusy, Lock

JOURNAL = Format("phaseline-journal", N_("it is not a Phaseline journal"))
_NULL = Raw(b"null")


class Heading(Record, frozen=True, kw_only=True):
    """A journal's first line: the fight's file, percent-encoded, if any, and its fingerprint when last seen."""

    format: str
    version: int
    name: str = ""
    file: str = ""
    seen: str | None = None
    modified: bool = False


class Recovered(NamedTuple):
    heading: Heading
    session: Session
    changes: int
    damaged: bool  # more than a torn last line was lost


class _Change(msgspec.Struct):
    step: Raw = _NULL
    cursor: Tally | None = None
    pause: Raw = _NULL
    dice: dict[str, Raw] = {}
    images: dict[str, Raw] = {}
    orders_in_doubt: Raw = _NULL


class Journal:
    """One fight's journal file. It is locked while its window lives, so one that can be locked was left behind."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _new_path()
        self._lock = Lock(self.path)
        self._length: int | None = None

    @property
    def is_current(self) -> bool:
        """Whether it holds the fight as it stands. After a failed write, or anyone else's, it must `start` again."""
        return not self._lock.is_lost and self._is_as_written()

    def start(self, fight: bytes, name: str, file: str, seen: str | None, modified: bool) -> None:
        self._renew_lock()
        self._length = None
        heading = Heading(
            format=JOURNAL.name, version=JOURNAL.version, name=name, file=file, seen=seen, modified=modified
        )
        data = _line(msgspec.json.encode(heading)) + _line(fight.rstrip())
        make_folder(self.path.parent)
        write_atomically(self.path, data)
        self._length = len(data)

    def append(self, entry: Entry) -> None:
        line = _line(msgspec.json.encode(entry))
        length = self._length or 0
        self._length = None  # unknown, unless the write succeeds
        retry_while_in_use(self.path, lambda: self._write_at(length, line))
        self._length = length + len(line)

    def heading(self) -> Heading:
        with retry_while_in_use(self.path, lambda: self.path.open("rb")) as file:
            return _heading(file.readline().rstrip())

    def recover(self) -> Recovered:
        return recover(self.read())

    def read(self) -> bytes:
        return retry_while_in_use(self.path, self.path.read_bytes)

    def release(self) -> None:
        """Unlock the journal and leave it on disk."""
        self._lock.release()

    def discard(self) -> None:
        self._renew_lock()
        delete(self.path)
        self._lock.release(for_good=True)

    def _is_as_written(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size == self._length
        return False

    def _write_at(self, position: int, line: bytes) -> None:
        # Opened by name each time: writing to a file that was deleted meanwhile would succeed, and save nothing.
        with self.path.open("r+b") as file:
            file.seek(position)
            file.write(line)
            file.flush()
            sync(file.fileno())

    def _renew_lock(self) -> None:
        """Lock the journal again if its lock was deleted; or if another window has taken it over, move to a new one."""
        written_by_another = self._lock.is_lost and os.access(self.path, os.F_OK) and not self._is_as_written()
        if not written_by_another:
            with suppress(FileBusy):
                self._lock.renew()
                return
        self._lock.release()
        self.path = _new_path()
        self._lock = Lock(self.path)


def journals() -> list[Path]:
    """Return the paths of all journals, the last written first."""
    found = []
    with suppress(OSError):
        for path in _folder().glob("*.journal"):
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(found, reverse=True)]


def recover(data: bytes) -> Recovered:
    """Rebuild a fight from its journal.

    The changes are worked in as plain JSON, so that they are migrated and checked like any file.
    """
    lines = data.removesuffix(b"\n").split(b"\n")
    heading = _heading(lines[0])
    fight = parse(_checked_content(lines[1] if len(lines) > 1 else b""), dict[str, Raw])
    steps = parse(bytes(fight.get("steps", _NULL)), list[Raw])
    cursor = parse(bytes(fight.get("cursor", _NULL)), int)
    dice = parse(bytes(fight.get("dice", b"{}")), dict[str, Raw])
    images = parse(bytes(fight.get("images", b"{}")), dict[str, Raw])
    changes = 0
    for line in lines[2:]:
        if not _checksum_matches(line):
            break
        change = parse(line[9:], _Change)
        if change.step != _NULL:
            steps[cursor:] = [change.step]
            cursor += 1
        if change.cursor is not None:
            cursor = change.cursor
        fight["pause"] = change.pause
        if change.orders_in_doubt != _NULL:
            fight["orders_in_doubt"] = change.orders_in_doubt
        images.update(change.images)
        for key, rolled in change.dice.items():
            if rolled == _NULL:
                dice.pop(key, None)
            else:
                dice[key] = rolled
        changes += 1
    whole = msgspec.json.encode({**fight, "steps": steps, "cursor": cursor, "dice": dice, "images": images})
    lost_lines = len(lines[2:]) - changes
    damaged = lost_lines > 1 or (lost_lines == 1 and not _is_torn(data))
    return Recovered(heading, encounter.decode(whole.decode()), changes, damaged)


def _is_torn(data: bytes) -> bool:
    """Whether the last line was never finished, rather than spoilt later, be it only in its line break."""
    last = data.rpartition(b"\n")[2]
    return bool(last) and not _checksum_matches(last[:-1])


def _new_path() -> Path:
    return _folder() / f"{new_id()}.journal"


def _folder() -> Path:
    return home() / "journal"


def _line(content: bytes) -> bytes:
    return b"%08x %b\n" % (zlib.crc32(content), content)


def _checksum_matches(line: bytes) -> bool:
    return len(line) > 9 and line[:9] == b"%08x " % zlib.crc32(line[9:])


def _checked_content(line: bytes) -> bytes:
    if not _checksum_matches(line):
        raise InputError(_("it is damaged"))
    return line[9:]


def _heading(line: bytes) -> Heading:
    return JOURNAL.decode(_checked_content(line).decode(errors="replace"), Heading)
