"""Portraits, and the picture under the map. They are scaled down as they are read, to keep files small."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter
from PySide6.QtWidgets import QWidget

from tracker.engine.edits import SetValue
from tracker.engine.images import MAX_IMAGE_MB, MAX_MEGAPIXELS, check_image
from tracker.engine.state import Place, State
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from tracker.storage.files import MEGABYTE, naming_file, read_bytes
from ui.features.library.file_types import PICTURES
from ui.forms.form import Form
from ui.model import Model
from ui.panels.map_layout import ZONE_HEIGHT, ZONE_WIDTH
from ui.widgets.basics import Spin, button, row
from ui.widgets.file_dialogs import choose_file

_PORTRAIT, _BACKDROP = 320, 2400  # pixels along the longer side
_MARGIN, _FAR = 40, 20_000  # in the map's units
_DEEPEST_PIXEL = 8  # bytes, at 16 bits a channel


class Pictures:
    def __init__(self, parent: QWidget, model: Model) -> None:
        self._parent = parent
        self._model = model

    def choose_portrait(self) -> None:
        who = self._model.selection
        self._choose(lambda path: self.set_portrait(path, who))

    def choose_backdrop(self) -> None:
        self._choose(self.set_backdrop)

    def arrange(self, ask: Callable[[Form], object]) -> None:
        """Open the form for the map's picture, or choose a picture if there is none."""
        if self._model.state.backdrop:
            ask(BackdropForm(self._model, self))
        else:
            self.choose_backdrop()

    def dropped(self, path: Path, target: str | Place | None) -> None:
        """Use a picture as the portrait of the fighter that it was dropped on, or else put it under the map."""
        if isinstance(target, str):
            self.set_portrait(path, [target])
        else:
            self.set_backdrop(path)

    def set_portrait(self, path: Path, who: Sequence[str]) -> None:
        if kept := self._keep_image(path, _PORTRAIT):
            digest, _size = kept
            self._model.do(SetValue(subject=id_, field="portrait", value=digest) for id_ in who)

    def set_backdrop(self, path: Path) -> None:
        if kept := self._keep_image(path, _BACKDROP):
            digest, size = kept
            self._model.do([_backdrop(digest, _frame_around_zones(self._model.state, size))])

    def _choose(self, done: Callable[[Path], object]) -> None:
        kinds = _("Pictures") + f" (*{' *'.join(PICTURES)})"
        choose_file(self._parent, _("Choose a Picture"), kinds, done)

    def _keep_image(self, path: Path, longest: int) -> tuple[str, QSize] | None:
        try:
            with naming_file(path):
                image = _read(path, longest)
                return self._model.session.keep_image(_encoded(image)), image.size()
        except InputError as error:
            self._model.notify(str(error))
            return None


class BackdropForm(Form):
    """The form that moves and resizes the map's picture. The height follows the width."""

    def __init__(self, model: Model, pictures: Pictures) -> None:
        super().__init__(model, _("Map picture"))
        assert model.state.backdrop
        self._backdrop = model.state.backdrop
        left, top, width, _height = self._backdrop.frame
        self.wide = self.fields.add(_("Width"), Spin(50, _FAR, width))
        self.left = self.fields.add(_("Left edge"), Spin(-_FAR, _FAR, left))
        self.top = self.fields.add(_("Top edge"), Spin(-_FAR, _FAR, top))
        for spin in (self.wide, self.left, self.top):
            spin.setSingleStep(20)
        other = button(_("Another…"), pictures.choose_backdrop)
        remove = button(_("Remove"), lambda: model.do([SetValue(field="backdrop", value=None)]))
        for closer in (other, remove):
            closer.clicked.connect(self.finished)
        self.fields.addRow(row(other, remove))

    def commands(self) -> list[Command]:
        *_corner, width, height = self._backdrop.frame
        new_width = self.wide.value()
        new_height = height * new_width / max(1, width)
        frame = QRectF(self.left.value(), self.top.value(), new_width, new_height)
        return [_backdrop(self._backdrop.image, frame)]


def _backdrop(image: str, frame: QRectF) -> Command:
    corners = [round(value) for value in (frame.left(), frame.top(), frame.width(), frame.height())]
    return SetValue(field="backdrop", value={"image": image, "frame": corners})


def _frame_around_zones(state: State, picture: QSize) -> QRectF:
    """The smallest frame of the picture's shape that takes in every zone."""
    zones = QRectF() if state.zones else QRectF(0, 0, 3 * ZONE_WIDTH, 2 * ZONE_HEIGHT)
    for zone in state.zones.values():
        zones = zones.united(QRectF(*zone.position, ZONE_WIDTH, ZONE_HEIGHT))
    zones.adjust(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    frame = QRectF(
        zones.topLeft(), picture.toSizeF().scaled(zones.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    )
    frame.moveCenter(zones.center())
    return frame


def _read(path: Path, longest: int) -> QImage:
    data = read_bytes(path, MAX_IMAGE_MB * MEGABYTE)
    check_image(data)
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # a phone stores a photograph on its side
    # Qt's own limit is below that of `check_image`, and a picture past it would pass for damaged.
    QImageReader.setAllocationLimit(MAX_MEGAPIXELS * _DEEPEST_PIXEL)
    image = reader.read()
    if image.isNull():
        raise InputError(_("the picture is damaged"))
    if max(image.width(), image.height()) > longest:
        image = image.scaled(
            longest, longest, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    eight_bits = QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    return image.convertToFormat(eight_bits)


def _encoded(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if image.hasAlphaChannel() else 88)
    writer.write(image)
    return bytes(buffer.data().data())
