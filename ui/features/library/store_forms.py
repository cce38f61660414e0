"""Forms that copy a fight's fighters or its map into the library."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.state import Fighter
from tracker.language import _, pgettext
from tracker.library.data import ROLES, LibraryData, id_for, map_of, with_entry, with_fighter
from tracker.library.listing import kinds
from ui.forms.form import Form
from ui.model import Model
from ui.widgets.basics import Combo, label
from ui.widgets.fields import required, text_field

Change = Callable[[Callable[[LibraryData], LibraryData]], object]


class KeepForm(Form):
    """Base of the forms that store something in the library, and warn of what it would replace."""

    def __init__(self, model: Model, title: str, data: LibraryData, change: Change) -> None:
        super().__init__(model, title, _("Keep"))
        self._data, self._change = data, change
        self.warning = label(role="warn", wrap=True)

    def kept(self, data: LibraryData) -> LibraryData:
        """Return the library with this form's entries in it."""
        raise NotImplementedError

    def apply(self) -> bool:
        self._change(self.kept)
        return True

    def warn(self, table: str, names: list[str]) -> None:
        rows = getattr(self._data, table)
        taken = ", ".join(name for name in names if id_for(rows, name) in rows)
        self.warning.setText(_("This replaces what the library has: {names}").format(names=taken) if taken else "")


class KeepFightersForm(KeepForm):
    def __init__(self, model: Model, data: LibraryData, change: Change) -> None:
        super().__init__(model, _("Keep in the library, unhurt"), data, change)
        self._state, self._selection = model.state, model.selection
        players = model.state.sides[model.state.fighters[model.selection[-1]].side].players
        labels: dict[str, str] = {role: _(kinds(model.rules)[role][0]) for role in ROLES}
        self.role = self.fields.add(_("As"), Combo(labels, ROLES[not players]))
        self._names = self.fields.add("", label(wrap=True))
        self.fields.add("", self.warning)
        self.role.currentIndexChanged.connect(self._show)
        self._show()

    def kept(self, data: LibraryData) -> LibraryData:
        model, role = self.model, self.role.currentData()
        for name, fighter in self._named().items():
            clean = replace(model.rules.refreshed(fighter), id=id_for(getattr(data, role), name), name=name)
            data = with_fighter(model.rules, data, role, clean, self._state.cards, model.session.images)
        return data

    def _named(self) -> dict[str, Fighter]:
        """Return the selected fighters by the names to store them under. Numbered copies make one template."""
        fighters = [self._state.fighters[who] for who in self._selection]
        as_templates = self.role.value == "templates"
        return {re.sub(r"\s+\d+$", "", fighter.name) if as_templates else fighter.name: fighter for fighter in fighters}

    def _show(self) -> None:
        self._names.setText(", ".join(self._named()))
        self.warn(self.role.value, list(self._named()))


class KeepMapForm(KeepForm):
    def __init__(self, model: Model, data: LibraryData, change: Change) -> None:
        super().__init__(model, _("Keep the map in the library"), data, change)
        self.name = self.fields.add(pgettext("thing", "Name"), text_field())
        self.fields.add("", self.warning)
        self.name.textChanged.connect(lambda text: self.warn("maps", [" ".join(text.split())]))
        self.name.setText(model.state.title)
        self.name.selectAll()

    def kept(self, data: LibraryData) -> LibraryData:
        name, model = required(self.name), self.model
        return with_entry(data, "maps", map_of(model.state, id_for(data.maps, name), name), model.session.images)
