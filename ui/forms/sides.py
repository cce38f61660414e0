"""A side's settings, as a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.edits import SetValue
from tracker.engine.state import Side
from tracker.language import _
from ui.forms.form import Form
from ui.forms.naming import NameForm
from ui.model import Model
from ui.widgets.basics import literal


def side_menu(parent: QWidget, model: Model, side: Side, ask: Callable[[Form], object]) -> QMenu:
    menu = QMenu(literal(side.name), parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, not isinstance(parent, QMenu))
    for path, value in (("auto_roll", side.auto_roll), ("players", side.players)):
        flip = SetValue(subject=side.id, field=path, value=not value)
        action = menu.addAction(_(model.rules.fields[path].label), partial(model.do, [flip]))
        action.setCheckable(True)
        action.setChecked(value)
    menu.addAction(_("Rename…"), lambda: ask(NameForm(model, side.id)))
    return menu
