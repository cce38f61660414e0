"""Forms that copy a fight's fighters or its map into the library."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.names import split_number
from tracker.engine.state import Fighter
from tracker.language import _, pgettext
from tracker.library.adapter import library_adapter
from tracker.library.data import ROLES, LibraryData, id_for, with_fighter, with_map
from tracker.library.listing import kinds
from ui.forms.form import Form
from ui.model import Model
from ui.widgets.basics import Combo, label
from ui.widgets.fields import required, text_field

Change = Callable[[Callable[[LibraryData], LibraryData]], object]


class KeepForm(Form):
    """Base of the forms that store something in the library, and warn of what it would replace."""

    def __init__(self, model: Model, title: str, library: LibraryData, change: Change) -> None:
        super().__init__(model, title, _("Keep"))
        self._library = library
        self._change = change
        self.warning = label(role="warn", wrap=True)

    def kept(self, library: LibraryData) -> LibraryData:
        """Return the library with this form's entries in it."""
        raise NotImplementedError

    def apply(self) -> bool:
        self._change(self.kept)
        return True

    def warn(self, table: str, names: list[str]) -> None:
        rows = getattr(self._library, table)
        taken = ", ".join(name for name in names if id_for(rows, name) in rows)
        self.warning.setText(_("This replaces what the library has: {names}").format(names=taken) if taken else "")


class KeepFightersForm(KeepForm):
    def __init__(self, model: Model, library: LibraryData, change: Change) -> None:
        super().__init__(model, _("Keep in the library, unhurt"), library, change)
        self._state = model.state
        self._selection = model.selection
        last = model.state.fighters[model.selection[-1]]
        players = model.state.sides[last.side].players and not library_adapter(model.rules).is_summoned(last)
        labels: dict[str, str] = {role: _(kinds(model.rules)[role][0]) for role in ROLES}
        self.role = self.fields.add(_("As"), Combo(labels, "characters" if players else "templates"))
        self._names = self.fields.add("", label(wrap=True))
        self.fields.add("", self.warning)
        self.role.currentIndexChanged.connect(self._show)
        self._show()

    def kept(self, library: LibraryData) -> LibraryData:
        model = self.model
        role = self.role.currentData()
        for name, fighter in self._fighters_by_name().items():
            clean = replace(model.rules.unhurt(fighter), id=id_for(getattr(library, role), name), name=name)
            library = with_fighter(model.rules, library, role, clean, self._state.cards, model.session.images)
        return library

    def _fighters_by_name(self) -> dict[str, Fighter]:
        """Return the selected fighters by the names to store them under. Numbered copies make one template."""
        fighters = [self._state.fighters[who] for who in self._selection]
        as_templates = self.role.value == "templates"
        return {split_number(fighter.name)[0] if as_templates else fighter.name: fighter for fighter in fighters}

    def _show(self) -> None:
        self._names.setText(", ".join(self._fighters_by_name()))
        self.warn(self.role.value, list(self._fighters_by_name()))


class KeepMapForm(KeepForm):
    def __init__(self, model: Model, library: LibraryData, change: Change) -> None:
        super().__init__(model, _("Keep the map in the library"), library, change)
        self.name = self.fields.add(pgettext("thing", "Name"), text_field())
        self.fields.add("", self.warning)
        self.name.textChanged.connect(lambda text: self.warn("maps", [" ".join(text.split())]))
        self.name.setText(model.state.title)
        self.name.selectAll()

    def kept(self, library: LibraryData) -> LibraryData:
        name = required(self.name)
        model = self.model
        return with_map(model.rules, library, model.state, id_for(library.maps, name), name, model.session.images)
