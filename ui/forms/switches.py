"""Dialogs for a new encounter, and for the open one's title and house rules."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QStackedWidget, QWidget

from tracker.engine.edits import SetValue, value_at
from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Options
from tracker.games import GAMES
from tracker.language import _
from tracker.session import Session
from ui.forms.form import Fields, text_field
from ui.forms.values import ValueEditor
from ui.model import Model
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog


class Switches(QWidget):
    def __init__(self, rules: Rules, options: Options) -> None:
        super().__init__()
        self.editors = {field.path: ValueEditor(field, value_at(options, field.path)) for field in rules.switches}
        fields = Fields()
        for field in rules.switches:
            editor = self.editors[field.path]
            editor.show_choices_whole()
            fields.add("" if editor.is_flag else _(field.label), editor)
        self.setLayout(fields)

    def values(self) -> dict[str, object]:
        return {path: editor.value() for path, editor in self.editors.items()}


class NewEncounter(Dialog):
    def __init__(self, parent: QWidget, current: Rules, begin: Callable[[Session], object]) -> None:
        self._games = list(GAMES.values())
        self._begin = begin
        fields = Fields()
        self.title = fields.add(_("Title"), text_field())
        self.switches = QStackedWidget()
        self.choices = QButtonGroup()
        body = column(fields, spacing=8)
        for index, rules in enumerate(self._games):
            choice = QRadioButton(_(rules.title))
            self.choices.addButton(choice, index)
            about = label(_(rules.summary), "dim", wrap=True)
            about.setIndent(22)
            body.addLayout(column(choice, about, spacing=0))
            self.switches.addWidget(Switches(rules, rules.new_state("").options))
        body.addLayout(column(label(_("House rules"), "title"), self.switches, None))
        self.choices.idToggled.connect(lambda: self.switches.setCurrentIndex(self.choices.checkedId()))
        self.choices.button(self._games.index(current)).setChecked(True)
        super().__init__(parent, _("New Encounter"), body, self._create, _("Create"))
        self.title.setFocus()

    def _create(self) -> None:
        rules, switches = self._games[self.choices.checkedId()], self.switches.currentWidget()
        assert isinstance(switches, Switches)
        state = rules.new_state(new_id())
        state = replace(state, title=self.title.text().strip(), options=replace(state.options, **switches.values()))
        self._begin(Session(rules, History(state)))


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
        self._model.do(SetValue(field=path, value=value) for path, value in changed.items())
