"""Draws the map of a view as a picture."""

from collections.abc import Mapping

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.players.view import View
from ui.features.players.passive import passive_session
from ui.model import Model
from ui.panels.map_view import MapView
from ui.widgets.theme import Theme

_PIXELS_A_UNIT = 2
_LONGEST_SIDE = 4096


def map_picture(view: View, images: Mapping[str, bytes], dark: bool) -> QPixmap:
    """Draw the whole map, whatever the GM has zoomed in on or selected."""
    if not view.zones:
        raise InputError(_("This fight has no map."))
    holder = QWidget()
    canvas = MapView(Model(passive_session(view, images), Theme(dark, _PIXELS_A_UNIT), holder, passive=True))
    canvas.setParent(holder)
    size = canvas.plan.bounds().adjusted(-12, -12, 12, 12).size()
    canvas.resize((size * min(_PIXELS_A_UNIT, _LONGEST_SIDE / max(size.width(), size.height()))).toSize())
    canvas.refresh()
    picture = canvas.grab()
    holder.deleteLater()
    return picture
