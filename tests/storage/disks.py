"""A disk that tells what is done to it, and can fail, or stop the process, at any of those operations."""

import io
import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock


@contextmanager
def watched(before):
    """Call `before(operation, name)` ahead of each operation that changes a disk. A write is done in two halves."""
    real_open, real_fsync, real_replace, real_unlink = Path.open, os.fsync, Path.replace, Path.unlink
    names = {}

    class File(io.FileIO):
        def write(self, data):
            middle = len(data) // 2
            for operation, half in (("write", data[:middle]), ("write on", data[middle:])):
                before(operation, names[self.fileno()])
                super().write(half)
            return len(data)

        def close(self):
            if not self.closed:
                del names[self.fileno()]
            super().close()

    def open_(path, mode="r", *arguments, **options):
        if mode not in ("wb", "r+b"):
            return real_open(path, mode, *arguments, **options)
        before("open", path.name)
        file = File(path, mode)
        names[file.fileno()] = path.name
        return io.BufferedWriter(file, buffer_size=2**24)  # so that a missing flush shows

    def fsync(descriptor):
        before("fsync", names.get(descriptor, "folder"))
        real_fsync(descriptor)

    def replace(path, target):
        before("rename", Path(target).name)
        return real_replace(path, target)

    def unlink(path, missing_ok=False):
        before("delete", path.name)
        real_unlink(path, missing_ok)

    with mock.patch.multiple(Path, open=open_, replace=replace, unlink=unlink), mock.patch("os.fsync", fsync):
        yield


def failing(code, when=lambda operation, name: True):
    def before(operation, name):
        if when(operation, name):
            raise OSError(code, os.strerror(code))

    return watched(before)
