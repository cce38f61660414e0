"""Reading text as editors save it, and writing a file whole or not at all."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tracker.errors import InputError
from tracker.language import N_, _

MEGABYTE = 2**20
MAX_FILE = 100 * MEGABYTE

T = TypeVar("T")

_WINDOWS = sys.platform == "win32"
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4)
_SHARING_VIOLATIONS = (32, 33)  # Windows error codes
# The system words these in its own language, which need not be the user's.
_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.ENOTDIR: N_("there is no such file or folder"),
    errno.EISDIR: N_("it is a folder"),
    errno.EACCES: N_("permission is denied"),
    errno.EPERM: N_("permission is denied"),
    errno.EBUSY: N_("it is in use by another program"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EIO: N_("the disk does not respond"),
}
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def cause(error: OSError) -> str:
    """Say why a file operation failed, in the user's language where possible."""
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Turn what goes wrong with a file into one sentence that names it."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {cause(error)}") from None


def retry_while_in_use(path: Path, operation: Callable[[], T]) -> T:
    """Do something to an existing file, waiting briefly if a sync client or an antivirus holds it, as on Windows."""
    for seconds in (*_RETRY_SECONDS, None):
        try:
            return operation()
        except PermissionError as error:
            if not _is_in_use(path, error):
                raise
        if seconds:
            time.sleep(seconds)
    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY), str(path))


def _is_in_use(path: Path, error: PermissionError) -> bool:
    # `open` gives no Windows code, and replacing a held file gives "access denied", so the file itself must tell.
    is_writable = os.access(path, os.W_OK) and path.is_file()
    return _WINDOWS and (is_writable or getattr(error, "winerror", None) in _SHARING_VIOLATIONS)


def rename(path: Path, target: Path) -> None:
    """Give a file another name, replacing any file that has it."""
    retry_while_in_use(path, lambda: path.replace(target))


def delete(path: Path) -> None:
    """Delete a file, if it can be deleted."""
    with suppress(OSError):
        retry_while_in_use(path, path.unlink)


def check_size(size: int, limit: int = MAX_FILE) -> None:
    if size > limit:
        raise InputError(_("it is larger than the limit of {size} MB").format(size=limit // MEGABYTE))


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    def read() -> bytes:
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read() if path.is_file() else file.read(limit + 1)

    check_size(path.stat().st_size, limit)
    data = retry_while_in_use(path, read)
    check_size(len(data), limit)
    return data


def as_text(data: bytes, fallback: str | None = None) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, or else the `fallback` encoding."""
    encoding = _detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(data) and error.reason in ("unexpected end of data", "truncated data"):
            raise InputError(_("it is cut short")) from None
        if not fallback or encoding != "utf-8-sig" or data.startswith(codecs.BOM_UTF8):
            raise InputError(_("it is not UTF-8 text")) from None
        text = data.decode(fallback, "replace")
    if "\0" in text:
        raise InputError(_("it is not a text file"))
    return text


def _detect_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows by the zero byte of its first character.
    if data[:1] == b"\0":
        return "utf-16-be"
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8-sig"


def read_text(path: Path, limit: int = MAX_FILE) -> str:
    return as_text(read_bytes(path, limit))


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that an interruption leaves either the old one or the new one."""
    path = Path(os.path.realpath(path))
    exists = path.exists()
    if exists and not path.is_file():
        raise InputError(_("it is a folder") if path.is_dir() else _("it is not an ordinary file"))
    if exists and not os.access(path, os.W_OK):
        raise InputError(_("the file is read-only"))
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if exists:
                with suppress(OSError):  # a memory stick keeps no permissions
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            sync(file.fileno())
        rename(draft, path)
    except BaseException:
        delete(draft)
        raise
    _sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    """Create a folder and its parents, synced so that they survive a power cut."""
    if not folder.is_dir() and folder != folder.parent:
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def sync(descriptor: int) -> None:
    """Flush an open file or folder to the disk."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's own cache. Not every drive can do better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Flush a folder, as a new name is not on the disk until then. Windows and some network disks cannot do this."""
    if sys.platform == "win32":
        return
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
            raise
