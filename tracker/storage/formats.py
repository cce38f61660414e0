"""What every stored JSON document shares: a name, a version, migrations, and a limit of nesting."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from tracker.errors import InputError, explain
from tracker.language import _

MAX_NESTING = 64

T = TypeVar("T")

_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


class TooNew(InputError):
    """The file was written by a later release."""


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


def only_additions(content: dict[str, Any]) -> dict[str, Any]:
    """The migration to a version that only adds fields with defaults, and new tags.

    The version is raised all the same, so that an older release says that a newer one saved the file.
    """
    return content


class Format(NamedTuple):
    """A JSON object with the keys `format` and `version`. Migration N, counting from 1, makes version N + 1."""

    name: str
    wrong_kind: str  # an untranslated message: "it is not a Phaseline encounter"
    migrations: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def decode(self, text: str, kind: type[T]) -> T:
        return parse(self.current(text), kind)

    def current(self, text: str) -> bytes:
        """Return the document migrated to the current version."""
        data = text.encode()
        version = self.version_of(data)
        _check_nesting(data)
        if all(migrate is only_additions for migrate in self.migrations[version - 1 :]):
            return data
        content = parse(data, dict[str, Any])
        try:
            for migrate in self.migrations[version - 1 :]:
                content = migrate(content)
        except (LookupError, TypeError, AttributeError):
            raise InputError(_("it is damaged")) from None
        return msgspec.json.encode(content | {"version": self.version})

    def version_of(self, data: bytes) -> int:
        if not data or data.isspace():
            raise InputError(_("it is empty"))
        if not re.match(rb"\s*\{", data):
            raise InputError(_(self.wrong_kind))
        header = parse(data, _Header)
        if header.format != self.name or type(header.version) is not int or header.version < 1:
            raise InputError(_(self.wrong_kind))
        if header.version > self.version:
            raise TooNew(_("it was saved by a newer version of Phaseline"))
        return header.version


def parse(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "truncated" in str(error):
            raise InputError(_("it is cut short")) from None
        raise InputError(_("it is damaged and is no longer valid JSON")) from None
    except RecursionError:
        raise too_deep() from None


def too_deep() -> InputError:
    return InputError(_("it is nested deeper than the limit of {levels} levels").format(levels=MAX_NESTING))


def _check_nesting(data: bytes) -> None:
    outline = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_BRACKETS, _ALL_BUT_STRUCTURE)
    check_brackets(re.sub(rb'"[^"]*"', b"", outline.replace(b'""', b"")))


def check_brackets(text: bytes) -> None:
    """Raise InputError if brackets nest too deeply, peeling off one level at a time. `text` must hold no strings."""
    outline = text.translate(_BRACKETS, _ALL_BUT_STRUCTURE).replace(b'"', b"")
    for _level in range(MAX_NESTING):
        if b"[" * (MAX_NESTING + 1) in outline:
            raise too_deep()
        outline = outline.replace(b"[]", b"")
    if b"[]" in outline:
        raise too_deep()
