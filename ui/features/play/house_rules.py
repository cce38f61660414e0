"""The dialog for the open encounter's title and house rules."""

from PySide6.QtWidgets import QWidget

from tracker.engine.edits import SetValue, value_at
from tracker.language import _
from ui.forms.switches import Switches
from ui.model import Model
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, text_field


class HouseRules(Dialog):
    def __init__(self, parent: QWidget, model: Model) -> None:
        self._model = model
        fields = Fields()
        self.title = fields.add(_("Title"), text_field(model.state.title))
        self.switches = Switches(model.rules, model.state.options)
        body = column(fields, label(_("House rules"), "title"), self.switches, None, spacing=8)
        super().__init__(parent, _("Title and House Rules"), body, self._change)

    def _change(self) -> None:
        values = {f"options.{path}": value for path, value in self.switches.values().items()}
        values["title"] = self.title.text().strip()
        changed = {path: value for path, value in values.items() if value != value_at(self._model.state, path)}
        self._model.require(SetValue(field=path, value=value) for path, value in changed.items())
