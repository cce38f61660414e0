"""The program's icon in Windows's format, drawn from the SVG when a bundle is built."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader, QImageWriter

SOURCE = Path(__file__).resolve().parent.parent / "resources" / "icons" / "phaseline.svg"
SIZES = (16, 24, 32, 48, 64, 256)
_HEADER = struct.Struct("<3H")  # zero, 1 for an icon, the number of pictures
_ENTRY = struct.Struct("<2B2x2H2I")  # width, height, planes, bits to a pixel, length, offset


def windows_icon() -> bytes:
    """Return an .ico file with a PNG of each size. Qt's own writer holds only one size."""
    pictures = [_png(size) for size in SIZES]
    header = _HEADER.pack(0, 1, len(SIZES))
    offset = _HEADER.size + _ENTRY.size * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        header += _ENTRY.pack(size % 256, size % 256, 1, 32, len(picture), offset)
        offset += len(picture)
    return header + b"".join(pictures)


def _png(size: int) -> bytes:
    reader = QImageReader(str(SOURCE))
    reader.setScaledSize(QSize(size, size))
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(reader.read()):
        raise OSError(f"{SOURCE}: {reader.errorString()}")
    return bytes(buffer.data().data())
