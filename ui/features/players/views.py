"""A view of the fight, put where the panels can draw it."""

from collections.abc import Mapping

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from tracker.engine.history import History
from tracker.errors import InputError
from tracker.language import _
from tracker.players.view import View
from tracker.session import Session
from ui.model import Model
from ui.panels.map_view import MapView
from ui.widgets.theme import Theme

_PIXELS_A_UNIT = 2
_LONGEST_SIDE = 4096


def table_of(view: View, images: Mapping[str, bytes]) -> Session:
    """With no history, so that nothing but the view can be reached through it."""
    session = Session(view.rules, History(view.state))
    session.images = dict(images)
    return session


def map_picture(view: View, images: Mapping[str, bytes], dark: bool) -> QPixmap:
    """The whole map, whatever the GM has zoomed in on or selected."""
    if not view.state.zones:
        raise InputError(_("This fight has no map."))
    holder = QWidget()
    canvas = MapView(Model(table_of(view, images), Theme(dark, _PIXELS_A_UNIT), holder, passive=True))
    canvas.setParent(holder)
    size = canvas.plan.bounds().adjusted(-12, -12, 12, 12).size()
    canvas.resize((size * min(_PIXELS_A_UNIT, _LONGEST_SIDE / max(size.width(), size.height()))).toSize())
    canvas.refresh()
    picture = canvas.grab()
    holder.deleteLater()
    return picture
