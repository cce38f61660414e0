"""Where an import goes: into the fight, into the hands of the selected, or into the library."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.errors import InputError
from tracker.exchange.importing import preview
from tracker.exchange.importing.haul import Haul
from tracker.exchange.importing.sources import keep_in_library
from tracker.exchange.importing.text import excerpt
from tracker.language import _
from tracker.storage.library.shelf import Shelf
from ui.editors.fighters import selected_names
from ui.model import Model
from ui.widgets import Combo, column, label, literal, row


class Destinations(QWidget):
    changed = Signal()

    def __init__(self, model: Model, shelf: Shelf) -> None:
        super().__init__()
        self._model, self._shelf = model, shelf
        self.haul: Haul | None = None
        self.to_fight = QCheckBox(_("Add to this fight"))
        self.to_fight.setChecked(True)
        holders = excerpt(selected_names(model))
        self.to_holders = QCheckBox(literal(_("Give the cards to: {names}").format(names=holders)))
        self.to_library = QCheckBox(_("Keep in the library"))
        self.role = Combo({"characters": _("as characters"), "templates": _("as enemy templates")})
        self.role.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        self.role.setMinimumWidth(model.theme.px(60))
        self.role.setAccessibleName(_("Keep in the library"))
        self._replaces = label(role="warn", wrap=True)
        ticks = row(self.to_fight, self.to_holders, self.to_library, self.role, None, spacing=14)
        self.setLayout(column(ticks, self._replaces))
        for signal in (self.to_fight.toggled, self.to_library.toggled, self.role.currentIndexChanged):
            signal.connect(self._refresh)

    @property
    def ready(self) -> bool:
        haul, somewhere = self.haul, self.to_fight.isChecked() or self.to_library.isChecked()
        return bool(haul and (haul.fighters or haul.written) and not haul.faults and somewhere)

    def offer(self, haul: Haul) -> None:
        self.haul = haul
        self._refresh()

    def deliver(self) -> None:
        model, haul = self._model, self.haul
        if haul is None or not self.ready:
            raise InputError(_("Settle these first"))
        # The library goes first: storing again does no harm, should the fight refuse.
        if self.to_library.isChecked():
            keep_in_library(haul, as_templates=self.role.value == "templates")
        told = _("Stored in the library: {what}")
        if self.to_fight.isChecked():
            if not model.do(haul.commands(model.selection if self.to_holders.isChecked() else ())):
                raise InputError(_("The fight did not take it; the window behind says why."))
            told = _("Imported: {what}")
            if not (haul.fighters or self.to_holders.isChecked()):
                told = _("Imported: {what}. Hand them out on the Sheet tab, with Add.")
        model.notify(told.format(what=preview.summary(haul)))

    def _refresh(self) -> None:
        haul, to_library = self.haul, self.to_library.isChecked()
        assert haul
        self.to_holders.setVisible(bool(haul.written and self._model.selection))
        self.to_holders.setEnabled(self.to_fight.isChecked())
        self.role.setVisible(bool(haul.fighters))
        self.role.setEnabled(to_library)
        names = ", ".join(self._namesakes(haul)) if to_library else ""
        self._replaces.setText(_("This replaces what the library has: {names}").format(names=excerpt(names)))
        self._replaces.setVisible(bool(names))
        self.changed.emit()

    def _namesakes(self, haul: Haul) -> list[str]:
        names = []
        for new, kept in ((haul.written, self._shelf.cards), (haul.fighters, getattr(self._shelf, self.role.value))):
            taken = {entry.name.casefold() for entry in kept.values()}
            names += [each.name for each in new if each.name.casefold() in taken]
        return names
