"""The dialog for a new encounter: its game, title and house rules."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QStackedWidget, QWidget

from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.games import GAMES
from tracker.language import _
from tracker.session import Session
from ui.forms.switches import Switches
from ui.widgets.basics import column, label
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, text_field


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
        rules = self._games[self.choices.checkedId()]
        switches = self.switches.currentWidget()
        assert isinstance(switches, Switches)
        state = rules.new_state(new_id())
        state = replace(state, title=self.title.text().strip(), options=replace(state.options, **switches.values()))
        self._begin(Session(rules, History(state)))
