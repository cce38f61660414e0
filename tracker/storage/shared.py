"""A file that every window uses, such as the library: each change is made to what is on disk, and saved at once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from tracker.engine.records import Record
from tracker.engine.ruleset import Rules
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import _
from tracker.storage.backups import Backup
from tracker.storage.files import check_size, make_folder, naming_file, read_text
from tracker.storage.formats import Format, parse
from tracker.storage.guarded import GuardedFile

T = TypeVar("T")


class _RulesHeader(msgspec.Struct):
    rules: str


class _File(Record, Generic[T], frozen=True, kw_only=True):
    format: str
    version: int
    rules: str
    content: T


class Codec(NamedTuple, Generic[T]):
    """Encodes and decodes a file of one game's content. `check` refuses what types cannot: ids that lead nowhere."""

    form: Format
    kind: Callable[[Rules], Any]
    check: Callable[[Rules, T], None]

    def encode(self, rules: Rules, content: T) -> bytes:
        """Return the content as a file, or raise InputError if that could not be opened again."""
        file = _File(format=self.form.name, version=self.form.version, rules=rules.id, content=content)
        try:
            data = msgspec.json.encode(file) + b"\n"
        except UnicodeError:
            raise InputError(_("the text holds a character that cannot be saved")) from None
        check_size(len(data))
        self.decode(data.decode(), rules)
        return data

    def decode(self, text: str, only: Rules | None = None) -> tuple[Rules, T]:
        rules, content = _read(self.form.current(text), self.kind, only)
        self.check(rules, content)
        return rules, content


def migration(
    kind: Callable[[Rules], Any], convert: Callable[[Rules, Any], object]
) -> Callable[[dict[str, Any]], dict[str, Any]]:
    """Return a migration that reads the content as the older type `kind`, and stores what `convert` makes of it."""

    def migrate(file: dict[str, Any]) -> dict[str, Any]:
        return file | {"content": convert(*_read(msgspec.json.encode(file), kind))}

    return migrate


def _read(data: bytes, kind: Callable[[Rules], Any], only: Rules | None = None) -> tuple[Rules, Any]:
    rules = GAMES.get(parse(data, _RulesHeader).rules)
    if rules is None or only not in (None, rules):
        raise InputError(_("it belongs to another game"))
    generic: Any = _File
    return rules, parse(data, generic[kind(rules)]).content


class SharedFile(Generic[T]):
    """A file that every window uses. While it cannot be read, `fault` says why and every change is refused."""

    def __init__(self, path: Path, rules: Rules, codec: Codec[T], empty: T) -> None:
        self.path = path
        self.rules = rules
        self.content = self._empty = empty
        self.fault = ""
        self._codec = codec
        self._file = GuardedFile(path, codec.form, self._decode)
        self.refresh()

    def refresh(self) -> bool:
        """Take in what another window has saved, and tell whether anything is different."""
        before = self.content, self.fault
        try:
            if self._file.changed():
                self.content = self._file.load()
            self.fault = ""
        except InputError as error:
            self.fault = str(error)
        return before != (self.content, self.fault)

    def change(self, edit: Callable[[T], T]) -> None:
        """Lock the file, apply `edit` to what is on disk, and save the result."""
        with naming_file(self.path):
            make_folder(self.path.parent)
        self._file.lock()
        try:
            self.refresh()
            if self.fault:
                raise InputError(self.fault)
            content = edit(self.content)
            if content != self.content or not self.path.exists():
                self._file.save(self._codec.encode(self.rules, content))
                self.content = content
        finally:
            self._file.unlock()

    def good_copies(self) -> list[tuple[Backup, str]]:
        """Return the backups that can be read, the newest first, each with what it holds in a few words."""
        copies = []
        for backup in self._file.backups.all():
            with suppress(InputError, OSError):
                copies.append((backup, self.about(self._decode(read_text(backup.path)))))
        return copies

    def about(self, content: T) -> str:
        """Describe the content in a few words, for the list of backups."""
        raise NotImplementedError

    def restore(self, backup: Backup) -> None:
        """Restore a backup. What it replaces stays among the backups, or if it is unreadable, beside the file."""
        with naming_file(backup.path):
            content = self._decode(read_text(backup.path))
        self.refresh()
        if self.fault:
            self.set_aside()
        self.change(lambda current: content)

    def set_aside(self) -> None:
        """Rename an unreadable file, so that work can go on."""
        self._file.set_aside()
        self.content = self._empty
        self.fault = ""

    def _decode(self, text: str) -> T:
        _rules, content = self._codec.decode(text, self.rules)
        return content
