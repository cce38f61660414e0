"""The editor of the firearm damage table."""

from PySide6.QtWidgets import QWidget

from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import ordered
from tracker.games.masquerade.rules.commands import SetTableRow
from tracker.games.masquerade.rules.state import State
from tracker.games.masquerade.rules.weapons import TableRow
from tracker.language import _, pgettext
from ui.model import Model
from ui.widgets.basics import Spin, button, column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import required, text_field


class TableLine(QWidget):
    """The fields of one row of the damage table. Removing the row hides it."""

    def __init__(self, entry: TableRow) -> None:
        super().__init__()
        self._entry = entry
        self._shown_name = _(entry.name) if entry.sample else entry.name
        self.name = text_field(self._shown_name)
        self.damage = Spin(0, MAX_STAT, entry.damage)
        self.name.setAccessibleName(pgettext("thing", "Name"))
        self.damage.setAccessibleName(_("Table damage"))
        self.mark = label(_("sample"), "dim")
        self.mark.setFixedWidth(self.mark.sizeHint().width() + 8)
        self.setLayout(row(self.name, self.damage, self.mark, button("×", self.hide, "small", _("Remove"))))
        self.name.textChanged.connect(self._show_mark)
        self.damage.valueChanged.connect(self._show_mark)
        self._show_mark()

    def command(self) -> SetTableRow:
        """Return the command that saves or removes this line. One that the GM has changed is no longer a sample."""
        if self.isHidden() or self._untouched:
            return SetTableRow(row=self._entry, present=not self.isHidden())
        return SetTableRow(row=TableRow(id=self._entry.id, name=required(self.name), damage=self.damage.value()))

    @property
    def _untouched(self) -> bool:
        if not self._shown_name:
            return False
        return self.name.text() == self._shown_name and self.damage.value() == self._entry.damage

    def _show_mark(self) -> None:
        self.mark.setText(_("sample") if self._entry.sample and self._untouched else "")


class DamageTable(Dialog):
    def __init__(self, parent: QWidget, model: Model) -> None:
        assert isinstance(model.state, State)
        self._model = model
        self._before = model.state.damage_table
        self.lines = [TableLine(entry) for entry in ordered(self._before)]
        self._lines = column(*self.lines, spacing=4)
        about = _("The game has no table, so the samples are invented. Certificates keep the numbers written on them.")
        body = column(label(about, "dim", wrap=True), self._lines, row(button(_("Add a line"), self._add), None), None)
        body.addStrut(model.theme.px(380))
        body.addSpacing(model.theme.px(60))
        super().__init__(parent, _("Damage Table"), body, self._save)

    def _add(self) -> None:
        line = TableLine(TableRow(id=new_id(), name="", damage=0))
        self.lines.append(line)
        self._lines.addWidget(line)
        line.show()
        line.name.setFocus()

    def _save(self) -> None:
        commands = [line.command() for line in self.lines]
        self._model.require(command for command in commands if command.present or command.row.id in self._before)
