"""Forms that ask only for a name."""

from PySide6.QtWidgets import QCheckBox

from tracker.engine.edits import SetValue
from tracker.engine.records import new_id
from tracker.engine.state import Zone, ordered
from tracker.engine.transaction import Command
from tracker.engine.zones import AddZone
from tracker.language import _, pgettext
from ui.forms.form import Form
from ui.model import Model
from ui.widgets.basics import literal
from ui.widgets.fields import required, text_field


class NameForm(Form):
    """Renames a zone or a side."""

    def __init__(self, model: Model, subject: str) -> None:
        super().__init__(model, _("Rename {name}").format(name=model.state.name_of(subject)))
        self._subject = subject
        self.subjects = (subject,)
        self.name = self.fields.add(pgettext("thing", "Name"), text_field(model.state.name_of(subject)))
        self.name.selectAll()

    def commands(self) -> list[Command]:
        return [SetValue(subject=self._subject, field="name", value=required(self.name))]


class NewZoneForm(Form):
    def __init__(self, model: Model, position: tuple[int, int]) -> None:
        super().__init__(model, _("New zone"), _("Add"))
        self.subjects = ()
        zones = ordered(model.state.zones)
        x, y = self._position = position
        self._nearest = min(zones, key=lambda zone: abs(zone.position[0] - x) + abs(zone.position[1] - y), default=None)
        self.name = self.fields.add(
            pgettext("thing", "Name"), text_field(_("Zone {number}").format(number=len(zones) + 1))
        )
        self.name.selectAll()
        self.linked = QCheckBox(
            literal(_("Link it to {name}").format(name=self._nearest.name if self._nearest else ""))
        )
        self.linked.setChecked(True)
        if self._nearest:
            self.fields.add("", self.linked)

    def commands(self) -> list[Command]:
        links = (self._nearest.id,) if self._nearest and self.linked.isChecked() else ()
        return [AddZone(zone=Zone(id=new_id(), name=required(self.name), position=self._position, links=links))]
