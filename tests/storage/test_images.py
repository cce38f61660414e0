import pytest
from PySide6.QtGui import QImage

from tests.storage.moments import png
from tracker.engine import images
from tracker.errors import InputError
from tracker.scripts.loading import sample


@pytest.mark.parametrize(
    ("kind", "quality", "layout"),
    [
        *((kind, 50, QImage.Format.Format_RGB32) for kind in ("png", "jpg", "bmp", "webp")),
        ("webp", 100, QImage.Format.Format_RGB32),
        ("webp", 50, QImage.Format.Format_ARGB32),
    ],
)
def test_the_size_is_read_from_each_kind_of_picture(qapp, tmp_path, monkeypatch, kind, quality, layout):
    monkeypatch.setattr(images, "MAX_MEGAPIXELS", 0.06)
    for height in (200, 201):
        picture = QImage(300, height, layout)
        picture.fill(0)
        assert picture.save(str(tmp_path / f"{height}.{kind}"), quality=quality)
    images.check_image((tmp_path / f"200.{kind}").read_bytes())
    with pytest.raises(InputError, match="megapixels"):
        images.check_image((tmp_path / f"201.{kind}").read_bytes())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: png(50_000, 50_000), "64 megapixels"),
        (lambda: b"GIF89a\xff\xff\xff\xff", "64 megapixels"),
        (lambda: png() + bytes(16 * 2**20), "16 MB"),
        (lambda: png()[:18], "not a PNG"),
        (lambda: b"\xff\xd8\xff", "not a PNG"),
        (lambda: b"", "not a PNG"),
    ],
)
def test_a_picture_past_the_limits_is_not_kept(make, cause):
    session = sample("forged")
    with pytest.raises(InputError, match=cause):
        session.keep_image(make())
    assert session.images == {}


def test_all_the_pictures_of_a_fight_have_a_limit():
    session = sample("forged")
    for shade in range(3):
        session.keep_image(png(shade=shade) + bytes(15 * 2**20))
    with pytest.raises(InputError, match="48 MB in all"):
        session.keep_image(png() + bytes(4 * 2**20))
    assert len(session.images) == 3
