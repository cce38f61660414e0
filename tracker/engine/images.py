"""The limits of pictures. Their sizes are read from their headers, so none is unpacked to be refused."""

import struct
from collections.abc import Collection

from tracker.errors import InputError
from tracker.language import _

MAX_IMAGE_MB = 16
MAX_IMAGES_MB = 48
MAX_MEGAPIXELS = 64

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def check_image(image: bytes) -> None:
    if len(image) > MAX_IMAGE_MB * 2**20:
        raise InputError(_("the picture is larger than the limit of {size} MB").format(size=MAX_IMAGE_MB))
    try:
        width, height = _size(image)
    except (struct.error, IndexError):
        width = height = 0
    if not width or not height:
        raise InputError(_("the picture is not a PNG, JPEG, GIF, WebP or BMP file"))
    if abs(width * height) > MAX_MEGAPIXELS * 10**6:
        raise InputError(_("the picture is larger than the limit of {size} megapixels").format(size=MAX_MEGAPIXELS))


def check_images(images: Collection[bytes]) -> None:
    """Check all the pictures of one fight, singly and for their total size."""
    for image in images:
        check_image(image)
    if sum(map(len, images)) > MAX_IMAGES_MB * 2**20:
        raise InputError(_("the fight's pictures are past their limit of {size} MB in all").format(size=MAX_IMAGES_MB))


def _size(image: bytes) -> tuple[int, ...]:
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", image, 16)
    if image.startswith(b"GIF8"):
        return struct.unpack_from("<HH", image, 6)
    if image.startswith(b"BM"):
        return struct.unpack_from("<HH" if image[14] == 12 else "<ii", image, 18)
    if image.startswith(b"\xff\xd8"):
        return _jpeg_size(image)
    if image.startswith(b"RIFF") and image[8:12] == b"WEBP":
        return _webp_size(image)
    return 0, 0


def _jpeg_size(image: bytes) -> tuple[int, ...]:
    at = 2
    while image[at] == 0xFF:
        marker = image[at + 1]
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", image, at + 5)
            return width, height
        if marker == 0xFF:  # padding
            at += 1
        else:
            (length,) = struct.unpack_from(">H", image, at + 2)
            at += 2 + length
    return 0, 0


def _webp_size(image: bytes) -> tuple[int, ...]:
    if image[12:16] == b"VP8X":
        return tuple(int.from_bytes(image[at : at + 3], "little") + 1 for at in (24, 27))
    if image[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", image, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", image, 26))
