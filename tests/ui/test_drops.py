"""A drop lands where its event says. The cursor is always elsewhere, as it seems to be under Wayland."""

import struct
import zlib

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QCursor, QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.library_gm import entry, library
from ui.features.library.entry_list import MIME


def drop(gm, data, where):
    QCursor.setPos(gm.token("Cutter 1"))
    point = QPointF(gm.window.mapFromGlobal(where))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(point, Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()


def dragged_entry(gm, name):
    gm.click(entry(gm, name))
    data = QMimeData()
    data.setData(MIME, library(gm).list.chosen[0].id.encode())
    return data


def dragged_png(folder, width=30, height=20):
    """A grey picture of 16 bits a channel, packed row by row so that it is never whole in memory."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    packer = zlib.compressobj(1)
    row = b"\0" + b"\x80" * 6 * width
    pixels = b"".join(packer.compress(row) for _row in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 16, 2, 0, 0, 0)
    path = folder / "picture.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    return data


def holders(gm, card):
    return [
        fighter.name for fighter in gm.state.fighters.values() if card in map(gm.state.name_of, fighter.sheet.cards)
    ]


def test_a_character_lands_in_the_zone_of_the_drop(gm):
    drop(gm, dragged_entry(gm, "Anvil"), gm.zone("Store"))
    assert gm.state.name_of(gm["Anvil"].place.zone) == "Store" != gm.state.name_of(gm["Cutter 1"].place.zone)


@pytest.mark.parametrize("spot", ["token", "row"])
def test_a_card_goes_to_the_fighter_under_the_drop(gm, spot):
    drop(gm, dragged_entry(gm, "Sledge"), getattr(gm, spot)("Awl"))
    assert holders(gm, "Sledge") == ["Awl"]


def test_a_card_dropped_on_the_hand_goes_to_the_selected(gm):
    gm.click(gm.row("Awl"))
    hand = gm.window.hand
    drop(gm, dragged_entry(gm, "Sledge"), hand.mapToGlobal(hand.rect().center()))
    assert holders(gm, "Sledge") == ["Awl"]


@pytest.mark.parametrize("spot", ["token", "row"])
def test_a_picture_is_the_portrait_of_the_fighter_under_the_drop(gm, tmp_path, spot):
    drop(gm, dragged_png(tmp_path), getattr(gm, spot)("Awl"))
    assert [fighter.name for fighter in gm.state.fighters.values() if fighter.portrait] == ["Awl"]
    assert not gm.state.backdrop


def test_a_picture_dropped_elsewhere_goes_under_the_map(gm, tmp_path):
    drop(gm, dragged_png(tmp_path), gm.zone("Gate", air=True))
    assert set(gm.model.session.images) == {gm.state.backdrop.image}
    assert not gm["Cutter 1"].portrait


def test_forty_megapixels_of_sixteen_bits_are_scaled_down(gm, tmp_path):
    drop(gm, dragged_png(tmp_path, 8000, 5000), gm.zone("Gate", air=True))
    image = QImage.fromData(gm.model.session.images[gm.state.backdrop.image])
    assert (image.width(), image.height(), image.pixelColor(9, 9).name()) == (2400, 1500, "#808080")
