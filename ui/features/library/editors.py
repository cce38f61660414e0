"""Editors for a library's fighters and maps: the fight's own panels, over a scratch encounter."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from tracker.engine.edits import SetValue
from tracker.engine.history import History
from tracker.engine.ruleset import Rules
from tracker.engine.state import State
from tracker.errors import InputError
from tracker.language import _, pgettext
from tracker.library.adapter import library_adapter
from tracker.session import Session
from ui.features.library.pictures import Pictures
from ui.model import Model
from ui.panels.meters import Meters
from ui.panels.sheet import Sheet
from ui.panels.tokens import token, token_style
from ui.panels.tray import Tray
from ui.panels.zone_map import ZoneMap
from ui.widgets.basics import button, column, label, row, widget_of
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, required, text_field
from ui.widgets.theme import Theme


def scratch_model(rules: Rules, state: State, images: Mapping[str, bytes], theme: Theme) -> Model:
    """Return a model over a throwaway session, so that the fight's panels can show or edit `state`."""
    session = Session(rules, History(state))
    session.images.update(images)
    return Model(session, theme)


class ScratchDialog(Dialog):
    """Base of the editors: a dialog that owns a scratch model, shows its notices, and has its own undo."""

    tray: Tray

    def __init__(self, parent: QWidget, model: Model, title: str, body: QLayout, size: tuple[int, int]) -> None:
        notice = label(role="warn", wrap=True)
        super().__init__(parent, title, column(body, notice), self._finish, _("Save"))
        self.model = model
        model.setParent(self)
        notice.hide()
        model.noticed.connect(lambda said: notice.setText(said.text if said else ""))
        model.noticed.connect(lambda said: notice.setVisible(said is not None))
        QShortcut(QKeySequence("Ctrl+Z"), self).activated.connect(lambda: model.undo())
        QShortcut(QKeySequence("Ctrl+Y"), self).activated.connect(model.redo)
        self.resize_scaled(model.theme, *size)

    def save(self) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        for refused in self.model.editors.refused.values():
            raise InputError(refused.fault)
        if self.tray.form and self.tray.typed():
            self.tray.form.submit()
            if self.tray.form:
                raise InputError(_("Finish the open form, or cancel it."))
        self.save()


class FighterEditor(ScratchDialog):
    def __init__(self, parent: QWidget, model: Model, title: str, save: Callable[[Session], object]) -> None:
        self._save = save
        self.sheet = Sheet(model, without={"side", "fled", *library_adapter(model.rules).transient_fields})
        self._token = label()
        self._token.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button(_("Choose a Portrait…"), lambda: Pictures(self, model).choose_portrait())
        self._remove = button(
            _("Remove the Portrait"),
            lambda: model.do([SetValue(subject=model.selection[0], field="portrait", value="")]),
        )
        self.tray = Tray(model, Meters(model))
        beside = widget_of(column(self._token, choose, self._remove, self.tray, None))
        beside.setFixedWidth(model.theme.px(280))
        super().__init__(parent, model, title, row(self.sheet, beside, spacing=14), (760, 660))
        model.changed.connect(self._show_token)
        self._show_token()

    def save(self) -> None:
        self._save(self.model.session)

    def open(self) -> None:
        super().open()
        name = self.sheet.editors["name"].input
        name.setFocus()
        if isinstance(name, QLineEdit):
            name.selectAll()

    def _show_token(self) -> None:
        model = self.model
        (fighter,) = self.model.roster()
        self._token.setPixmap(
            token(token_style(model, fighter), model.theme, model.theme.px(120), self.devicePixelRatioF())
        )
        self._remove.setVisible(bool(fighter.portrait))


class MapEditor(ScratchDialog):
    def __init__(self, parent: QWidget, model: Model, name: str, save: Callable[[Session, str], object]) -> None:
        self._save = save
        fields = Fields()
        self.name = fields.add(pgettext("thing", "Name"), text_field(name))
        self.map = ZoneMap(model)
        self.tray = Tray(model, QWidget())
        self.map.form_wanted.connect(self.tray.open)
        picture = button(_("Map Picture…"), lambda: Pictures(self, model).arrange(self.tray.open))
        about = _("Drag a zone to move it, and its ring to another zone to link or unlink them.")
        beside = widget_of(column(fields, picture, label(about, "dim", wrap=True), self.tray, None))
        beside.setFixedWidth(model.theme.px(280))
        body = row(self.map, beside, spacing=14)
        body.setStretch(0, 1)
        super().__init__(parent, model, _("Map"), body, (1000, 560))
        self.name.setFocus()

    def save(self) -> None:
        self._save(self.model.session, required(self.name))
