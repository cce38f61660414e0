"""Where an import goes: into the fight, into the hands of the selected, or into the library."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.names import caseless
from tracker.errors import InputError
from tracker.importing import preview
from tracker.importing.result import ImportResult
from tracker.importing.sources import keep_in_library
from tracker.importing.text import excerpt
from tracker.language import _
from tracker.library.data import LibraryData, id_for
from ui.forms.fighters import selected_names
from ui.model import Model
from ui.widgets.basics import Combo, column, label, literal, row


class Destinations(QWidget):
    changed = Signal()

    def __init__(self, model: Model, library: LibraryData) -> None:
        super().__init__()
        self._model = model
        self._library = library
        self.result: ImportResult | None = None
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
        result = self.result
        somewhere = self.to_fight.isChecked() or self.to_library.isChecked()
        return bool(result and result.has_anything and not result.faults and somewhere)

    def offer(self, result: ImportResult) -> None:
        self.result = result
        self._refresh()

    def deliver(self) -> None:
        """Send the result to the ticked destinations, or raise an InputError that says why not."""
        model = self._model
        result = self.result
        if result is None or not self.ready:
            raise InputError(_("Settle these first"))
        # The library goes first: storing again does no harm, should the fight refuse.
        if self.to_library.isChecked():
            keep_in_library(result, as_templates=self.role.value == "templates")
        notice = _("Stored in the library: {what}")
        if self.to_fight.isChecked():
            if not model.do(
                result.commands(model.selection if self.to_holders.isChecked() and not result.cast else ())
            ):
                raise InputError(_("The fight did not take it; the window behind says why."))
            notice = _("Imported: {what}")
            if result.written and not (result.fighters or self.to_holders.isChecked()):
                notice = _("Imported: {what}. Hand them out on the Sheet tab, with Add.")
        model.notify(notice.format(what=preview.summary(result)))

    def _refresh(self) -> None:
        result = self.result
        assert result
        # A numbered certificate is one object, so it cannot be kept as a pattern for other fights.
        self.to_library.setEnabled(not result.certificates)
        if result.certificates:
            self.to_library.setChecked(False)
        to_library = self.to_library.isChecked()
        self.to_holders.setVisible(bool(result.written and self._model.selection and not result.cast))
        self.to_holders.setEnabled(self.to_fight.isChecked())
        self.role.setVisible(len(result.fighters) > len(result.of_the_cast))
        self.role.setEnabled(to_library)
        names = ", ".join(self._namesakes(result)) if to_library else ""
        self._replaces.setText(_("This replaces what the library has: {names}").format(names=excerpt(names)))
        self._replaces.setVisible(bool(names))
        self.changed.emit()

    def _namesakes(self, result: ImportResult) -> list[str]:
        library = self._library
        taken = {caseless(card.name) for card in library.cards.values() if card.playable}
        names = [card.name for card in result.written if caseless(card.name) in taken]
        for as_templates, fighters in result.by_role(self.role.value == "templates").items():
            kept = library.templates if as_templates else library.characters
            taken = {caseless(fighter.name) for fighter in kept.values()}
            names += [fighter.name for fighter in fighters if caseless(fighter.name) in taken]
        if result.map and id_for(library.maps, result.map_name) in library.maps:
            names.append(result.map_name)
        return names
